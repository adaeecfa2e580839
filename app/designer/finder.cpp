#include "app/designer/finder.h"

#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/theme/widgets.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QLineEdit>
#include <QStandardItemModel>
#include <QStyledItemDelegate>

namespace starwright {

namespace {

constexpr int objectKindRole = Qt::UserRole;

void listMatches(QStandardItemModel &model, const Project &project, const QString &text)
{
    constexpr int mostMatches = 50;
    model.clear();
    for (const Object &object : project.objects()) {
        const ObjectRef ref = refOf(object);
        if (ref.kind == ObjectKind::Project || !ref.name.text().contains(text, Qt::CaseInsensitive))
            continue;
        auto *item = new QStandardItem(lookOf(project, ref).icon(), ref.name.text());
        item->setData(int(ref.kind), objectKindRole);
        model.appendRow(item);
        if (model.rowCount() == mostMatches)
            return;
    }
    if (model.rowCount() == 0) {
        model.appendRow(new QStandardItem(Tr::tr("No name contains this.")));
        model.item(0)->setEnabled(false);
    }
}

} // namespace

QLineEdit *makeFinder(Document &document)
{
    QLineEdit *field = makeSearchField(Tr::tr("Find an object"));
    auto *matches = new QStandardItemModel(field);
    auto *completer = new QCompleter(matches, field);
    completer->setWidget(field);
    completer->setMaxVisibleItems(12);
    completer->popup()->setItemDelegate(new QStyledItemDelegate(completer));

    QObject::connect(field, &QLineEdit::textEdited, field, [=, &document](const QString &text) {
        if (text.trimmed().isEmpty()) {
            completer->popup()->hide();
            return;
        }
        listMatches(*matches, document.project(), text.trimmed());
        completer->complete();
        completer->popup()->setCurrentIndex(completer->completionModel()->index(0, 0));
    });
    QObject::connect(
        completer, qOverload<const QModelIndex &>(&QCompleter::activated), field,
        [field, &document](const QModelIndex &index) {
            if (!index.data(objectKindRole).isValid())
                return;
            document.select({ObjectKind(index.data(objectKindRole).toInt()), index.data().toString()});
            field->clear();
        });
    return field;
}

} // namespace starwright
