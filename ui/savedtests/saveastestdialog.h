#pragma once

#include "engine/scenarios/testproposal.h"
#include "ui/document/backgroundjob.h"
#include "ui/results/testresult.h"
#include "ui/theme/sheet.h"

class QCheckBox;

namespace starwright {

class Document;
class NoticeList;

/// Makes a saved test from what a test of one Load found, says what it holds, and adds it to the project.
class SaveAsTestDialog : public SheetDialog
{
    Q_OBJECT

public:
    SaveAsTestDialog(Document &document, TestResult test, Name load, QWidget *parent);

signals:
    void saved(const starwright::Name &name, bool onServer);

private:
    void propose();
    void describe(const TestProposal &proposal);
    void save();

    Document &m_document;
    TestResult m_test;
    Name m_load;
    BackgroundJob m_job;
    QString m_text;
    QLineEdit *m_name;
    QCheckBox *m_onServer;
    Label *m_summary;
    NoticeList *m_notices;
    QPushButton *m_save;
};

/// The choice of playing on the warehouse's server.
QCheckBox *makeOnServerBox();

} // namespace starwright
