#pragma once

#include "ui/diagram/content.h"

#include <QWidget>

namespace starwright {

/// A Fact's card between those of its Dimensions.
class StarPreview : public QWidget
{
public:
    /// `planned` has the star, and `before` does not yet.
    void setStar(const Project &before, const Project &planned, const Name &fact, qint64 rows);
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    diagram::Item m_fact;
    QList<diagram::Item> m_dimensions;
};

} // namespace starwright
