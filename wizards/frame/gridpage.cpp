#include "wizards/frame/gridpage.h"

#include "model/tr.h"
#include "ui/forms/controls.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QPushButton>

namespace starwright {

GridPage::GridPage(QString title, QString purpose, const QStringList &headings)
    : m_title(std::move(title)), m_purpose(std::move(purpose)), m_grid(new EditGrid(headings)),
      m_layout(new QVBoxLayout(this)), m_fields(new QHBoxLayout)
{
    m_grid->setAccessibleName(m_title);
    setFocusProxy(m_grid);
    m_fields->setSpacing(space::m);
    m_layout->setSpacing(space::m);
    m_layout->addLayout(m_fields);
    m_layout->addWidget(m_grid, 3);
    connect(m_grid, &EditGrid::cellEdited, this, [this](int row, int column, const GridCell &cell) {
        edit(row, column, cell);
        refresh();
    });
}

void GridPage::refresh()
{
    m_grid->setRows(rows());
    emit changed();
}

void GridPage::addField(const QString &label, QWidget *control)
{
    m_fields->addWidget(labelled(label, control), 1);
}

void GridPage::addBelow(QWidget *widget, int stretch)
{
    m_layout->addWidget(widget, stretch);
}

void GridPage::addTickButtons()
{
    auto *buttons = new QHBoxLayout;
    for (const bool isTicked : {true, false}) {
        QPushButton *button =
            makeButton(isTicked ? Tr::tr("Tick All") : Tr::tr("Tick None"), ButtonLook::Quiet);
        buttons->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, isTicked] {
            for (int row = 0; row < m_grid->rows().size(); ++row) {
                if (m_grid->rows()[row].first().kind == GridCell::Kind::Tick)
                    edit(row, 0, tickCell(isTicked, {}));
            }
            refresh();
        });
    }
    buttons->addStretch();
    m_layout->addLayout(buttons);
}

void GridPage::setColumnWidth(int column, int width)
{
    m_grid->horizontalHeader()->setSectionResizeMode(column, QHeaderView::Fixed);
    m_grid->horizontalHeader()->resizeSection(column, theme::scaled(width));
}

GridCell GridPage::tickCell(bool isTicked, const QString &name)
{
    return {.kind = GridCell::Kind::Tick, .isTicked = isTicked, .placeholder = name};
}

} // namespace starwright
