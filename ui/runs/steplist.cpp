#include "ui/runs/steplist.h"

#include "engine/undo/undo.h"
#include "model/tr.h"
#include "ui/document/figures.h"
#include "ui/theme/painting.h"

#include <QHeaderView>
#include <QLayout>
#include <QPainter>
#include <QStyledItemDelegate>

#include <cmath>

namespace starwright {
namespace {

enum StepColumn { NameColumn, ReadColumn, InsertColumn, UpdateColumn, DeleteColumn, BarColumn, TimeColumn };

/// Maps seconds to places in the column of bars.
class TimeAxis
{
public:
    TimeAxis(const QRect &cell, double span) : m_rect(cell.adjusted(space::xl, 0, -space::l, 0)), m_span(span)
    {}

    double place(double seconds) const { return m_rect.left() + m_rect.width() * seconds / m_span; }

    /// At 1, 2 or 5 times a power of ten, far enough apart for their labels.
    QList<double> ticks() const
    {
        if (m_rect.width() <= 0)
            return {};
        const double least = m_span * theme::scaled(64) / m_rect.width();
        const double power = std::pow(10, std::floor(std::log10(least)));
        const double step = power
                            * (least <= power       ? 1
                               : least <= 2 * power ? 2
                               : least <= 5 * power ? 5
                                                    : 10);
        QList<double> ticks;
        for (int i = 0; i * step <= m_span; ++i)
            ticks.append(i * step);
        return ticks;
    }

private:
    QRect m_rect;
    double m_span;
};

class StepHeader : public QHeaderView
{
public:
    explicit StepHeader(const double &span) : QHeaderView(Qt::Horizontal), m_span(span) {}

protected:
    void paintSection(QPainter *painter, const QRect &rect, int section) const override
    {
        painter->fillRect(rect, theme::color(Token::Surface));
        painter->fillRect(rect.left(), rect.bottom(), rect.width(), 1, theme::color(Token::Line));
        if (section != BarColumn) {
            theme::paintText(*painter, rect.adjusted(section == NameColumn ? space::xl : 0, 0, -space::s, 0),
                             model()->headerData(section, Qt::Horizontal).toString(),
                             theme::font(FontRole::Label, QFont::Medium), Token::Muted,
                             section == NameColumn ? Qt::AlignLeft : Qt::AlignRight);
            return;
        }
        const TimeAxis axis(rect, m_span);
        for (const double tick : axis.ticks()) {
            theme::paintText(*painter,
                             QRectF(axis.place(tick) - space::xxl, rect.top(), 2 * space::xxl, rect.height()),
                             m_span < 1 ? Tr::tr("%1 ms").arg(QLocale().toString(tick * 1000))
                                        : Tr::tr("%1 s").arg(QLocale().toString(tick)),
                             theme::font(FontRole::Caption), Token::Muted, Qt::AlignHCenter);
        }
    }

private:
    const double &m_span;
};

class StepDelegate : public QStyledItemDelegate
{
public:
    StepDelegate(const QList<std::optional<StepList::Bar>> &bars, const double &span, QObject *parent)
        : QStyledItemDelegate(parent), m_bars(bars), m_span(span)
    {}

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        QStyledItemDelegate::paint(painter, option, index);
        if (index.column() != BarColumn || index.parent().isValid())
            return;
        const TimeAxis axis(option.rect, m_span);
        for (const double tick : axis.ticks())
            painter->fillRect(qRound(axis.place(tick)), option.rect.top(), 1, option.rect.height(),
                              theme::color(Token::Line));
        const std::optional<StepList::Bar> bar = m_bars.value(index.row());
        if (!bar)
            return;

        const double middle = QRectF(option.rect).center().y();
        const double left = axis.place(bar->start);
        painter->save();
        painter->setPen(QPen(theme::color(Token::Edge), 1, Qt::DotLine));
        painter->drawLine(QLineF(axis.place(0), middle, left, middle));
        painter->restore();
        const double width = std::max<double>(space::xs, axis.place(bar->start + bar->seconds) - left);
        theme::paintBox(*painter, QRectF(left, middle - space::xs, width, space::s),
                        std::min<double>(space::xs, width / 2), theme::color(bar->token));
    }

private:
    const QList<std::optional<StepList::Bar>> &m_bars;
    const double &m_span;
};

} // namespace

StepList::StepList(QWidget *parent) : QTreeWidget(parent)
{
    setAccessibleName(Tr::tr("Steps"));
    setHeader(new StepHeader(m_span));
    setHeaderLabels({Tr::tr("Step"), Tr::tr("Read"), lookOf(Mark::Insert).label, lookOf(Mark::Update).label,
                     lookOf(Mark::Delete).label, Tr::tr("Timeline"), Tr::tr("Time")});
    header()->setSectionResizeMode(QHeaderView::Fixed);
    header()->setSectionResizeMode(BarColumn, QHeaderView::Stretch);
    setItemDelegate(new StepDelegate(m_bars, m_span, this));
    setFrameShape(QFrame::NoFrame);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setAllColumnsShowFocus(true);

    m_fitting.setSingleShot(true);
    connect(&m_fitting, &QTimer::timeout, this, &StepList::fitMessages);
    connect(this, &QTreeWidget::itemSelectionChanged, this, [this] {
        if (const QTreeWidgetItem *item = selectedItems().value(0))
            emit loadChosen(item->text(NameColumn));
    });
}

