#include "model/rules/review.h"

#include "model/tr.h"

#include <QSet>

namespace starwright::rules {

void Review::error(const QString &field, const QString &message)
{
    m_problems.append({m_object, field, message});
}

void Review::warning(const QString &field, const QString &message)
{
    m_problems.append({m_object, field, message, {}, Severity::Warning});
}

void Review::unknownNode(const QString &field, const QString &message, const Name &wanted)
{
    // Each suggestion compares with every name, which a project full of problems cannot afford.
    constexpr qsizetype mostSuggestions = 50;
    const Names candidates = m_problems.size() < mostSuggestions ? project().nodeNames() : Names();
    error(field, withSuggestion(message, wanted, candidates, Tr::tr("Add it, or correct the name.")));
}

QString withSuggestion(const QString &message, const Name &wanted, const Names &candidates,
                       const QString &advice)
{
    const Name nearest = nearestName(wanted, candidates);
    return message + u' ' + (nearest.isEmpty() ? advice : Tr::tr("Did you mean %1?").arg(nearest.text()));
}

QString columnField(qsizetype index, const char *key)
{
    return QString("columns[%1].%2").arg(index).arg(key);
}

QString mappingField(const Name &column)
{
    return "mapping." + column.text();
}

QList<qsizetype> repeatsIn(const Names &names)
{
    QList<qsizetype> repeats;
    QSet<Name> seen;
    for (qsizetype index = 0; index < names.size(); ++index) {
        const qsizetype known = seen.size();
        seen.insert(names[index]);
        if (seen.size() == known)
            repeats.append(index);
    }
    return repeats;
}

} // namespace starwright::rules
