#pragma once

#include "wizards/frame/gridpage.h"
#include "wizards/star/stardraft.h"

namespace starwright {

class ChoiceBox;

/// What becomes of each Source that the events lead to.
class StarLinksPage : public GridPage
{
public:
    explicit StarLinksPage(std::shared_ptr<StarDraft> draft);

    QString answer() const override;
    Problems problems() const override;

private:
    QList<GridRow> rows() const override;
    void edit(int row, int column, const GridCell &cell) override;

    std::shared_ptr<StarDraft> m_draft;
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
