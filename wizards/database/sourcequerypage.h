#pragma once

#include "model/source.h"
#include "ui/document/backgroundjob.h"
#include "wizards/frame/wizardpage.h"

class QLineEdit;

namespace starwright {

class ConnectionChoice;
class Document;
class Notice;
class RowPreview;
class SqlEditor;

/// A Source from a SELECT in its database's own SQL. Half-typed SQL is never sent: it runs on Preview.
class SourceQueryPage : public WizardPage
{
    Q_OBJECT

public:
    explicit SourceQueryPage(Document &document);

    Source source() const;

    QString title() const override;
    QString purpose() const override;
    Problems problems() const override;
    QString pending() const override;
    bool hasUnsavedWork() const override;

private:
    void outdate();
    void preview();

    Document &m_document;
    /// As the query last gave it, until that or the connection is changed.
    std::optional<Source> m_described;
    BackgroundJob m_describing;
    ConnectionChoice *m_choice;
    QLineEdit *m_name;
    SqlEditor *m_sql;
    Notice *m_notice;
    RowPreview *m_rows;
};

} // namespace starwright
