#include "wizards/transformation/joinproposal.h"

#include "engine/relations/keynames.h"
#include "engine/relations/relations.h"
#include "model/tr.h"
#include "wizards/naming.h"
#include "wizards/transformation/drafting.h"

#include <QLocale>

namespace starwright {
namespace {

using JoinProposals = QList<JoinProposal>;

/// Where `own` is looked up, or else where it holds the key of `other`.
JoinProposals joinsByRelation(const TransformationInput &own, const TransformationInput &other,
                              const SourceRelations &found, bool isLookedUp)
{
    JoinProposals proposals;
    for (const SourceRelation &relation : found.relations) {
        if (relation.to != (isLookedUp ? own : other).from
            || relation.from != (isLookedUp ? other : own).from)
            continue;
        const Names key = findNamed(found.keys, relation.to)->columns;
        JoinProposal proposal{own.name};
        for (qsizetype part = 0; part < key.size(); ++part) {
            proposal.on.append(isLookedUp ? JoinCondition{key[part], other.name, relation.columns[part]}
                                          : JoinCondition{relation.columns[part], other.name, key[part]});
        }
        proposal.evidence = (relation.basis == RelationBasis::Declared
                                 ? Tr::tr("Proposed from a declared key: %1 of %2 values are found in %3.")
                                 : Tr::tr("Proposed from the values: %1 of %2 are found in %3."))
                                .arg(QLocale().toString(relation.matched),
                                     QLocale().toString(relation.filled), relation.to.text());
        proposals.append(proposal);
    }
    return proposals;
}

/// Pairs of a column of `holder` and the key of `keyed` that it holds by a Table's reference, or by its name.
QList<std::pair<Name, Name>> keysHeld(const Name &holder, const Name &keyed, const FormContext &context)
{
    QList<std::pair<Name, Name>> pairs;
    const Columns held = context.columnsOf(holder);
    const Columns keys = context.columnsOf(keyed);
    for (const Column &column : held) {
        if (column.references == keyed && !keys.isEmpty())
            pairs.append({column.name, keys.first().name});
    }
    for (const Column &key : keys) {
        // Every Table has these, with a meaning of their own in each.
        const Table *table = context.project.tableBehind(keyed);
        if (withoutKeyEnding(key.name) == key.name.text() || (table && !findNamed(table->columns, key.name)))
            continue;
        if (const Name column = columnHolding(key.name, subjectOf(keyed), namesOf(held)); !column.isEmpty())
            pairs.append({column, key.name});
    }
    return pairs;
}

JoinProposals joinsByName(const TransformationInput &own, const TransformationInput &other,
                          const FormContext &context)
{
    const QString evidence = Tr::tr("Proposed from the columns’ names.");
    JoinProposals proposals;
    for (const auto &[column, key] : keysHeld(other.from, own.from, context))
        proposals.append({own.name, {{key, other.name, column}}, evidence});
    for (const auto &[column, key] : keysHeld(own.from, other.from, context))
        proposals.append({own.name, {{column, other.name, key}}, evidence});
    return proposals;
}

JoinProposal bestJoin(const Transformation &draft, qsizetype index, const SourceRelations &found,
                      const FormContext &context)
{
    const TransformationInput &own = draft.inputs[index];
    const QList<TransformationInput> earlier = draft.inputs.first(index);
    JoinProposals all;
    for (const bool isLookedUp : {true, false}) {
        for (const TransformationInput &other : earlier)
            all += joinsByRelation(own, other, found, isLookedUp);
    }
    for (const TransformationInput &other : earlier)
        all += joinsByName(own, other, context);

    for (JoinProposal &proposal : all) {
        for (JoinCondition &condition : proposal.on)
            condition.asText = drafting::comparesAsText(draft, index, condition, context);
        // An object that is added twice plays another role.
        if (std::ranges::none_of(earlier, [&](const TransformationInput &other) {
                return other.from == own.from && other.on == proposal.on;
            }))
            return proposal;
    }
    return {own.name};
}

} // namespace

QList<JoinProposal> proposeJoins(const Transformation &draft, const Names &inputs, const FormContext &context,
                                 Job &job)
{
    Names sources;
    qsizetype sourceInputs = 0;
    for (const TransformationInput &input : draft.inputs) {
        const Source *source = context.project.source(input.from);
        sourceInputs += source ? 1 : 0;
        if (source && !sources.contains(source->name))
            sources.append(source->name);
    }
    // The preview tells of a Source that cannot be read. Its names may still suggest a join.
    const Result<SourceRelations> found =
        sourceInputs > 1 ? findRelations(context.project, sources, job) : SourceRelations();

    Transformation joined = draft;
    QList<JoinProposal> proposals;
    for (qsizetype index = 1; index < joined.inputs.size(); ++index) {
        if (!inputs.contains(joined.inputs[index].name))
            continue;
        proposals.append(bestJoin(joined, index, found ? *found : SourceRelations(), context));
        joined.inputs[index].on = proposals.last().on;
    }
    return proposals;
}

} // namespace starwright
