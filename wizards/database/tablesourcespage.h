#pragma once

#include "engine/sources/catalogue.h"
#include "ui/document/backgroundjob.h"
#include "wizards/frame/wizardpage.h"

namespace starwright {

class Document;
class EditGrid;
class Notice;
class TablesPage;

/// Shows the Sources that the ticked tables become, with their keys, and lets them be named.
class TableSourcesPage : public WizardPage
{
    Q_OBJECT

public:
    TableSourcesPage(Document &document, const TablesPage &tables);

    /// Under the names that they were given.
    QList<Source> sources() const;

    QString title() const override;
    QString purpose() const override;
    Problems problems() const override { return m_problems; }
    QString pending() const override;
    void enter() override;
    void finishEditing() override;

private:
    void propose();
    void refresh();

    Document &m_document;
    const TablesPage &m_tables;
    std::pair<Name, DatabaseTables> m_asked;
    QList<ProposedSource> m_proposed;
    Names m_names;
    Problems m_problems;
    BackgroundJob m_proposing;
    Notice *m_notice;
    EditGrid *m_grid;
};

} // namespace starwright
