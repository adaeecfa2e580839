#pragma once

#include "ui/checks/checkfindings.h"
#include "ui/checks/checkrule.h"
#include "ui/document/backgroundjob.h"
#include "ui/forms/form.h"
#include "ui/theme/looks.h"

#include <QDialog>

namespace starwright {

class CheckForm;
class IconLabel;
class Label;
class NoticeList;
class RowsView;
class SummaryList;

/// Edits a Load's checks beside the real rows that would fail them. It changes only its own copy.
class ChecksDialog : public QDialog
{
    Q_OBJECT

public:
    /// The context's project has the environment in force.
    ChecksDialog(Load load, const FormContext &context, QWidget *parent = nullptr);

    const QList<Check> &checks() const { return m_load.checks; }
    void showCheck(qsizetype place);
    /// Without a time, it runs before the write if the Load allows that.
    void addCheck(CheckKind kind, std::optional<CheckTime> when = {});

private:
    QWidget *makeListPane();
    QWidget *makeRowsPane();
    void takeEdit();
    void removeCurrent();
    void save();
    void startTrial(BackgroundJob::Start when);
    Look verdictAt(qsizetype place) const;
    void listChecks();
    void showFindings();

    Load m_load;
    const Project m_project;
    /// Nothing while they are being worked out.
    std::optional<CheckFindings> m_findings;
    BackgroundJob m_trial;
    SummaryList *m_list;
    QPushButton *m_remove;
    CheckForm *m_form;
    IconLabel *m_verdictIcon;
    Label *m_verdict;
    NoticeList *m_notices;
    RowsView *m_rows;
};

/// Add Check, with a menu of the kinds.
QPushButton *makeAddCheckButton(const std::function<void(CheckKind)> &add);

} // namespace starwright
