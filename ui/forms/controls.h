#pragma once

#include "ui/theme/widgets.h"

#include <QComboBox>
#include <QMenu>

namespace starwright {

/// One entry of a list of choices.
struct Option
{
    QString key;
    /// The key itself if it is empty.
    QString label;
    Look look;
};

using Options = QList<Option>;

Options optionsOf(const QStringList &keys);
/// The project's objects of these names, each with its icon.
Options optionsOf(const Project &project, const Names &nodes);

/// A list that is as wide as its layout says, and that the wheel scrolls past without changing it.
class ChoiceBox : public QComboBox
{
    Q_OBJECT

public:
    explicit ChoiceBox(QWidget *parent = nullptr);

    /// A `current` key that is not among the options is shown all the same. It emits no signal.
    void setOptions(Options options, const QString &current);
    QString key() const;

protected:
    void wheelEvent(QWheelEvent *event) override;
};

/// A menu of columns that stays open while they are ticked. It deletes itself when it closes.
class ColumnMenu : public QMenu
{
    Q_OBJECT

public:
    ColumnMenu(const Names &offered, Names picked, QWidget *parent);

signals:
    /// In the order in which they were ticked.
    void picked(const starwright::Names &columns);

protected:
    void mouseReleaseEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    Names m_picked;
};

/// What a picker shows while nothing is picked, and beside what is. Each is that for a key if it is empty.
struct PickerFace
{
    QString placeholder;
    QString iconName;
};

/// Picks one or several columns, such as those of a Source ID.
class ColumnPicker : public ChoiceBox
{
    Q_OBJECT

public:
    explicit ColumnPicker(QWidget *parent = nullptr);

    void setFace(const PickerFace &face);
    void setColumns(const Names &offered, const Names &picked);
    const Names &picked() const { return m_picked; }
    void showPopup() override;

signals:
    void edited();

private:
    QString m_iconName;
    Names m_offered;
    Names m_picked;
};

/// A line of small text after an icon: a hint, the reason for a lock, or a problem. Hidden while empty.
class Remark : public QWidget
{
public:
    explicit Remark(QWidget *parent = nullptr);

    /// Without an icon name the text is muted and stands alone.
    void setText(const QString &text, const Look &look = {Token::Muted});
    void setProblem(const Problem &problem) { setText(problem.message, lookOf(problem.severity)); }
    QString text() const { return m_label->text(); }

private:
    IconLabel *m_icon;
    Label *m_label;
};

/// The small muted label above a control, which it names for screen readers too.
Label *makeFieldLabel(const QString &text, QWidget *control);
/// A control under its label.
QWidget *labelled(const QString &text, QWidget *control);

} // namespace starwright
