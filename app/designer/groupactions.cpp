#include "app/designer/groupactions.h"

#include "model/files/changes.h"
#include "model/groupedits.h"
#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/problems/lossquestion.h"
#include "ui/theme/looks.h"

#include <QAbstractButton>
#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

namespace starwright {

namespace {

QList<ObjectRef> refsOfObjects(const Objects &objects)
{
    QList<ObjectRef> refs;
    for (const Object &object : objects) {
        if (refOf(object).kind != ObjectKind::Project)
            refs.append(refOf(object));
    }
    return refs;
}

constexpr auto copiedObjectsType = "application/x-starwright-objects";

QString bulleted(const Project &project, const QList<ObjectRef> &objects)
{
    constexpr int mostListed = 8;
    QString text;
    for (const ObjectRef &object : objects.mid(0, mostListed))
        text +=
            "\n• " + Tr::tr("%1 %2", "kind and name").arg(lookOf(project, object).label, object.name.text());
    if (objects.size() > mostListed)
        text += "\n• " + Tr::tr("and %1 more").arg(objects.size() - mostListed);
    return text;
}

} // namespace

GroupActions::GroupActions(Document &document, QWidget *host, QObject *parent)
    : QObject(parent), m_document(document), m_host(host),
      m_cut(new QAction(theme::icon("scissors"), Tr::tr("Cut"), this)),
      m_copy(new QAction(theme::icon("clipboard-plus"), Tr::tr("Copy"), this)),
      m_paste(new QAction(theme::icon("clipboard"), Tr::tr("Paste"), this)),
      m_duplicate(new QAction(theme::icon("node-plus"), Tr::tr("Duplicate"), this)),
      m_delete(new QAction(theme::icon("trash3"), Tr::tr("Delete"), this))
{
    m_cut->setShortcut(QKeySequence::Cut);
    m_copy->setShortcut(QKeySequence::Copy);
    m_paste->setShortcut(QKeySequence::Paste);
    m_duplicate->setShortcut(QKeySequence("Ctrl+D"));
    m_delete->setShortcut(Qt::Key_Delete);
    for (QAction *action : actions()) {
        action->setShortcutContext(Qt::WidgetShortcut);
        action->setStatusTip(Tr::tr("Select an object."));
    }
    connect(m_cut, &QAction::triggered, this, [this] {
        copySelection();
        deleteSelection();
    });
    connect(m_copy, &QAction::triggered, this, &GroupActions::copySelection);
    connect(m_paste, &QAction::triggered, this, &GroupActions::pasteClipboard);
    connect(m_duplicate, &QAction::triggered, this, [this] { paste(selection()); });
    connect(m_delete, &QAction::triggered, this, &GroupActions::deleteSelection);
    connect(&document, &Document::selectionChanged, this, &GroupActions::refresh);
    refresh();
}

/// Paste is always on: asking what another program's clipboard holds would wait on that program.
void GroupActions::refresh()
{
    for (QAction *action : {m_cut, m_copy, m_duplicate, m_delete})
        action->setEnabled(!m_document.selectedObjects().isEmpty());
}

void GroupActions::copySelection() const
{
    const Objects objects = selection();
    ObjectChanges additions;
    for (const Object &object : objects)
        additions.append({{}, object});
    auto *content = new QMimeData;
    content->setData(copiedObjectsType, writtenChanges(additions));
    content->setText(texts(namesOf(refsOfObjects(objects))).join(u'\n'));
    QGuiApplication::clipboard()->setMimeData(content);
}

void GroupActions::pasteClipboard()
{
    const QMimeData *content = QGuiApplication::clipboard()->mimeData();
    Objects objects;
    for (const ObjectChange &each : readChanges(content ? content->data(copiedObjectsType) : QByteArray())) {
        if (refOf(each.either()).kind != ObjectKind::Project)
            objects.append(each.either());
    }
    if (objects.isEmpty())
        emit refused(Tr::tr("The clipboard holds no objects. Copy some first, in this window or another."));
    else
        paste(objects);
}

Objects GroupActions::selection() const
{
    m_document.finishEditing();
    return withLoadsBetween(m_document.project(), m_document.selectedObjects());
}

void GroupActions::paste(const Objects &originals)
{
    m_document.finishEditing();
    const Result<Edit> edit = pasting(m_document.project(), originals);
    if (!edit) {
        emit refused(edit.problem().message);
        return;
    }
    const QList<ObjectRef> copies = refsOfObjects(edit->after);
    m_document.apply(copies.size() == 1 ? Tr::tr("Add %1").arg(copies.first().name.text())
                                        : Tr::tr("Paste %n object(s)", nullptr, int(copies.size())),
                     *edit);
    m_document.selectObjects(copies);
}

void GroupActions::deleteSelection()
{
    m_document.finishEditing();
    const Project &project = m_document.project();
    const QList<ObjectRef> chosen = m_document.selectedObjects();
    const QString step = chosen.size() == 1 ? Tr::tr("Delete %1").arg(chosen.first().name.text())
                                            : Tr::tr("Delete %n object(s)", nullptr, int(chosen.size()));
    const auto remove = [this, step, chosen] {
        m_document.apply(step, deletingAll(m_document.project(), chosen));
    };

    const Edit edit = deletingAll(project, chosen);
    QList<ObjectRef> loads = refsOfObjects(edit.before);
    loads.removeIf([&](const ObjectRef &each) { return chosen.contains(each); });
    const QList<ObjectRef> dangling = leftDangling(project, edit);
    if (loads.isEmpty() && dangling.isEmpty()) {
        remove();
        return;
    }
    QStringList parts{chosen.size() == 1
                          ? Tr::tr("Other objects depend on %1.").arg(chosen.first().name.text())
                          : Tr::tr("Other objects depend on the selection.")};
    if (!loads.isEmpty())
        parts << Tr::tr("Deleted with it:") + bulleted(project, loads);
    if (!dangling.isEmpty())
        parts << Tr::tr("Left with an error until you change them:") + bulleted(project, dangling);
    QMessageBox *question =
        makeLossQuestion(m_host, parts.join("\n\n"),
                         {{Tr::tr("Cancel"), QMessageBox::RejectRole}, {step, QMessageBox::DestructiveRole}});
    question->setAttribute(Qt::WA_DeleteOnClose);
    connect(question, &QMessageBox::buttonClicked, this, [question, remove](QAbstractButton *button) {
        if (question->buttonRole(button) == QMessageBox::DestructiveRole)
            remove();
    });
    question->open();
}

} // namespace starwright
