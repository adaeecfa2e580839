#pragma once

#include "ui/theme/widgets.h"

class QBoxLayout;
class QPlainTextEdit;

namespace starwright {

enum class Tone { Info, Success, Warning, Error };

/// A tinted banner that stays beside its cause. It is hidden until it has a message.
class Notice : public QWidget
{
    Q_OBJECT

public:
    explicit Notice(QWidget *parent = nullptr);

    /// Shows the banner, without an action. With `details` it offers Details and Copy.
    void showMessage(Tone tone, const QString &message, const QString &details = {});
    void showProblem(const Problem &problem);
    /// Adds a link to the message that is showing; an empty text removes it.
    void setAction(const QString &text);
    /// Whether it has a button that hides it.
    void setDismissible(bool isDismissible);
    void clear();

    Tone tone() const { return m_tone; }
    QString message() const { return m_message->text(); }

signals:
    void triggered();
    void dismissed();

protected:
    void resizeEvent(QResizeEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    Tone m_tone = Tone::Info;
    IconLabel *m_icon;
    Label *m_message;
    QPushButton *m_action;
    QPushButton *m_showDetails;
    QPushButton *m_copy;
    QToolButton *m_dismiss;
    QPlainTextEdit *m_details;
    QBoxLayout *m_body;
};

} // namespace starwright
