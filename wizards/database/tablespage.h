#pragma once

#include "engine/sources/catalogue.h"
#include "ui/document/backgroundjob.h"
#include "wizards/frame/wizardpage.h"

class QLineEdit;
class QStackedWidget;

namespace starwright {

class ConnectionChoice;
class Document;
class EmptyState;
class Notice;
class RowsView;
class TableTree;

/// Browses a connection's tables, with the first rows of the current one.
class TablesPage : public WizardPage
{
    Q_OBJECT

public:
    explicit TablesPage(Document &document);

    const Name &connection() const;
    DatabaseTables ticked() const;

    QString title() const override;
    QString purpose() const override;
    QString answer() const override;
    Problems problems() const override { return {}; }
    QString pending() const override;

private:
    QWidget *makeBrowser();
    void list();
    void showTables(const Result<DatabaseTables> &tables);
    void preview();

    Document &m_document;
    BackgroundJob m_listing;
    ConnectionChoice *m_choice;
    Notice *m_notice;
    QLineEdit *m_search;
    TableTree *m_tree;
    RowsView *m_rows;
    QWidget *m_browser;
    EmptyState *m_empty;
    QStackedWidget *m_stack;
};

} // namespace starwright