void StepList::showRun(const Project &project, const RunReport &run, const OutcomeActions &actions)
{
    const QSignalBlocker quiet(this);
    clear();
    m_bars.clear();
    m_span = 0.01;
    for (const LoadReport &step : run.loads)
        addStep(project, step, actions);
    if (!run.problems.isEmpty()) {
        auto *item = new QTreeWidgetItem(this, {lookOf(run.status).label});
        item->setIcon(NameColumn, lookOf(run.status).icon());
        item->setFlags(Qt::ItemIsEnabled);
        QList<Message> messages;
        for (const Problem &problem : run.problems)
            messages.append(messageOf(problem));
        addMessages(item, messages);
        item->setExpanded(true);
    }

    fitColumns();
    fitMessages();
    const auto failed = std::ranges::find(run.loads, Status::Failed, &LoadReport::status);
    if (failed != run.loads.end())
        scrollToItem(topLevelItem(int(failed - run.loads.begin())), PositionAtTop);
}

void StepList::markLoad(const Name &load)
{
    const QSignalBlocker quiet(this);
    for (int row = 0; row < topLevelItemCount(); ++row)
        topLevelItem(row)->setSelected(Name(topLevelItem(row)->text(NameColumn)) == load);
}

void StepList::addStep(const Project &project, const LoadReport &step, const OutcomeActions &actions)
{
    const bool hasSucceeded = step.status == Status::Succeeded;
    const Look status =
        hasSucceeded && !step.warnings.isEmpty() ? lookOf(Severity::Warning) : lookOf(step.status);
    // An undo has a step for each table, all of one name.
    const bool namesTable = step.name == undoStepName && !project.load(step.name);
    auto *item = new QTreeWidgetItem(this, {(namesTable ? step.table : step.name).text()});
    item->setIcon(NameColumn, status.icon());
    item->setData(NameColumn, Qt::AccessibleTextRole, Tr::tr("%1, %2").arg(step.name.text(), status.label));
    item->setToolTip(
        NameColumn,
        plainToolTip(Tr::tr("%1 into %2: %3").arg(step.name.text(), step.table.text(), status.label)));
    if (hasSucceeded) {
        item->setText(ReadColumn, countText(step.counts.read));
        item->setText(InsertColumn, countText(step.counts.inserted));
        item->setText(UpdateColumn, countText(step.counts.updated));
        item->setText(DeleteColumn, countText(step.counts.deleted));
    }
    item->setText(TimeColumn, hasSucceeded ? durationText(step.seconds) : status.label);
    for (int column = ReadColumn; column <= TimeColumn; ++column)
        item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);

    const Token token = hasSucceeded ? lookOf(project, {ObjectKind::Table, step.table}).token : status.token;
    m_bars.append(step.status == Status::Skipped ? std::nullopt
                                                 : std::optional(Bar{step.start, step.seconds, token}));
    m_span = std::max(m_span, step.start + step.seconds);

    addMessages(item, stepMessages(step, actions));
    item->setExpanded(step.status != Status::Skipped);
}

void StepList::addMessages(QTreeWidgetItem *item, const QList<Message> &messages)
{
    if (messages.isEmpty())
        return;
    auto *child = new QTreeWidgetItem(item);
    child->setFlags(Qt::ItemIsEnabled);
    child->setFirstColumnSpanned(true);
    auto *notices = new NoticeList(this);
    notices->layout()->setContentsMargins(0, 2, space::s, space::xs);
    notices->setMessages(messages);
    notices->installEventFilter(this);
    setItemWidget(child, NameColumn, notices);
}

void StepList::fitColumns()
{
    showColumn(ReadColumn);
    int spare = viewport()->width();
    for (const int column : {ReadColumn, InsertColumn, UpdateColumn, DeleteColumn, TimeColumn}) {
        setColumnWidth(column, std::max(sizeHintForColumn(column), theme::scaled(58)));
        spare -= columnWidth(column);
    }

    // In a narrow panel the bars take the place of Read, and long names give way after that.
    const int names = std::clamp(sizeHintForColumn(NameColumn), theme::scaled(120), theme::scaled(280));
    const int bars = theme::scaled(110);
    if (spare < names + bars) {
        spare += columnWidth(ReadColumn);
        hideColumn(ReadColumn);
    }
    setColumnWidth(NameColumn, std::min(names, std::max(spare - bars, theme::scaled(160))));
    header()->viewport()->update();
}

void StepList::fitMessages()
{
    for (int row = 0; row < topLevelItemCount(); ++row) {
        QTreeWidgetItem *child = topLevelItem(row)->child(0);
        if (!child)
            continue;
        QWidget *notices = itemWidget(child, NameColumn);
        const int height = notices->heightForWidth(notices->width());
        notices->setFixedHeight(height);
        child->setSizeHint(NameColumn, {0, height});
    }
    scheduleDelayedItemsLayout();
}

bool StepList::eventFilter(QObject *watched, QEvent *event)
{
    // A message grows when it gets narrower, and when its Details are opened.
    const bool mayGrow = event->type() == QEvent::LayoutRequest || event->type() == QEvent::Resize;
    if (mayGrow && qobject_cast<NoticeList *>(watched))
        m_fitting.start();
    return QTreeWidget::eventFilter(watched, event);
}

void StepList::resizeEvent(QResizeEvent *event)
{
    QTreeWidget::resizeEvent(event);
    fitColumns();
}

} // namespace starwright
