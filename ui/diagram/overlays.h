#pragma once

#include <QWidget>

class QLineEdit;
class QPushButton;

namespace starwright {

class Label;
class ZoomView;

namespace diagram {
struct Picture;
}

/// A rounded box that floats over a view.
class FloatingBox : public QWidget
{
public:
    explicit FloatingBox(QWidget *parent = nullptr);

protected:
    void paintEvent(QPaintEvent *event) override;
};

/// Says what state the diagram is in, with the way out of it. It is hidden without a text.
class DiagramBanner : public FloatingBox
{
    Q_OBJECT

public:
    DiagramBanner();

    void showText(const QString &text, const QString &action = {});

signals:
    void triggered();

private:
    Label *m_text;
    QPushButton *m_action;
};

/// The field in which the diagram is searched. It is hidden until `begin`.
class DiagramSearch : public FloatingBox
{
    Q_OBJECT

public:
    DiagramSearch();

    void begin();
    void end();
    QString text() const;
    /// `current` counts from 1, and is 0 while no match is selected.
    void showCount(qsizetype current, qsizetype count);

signals:
    void changed();
    /// To the next match, or with -1 to the previous one.
    void stepped(int direction);
    void ended();

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    QLineEdit *m_field;
    Label *m_count;
};

/// All of a picture in small, with the part that is in sight. Pressing or dragging moves the view.
class Minimap : public FloatingBox
{
public:
    Minimap(ZoomView &view, const diagram::Picture &picture);

protected:
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;

private:
    QTransform fromPlane() const;

    ZoomView &m_view;
    const diagram::Picture &m_picture;
};

} // namespace starwright
