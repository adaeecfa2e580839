#pragma once

#include "ui/document/backgroundjob.h"
#include "ui/problems/noticelist.h"
#include "ui/results/testresult.h"

#include <QDialog>

namespace starwright {

class Document;
class StepFindings;
class StepSettings;
class StepStrip;
struct FormContext;
struct StepOnScreen;

/// A Load as the strip of its steps, with the rows of a test. It tests again after each edit.
class ChainDialog : public QDialog
{
    Q_OBJECT

public:
    /// It starts with `test` if that has the Load and still holds, and else tests at once.
    ChainDialog(Document &document, Name load, const std::optional<TestResult> &test,
                QWidget *parent = nullptr);

    void done(int result) override;

private:
    QWidget *makeFooter();
    void askAndTest();
    void startTest(BackgroundJob::Start when);
    void takeTest(const TestResult &test);
    void openKeyDialog();
    /// Null while no test has got to the Load.
    const LoadReport *loadReport() const;
    StepOnScreen stepOnScreen(ChainStep step, const FormContext &context) const;
    QList<Message> messages();
    void showSettings();
    void showTest();
    void showFindings();

    Document &m_document;
    const Name m_load;
    /// Of the latest test, or for the next.
    RunOptions m_options;
    /// Nothing from an edit until its test ends.
    std::optional<TestResult> m_test;
    BackgroundJob m_testing;
    /// Until then, it follows a failure.
    bool m_isStepChosen = false;
    StepStrip *m_strip;
    StepSettings *m_settings;
    NoticeList *m_notices;
    StepFindings *m_findings;
};

} // namespace starwright
