#pragma once

#include "engine/analysis.h"

#include <functional>

namespace starwright {

class FieldEditor;

/// What a form may offer as choices.
struct FormContext
{
    Project project;
    Analysis analysis;

    /// The columns of a Source, Transformation or Table; empty while they are not known.
    Columns columnsOf(const Name &node) const;
};

/// One setting of an object. `fields.h` makes these from typed members.
struct FormField
{
    template<class R>
    using Query = std::function<R(const Object &, const FormContext &)>;

    QString label;
    /// Its key in the object's file. Problems at this key, or below it, are shown at the field.
    QString key;
    std::function<FieldEditor *()> makeEditor;
    /// Each of these may be empty: always shown, never locked, no hint.
    Query<bool> isShown;
    /// Why the value cannot be changed; an empty text while it can.
    Query<QString> lockReason;
    Query<QString> hint;
    /// Whether a divider stands above it.
    bool startsGroup = false;
    /// Takes the place of `label` unless it gives an empty text.
    Query<QString> otherLabel;
    /// A word beside the label.
    Query<QString> badge;
    /// The text of a link under a locked field, on which its host offers a way on.
    QString lockLink;
    /// Adjusts the settings that depend on this one, once it has changed.
    std::function<void(Object &after, const Object &before, const FormContext &)> follow;

    bool covers(const QString &problemField) const;
};

using Form = QList<FormField>;

/// A form with the title of its tab or page.
struct FormPage
{
    QString title;
    Form form;
};

} // namespace starwright
