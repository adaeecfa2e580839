#pragma once

#include "ui/theme/widgets.h"

#include <QStyleOption>

namespace starwright::theme {

/// What a push button or tool button shows. Both are measured and painted from this.
class ButtonFace
{
public:
    ButtonFace(const QStyleOptionButton &option, const QWidget *widget);
    ButtonFace(const QStyleOptionToolButton &option, const QWidget *widget);

    QSize size() const;
    void paint(QPainter &painter) const;

private:
    int contentWidth() const;
    QColor fill() const;
    QColor ink() const;

    const QStyleOption &m_option;
    ButtonLook m_look;
    QString m_text;
    QIcon m_icon;
    bool m_hasChevron;
};

/// Whether the focus came by keyboard, so that a ring should show it.
bool showsFocus(const QStyleOption &option);

} // namespace starwright::theme
