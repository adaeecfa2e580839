#pragma once

#include "ui/theme/theme.h"

#include <QCheckBox>
#include <QLabel>

namespace starwright {

/// A check box that looks like a switch.
class SwitchBox : public QCheckBox
{
public:
    using QCheckBox::QCheckBox;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    bool hitButton(const QPoint &position) const override;
    void paintEvent(QPaintEvent *event) override;
};

/// A few choices side by side, of which one is in force.
class SegmentBar : public QWidget
{
    Q_OBJECT

public:
    explicit SegmentBar(QWidget *parent = nullptr);

    void addSegment(const QString &text, const QString &iconName, const QString &toolTip);
    /// It emits no signal.
    void setCurrent(int index);

signals:
    /// Also for the segment that is in force already.
    void chosen(int index);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QList<QAbstractButton *> m_segments;
};

/// A word on a tint. It is hidden while it has none.
class WordBadge : public QLabel
{
public:
    explicit WordBadge(QWidget *parent = nullptr);

    void setWord(const QString &word, Token token = Token::Accent);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Token m_token = Token::Accent;
};

} // namespace starwright
