#pragma once

#include "engine/relations/relations.h"
#include "ui/document/backgroundjob.h"
#include "wizards/frame/gridpage.h"

#include <QSet>

namespace starwright {

class Document;
class Notice;

/// Which Sources go into the vault.
class VaultSourcesPage : public GridPage
{
public:
    /// It starts with the Sources of the connection that `selected` has.
    VaultSourcesPage(const Project &project, const Name &selected);

    /// In the project's order.
    Names sources() const;
    QString answer() const override;
    Problems problems() const override { return {}; }
    QString pending() const override;

private:
    QList<GridRow> rows() const override;
    void edit(int row, int column, const GridCell &cell) override;
    bool fillsVault(const Name &source) const;

    const Project &m_project;
    QSet<Name> m_ticked;
};

/// Each Source's key. It reads the Sources, and finds their relations too.
class SourceKeysPage : public GridPage
{
public:
    SourceKeysPage(const Document &document, const VaultSourcesPage &sources);

    /// The keys of the chosen Sources come first, and then those of the Sources that fill a hub already.
    const SourceRelations &found() const { return m_found; }
    const Names &sources() const { return m_sources; }
    QString answer() const override;
    Problems problems() const override;
    QString pending() const override;
    void enter() override;

private:
    QList<GridRow> rows() const override;
    void edit(int row, int column, const GridCell &cell) override;
    void find(BackgroundJob::Start when);
    QString evidenceFor(const SourceKey &key) const;

    const Document &m_document;
    const VaultSourcesPage &m_sourcesPage;
    Names m_sources;
    QHash<Name, Names> m_chosenKeys;
    SourceRelations m_found;
    std::optional<Problem> m_failure;
    Notice *m_notice;
    BackgroundJob *m_job;
};

class SourceRelationsPage : public GridPage
{
public:
    explicit SourceRelationsPage(const SourceKeysPage &keys);

    /// Without the relations that were unticked.
    SourceRelations accepted() const;
    QString answer() const override;
    Problems problems() const override { return {}; }
    QString pending() const override { return m_keysPage.pending(); }

private:
    QList<GridRow> rows() const override;
    void edit(int row, int column, const GridCell &cell) override;
    QList<SourceRelation> offered() const;

    const SourceKeysPage &m_keysPage;
    /// By what their rows say, which outlasts another search.
    QSet<QString> m_unticked;
};

} // namespace starwright
