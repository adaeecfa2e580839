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

} // namespace starwright
