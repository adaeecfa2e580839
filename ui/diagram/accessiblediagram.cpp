#include "ui/diagram/accessiblediagram.h"

#include "model/tr.h"
#include "ui/diagram/diagramview.h"

#include <QAccessibleWidget>

namespace starwright {

namespace {

/// The items come first, then the notes.
int paintedCount(const DiagramView &view)
{
    return int(view.picture().content.items.size() + view.picture().notes.size());
}

/// Whatever is painted at one index of the picture.
class AccessiblePainting final : public QAccessibleInterface, public QAccessibleActionInterface
{
public:
    AccessiblePainting(DiagramView &view, int index) : m_view(view), m_index(index) {}

    bool isValid() const override { return m_index < paintedCount(m_view); }
    QObject *object() const override { return nullptr; }
    QAccessibleInterface *parent() const override { return QAccessible::queryAccessibleInterface(&m_view); }
    QAccessibleInterface *child(int /*index*/) const override { return nullptr; }
    QAccessibleInterface *childAt(int /*x*/, int /*y*/) const override { return nullptr; }
    int childCount() const override { return 0; }
    int indexOfChild(const QAccessibleInterface * /*child*/) const override { return -1; }
    void setText(QAccessible::Text /*which*/, const QString & /*text*/) override {}
    QAccessible::Role role() const override { return note() < 0 ? QAccessible::ListItem : QAccessible::Note; }

    QString text(QAccessible::Text which) const override
    {
        const diagram::Picture &picture = m_view.picture();
        if (note() >= 0)
            return which == QAccessible::Name ? picture.notes.value(note()).text : QString();
        const diagram::Item &item = picture.content.items[m_index];
        if (which == QAccessible::Name)
            return Tr::tr("%1 %2", "kind and name").arg(item.look.label, item.object.name.text());
        return which == QAccessible::Description ? picture.descriptionOf(m_index) : QString();
    }

    QRect rect() const override
    {
        const diagram::Picture &picture = m_view.picture();
        const QRect box = note() < 0 ? picture.arrangement.boxes[m_index] : picture.noteBoxes.value(note());
        return m_view.transform().mapRect(box).translated(m_view.viewport()->mapToGlobal(QPoint()));
    }

    QAccessible::State state() const override
    {
        QAccessible::State state;
        state.selectable = state.focusable = note() < 0;
        state.selected = m_view.selectedItems().contains(m_index);
        state.focused = m_view.hasFocus() && m_view.currentItem() == m_index;
        return state;
    }

    void *interface_cast(QAccessible::InterfaceType type) override
    {
        return type == QAccessible::ActionInterface ? static_cast<QAccessibleActionInterface *>(this)
                                                    : nullptr;
    }
    QStringList actionNames() const override { return {pressAction()}; }
    QStringList keyBindingsForAction(const QString & /*action*/) const override { return {}; }
    void doAction(const QString & /*action*/) override
    {
        if (note() < 0)
            m_view.select(m_index);
        else
            m_view.editNote(note());
    }

private:
    int note() const { return m_index - int(m_view.picture().content.items.size()); }

    DiagramView &m_view;
    int m_index;
};

class AccessibleDiagram final : public QAccessibleWidget
{
public:
    explicit AccessibleDiagram(DiagramView &view) : QAccessibleWidget(&view, QAccessible::List), m_view(view)
    {}
    ~AccessibleDiagram() override
    {
        for (const QAccessible::Id id : std::as_const(m_children))
            QAccessible::deleteAccessibleInterface(id);
    }

    int childCount() const override { return paintedCount(m_view) + QAccessibleWidget::childCount(); }

    QAccessibleInterface *child(int index) const override
    {
        if (index < 0 || index >= paintedCount(m_view))
            return QAccessibleWidget::child(index - paintedCount(m_view));
        if (!m_children.contains(index))
            m_children.insert(
                index, QAccessible::registerAccessibleInterface(new AccessiblePainting(m_view, index)));
        return QAccessible::accessibleInterface(m_children[index]);
    }

    int indexOfChild(const QAccessibleInterface *wanted) const override
    {
        for (const auto &[index, id] : m_children.asKeyValueRange()) {
            if (QAccessible::accessibleInterface(id) == wanted)
                return index;
        }
        const int widget = QAccessibleWidget::indexOfChild(wanted);
        return widget < 0 ? widget : paintedCount(m_view) + widget;
    }

    QAccessibleInterface *focusChild() const override
    {
        const std::optional<int> current = m_view.currentItem();
        return m_view.hasFocus() && current ? child(*current) : QAccessibleWidget::focusChild();
    }

private:
    DiagramView &m_view;
    mutable QHash<int, QAccessible::Id> m_children;
};

QAccessibleInterface *accessibleDiagramOf(const QString & /*className*/, QObject *object)
{
    auto *view = qobject_cast<DiagramView *>(object);
    return view ? new AccessibleDiagram(*view) : nullptr;
}

} // namespace

void makeDiagramsAccessible()
{
    QAccessible::installFactory(accessibleDiagramOf);
}

void announceCurrentItem(DiagramView &view)
{
    const std::optional<int> current = view.currentItem();
    if (!current || !view.hasFocus())
        return;
    QAccessibleEvent focus(&view, QAccessible::Focus);
    focus.setChild(*current);
    QAccessible::updateAccessibility(&focus);
}

} // namespace starwright
