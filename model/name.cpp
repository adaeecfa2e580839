#include "model/name.h"

#include <QStringList>

#include <numeric>

namespace starwright {

namespace {

/// How many letters must be added, dropped, changed or swapped with their neighbour.
qsizetype editDistance(const QString &a, const QString &b)
{
    std::vector<qsizetype> twoBack(b.size() + 1);
    std::vector<qsizetype> oneBack(b.size() + 1);
    std::vector<qsizetype> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (qsizetype i = 1; i <= a.size(); ++i) {
        twoBack.swap(oneBack);
        oneBack.swap(row);
        row[0] = i;
        for (qsizetype j = 1; j <= b.size(); ++j) {
            row[j] = std::min({oneBack[j] + 1, row[j - 1] + 1, oneBack[j - 1] + (a[i - 1] != b[j - 1])});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], twoBack[j - 2] + 1);
        }
    }
    return row.back();
}

} // namespace

QStringList texts(const Names &names)
{
    QStringList result;
    for (const Name &name : names)
        result.append(name.text());
    return result;
}

QString listed(const Names &names)
{
    return texts(names).join(", ");
}

Name unusedName(const Name &wanted, const Names &taken)
{
    Name name = wanted;
    for (int number = 2; taken.contains(name); ++number)
        name = wanted.text() + u'_' + QString::number(number);
    return name;
}

Name nearestName(const Name &mistyped, const Names &candidates)
{
    constexpr qsizetype longestTyped = 200;
    const QString typed = mistyped.text().toCaseFolded();
    if (typed.size() > longestTyped)
        return {};

    Name nearest;
    qsizetype limit = std::clamp<qsizetype>(typed.size() / 3, 1, 3);
    for (const Name &candidate : candidates) {
        if (Name(candidate.local()) == mistyped)
            return candidate;
        if (std::abs(candidate.text().size() - typed.size()) > limit)
            continue;
        const qsizetype distance = editDistance(typed, candidate.text().toCaseFolded());
        if (distance <= limit) {
            nearest = candidate;
            limit = distance - 1;
        }
    }
    return nearest;
}

} // namespace starwright
