#include "model/scenario/madeupvalues.h"

#include "model/personaldata.h"
#include "model/scenario/testrenames.h"

#include <QRegularExpression>

namespace starwright {
namespace {

QString madeUpValue(int number, Type type, bool isAddress)
{
    constexpr int mostNumbers = 999;
    constexpr int daysOf1900 = 365;
    const QString day = QDate(1900, 1, 1).addDays((number - 1) % daysOf1900).toString(Qt::ISODate);
    if (type.kind == TypeKind::Boolean)
        return "false";
    if (type.isNumber())
        return QString::number((number - 1) % mostNumbers + 1);
    if (type.isTemporal())
        return type.kind == TypeKind::Date ? day : day + " 12:00:00";
    if (type.kind == TypeKind::Binary)
        return QString::number(number % 0x10000, 16).rightJustified(4, u'0');
    return "fake" + QString::number(number) + (isAddress ? "@example.com" : "");
}

/// What a marked column holds that is no one's value: a token, or the unknown member's text.
bool isImpersonal(const ScenarioCell &cell)
{
    static const QRegularExpression token(R"(\A([0-9a-f]{64}|Unknown)\z)");
    return cell && token.match(*cell).hasMatch();
}

} // namespace

bool isMadeUp(const ScenarioCell &cell, Type type)
{
    static const QRegularExpression smallNumber(R"(\A-?\d{1,3}(\.\d{1,2}0*)?\z)");
    const QString text = cell.value_or(QString()).trimmed();
    if (text.isEmpty() || text.startsWith("fake", Qt::CaseInsensitive) || type.kind == TypeKind::Boolean)
        return true;
    if (type.kind == TypeKind::Binary)
        return text.size() <= 4;
    return smallNumber.match(text).hasMatch() || text.startsWith("1900-");
}

QString MadeUpValues::replacing(const QString &value, Type type)
{
    // A number that one Source has as text must still match itself in another.
    const bool isDigits = std::ranges::all_of(value, [](QChar character) { return character.isDigit(); });
    const Type form = isDigits && type.kind == TypeKind::Text ? Type{TypeKind::Integer} : type;
    QString &given = m_given[{value, form.kind == TypeKind::Binary}];
    constexpr int mostTries = 1000;
    for (int tries = 0; given.isEmpty(); ++tries) {
        const int number = ++m_counts[int(form.isNumber() ? TypeKind::Integer : form.kind)];
        const QString candidate = madeUpValue(number, form, value.contains(u'@'));
        if (!m_taken.contains(candidate) || tries == mostTries)
            given = candidate;
    }
    return given;
}

PersonalCells::PersonalCells(const Project &project) : m_project(project)
{
    if (holdsPersonalData(project))
        m_columns = SourceLinks(project).personalColumns();
}

std::optional<Type> PersonalCells::personalType(const Name &object, const Name &heading) const
{
    const std::optional<ReferencedHeading> via = referencedHeading(m_project, object, heading);
    const ObjectColumn column =
        via ? ObjectColumn{via->reference.references, via->column} : ObjectColumn{object, heading};
    const Table *table = m_project.tableBehind(column.object);
    const Column *declared = table ? findNamed(table->columns, column.column) : nullptr;
    if (declared && declared->pii)
        return declared->type;
    // What is merely worked out from made-up values, such as a domain, need not look made up itself.
    const Source *source = m_columns.contains(column) ? m_project.source(object) : nullptr;
    const Column *given = source ? findNamed(source->columns, heading) : nullptr;
    return given ? std::optional(given->type) : std::nullopt;
}

QList<Directive> PersonalCells::visitCells(const SavedTest &test, const Visitor &visit) const
{
    QList<Directive> changed;
    for (Directive directive :
         holdsPersonalData(m_project) ? parseScenario({}, test.text) : QList<Directive>()) {
        if (directive.kind() != DirectiveKind::Given && directive.kind() != DirectiveKind::ExpectRows)
            continue;
        ScenarioRows stated = ScenarioRows::of(directive);
        const QList<ScenarioRow> before = stated.rows;
        for (qsizetype column = 0; column < stated.heading.size(); ++column) {
            const std::optional<Type> type = personalType(directive.subject(), stated.heading[column]);
            for (qsizetype row = 0; type && row < stated.rows.size(); ++row) {
                if (column < stated.rows[row].size()
                    && !(directive.kind() == DirectiveKind::ExpectRows
                         && isImpersonal(stated.rows[row][column]))) {
                    visit(stated.rows[row][column], *type,
                          {directive.bodyLines[row + 1], {directive.subject(), stated.heading[column]}});
                }
            }
        }
        if (stated.rows != before) {
            directive.body = stated.body();
            changed.append(directive);
        }
    }
    return changed;
}

QList<PersonalCells::Leak> PersonalCells::leaksIn(const SavedTest &test) const
{
    QList<Leak> leaks;
    visitCells(test, [&](const ScenarioCell &cell, Type type, const Leak &place) {
        if (!isMadeUp(cell, type) && std::ranges::find(leaks, place.column, &Leak::column) == leaks.end())
            leaks.append(place);
    });
    return leaks;
}

SavedTest PersonalCells::masked(SavedTest test) const
{
    MadeUpValues values;
    visitCells(test,
               [&](const ScenarioCell &cell, Type, const Leak &) { values.avoid(cell.value_or(QString())); });
    QHash<QString, QString> replaced;
    test.text = withDirectives(test.text, visitCells(test, [&](ScenarioCell &cell, Type type, const Leak &) {
                                   if (!isMadeUp(cell, type))
                                       cell = *replaced.insert(*cell, values.replacing(*cell, type));
                               }));

    // The same values are expected wherever they are handed on, such as in a Source ID.
    QList<Directive> changed;
    for (Directive directive : replaced.isEmpty() ? QList<Directive>() : parseScenario({}, test.text)) {
        if (directive.kind() != DirectiveKind::ExpectRows)
            continue;
        ScenarioRows stated = ScenarioRows::of(directive);
        const QList<ScenarioRow> before = stated.rows;
        for (ScenarioRow &row : stated.rows) {
            for (ScenarioCell &cell : row) {
                QStringList parts = cell.value_or(QString()).split(u'|');
                for (QString &part : parts)
                    part = replaced.value(part, part);
                if (cell)
                    cell = replaced.value(*cell, parts.join(u'|'));
            }
        }
        directive.body = stated.body();
        if (stated.rows != before)
            changed.append(directive);
    }
    test.text = withDirectives(test.text, changed);
    return test;
}

} // namespace starwright
