#include "engine/sources/headings.h"

#include "engine/sources/rawrows.h"
#include "model/tr.h"

namespace starwright {

namespace {

QString headingKey(const QString &heading)
{
    return heading.simplified().normalized(QString::NormalizationForm_C).toCaseFolded();
}

QString headingOf(const Column &column)
{
    return column.header.isEmpty() ? column.name.text() : column.header;
}

QString shortenedList(const QStringList &texts)
{
    constexpr qsizetype mostCharacters = 400;
    const QString list = texts.join(", ");
    return list.size() > mostCharacters ? list.left(mostCharacters) + "…" : list;
}

} // namespace

Headings::Headings(QStringList headings) : m_headings(std::move(headings))
{
    for (int field = 0; field < m_headings.size(); ++field) {
        m_headings[field] = m_headings[field].simplified();
        m_fields[headingKey(m_headings[field])].append(field);
    }
}

qsizetype Headings::countFound(const Columns &columns) const
{
    return std::ranges::count_if(columns,
                                 [this](const Column &column) { return !candidates(column).isEmpty(); });
}

std::vector<int> Headings::fieldsOf(const Source &source, const QString &origin) const
{
    std::vector<int> fields;
    QStringList missing;
    QString firstMissing;
    for (qsizetype i = 0; i < source.columns.size(); ++i) {
        const Column &column = source.columns[i];
        const QList<int> found = candidates(column);
        if (found.size() > 1) {
            throw sourceFailure(
                source, columnField(i, "header"),
                Tr::tr("The heading \"%1\" comes more than once in %2. Set the header of column %3 "
                       "to \"%1#1\" for the first, \"%1#2\" for the second, and so on.")
                    .arg(headingOf(column), origin, column.name.text()));
        }
        if (!found.isEmpty()) {
            fields.push_back(found.first());
            continue;
        }
        if (missing.isEmpty())
            firstMissing = columnField(i, column.header.isEmpty() ? "name" : "header");
        missing.append(headingOf(column));
    }
    // What was taken for the header may be a row of data.
    if (!missing.isEmpty() && holdsPersonalData(source)) {
        throw sourceFailure(source, firstMissing,
                            Tr::tr("There is no column %1 in %2, whose first row is withheld as personal "
                                   "data. Give the heading as the column's "
                                   "header, or remove the column from the Source.")
                                .arg(shortenedList(missing), origin));
    }
    if (!missing.isEmpty()) {
        throw sourceFailure(
            source, firstMissing,
            Tr::tr("There is no column %1 in %2, which has: %3. Give the heading as the column's "
                   "header, or remove the column from the Source.")
                .arg(shortenedList(missing), origin, shortenedList(m_headings)));
    }
    return fields;
}

Columns Headings::columns() const
{
    Columns columns;
    QSet<Name> taken(m_headings.begin(), m_headings.end());
    for (int field = 0; field < m_headings.size(); ++field) {
        const QString &heading = m_headings[field];
        const QList<int> alike = m_fields.value(headingKey(heading));
        const qsizetype occurrence = alike.indexOf(field) + 1;
        Column column{.name = heading};
        if (heading.isEmpty() || alike.size() > 1)
            column.header = heading + '#' + QString::number(occurrence);
        if (heading.isEmpty() || occurrence > 1) {
            const QString stem = heading.isEmpty() ? "column" : heading;
            for (qsizetype number = heading.isEmpty() ? field + 1 : occurrence; taken.contains(column.name);
                 ++number)
                column.name = stem + '_' + QString::number(number);
            taken.insert(column.name);
        }
        columns.append(column);
    }
    return columns;
}

QList<int> Headings::candidates(const Column &column) const
{
    const QString wanted = headingOf(column).simplified();
    const QList<int> alike = m_fields.value(headingKey(wanted));
    if (!alike.isEmpty()) {
        QList<int> exact = alike;
        exact.removeIf([&](int field) { return m_headings[field] != wanted; });
        return exact.size() == 1 ? exact : alike;
    }
    const qsizetype mark = wanted.lastIndexOf('#');
    const int occurrence = mark < 0 ? 0 : QStringView(wanted).mid(mark + 1).toInt();
    return occurrence < 1 ? QList<int>()
                          : m_fields.value(headingKey(wanted.left(mark))).mid(occurrence - 1, 1);
}

} // namespace starwright
