#pragma once

#include "model/choices.h"
#include "ui/forms/controls.h"
#include "ui/forms/form.h"

/// The words in which a form is written: `field::text(label, key, &Load::package).shownIf(…)`.
namespace starwright::field {

/// Reads and writes one value of an object.
template<class Value>
struct Access
{
    std::function<Value(const Object &)> read;
    std::function<void(Object &, const Value &)> write;
};

FieldEditor *textEditor(Access<QString> access, const QString &placeholder);
FieldEditor *suggestingEditor(Access<QString> access, FormField::Query<Options> options);
FieldEditor *choiceEditor(Access<QString> access, FormField::Query<Options> options);
FieldEditor *numberEditor(Access<int> access, int minimum, int maximum, const QString &minimumText);
FieldEditor *toggleEditor(Access<bool> access, const QString &text);
FieldEditor *switchEditor(Access<bool> access, const QString &onText, const QString &offText);
FieldEditor *dayEditor(Access<QDate> access);
FieldEditor *paragraphEditor(Access<QString> access);
FieldEditor *pickingEditor(Access<Names> access, FormField::Query<Names> offered, const PickerFace &face);
FieldEditor *sqlEditor(Access<QString> access);

/// A value that an object of type `T` does not keep in a member of its own.
template<class T, class Value>
struct Derived
{
    Value (*read)(const T &);
    void (*write)(T &, const Value &);
};

template<class T, class Value>
struct Typed
{
    using Owner = T;
    Access<Value> access;
};

template<class T, class Value>
Typed<T, Value> typed(Value T::*member)
{
    return {{[member](const Object &object) { return std::get<T>(object).*member; },
             [member](Object &object, const Value &value) { std::get<T>(object).*member = value; }}};
}

template<class T, class Value>
Typed<T, Value> typed(Derived<T, Value> derived)
{
    return {{[derived](const Object &object) { return derived.read(std::get<T>(object)); },
             [derived](Object &object, const Value &value) { derived.write(std::get<T>(object), value); }}};
}

template<class Member>
using OwnerOf = typename decltype(typed(std::declval<Member>()))::Owner;

/// Names, enumerations and texts as the text that stands for them in a project file.
inline Access<QString> spelled(Access<QString> access)
{
    return access;
}

Access<QString> spelled(const Access<Name> &access);

template<class Enum>
Access<QString> spelled(const Access<Enum> &access)
{
    return {[access](const Object &object) { return keyOf(access.read(object)); },
            [access](Object &object, const QString &key) {
                for (const Choice<Enum> &each : choices<Enum>()) {
                    if (each.key == key)
                        access.write(object, each.value);
                }
            }};
}

/// These values of an enumeration, and the one in force even if it is not on offer.
template<class Enum>
Options among(QList<Enum> values, Enum current)
{
    if (!values.contains(current))
        values.append(current);
    Options options;
    for (const Enum value : std::as_const(values))
        options.append({keyOf(value), labelOf(value)});
    return options;
}

/// The value that is chosen in a box which was given `among`.
template<class Enum>
Enum chosenIn(const ChoiceBox &box)
{
    const QList<Choice<Enum>> all = choices<Enum>();
    return std::ranges::find(all, box.key(), &Choice<Enum>::key)->value;
}

/// Takes a function of a `T`, or of a `T` and the context.
template<class T, class Function>
auto asking(Function function)
{
    return [function = std::move(function)](const Object &object, const FormContext &context) {
        if constexpr (std::is_invocable_v<Function, const T &>)
            return function(std::get<T>(object));
        else
            return function(std::get<T>(object), context);
    };
}

/// A field of a `T` while it is being described.
template<class T>
struct Of
{
    FormField field;

