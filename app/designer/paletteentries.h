#pragma once

#include "model/project.h"

#include <QAction>
#include <QPointer>

namespace starwright {

class Document;

/// Something that the command palette offers: an action, an object or a column.
struct PaletteEntry
{
    QString title;
    /// The menu that has the action, or the object that has the column.
    QString place;
    QPointer<QAction> action;
    ObjectRef object;
    /// Of a column, as `Problem::field` names it.
    QString field;

    /// What it is remembered by.
    QString key() const { return place + u'\n' + title; }
};

/// Every action in a menu bar's menus, then every object, then every column.
QList<PaletteEntry> paletteEntries(const QWidget &menuBar, const Document &document);
/// The best of those that have the letters of each word in their order. Among equal matches, and for no
/// words at all, those with a key in `recent` come first.
QList<PaletteEntry> bestEntries(const QList<PaletteEntry> &entries, const QString &words,
                                const QStringList &recent);

} // namespace starwright
