#include "app/designer/groupactions.h"

#include "model/groupedits.h"
#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/problems/lossquestion.h"
#include "ui/theme/looks.h"

#include <QAbstractButton>
#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>
#include <QPointer>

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

/// Other programs get the names.
struct CopiedObjects : QMimeData
{
    explicit CopiedObjects(Objects copied) : objects(std::move(copied))
    {
        setText(texts(namesOf(refsOfObjects(objects))).join(u'\n'));
    }

    Objects objects;
};

/// Asking for another program's clipboard would wait on that program.
QPointer<CopiedObjects> &latestCopy()
{
    static QPointer<CopiedObjects> copy;
    return copy;
}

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
      m_copy(new QAction(theme::icon("clipboard-plus"), Tr::tr("Copy"), this)),
      m_paste(new QAction(theme::icon("clipboard"), Tr::tr("Paste"), this)),
      m_duplicate(new QAction(theme::icon("node-plus"), Tr::tr("Duplicate"), this)),
      m_delete(new QAction(theme::icon("trash3"), Tr::tr("Delete"), this))
{
    m_copy->setShortcut(QKeySequence::Copy);
    m_paste->setShortcut(QKeySequence::Paste);
    m_duplicate->setShortcut(QKeySequence("Ctrl+D"));
    m_delete->setShortcut(Qt::Key_Delete);
    for (QAction *action : actions()) {
        action->setShortcutContext(Qt::WidgetShortcut);
        action->setStatusTip(action == m_paste ? Tr::tr("Copy an object first.")
                                               : Tr::tr("Select an object."));
    }
    connect(m_copy, &QAction::triggered, this, [this] {
        auto *copy = new CopiedObjects(selection());
        QGuiApplication::clipboard()->setMimeData(copy);
        latestCopy() = copy;
        refresh();
    });
    connect(m_paste, &QAction::triggered, this, [this] {
        if (latestCopy())
            paste(latestCopy()->objects);
    });
    connect(m_duplicate, &QAction::triggered, this, [this] { paste(selection()); });
    connect(m_delete, &QAction::triggered, this, &GroupActions::deleteSelection);
    connect(&document, &Document::selectionChanged, this, &GroupActions::refresh);
    connect(QGuiApplication::clipboard(), &QClipboard::dataChanged, this, &GroupActions::refresh);
    refresh();
}

void GroupActions::refresh()
{
    for (QAction *action : {m_copy, m_duplicate, m_delete})
        action->setEnabled(!m_document.selectedObjects().isEmpty());
    m_paste->setStatusTip(Tr::tr("Nothing has been copied."));
    m_paste->setEnabled(!latestCopy().isNull());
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
