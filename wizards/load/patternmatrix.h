#pragma once

#include "wizards/load/daybands.h"

#include <QWidget>

class QButtonGroup;
class QHBoxLayout;

namespace starwright {

class Label;

/// The patterns side by side, each with what it would do to the same real rows, or for a Fact days.
class PatternMatrix : public QWidget
{
    Q_OBJECT

public:
    PatternMatrix();

    /// `load` has the chosen pattern, and the settings by which all the periodic ones are shown.
    void setPatterns(const QList<Pattern> &patterns, const Load &load, Snapshot snapshot);
    /// `sentence` says what the rows are, or why there are none.
    void setEffect(const LoadEffect &effect, const QString &sentence);
    const LoadEffect &effect() const { return m_effect; }
    const QList<DayBand> &dayBands() const { return m_dayBands; }

signals:
    void chosen(starwright::Pattern pattern);
    void refreshRequested();

protected:
    void mouseReleaseEvent(QMouseEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    QWidget *makeHeading(Pattern pattern);
    void describe();
    /// The sentences for the rows that are not shown one by one.
    QList<std::pair<Mark, QString>> remainders() const;
    /// The whole height of a pattern's column.
    QRect columnRect(qsizetype index) const;
    void paintRow(QPainter &painter, const QRect &rect, const Row &row) const;
    void paintVerdicts(QPainter &painter, const QRect &band, Mark mark) const;
    void paintDays(QPainter &painter, const QRect &rect, const QRect &band, const DayBand &days) const;
    void paintLaterNights(QPainter &painter, const QRect &rect, const QRect &band) const;
    /// What a pattern writes.
    MarkCounts writtenBy(Pattern pattern) const;

    QList<Pattern> m_patterns;
    Load m_load;
    Snapshot m_snapshot = Snapshot::Day;
    LoadEffect m_effect;
    std::optional<DayForecast> m_forecast;
    QList<DayBand> m_dayBands;

    QButtonGroup *m_buttons;
    QHBoxLayout *m_layout;
    QWidget *m_corner;
    Label *m_sentence;
    QList<QWidget *> m_headings;
};

} // namespace starwright
