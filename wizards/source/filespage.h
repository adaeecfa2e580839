#pragma once

#include "ui/document/backgroundjob.h"
#include "wizards/frame/wizardpage.h"
#include "wizards/source/sourceplan.h"

class QBoxLayout;
class QLineEdit;

namespace starwright {

class Document;
class EditGrid;
class JobProgress;
class Notice;
class PlanReader;
struct GridCell;

/// Takes files, and lists the Sources found in them while their rows are still being read.
class FilesPage : public WizardPage
{
    Q_OBJECT

public:
    FilesPage(Document &document, std::shared_ptr<SourcePlan> plan, PlanReader &reader);

    void addFiles(const QStringList &paths);

    QString title() const override;
    QString purpose() const override;
    QString answer() const override;
    Problems problems() const override;
    QString pending() const override;
    void finishEditing() override;

protected:
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    QWidget *makeDropZone();
    QWidget *makeList();
    void browse();
    void addTypedPath();
    void readNext();
    void take(const Result<Proposal> &proposal);
    void editCell(int row, int column, const GridCell &cell);
    void refresh();

    Document &m_document;
    std::shared_ptr<SourcePlan> m_plan;
    PlanReader &m_reader;
    /// The first is being read, or is the one that `m_failure` is about.
    QStringList m_queue;
    std::optional<Problem> m_failure;
    BackgroundJob m_reading{this};

    QLineEdit *m_path;
    JobProgress *m_progress;
    Notice *m_notice;
    EditGrid *m_grid;
    QWidget *m_dropZone;
    QWidget *m_list;
};

} // namespace starwright
