#include "engine/trace/inputkeys.h"

#include "engine/load/chain.h"
#include "engine/load/inputvalues.h"
#include "engine/load/loadinput.h"
#include "engine/load/personalkey.h"
#include "engine/load/quarantinedrows.h"
#include "model/tr.h"

namespace starwright {
namespace {

using AbsenceCause = TraceAbsence::Cause;

/// Brings a key's parts to the database as a Source's row, so that they are in no statement's text.
class KeyPartsRow final : public RowReader
{
public:
    explicit KeyPartsRow(const QStringList &parts)
    {
        for (const QString &part : parts)
            m_texts.push_back(part.toStdString());
        for (const std::string &text : m_texts)
            m_values.emplace_back(std::string_view(text));
    }

    bool next() override { return !std::exchange(m_isRead, true); }
    std::span<const Value> row() const override { return m_values; }
    qint64 line() const override { return 1; }

private:
    std::vector<std::string> m_texts;
    std::vector<Value> m_values;
    bool m_isRead = false;
};

QStringList partsOfSourceId(const QString &text)
{
    QStringList parts = {""};
    for (qsizetype i = 0; i < text.size(); ++i) {
        if (text[i] == u'|')
            parts.append("");
        else
            parts.last() += text[i] == u'\\' && i + 1 < text.size() ? text[++i] : text[i];
    }
    return parts;
}

QList<TypedInput> tracedInputs(const LoadContext &context)
{
    if (context.load.pattern == Pattern::Manual || context.table.isKeyed())
        return context.shape.sourceId;
    QList<TypedInput> inputs;
    for (const Name &column : traceKeyColumns(context.space.project, context.table)) {
        const Field *field = context.shape.field(column);
        if (!field)
            return {};
        inputs += inputsOf(*field);
    }
    return inputs;
}

/// The stored key of the input's row `t`.
QString tracedKey(const LoadContext &context, InputValues &values)
{
    return context.table.isVault() ? values.valueOf(*context.shape.field("hash_key"))
                                   : values.sourceId(tracedInputs(context));
}

std::optional<TraceAbsence> absenceOutOfReach(LoadContext &context, const QString &key)
{
    const Input input = openInputs(context, {}, false);
    const Reach reach(context);
    InputValues values(context, input);
    const Expression range{context.shape.range ? values.range() : context.dialect.typed("NULL", {}),
                           context.shape.range ? context.shape.range->type : Type()};
    const Record found = context.database.records(
        sql("SELECT count(*), count(*) FILTER (WHERE %1), %2, %3 FROM %4 AS t WHERE %5 = %6",
            reach.admits(range.text),
            context.dialect.spelled({sql("min(%1)", range.text), range.type}, Spelling::Fixed),
            context.dialect.spelled({sql("max(%1)", range.text), range.type}, Spelling::Fixed),
            input.relation, tracedKey(context, values), literal(key)))[0];
    const Name &load = context.load.name;
    const QString from = listed(context.load.from);
    if (found[0] == "0")
        return {{AbsenceCause::NotInSource, load,
                 Tr::tr("It is not in %1, which %2 reads.").arg(from, load.text())}};
    if (found[1] != "0")
        return {};
    if (!reach.window()) {
        return {{AbsenceCause::BeforeWatermark, load,
                 Tr::tr("%1 has it with %2 %3, before the watermark of %4, which is %5. Run once with "
                        "--reread to load it.")
                     .arg(from, context.shape.range->name.text(), found[3], load.text(),
                          reach.state().watermark)}};
    }
    const Snapshot period = context.table.snapshot;
    const auto day = [](const QString &text) { return QDate::fromString(text, Qt::ISODate); };
    return {{AbsenceCause::OutsideWindow, load,
             Tr::tr("%1 has it on %2, outside the window of %3. Run once with --from %4 --to %5 to load it.")
                 .arg(from, found[2], load.text(), periodStart(day(found[2]), period).toString(Qt::ISODate),
                      periodEnd(day(found[3]), period).toString(Qt::ISODate))}};
}

TraceAbsence absenceOf(const Name &load, const SetAside &aside, qint64 count, const QString &reason)
{
    if (aside.fate == SetAside::Fate::Quarantined)
        return {AbsenceCause::Quarantined, load,
                Tr::tr("%1 would put it in the quarantine: %2").arg(load.text(), reason)};
    if (aside.fate == SetAside::Fate::Announced)
        return {AbsenceCause::AnnouncesDelete, load,
                Tr::tr("The row that %1 reads for it announces a delete.").arg(load.text())};
    if (aside.step != ChainStep::Deduplication)
        return {AbsenceCause::NotCurrent, load,
                Tr::tr("%1 passes over %n version(s) of it that are not current.", nullptr, int(count))
                    .arg(load.text())};
    return {AbsenceCause::Deduplicated, load,
            Tr::tr("%1 drops %n row(s) of it as duplicates.", nullptr, int(count)).arg(load.text())};
}

} // namespace

QString sourceIdOfParts(QStringList parts)
{
    if (parts.size() > 1)
        parts.replaceInStrings("\\", "\\\\").replaceInStrings("|", "\\|");
    return parts.join(u'|');
}

bool readsTracedKey(const LoadContext &context)
{
    return !tracedInputs(context).isEmpty();
}

std::optional<QString> storedKeyFor(LoadContext &context, const QString &given)
{
    const QList<TypedInput> inputs = tracedInputs(context);
    const QStringList parts = inputs.size() == 1 ? QStringList{given} : partsOfSourceId(given);
    if (parts.size() != inputs.size())
        return {};
    if (std::ranges::any_of(inputs, &TypedInput::isPersonal))
        usePersonalKey(context);
    Columns columns;
    QStringList texts;
    for (qsizetype i = 0; i < inputs.size(); ++i) {
        if (!findNamed(columns, inputs[i].name)) {
            columns.append({inputs[i].name, {}});
            texts.append(parts[i]);
        }
    }
    const Input input{.relation = context.database.createSourceTable(columns),
                      .columns = resultColumns(columns),
                      .readsTokens = true};
    context.database.fill(input.relation, columns, std::make_unique<KeyPartsRow>(texts));
    InputValues values(context, input);
    const QString key = context.database.records(
        sql("SELECT %1 FROM %2 AS t", tracedKey(context, values), input.relation))[0][0];
    return key.isNull() ? std::nullopt : std::optional(key);
}

QList<TraceAbsence> absencesFrom(LoadContext &context, const QString &key)
{
    usePersonalKey(context);
    if (const std::optional<TraceAbsence> absence = absenceOutOfReach(context, key))
        return {*absence};

    LoadRows rows;
    const Result<> outcome = attempt([&] {
        runChain(context, false, rows);
        return Done();
    });
    context.job.stopIfCancelled();
    const Name &load = context.load.name;
    const Stage &stage = rows.stage;
    // Without a key in its stage, a Full load cannot say which rows it has set aside.
    const QString identity = !context.shape.keys().isEmpty() || stage.identity.isEmpty()
                                 ? quarantineIdentity(context).first()
                                 : stage.identity.first() + " AS source_id";
    const auto rowsIn = [&](const QString &table, const QString &reason) {
        return context.database.records(sql(
            "SELECT count(*), min(reason) FROM (SELECT %1, %2 AS reason FROM %3) AS t WHERE source_id = %4",
            identity, reason, table, literal(key)))[0];
    };
    QList<TraceAbsence> absences;
    for (const SetAside &aside : stage.aside) {
        if (const Record found = rowsIn(aside.table, "rtrim(sw_reason)"); found[0] != "0")
            absences.append(absenceOf(load, aside, found[0].toLongLong(), found[1]));
    }
    if (const Record held = stage.held > 0
                                ? rowsIn(stage.table + " WHERE sw_held IS NOT NULL", rows.awaitedMembers)
                                : Record{"0"};
        held[0] != "0")
        return absences << absenceOf(load, {.fate = SetAside::Fate::Quarantined}, 1, held[1]);
    if (!absences.isEmpty() && rowsIn(stage.table, "''")[0] == "0")
        return absences;
    if (!outcome)
        return absences << TraceAbsence{
                   AbsenceCause::NotLoadedYet, load,
                   Tr::tr("%1 reads it, but would fail: %2").arg(load.text(), outcome.problem().message)};
    if (!context.writes(Mark::Insert))
        return absences << TraceAbsence{
                   AbsenceCause::Ignored, load,
                   Tr::tr("%1 reads it, but its pattern inserts no rows.").arg(load.text())};
    return absences << TraceAbsence{AbsenceCause::NotLoadedYet, load,
                                    Tr::tr("It is in %1 now, and the next run of %2 loads it.")
                                        .arg(listed(context.load.from), load.text())};
}

} // namespace starwright
