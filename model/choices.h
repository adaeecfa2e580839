#pragma once

#include <QList>
#include <QString>

namespace starwright {

/// One value of an enumeration, with its spelling in project files and its translated label.
template<class Enum>
struct Choice
{
    Enum value;
    QString key;
    QString label;
};

/// All values of one of the model's enumerations, in the order in which people see them.
template<class Enum>
QList<Choice<Enum>> choices();

template<class Enum>
Choice<Enum> choiceOf(Enum value)
{
    const QList<Choice<Enum>> all = choices<Enum>();
    return *std::find_if(all.begin(), all.end(), [value](const auto &each) { return each.value == value; });
}

template<class Enum>
QString keyOf(Enum value)
{
    return choiceOf(value).key;
}

template<class Enum>
QString labelOf(Enum value)
{
    return choiceOf(value).label;
}

} // namespace starwright
