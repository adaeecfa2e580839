#pragma once

#include "engine/explore/totals.h"

#include <QWidget>

namespace starwright {

/// A group's label and measure, as grids spell values.
QString groupLabelText(const FactGroup &group);
QString groupValueText(const FactGroup &group);

/// Members as bars, or periods as a line over time. Pointing at either tells its figures.
class TotalsChart : public QWidget
{
public:
    explicit TotalsChart(QWidget *parent = nullptr);

    void setGroups(const QList<FactGroup> &groups, DateLevel level);
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void leaveEvent(QEvent *event) override;

private:
    void paintBars(QPainter &painter, const QRectF &area);
    void paintLine(QPainter &painter, QRectF area);
    void paintPeriods(QPainter &painter, const QRectF &plot) const;

    QList<FactGroup> m_groups;
    /// None for bars.
    DateLevel m_level = DateLevel::None;
    /// Where the first of the groups were painted.
    QList<QPointF> m_places;
    qsizetype m_pointedAt = -1;
};

} // namespace starwright
