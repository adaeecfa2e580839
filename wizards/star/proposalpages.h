#pragma once

#include "wizards/frame/gridpage.h"
#include "wizards/star/stardraft.h"

class QPushButton;

namespace starwright {

class BackgroundJob;
class ChoiceBox;
class Notice;

/// What becomes of each Source that the events lead to.
class StarLinksPage : public GridPage
{
public:
    explicit StarLinksPage(std::shared_ptr<StarDraft> draft);

    QString answer() const override;
    Problems problems() const override;
    QString pending() const override;

private:
    QList<GridRow> rows() const override;
    void edit(int row, int column, const GridCell &cell) override;
    void refresh() override;
    void addRelation();

    std::shared_ptr<StarDraft> m_draft;
    /// The Sources and columns that `m_column` offers.
    QList<std::pair<Name, Name>> m_relatable;
    BackgroundJob *m_job;
    ChoiceBox *m_column;
    ChoiceBox *m_target;
    QPushButton *m_add;
    Notice *m_notice;
};

/// What becomes of each column of the events and their headers.
class StarFieldsPage : public GridPage
{
public:
    explicit StarFieldsPage(std::shared_ptr<StarDraft> draft);

    QString answer() const override;
    Problems problems() const override;

private:
    QList<GridRow> rows() const override;
    void edit(int row, int column, const GridCell &cell) override;
    void refresh() override;

    std::shared_ptr<StarDraft> m_draft;
    ChoiceBox *m_day;
    ChoiceBox *m_discount;
};

} // namespace starwright
