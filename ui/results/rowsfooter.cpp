#include "ui/results/rowsfooter.h"

#include "model/tr.h"
#include "ui/document/figures.h"
#include "ui/results/filterpopup.h"
#include "ui/results/rowmodel.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

namespace starwright {
namespace {

QString rowSetCaption(const RowSet &rows, const RowChoice &choice)
{
    QStringList parts = {rows.isCounted() ? rowsText(rows.count()) : Tr::tr("Counting the rows…")};
    for (const auto &[column, filter] : choice.filters.asKeyValueRange())
        parts << filterText(rows.columns()[column].name, filter);
    if (rows.isSampled())
        parts << Tr::tr("Sampled: only the first rows of each Source were read.");
    if (rows.count() > RowModel::maxRows)
        parts << Tr::tr("The first %1 are shown.").arg(countText(RowModel::maxRows));
    return parts.join("  ·  ");
}

/// Keeps Enter in a search field from pressing the default button of its dialog.
class EnterGuard : public QObject
{
public:
    using QObject::QObject;

    bool eventFilter(QObject *, QEvent *event) override
    {
        const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent *>(event)->key() : 0;
        return key == Qt::Key_Return || key == Qt::Key_Enter;
    }
};

} // namespace

RowsFooter::RowsFooter(QWidget *parent)
    : Panel(Token::Surface, Qt::TopEdge, parent), m_count(new Label({}, FontRole::Label, Token::Muted)),
      m_readAll(makeButton(Tr::tr("Read All Rows"), ButtonLook::Link)),
      m_filter(makeButton(Tr::tr("Filter…"), ButtonLook::Quiet, "funnel")),
      m_search(makeSearchField(Tr::tr("Search rows"))),
      m_copy(makeIconButton("clipboard", Tr::tr("Copy All Rows"))),
      m_export(makeButton(Tr::tr("Export…"), ButtonLook::Quiet, "download"))
{
    m_count->setElided(true);
    m_search->setMinimumWidth(theme::scaled(72));
    m_search->setMaximumWidth(theme::scaled(180));
    m_search->installEventFilter(new EnterGuard(this));
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(space::m, 3, space::xs, 2);
    layout->setSpacing(space::xs);
    layout->addWidget(m_count, 2);
    layout->addWidget(m_readAll);
    layout->addSpacing(space::s);
    layout->addWidget(m_search, 1);
    for (QWidget *button : QList<QWidget *>{m_filter, m_copy, m_export})
        layout->addWidget(button);
    for (QWidget *control : QList<QWidget *>{m_readAll, m_search, m_filter, m_copy, m_export})
        control->setFixedHeight(theme::scaled(26));

    connect(m_readAll, &QPushButton::clicked, this, [this] {
        m_readAll->hide();
        emit readAllRequested();
    });
    connect(m_search, &QLineEdit::textEdited, this, &RowsFooter::searched);
    connect(m_filter, &QPushButton::clicked, this, [this] {
        emit filterRequested(m_firstFiltered, m_filter->mapToGlobal(QPoint(0, m_filter->height())));
    });
    connect(m_copy, &QToolButton::clicked, this, &RowsFooter::copyRequested);
    connect(m_export, &QPushButton::clicked, this, &RowsFooter::exportRequested);
}

void RowsFooter::showRows(const RowSet &rows, const RowChoice &choice)
{
    m_count->setText(rowSetCaption(rows, choice));
    m_count->setToolTip(plainToolTip(m_count->text()));
    m_readAll->setVisible(rows.isSampled());
    if (m_search->text() != choice.search)
        m_search->setText(choice.search);
    const bool isFiltered = !choice.filters.isEmpty();
    m_firstFiltered = isFiltered ? std::optional(choice.filters.firstKey()) : std::nullopt;
    m_filter->setIcon(isFiltered ? theme::icon("funnel-fill", Token::Accent) : theme::icon("funnel"));
    m_copy->setEnabled(rows.count() > 0);
    m_export->setEnabled(rows.count() > 0 || rows.isSampled());
}

void RowsFooter::showUpdating()
{
    m_count->setText(Tr::tr("Updating…"));
    // They would take the former rows.
    m_copy->setEnabled(false);
    m_export->setEnabled(false);
}

void RowsFooter::hideSearch()
{
    m_search->hide();
}

} // namespace starwright
