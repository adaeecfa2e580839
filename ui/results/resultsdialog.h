#pragma once

#include "ui/document/backgroundjob.h"
#include "ui/problems/noticelist.h"
#include "ui/results/testresult.h"

#include <QDialog>

namespace starwright {

class AccountingStrip;
class CheckResults;
class Document;
class HistoryPane;
class MarkChips;
class RowsView;
class SummaryList;
class TraceOffer;

/// What a test found, a Load at a time: Source Table, then Target Output.
class ResultsDialog : public QDialog
{
    Q_OBJECT

public:
    /// It opens on the Load `first`, if the test has it.
    ResultsDialog(Document &document, TestResult test, const Name &first, QWidget *parent = nullptr);

    /// Unless the Load did not get as far as that.
    void showTargetOutput();

signals:
    void finalized(const starwright::Names &loads);

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    enum class Page { SourceTable, TargetOutput, Deduplicated, Quarantined, Announced, Checks };

    QWidget *makeHeader();
    QWidget *makeRowsHeader();
    QWidget *makeFooter();
    void listLoads(const Name &first);

    static Result<SharedRows> rowsOfPage(Rehearsal &rehearsal, Page page, const Name &load, Marks marks,
                                         const QString &search, Job &job);

    const LoadReport &currentReport() const;
    Names finalizableLoads() const;
    QList<Message> messages() const;
    void showLoad();
    void showPage(Page page);
    void describeRows();
    void showSteps();
    void saveAsTest();
    void openRows(BackgroundJob::Start when);

    Document &m_document;
    TestResult m_test;
    Page m_page = Page::SourceTable;
    IconLabel *m_kind;
    Label *m_title;
    Label *m_route;
    QPushButton *m_showChecks;
    QPushButton *m_sourceStep;
    QPushButton *m_targetStep;
    SummaryList *m_loads;
    AccountingStrip *m_strip;
    NoticeList *m_notices;
    QWidget *m_rowsHeader = nullptr;
    Label *m_rowsTitle;
    Label *m_rowsHint;
    MarkChips *m_chips;
    QLineEdit *m_search;
    CheckResults *m_checks;
    RowsView *m_rows;
    HistoryPane *m_history;
    TraceOffer *m_trace;
    Label *m_prospect;
    QPushButton *m_saveAsTest;
    QPushButton *m_close;
    QPushButton *m_back;
    QPushButton *m_next;
    QPushButton *m_finalize;
};

} // namespace starwright
