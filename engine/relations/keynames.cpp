#include "engine/relations/keynames.h"

#include <QRegularExpression>

namespace starwright {

QString comparable(const Name &name)
{
    static const QRegularExpression separators("[\\s_.-]");
    return name.text().toCaseFolded().remove(separators);
}

Name alikeAmong(const Names &names, const Name &wanted)
{
    const auto found =
        std::ranges::find_if(names, [&](const Name &name) { return comparable(name) == comparable(wanted); });
    return found == names.end() ? Name() : *found;
}

QString withoutKeyEnding(const Name &column)
{
    static const QRegularExpression ending(
        "(?i:(^|[\\s_-])(id|key|code|no|nr|number))$|(?<=\\p{Ll})(ID|Id|Key|Code|No|Nr|Number)$");
    return QString(column.text()).remove(ending);
}

Name columnHolding(const Name &key, const QString &subject, const Names &columns)
{
    if (!withoutKeyEnding(key).isEmpty())
        return alikeAmong(columns, key);
    static const QRegularExpression plural("s$"), pluralOfY("ies$");
    // Such as `orders` of `raw_orders`.
    for (const QString &word : {subject, subject.section(u'_', -1)}) {
        for (const QString &stem :
             {word, QString(word).remove(plural), QString(word).replace(pluralOfY, "y")}) {
            if (Name column = alikeAmong(columns, stem + key.text()); !column.isEmpty())
                return column;
        }
    }
    return {};
}

bool hintsAt(const Name &column, const QString &subject)
{
    constexpr qsizetype shortestStem = 4;
    static const QRegularExpression pointer("(?i:[\\s_-](via|by|ref|fk))$|(?<=\\p{Ll})(Via|By|Ref)$");
    static const QRegularExpression plural("s$");
    static const QList<QStringList> synonyms = {
        {"customer", "client", "user", "buyer"},
        {"product", "item", "article"},
        {"employee", "staff", "salesrep", "supportrep", "salesperson"},
        {"supplier", "vendor"},
        {"store", "shop", "branch"}};
    const QString bare = withoutKeyEnding(column).remove(pointer);
    const QString stem = comparable(bare);
    const QString noun = comparable(subject.section(u'_', -1)).remove(plural);
    if (stem.size() < shortestStem || noun.size() < shortestStem)
        return false;
    if (bare == column.text())
        return stem == noun;
    return noun.startsWith(stem) || stem.endsWith(noun)
           || std::ranges::any_of(synonyms, [&](const QStringList &words) {
                  return words.contains(stem) && words.contains(noun);
              });
}

} // namespace starwright
