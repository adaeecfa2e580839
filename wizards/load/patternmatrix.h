#pragma once

#include "wizards/load/loadeffect.h"

#include <QWidget>

class QButtonGroup;
class QHBoxLayout;

namespace starwright {

class Label;

/// The patterns side by side, each with what it would do to the same real rows.
class PatternMatrix : public QWidget
{
    Q_OBJECT

public:
    PatternMatrix();

    void setPatterns(const QList<Pattern> &patterns, Pattern chosen);
    /// `sentence` says what the rows are, or why there are none.
    void setEffect(const LoadEffect &effect, const QString &sentence);
    const LoadEffect &effect() const { return m_effect; }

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
    void paintCounts(QPainter &painter, QRect rect, Pattern pattern) const;

    QList<Pattern> m_patterns;
    Pattern m_chosen = Pattern::FullReload;
    LoadEffect m_effect;

    QButtonGroup *m_buttons;
    QHBoxLayout *m_layout;
    QWidget *m_corner;
    Label *m_sentence;
    QList<QWidget *> m_headings;
};

} // namespace starwright
