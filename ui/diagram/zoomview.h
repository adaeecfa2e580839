#pragma once

#include <QAbstractScrollArea>

class QToolButton;

namespace starwright {

/// A view of a plane that can be panned and zoomed, with zoom controls in its corner. Until someone moves it,
/// it keeps as much of its content in sight as stays readable.
class ZoomView : public QAbstractScrollArea
{
    Q_OBJECT

public:
    /// The least zoom at which all details show.
    static constexpr qreal readableZoom = 0.7;

    explicit ZoomView(QWidget *parent = nullptr);

    qreal zoom() const { return m_zoom; }
    /// From the plane to the viewport.
    QTransform transform() const;
    QPoint toPlane(const QPointF &position) const;

    void zoomIn();
    void zoomOut();
    void zoomToActualSize();
    void fit();
    /// The part of the plane that is in sight.
    QRect sight() const;
    void centreOn(const QPoint &place);

signals:
    void sightChanged();

protected:
    /// `inset` is the height of what is pinned over the top of the viewport.
    void setContentBounds(const QRect &bounds, int inset);
    /// Something that floats at the bottom while part of the content is out of sight. What is revealed, and
    /// the end of the content, stay clear of it.
    void setOverlay(const QWidget *overlay) { m_overlay = overlay; }
    void panBy(const QPointF &distance);
    void reveal(const QRect &rect);
    void setFollowsContent(bool follows);

    void resizeEvent(QResizeEvent *event) override;
    void scrollContentsBy(int dx, int dy) override;
    void wheelEvent(QWheelEvent *event) override;

private:
    void zoomAt(const QPointF &position, qreal zoom);
    void fitAtLeast(qreal leastZoom);
    void look(const QPointF &origin, qreal zoom);
    void follow();

    QRect m_bounds;
    int m_inset = 0;
    qreal m_zoom = 1;
    /// Where the viewport's corner lies on the zoomed plane.
    QPointF m_origin;
    bool m_followsContent = true;
    bool m_isSettingBars = false;
    const QWidget *m_overlay = nullptr;
    QWidget *m_controls;
    QToolButton *m_percentage;
};

} // namespace starwright
