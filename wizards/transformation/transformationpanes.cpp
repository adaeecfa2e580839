#include "wizards/transformation/transformationpanes.h"

#include "model/sql/generated.h"
#include "model/sql/lexer.h"
#include "model/tr.h"
#include "ui/forms/controls.h"
#include "ui/forms/editgrid.h"
#include "ui/results/rowpreview.h"
#include "ui/transformations/sqlassist.h"
#include "wizards/frame/wizard.h"
#include "wizards/transformation/joincanvas.h"
#include "wizards/transformation/joinseditor.h"
#include "wizards/transformation/objectlist.h"
#include "wizards/transformation/outputseditor.h"
#include "wizards/transformation/transformationdraft.h"
#include "wizards/transformation/unioneditor.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QDropEvent>
#include <QKeyEvent>
#include <QMimeData>
#include <QPushButton>
#include <QScrollArea>
#include <QSplitter>
#include <QTabWidget>
#include <QToolButton>

namespace starwright {

namespace {

enum DetailsTab { ColumnsTab, JoinsTab, FilterTab };

/// Panes with their shares of the room.
QSplitter *splitPanes(Qt::Orientation orientation, const QList<std::pair<QWidget *, int>> &panes)
{
    auto *splitter = new QSplitter(orientation);
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(0);
    QList<int> sizes;
    for (const auto &[pane, share] : panes) {
        auto *spaced = new QWidget;
        auto *layout = new QVBoxLayout(spaced);
        const int gap = pane == panes.last().first ? 0 : space::m;
        layout->setContentsMargins(0, 0, orientation == Qt::Horizontal ? gap : 0,
                                   orientation == Qt::Vertical ? gap : 0);
        layout->addWidget(pane);
        splitter->addWidget(spaced);
        sizes.append(share * 100);
    }
    splitter->setSizes(sizes);
    return splitter;
}

QWidget *titledPane(const QString &title, const QList<QWidget *> &controls, const QList<QWidget *> &bodies)
{
    auto *label = new Label(title, FontRole::Label, Token::Muted);
    label->setFont(theme::font(FontRole::Label, QFont::Medium));
    label->setFixedHeight(theme::scaled(space::xl));
    auto *heading = new QHBoxLayout;
    heading->setSpacing(space::m);
    heading->addWidget(label, 1);
    for (QWidget *control : controls) {
        control->setFixedHeight(theme::scaled(space::xl));
        heading->addWidget(control);
    }
    auto *pane = new QWidget;
    auto *layout = new QVBoxLayout(pane);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addLayout(heading);
    for (QWidget *body : bodies)
        layout->addWidget(body, 1);
    return pane;
}

QList<SqlSpan> placesAtFault(const QString &sql, const TransformationDraft &draft)
{
    QList<SqlSpan> places;
    for (const Problem &problem : draft.problems())
        places += faultyPlaces(sql, problem, draft.context().project);
    return places;
}

} // namespace

TransformationPanes::TransformationPanes(TransformationDraft &draft)
    : m_draft(draft), m_objects(new ObjectList(draft.context(), draft.value().name)),
      m_canvas(new JoinCanvas(draft)), m_canvasArea(new QScrollArea), m_union(new UnionEditor(draft)),
      m_undo(makeIconButton("arrow-counterclockwise", Tr::tr("Undo"))),
      m_distinct(new QCheckBox(Tr::tr("Merge equal rows"))), m_details(new QTabWidget),
      m_filter(new SqlEditor), m_filterProblem(new Remark), m_sql(new SqlEditor),
      m_convert(makeButton(Tr::tr("Convert to Manual"), ButtonLook::Link)), m_preview(new RowPreview)
{
    setAcceptDrops(true);
    auto *joins = new JoinsEditor(draft);
    m_details->setDocumentMode(true);
    m_details->addTab(new OutputsEditor(draft), Tr::tr("Columns"));
    m_details->addTab(joins, Tr::tr("Joins"));
    m_details->addTab(makeFilterPage(), Tr::tr("Filter"));
    m_design = makeDesignPane();
    m_preview->setMinimumSize(theme::scaled(240), theme::scaled(96));
    m_objects->setMinimumHeight(theme::scaled(96));

    QSplitter *above = splitPanes(
        Qt::Horizontal,
        {{titledPane(Tr::tr("Objects"), {}, {m_objects}), 18}, {m_design, 57}, {makeSqlPane(), 25}});
    above->setStretchFactor(0, 0);
    above->widget(0)->setMaximumWidth(theme::scaled(260));
    QSplitter *below = splitPanes(Qt::Horizontal, {{m_details, 60}, {framed(m_preview), 40}});
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(splitPanes(Qt::Vertical, {{above, 52}, {below, 48}}));

    connect(m_canvas, &JoinCanvas::joinClicked, this, [this, joins](qsizetype input) {
        m_details->setCurrentIndex(JoinsTab);
        joins->reveal(input);
    });
    connectControls();
    present();
    m_sql->moveCursor(draft.value().type == TransformationType::Manual ? QTextCursor::End
                                                                       : QTextCursor::Start);
}

QWidget *TransformationPanes::makeDesignPane()
{
    m_canvasArea->setWidget(m_canvas);
    m_canvasArea->setWidgetResizable(true);
    m_canvasArea->setFocusPolicy(Qt::NoFocus);
    m_undo->setShortcut(QKeySequence::Undo);
    return titledPane(Tr::tr("Inputs"), {m_distinct, m_undo}, {m_canvasArea, m_union});
}

QWidget *TransformationPanes::makeSqlPane()
{
    m_sql->setAccessibleName(Tr::tr("SQL"));
    m_sql->setCompletions([this](const QString &sql, qsizetype wordStart) {
        return completionsAt(sql, wordStart, m_draft.context());
    });
    m_convert->setAutoDefault(false);
    return titledPane(Tr::tr("SQL"), {m_convert}, {m_sql});
}

QWidget *TransformationPanes::makeFilterPage()
{
    m_filter->setAccessibleName(Tr::tr("Row filter"));
    m_filter->setPlaceholderText(
        Tr::tr("A condition that rows must meet before they are grouped, such as amount > 0"));
    m_filter->setCompletions([this](const QString &text, qsizetype wordStart) {
        const QString start =
            selectOf({.type = TransformationType::Regular, .inputs = m_draft.value().inputs}) + " WHERE ";
        return completionsAt(start + text, start.size() + wordStart, m_draft.context());
    });
    auto *page = new QWidget;
    auto *layout = new QVBoxLayout(page);
    layout->setContentsMargins({});
    layout->setSpacing(space::xs);
    layout->addWidget(m_filter, 1);
    layout->addWidget(m_filterProblem);
    return page;
}

void TransformationPanes::connectControls()
{
    connect(&m_draft, &TransformationDraft::changed, this, &TransformationPanes::present);
    connect(m_objects, &ObjectList::objectChosen, this, &TransformationPanes::takeObject);
    connect(m_objects, &ObjectList::columnChosen, this, [this](const Name &column) {
        if (SqlEditor *editor = m_filter->isVisible() ? m_filter : m_sql; !editor->isReadOnly())
            editor->insertName(sqlSpelling(column.text()));
    });
    connect(m_canvas, &JoinCanvas::pointedAt, this, [this](QPoint position) {
        m_canvasArea->ensureVisible(position.x(), position.y(), space::xl, space::xl);
    });
    connect(m_undo, &QToolButton::clicked, this, [this] {
        finishEditing();
        m_draft.undo();
    });
    connect(m_convert, &QPushButton::clicked, this, &TransformationPanes::conversionRequested);
    connect(m_distinct, &QCheckBox::clicked, this, [this](bool isOn) {
        m_draft.change([isOn](Transformation &value) { value.isDistinct = isOn; });
    });
    for (const auto &[editor, member] :
         {std::pair(m_sql, &Transformation::sql), {m_filter, &Transformation::filter}}) {
        connect(editor, &SqlEditor::typed, this,
                [this, editor = editor, member = member] { m_draft.type(member, editor->sql()); });
    }
}

void TransformationPanes::finishEditing()
{
    for (EditGrid *grid : findChildren<EditGrid *>())
        grid->finishEditing();
}

void TransformationPanes::dragEnterEvent(QDragEnterEvent *event)
{
    if (event->mimeData()->hasFormat(draggedObjectType))
        event->acceptProposedAction();
}

void TransformationPanes::dropEvent(QDropEvent *event)
{
    if (m_objects->rect().contains(m_objects->mapFrom(this, event->position().toPoint())))
        return;
    takeObject(QString::fromUtf8(event->mimeData()->data(draggedObjectType)));
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

/// Enter joins columns and leaves cells, so one too many must not press Finish.
void TransformationPanes::keyPressEvent(QKeyEvent *event)
{
    event->setAccepted(event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter);
}

void TransformationPanes::takeObject(const Name &object)
{
    if (m_draft.value().type != TransformationType::Manual) {
        m_draft.addInput(object);
        return;
    }
    const Names columns = namesOf(m_draft.context().columnsOf(object));
    m_sql->insertName(m_sql->sql().trimmed().isEmpty() ? drafting::firstSelect(object, columns)
                                                       : sqlObjectSpelling(object));
    m_objects->expand({object});
}

void TransformationPanes::present()
{
    const Transformation &value = m_draft.value();
    const bool isManual = value.type == TransformationType::Manual;
    const bool isRegular = value.type == TransformationType::Regular;
    m_design->parentWidget()->setHidden(isManual);
    m_details->parentWidget()->setHidden(!isRegular);
    m_canvasArea->setHidden(!isRegular);
    m_union->setHidden(isRegular);
    m_convert->setHidden(isManual);
    m_convert->setEnabled(!value.inputs.isEmpty());
    m_undo->setEnabled(m_draft.canUndo());
    m_distinct->setChecked(value.isDistinct);
    setFocusProxy(isManual ? m_sql : isRegular ? m_canvas : static_cast<QWidget *>(m_objects));

    if (m_sql->isReadOnly() == isManual)
        m_sql->setReadOnly(!isManual);
    // Generated SQL has a narrow pane, in which the conditions of its joins would be out of sight.
    m_sql->setLineWrapMode(isManual ? QPlainTextEdit::NoWrap : QPlainTextEdit::WidgetWidth);
    m_sql->setPlaceholderText(
        isManual ? Tr::tr("Write one SELECT, or double-click an object to start from its columns.")
                 : QString());
    m_sql->setSql(isManual || !value.inputs.isEmpty() ? selectOf(value) : QString());
    m_sql->markFaults(placesAtFault(m_sql->sql(), m_draft));
    m_filter->setSql(value.filter);
    m_filter->markFaults(placesAtFault(value.filter, m_draft));

    const QString filterProblem = m_draft.problemIn("filter", value.filter);
    m_filterProblem->setText(filterProblem, lookOf(Severity::Error));
    m_details->setTabIcon(FilterTab, !filterProblem.isEmpty() ? lookOf(Severity::Error).icon()
                                     : value.filter.trimmed().isEmpty()
                                         ? QIcon()
                                         : theme::icon("funnel-fill", Token::Accent));
    m_details->setTabIcon(ColumnsTab,
                          m_draft.problemAt("columns").isEmpty() ? QIcon() : lookOf(Severity::Error).icon());
}

} // namespace starwright
