#pragma once

#include "model/project.h"
#include "ui/document/backgroundjob.h"

#include <QWidget>

namespace starwright {

class Document;
class Notice;
class Remark;
class SqlEditor;

/// The SQL that a run generates for the selected Load, read-only. It is fetched only while it shows.
class ProcedureView : public QWidget
{
public:
    explicit ProcedureView(Document &document, QWidget *parent = nullptr);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void fetch(BackgroundJob::Start when);

    Document &m_document;
    Remark *m_caption;
    Notice *m_failure;
    SqlEditor *m_sql;
    BackgroundJob m_job;
};

/// Opens the selected Load's generated SQL in a window with room for it.
void openProcedure(Document &document, QWidget *parent);

} // namespace starwright
