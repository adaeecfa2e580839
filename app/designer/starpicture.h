#pragma once

#include <QWidget>

namespace starwright {

/// A Fact among its Dimensions, drawn with the diagram's own cards.
class StarPicture : public QWidget
{
public:
    explicit StarPicture(QWidget *parent = nullptr);

protected:
    void paintEvent(QPaintEvent *event) override;
};

} // namespace starwright
