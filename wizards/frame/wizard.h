#pragma once

#include "ui/theme/looks.h"
#include "wizards/frame/wizardpage.h"

#include <QDialog>

class QBoxLayout;
class QPushButton;
class QStackedLayout;

namespace starwright {

class IconLabel;
class Label;
class Remark;
class StepButton;

/// The frame of every wizard: the steps, the page, and Cancel, Back and Next or Finish. With one page there
/// is no list of steps. It deletes itself when it closes.
class Wizard : public QDialog
{
    Q_OBJECT

public:
    /// `look.label` is the wizard's title. `finish` applies the one edit.
    Wizard(const Look &look, const QList<WizardPage *> &pages, std::function<void()> finish, QWidget *parent);
    ~Wizard() override;

    WizardPage &page() const { return *m_pages[m_current]; }
    /// Next, or Finish on the last page.
    QPushButton &nextButton() const { return *m_next; }
    /// What stands beside Next.
    QString status() const;

    void reject() override;

private:
    QWidget *makeSteps(const Look &look);
    QBoxLayout *makeHeading(const Look &look);
    QWidget *makeFooter();
    void goTo(int index);
    void goOn();
    void refresh();

    QList<WizardPage *> m_pages;
    std::function<void()> m_finish;
    int m_current = 0;
    int m_furthest = 0;
    QList<StepButton *> m_steps;
    QStackedLayout *m_stack;
    Label *m_title;
    Label *m_purpose;
    Label *m_position;
    Remark *m_status;
    QPushButton *m_back;
    QPushButton *m_next;
};

/// A hairline around a view that has none of its own.
QWidget *framed(QWidget *view);

} // namespace starwright
