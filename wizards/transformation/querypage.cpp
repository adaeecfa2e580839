#include "wizards/transformation/querypage.h"

#include "model/graph.h"
#include "model/sql/lexer.h"
#include "model/sql/references.h"
#include "model/tr.h"
#include "model/validation.h"
#include "ui/document/document.h"
#include "ui/forms/controls.h"
#include "ui/forms/forms.h"
#include "ui/forms/formwidget.h"
#include "ui/forms/sqleditor.h"
#include "ui/results/rowpreview.h"
#include "wizards/frame/wizard.h"
#include "wizards/naming.h"
#include "wizards/transformation/objectlist.h"

#include <QBoxLayout>
#include <QSplitter>

namespace starwright {

QString selectOf(const Name &object, const Names &columns)
{
    QStringList spelled;
    for (const Name &column : columns)
        spelled.append(sqlSpelling(column.text()));
    const QString list = columns.isEmpty() ? " *" : "\n    " + spelled.join(",\n    ");
    return "SELECT" + list + "\nFROM " + sqlObjectSpelling(object) + u'\n';
}

QueryPage::QueryPage(Document &document, Transformation start)
    : m_document(document), m_start(std::move(start)),
      m_isNew(!document.project().transformation(m_start.name)), m_value(m_start),
      m_proposedName(m_start.name),
      m_form(new FormWidget(fieldsOf(ObjectKind::Transformation, {"name", "description"}), Qt::Horizontal)),
      m_objects(new ObjectList({document.project(), document.analysis()}, m_start.name)),
      m_sql(new SqlEditor), m_preview(new RowPreview)
{
    m_form->setValue(m_value, {});
    m_sql->setSql(m_value.sql);
    m_sql->setPlaceholderText(
        Tr::tr("Write one SELECT, or double-click an object to start from its columns."));
    m_sql->moveCursor(QTextCursor::End);
    m_objects->expand(inputsOf(document.project(), m_value));
    setFocusProxy(m_sql);
    auto *layout = new QVBoxLayout(this);
    layout->setSpacing(space::m);
    layout->addWidget(m_form);
    layout->addWidget(makePanes(), 1);

    connect(m_form, &FormWidget::valueChanged, this, [this] {
        const QString sql = m_value.sql;
        m_value = std::get<Transformation>(m_form->value());
        m_value.sql = sql;
        check();
    });
    connect(m_sql, &SqlEditor::typed, this, [this] {
        m_value.sql = m_sql->sql();
        nameAfterInput();
        preview(BackgroundJob::Start::AfterPause);
    });
    connect(m_objects, &ObjectList::objectChosen, this, &QueryPage::insertObject);
    connect(m_objects, &ObjectList::columnChosen, this,
            [this](const Name &column) { m_sql->insertName(sqlSpelling(column.text())); });
    connect(m_preview, &RowPreview::opened, this, [this] { takeVerdict({}); });
    connect(m_preview, &RowPreview::failed, this, &QueryPage::takeVerdict);
    connect(m_preview, &RowPreview::cancelled, this, [this] {
        takeVerdict(
            Problem{.message = Tr::tr("The preview was cancelled, so the SQL has not been checked.")});
    });
}

QString QueryPage::title() const
{
    return m_isNew ? Tr::tr("New Transformation") : Tr::tr("Edit %1").arg(m_start.name.text());
}

QString QueryPage::purpose() const
{
    return Tr::tr("One SELECT over Sources, Transformations and Tables. The preview follows your typing and "
                  "writes nothing.");
}

QString QueryPage::pending() const
{
    if (!hasSql())
        return Tr::tr("Write a SELECT to go on.");
    return m_awaitsVerdict ? Tr::tr("Checking the SQL…") : QString();
}

void QueryPage::enter()
{
    preview(BackgroundJob::Start::Now);
}

void QueryPage::finishEditing()
{
    m_form->finishEditing();
}

void QueryPage::apply()
{
    m_document.apply((m_isNew ? Tr::tr("Add %1") : Tr::tr("Edit %1")).arg(m_value.name.text()), *edit());
    m_document.select(m_value.ref());
}

QWidget *QueryPage::makePanes()
{
    auto *splitter = new QSplitter(Qt::Vertical);
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(0);
    QWidget *sql = labelled(Tr::tr("SQL"), m_sql);
    sql->setContentsMargins(0, 0, 0, space::m);
    splitter->addWidget(sql);
    splitter->addWidget(labelled(Tr::tr("Preview"), framed(m_preview)));
    splitter->setSizes({1000, 1100});

    QWidget *objects = labelled(Tr::tr("Objects"), m_objects);
    objects->setFixedWidth(theme::scaled(248));
    auto *panes = new QWidget;
    auto *layout = new QHBoxLayout(panes);
    layout->setContentsMargins({});
    layout->setSpacing(space::l);
    layout->addWidget(objects);
    layout->addWidget(splitter, 1);
    return panes;
}

Result<Edit> QueryPage::edit() const
{
    const Project &project = m_document.project();
    if (!m_isNew)
        return formEdit(project, m_start, m_value);
    if (const std::optional<Problem> problem = validateNewName(project, m_value.ref()))
        return *problem;
    return putting(project, {m_value});
}

void QueryPage::nameAfterInput()
{
    const Names inputs = inputsOf(m_document.project(), m_value);
    if (!m_isNew || m_value.name != m_proposedName || inputs.isEmpty())
        return;
    m_value.name = m_proposedName = proposeTransformationName(m_document.project(), inputs.first());
    m_form->setValue(m_value, {});
}

void QueryPage::insertObject(const Name &object)
{
    const FormContext context{m_document.project(), m_document.analysis()};
    m_sql->insertName(hasSql() ? sqlObjectSpelling(object)
                               : selectOf(object, namesOf(context.columnsOf(object))));
    m_objects->expand({object});
}

void QueryPage::preview(BackgroundJob::Start when)
{
    m_failure.reset();
    m_awaitsVerdict = hasSql();
    if (hasSql()) {
        Transformation previewed = m_value;
        if (!m_isNew || !edit())
            previewed.name = m_start.name;
        Project project = m_document.project();
        project.put(previewed);
        m_preview->preview(m_document.inForce(project), previewed.name, Extent::Sample, when);
    } else {
        m_preview->clear(Tr::tr("The query’s rows appear here."));
    }
    check();
}

void QueryPage::takeVerdict(const std::optional<Problem> &failure)
{
    m_awaitsVerdict = false;
    m_failure = failure;
    check();
}

void QueryPage::check()
{
    m_problems.clear();
    if (const Result<Edit> result = edit(); !result)
        m_problems.append(result.problem());
    m_form->setProblems(m_problems);
    if (m_failure) {
        // A Source or a server that cannot be read now is no reason to refuse the SQL.
        m_problems.append(*m_failure);
        m_problems.last().severity = m_failure->field == "sql" ? Severity::Error : Severity::Warning;
    }
    emit changed();
}

} // namespace starwright