    Of shownIf(auto test) && { return with(&FormField::isShown, asking<T>(test)); }
    Of lockedFor(auto reason) && { return with(&FormField::lockReason, asking<T>(reason)); }
    Of hinting(auto hint) && { return with(&FormField::hint, asking<T>(hint)); }
    Of hinted(const QString &hint) &&
    {
        return with(&FormField::hint, [hint](const Object &, const FormContext &) { return hint; });
    }
    Of relabelled(auto label) && { return with(&FormField::otherLabel, asking<T>(label)); }
    Of badged(auto badge) && { return with(&FormField::badge, asking<T>(badge)); }
    Of unlockedBy(const QString &link) && { return with(&FormField::lockLink, link); }
    Of followedBy(void (*follow)(T &after, const T &before, const FormContext &)) &&
    {
        return with(&FormField::follow,
                    [follow](Object &after, const Object &before, const FormContext &context) {
                        follow(std::get<T>(after), std::get<T>(before), context);
                    });
    }
    Of apart() && { return with(&FormField::startsGroup, true); }

    operator FormField() const { return field; }

private:
    Of with(auto member, const auto &value)
    {
        field.*member = value;
        return std::move(*this);
    }
};

template<class Member>
Of<OwnerOf<Member>> text(const QString &label, const QString &key, Member member,
                         const QString &placeholder = {})
{
    return {{label, key, std::bind_front(textEditor, spelled(typed(member).access), placeholder)}};
}

/// Any text, with a list of likely ones.
template<class Member>
Of<OwnerOf<Member>> suggesting(const QString &label, const QString &key, Member member, auto options)
{
    const FormField::Query<Options> query = asking<OwnerOf<Member>>(std::move(options));
    return {{label, key, std::bind_front(suggestingEditor, spelled(typed(member).access), query)}};
}

template<class Member>
Of<OwnerOf<Member>> choice(const QString &label, const QString &key, Member member, auto options)
{
    const FormField::Query<Options> query = asking<OwnerOf<Member>>(std::move(options));
    return {{label, key, std::bind_front(choiceEditor, spelled(typed(member).access), query)}};
}

/// One of the `offered` values of an enumeration.
template<class T, class Enum>
Of<T> oneOf(const QString &label, const QString &key, Enum T::*member, std::initializer_list<Enum> offered)
{
    return choice(label, key, member,
                  [member, values = QList<Enum>(offered)](const T &of) { return among(values, of.*member); });
}

template<class Member>
Of<OwnerOf<Member>> number(const QString &label, const QString &key, Member member, int minimum, int maximum,
                           const QString &minimumText = {})
{
    return {{label, key, std::bind_front(numberEditor, typed(member).access, minimum, maximum, minimumText)}};
}

template<class Member>
Of<OwnerOf<Member>> toggle(const QString &label, const QString &key, Member member, const QString &text)
{
    return {{label, key, std::bind_front(toggleEditor, typed(member).access, text)}};
}

/// A switch whose text says the state that it is in.
template<class Member>
Of<OwnerOf<Member>> onOff(const QString &label, const QString &key, Member member, const QString &onText,
                          const QString &offText)
{
    return {{label, key, std::bind_front(switchEditor, typed(member).access, onText, offText)}};
}

/// A day, or none.
template<class Member>
Of<OwnerOf<Member>> day(const QString &label, const QString &key, Member member)
{
    return {{label, key, std::bind_front(dayEditor, typed(member).access)}};
}

/// A text of several lines.
template<class Member>
Of<OwnerOf<Member>> paragraph(const QString &label, const QString &key, Member member)
{
    return {{label, key, std::bind_front(paragraphEditor, typed(member).access)}};
}

/// Any number of names, in the order in which they are ticked.
template<class Member>
Of<OwnerOf<Member>> several(const QString &label, const QString &key, Member member, auto offered,
                            const PickerFace &face)
{
    const FormField::Query<Names> query = asking<OwnerOf<Member>>(offered);
    return {{label, key, std::bind_front(pickingEditor, typed(member).access, query, face)}};
}

/// The columns of a key.
template<class Member>
Of<OwnerOf<Member>> columns(const QString &label, const QString &key, Member member, auto offered)
{
    return several(label, key, member, offered, {});
}

template<class Member>
Of<OwnerOf<Member>> sql(const QString &label, const QString &key, Member member)
{
    return {{label, key, std::bind_front(sqlEditor, typed(member).access)}};
}

/// A field with an editor of its own.
template<class Editor>
FormField custom(const QString &label, const QString &key)
{
    return {label, key, [] { return new Editor; }};
}

} // namespace starwright::field
