#pragma once

#include "wizards/frame/gridpage.h"
#include "wizards/star/stardraft.h"

namespace starwright {

class BackgroundJob;
class ChoiceBox;
class ColumnPicker;
class Document;
class Notice;
class Remark;

/// Reads the Sources, and asks which of them holds the events and what tells those apart.
class StarEventsPage : public GridPage
{
public:
    /// It proposes `selected`, if that is a Source that looks like events.
    StarEventsPage(const Document &document, std::shared_ptr<StarDraft> draft, const Name &selected);

    QString answer() const override { return m_draft->plan.events.local(); }
    Problems problems() const override;
    QString pending() const override;

private:
    QList<GridRow> rows() const override;
    void edit(int row, int column, const GridCell &cell) override;
    void refresh() override;
    void read();
    void choose(const Name &events);
    GridCell keyCell(const Source &source, const SourceKey &key) const;
    QString partOf(const Name &source) const;

    const Document &m_document;
    std::shared_ptr<StarDraft> m_draft;
    Name m_selected;
    Names m_ticked;
    /// Empty until a person has chosen.
    Name m_events;
    QHash<Name, Names> m_chosenKeys;
    std::optional<Problem> m_failure;
    BackgroundJob *m_job;
    ChoiceBox *m_eventsBox;
    ColumnPicker *m_grain;
    Remark *m_evidence;
    Notice *m_notice;
};

} // namespace starwright
