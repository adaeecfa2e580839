#pragma once

#include "ui/document/backgroundjob.h"
#include "wizards/frame/wizardpage.h"
#include "wizards/source/sourceplan.h"

class QBoxLayout;
class QLineEdit;

namespace starwright {

class ChoiceBox;
class Document;
class EditGrid;
class JobProgress;
class Notice;
struct GridCell;

/// Takes files, reads them one after another, and lists the Sources found in them.
class FilesPage : public WizardPage
{
    Q_OBJECT

public:
    FilesPage(Document &document, std::shared_ptr<SourcePlan> plan);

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
    QWidget *makeEncodingRow();
    QWidget *makeList();
    void browse();
    void addTypedPath();
    void readNext(const QString &encoding = {});
    void take(const Result<Proposal> &proposal);
    void editCell(int row, int column, const GridCell &cell);
    void refresh();

    Document &m_document;
    std::shared_ptr<SourcePlan> m_plan;
    /// The first is being read, or is the one that `m_failure` is about.
    QStringList m_queue;
    std::optional<Problem> m_failure;
    BackgroundJob m_reading{this};

    QLineEdit *m_path;
    JobProgress *m_progress;
    Notice *m_notice;
    ChoiceBox *m_encoding;
    EditGrid *m_grid;
    QWidget *m_dropZone;
    QWidget *m_encodingRow;
    QWidget *m_list;
};

} // namespace starwright
