#pragma once

#include "ui/theme/looks.h"

#include <QLabel>

class QAbstractButton;
class QLineEdit;
class QPushButton;
class QToolButton;

namespace starwright {

/// `Primary` is filled, one to a window; `Quiet` has no outline; `Link` is accent text without padding.
enum class ButtonLook { Outlined, Primary, Quiet, Link };

/// For push buttons, which start `Outlined`, and tool buttons, which start `Quiet`.
void setButtonLook(QAbstractButton *button, ButtonLook look);
ButtonLook buttonLookOf(const QWidget *button);
QPushButton *makeButton(const QString &text, ButtonLook look = ButtonLook::Outlined,
                        const QString &iconName = {});
/// A button that shows only an icon; `name` is its tool tip and accessible name.
QToolButton *makeIconButton(const QString &iconName, const QString &name);
/// A field with a magnifier and a clear button.
QLineEdit *makeSearchField(const QString &placeholder);
/// For a tool tip, which would otherwise take users' text for HTML.
QString plainToolTip(const QString &text);

/// Plain text, never HTML.
class Label : public QLabel
{
    Q_OBJECT

public:
    explicit Label(const QString &text = {}, FontRole role = FontRole::Body, Token token = Token::Text,
                   QWidget *parent = nullptr);

    void setToken(Token token);
    /// Keeps to one line and ends in an ellipsis rather than widening its layout.
    void setElided(bool isElided);
    QSize minimumSizeHint() const override;

protected:
    void changeEvent(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    Token m_token;
    bool m_isElided = false;
};

/// An icon alone, or on a tinted tile if `size` is more than an icon's.
class IconLabel : public QWidget
{
public:
    explicit IconLabel(Look look = {}, int size = extent::icon, QWidget *parent = nullptr);

    void setLook(const Look &look);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Look m_look;
    bool m_isTile;
};

/// A container filled with a token's colour, with dividers along the given edges.
class Panel : public QWidget
{
public:
    explicit Panel(Token background = Token::Surface, Qt::Edges dividers = {}, QWidget *parent = nullptr);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Token m_background;
    Qt::Edges m_dividers;
};

/// What a view shows while it has nothing to show: an icon, a sentence and at most one action.
class EmptyState : public QWidget
{
    Q_OBJECT

public:
    explicit EmptyState(const QString &iconName = {}, const QString &sentence = {},
                        const QString &actionText = {}, QWidget *parent = nullptr);

    void setContent(const QString &iconName, const QString &sentence, const QString &actionText = {});
    QString sentence() const { return m_sentence->text(); }

signals:
    void triggered();

private:
    IconLabel *m_icon;
    Label *m_sentence;
    QPushButton *m_action;
};

} // namespace starwright
