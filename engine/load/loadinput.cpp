#include "engine/load/loadinput.h"

#include "model/graph.h"
#include "model/personaldata.h"
#include "model/vault.h"

namespace starwright {
namespace {

/// An unknown member is no business key, and has no versions to pass on.
QString isRealMember(const LoadContext &context, const Name &name)
{
    const Table *table = context.space.project.tableBehind(name);
    if (table && table->kind == TableKind::Hub)
        return "hash_key <> " + literal(unknownHashKey(table->hash));
    const bool takesVersions = context.shape.versions != Versions::One;
    return table && table->kind == TableKind::Dimension && takesVersions ? "surrogate_key <> 0" : QString();
}

Input openPart(const LoadContext &context, const Name &name, const FilterMaker &makeFilter, bool isOnlyReader)
{
    const Source *source = context.space.project.source(name);
    const Misfits misfits = context.load.badRows == BadRows::Quarantine ? Misfits::Noted : Misfits::Fail;
    if (!source || !isOnlyReader) {
        const Result<Input> shared = attempt([&] { return openObject(context, name); });
        if (shared)
            return *shared;
        // The shared read may have stopped at a row that is out of this Load's reach, or that it quarantines.
        if (!source || (!makeFilter && misfits == Misfits::Fail))
            throw Failure(shared.problem());
    }
    const std::shared_ptr<RowFilter> filter = makeFilter ? makeFilter(*source) : nullptr;
    const bool isScannedOnce =
        !context.isTest() && context.load.from.size() == 1 && !(filter && filter->keepsOthers);
    return context.space.resolver.openAlone(*source, filter, isScannedOnce ? Scans::One : Scans::Many,
                                            context.job, misfits);
}

/// The part's value for a column of the whole, in its row `t`.
QString valueInWhole(const Dialect &dialect, const Input &part, const ResultColumn &column)
{
    const ResultColumn *own = findNamed(part.columns, column.name);
    if (!own)
        return dialect.typed("NULL", column.definiteType().value_or(Type::decimal(Type::maxPrecision, 0)));
    const QString value = "t." + dialect.quoted(own->name);
    return own->type == column.type ? value : dialect.spelled({value, own->type}, Spelling::Fixed);
}

Input wholeOf(const LoadContext &context, const QList<Input> &parts)
{
    Input whole{.name = listed(context.load.from), .columns = inputColumnsOf(context.space, context.load)};
    for (const Input &part : parts) {
        whole.isTyped &= part.isTyped;
        whole.readsMoments |= part.readsMoments;
        whole.readsTokens |= part.readsTokens;
        whole.notesMisfits |= part.notesMisfits;
    }
    return whole;
}

Input allRowsOf(const LoadContext &context, const QList<Input> &parts)
{
    const Dialect &dialect = context.dialect;
    Input whole = wholeOf(context, parts);
    QStringList selects;
    for (const Input &part : parts) {
        QStringList values = {
            sql("%1 AS sw_input", selects.size()),
            sql("%1 AS sw_line", part.hasLines ? "t.sw_line" : dialect.typed("NULL", {TypeKind::Integer})),
            sql("%1 AS sw_misfits", part.notesMisfits ? "t.sw_misfits" : dialect.typed("NULL", {}))};
        for (const ResultColumn &column : std::as_const(whole.columns))
            values.append(sql("%1 AS %2", valueInWhole(dialect, part, column), dialect.quoted(column.name)));
        selects.append(sql("SELECT %1 FROM %2 AS t", commas(values), part.relation));
    }
    whole.relation = u'(' + selects.join("\nUNION ALL ") + u')';
    whole.hasLines = true;
    return whole;
}

/// A key is deleted once every satellite that has it says so.
Input currentRowsOf(LoadContext &context, const QList<Input> &parts)
{
    const Dialect &dialect = context.dialect;
    Input whole = wholeOf(context, parts);
    const QStringList keys = dialect.quotedAll(context.load.sourceId);
    QHash<Name, QString> values = {{"valid_from", "k.valid_from"}, {"is_current", "TRUE"}};
    for (const Name &key : context.load.sourceId)
        values.insert(key, "k." + dialect.quoted(key));

    QStringList allKeys;
    QStringList flags;
    QString joins;
    for (const Input &part : parts) {
        const QString alias = sql("p%1", allKeys.size());
        ResultColumns columns = whole.columns;
        columns.removeIf([&](const ResultColumn &column) { return !findNamed(part.columns, column.name); });
        QStringList list;
        for (const ResultColumn &column : std::as_const(columns)) {
            list.append(sql("%1 AS %2", valueInWhole(dialect, part, column), dialect.quoted(column.name)));
            if (!values.contains(column.name))
                values.insert(column.name, sql("%1.%2", alias, dialect.quoted(column.name)));
        }
        const bool isSatellite = findNamed(part.columns, "is_current");
        const QString current = context
                                    .materialise("current", columns,
                                                 sql("SELECT %1 FROM %2 AS t%3", commas(list), part.relation,
                                                     isSatellite ? " WHERE t.is_current" : ""))
                                    .table;
        context.index(current, keys);
        allKeys.append(sql("SELECT %1, valid_from FROM %2", commas(keys), current));
        joins += sql("\nLEFT JOIN %1 AS %2 ON (%3) = (%4)", current, alias,
                     commas(dialect.quotedAll(context.load.sourceId, alias + u'.')),
                     commas(dialect.quotedAll(context.load.sourceId, "k.")));
        if (isSatellite)
            flags.append(alias + ".delete_flag");
    }
    values.insert("delete_flag", sql("(%1 IS TRUE AND %2 IS NOT FALSE)", anyOf(flags), allOf(flags)));

    QStringList list;
    for (const ResultColumn &column : std::as_const(whole.columns))
        list.append(sql("%1 AS %2", values.value(column.name), dialect.quoted(column.name)));
    whole.relation =
        sql("(SELECT %1\nFROM (SELECT %2, max(valid_from) AS valid_from FROM (%3) AS t GROUP BY %2) AS k%4)",
            commas(list), commas(keys), allKeys.join(" UNION ALL "), joins);
    whole.isComputed = true;
    return whole;
}

} // namespace

ResultColumns inputColumnsOf(Workspace &space, const Load &load)
{
    ResultColumns all;
    for (const Name &input : load.from) {
        for (const ResultColumn &column : space.resolver.columns(readNameOf(space.project, input))) {
            const auto known = std::ranges::find(all, column.name, &ResultColumn::name);
            if (known == all.end())
                all.append(column);
            else if (known->type != column.type)
                known->type = Type{TypeKind::Text};
        }
    }
    return all;
}

Input openObject(const LoadContext &context, const Name &name)
{
    const Project &project = context.space.project;
    Input input = context.space.resolver.open(readNameOf(project, name), context.job);
    input.readsTokens =
        holdsPersonalData(project) && std::ranges::any_of(readsOf(project, name), [&](const Name &node) {
            return project.table(node) != nullptr;
        });
    if (const QString condition = isRealMember(context, name); !condition.isEmpty())
        input.relation = sql("(SELECT * FROM %1 AS t WHERE %2)", input.relation, condition);
    return input;
}

Input openInputs(LoadContext &context, const FilterMaker &makeFilter, bool isOnlyReader)
{
    if (context.load.from.size() == 1)
        return openPart(context, context.load.input(), makeFilter, isOnlyReader);
    QList<Input> parts;
    for (const Name &name : context.load.from)
        parts.append(openPart(context, name, makeFilter, false));
    return context.shape.versions == Versions::All ? allRowsOf(context, parts)
                                                   : currentRowsOf(context, parts);
}

} // namespace starwright
