#include "wizards/transformation/transformationdraft.h"

#include "model/tr.h"
#include "ui/document/figures.h"
#include "ui/transformations/sqlassist.h"
#include "wizards/transformation/drafting.h"
#include "wizards/transformation/joinproposal.h"

namespace starwright {
namespace {

JoinVerdict verdictOfEffect(const JoinEffect &effect)
{
    const QString before = rowsText(effect.rowsBefore);
    const QString after = rowsText(effect.rowsAfter());
    QStringList sentences;
    if (effect.repeated > 0)
        sentences << Tr::tr("Some rows find several partners, which adds %1. Sums of earlier columns count "
                            "them again.")
                         .arg(rowsText(effect.repeated));
    if (effect.lost > 0)
        sentences << Tr::tr("It loses %1 without a partner.").arg(rowsText(effect.lost));
    else if (effect.unmatched > 0)
        sentences << Tr::tr("It keeps %1 without a partner, with NULL in this input’s columns.")
                         .arg(rowsText(effect.unmatched));
    if (effect.added > 0)
        sentences << Tr::tr("It adds %1 that only this input has.").arg(rowsText(effect.added));
    if (sentences.isEmpty())
        sentences << Tr::tr("Every row finds exactly one partner.");
    sentences.prepend(Tr::tr("%1 before, %2 after.").arg(before, after));

    Look look = lookOf(Severity::Warning);
    if (effect.repeated > 0 && effect.lost > 0)
        look.label = Tr::tr("Multiplies and loses");
    else if (effect.repeated > 0)
        look.label = Tr::tr("Multiplies to %1").arg(after);
    else if (effect.lost > 0)
        look.label = Tr::tr("Loses %1").arg(rowsText(effect.lost));
    else if (effect.unmatched > 0 && effect.unmatched == effect.rowsBefore)
        look.label = Tr::tr("No row matches");
    else if (effect.added > 0)
        look = {Token::Muted, "info-circle", Tr::tr("Adds %1").arg(rowsText(effect.added))};
    else if (effect.unmatched > 0)
        look = {Token::Muted, "info-circle", Tr::tr("%1 unmatched").arg(rowsText(effect.unmatched))};
    else
        look = {Token::Success, "check-circle-fill", Tr::tr("Keeps %1").arg(after)};
    return {look, sentences.join(u' ')};
}

} // namespace

TransformationDraft::TransformationDraft(Transformation start, FormContext context, QObject *parent)
    : QObject(parent), m_value(std::move(start)), m_context(std::move(context)), m_proposing(this),
      m_counting(this)
{
    count();
}

void TransformationDraft::change(const std::function<void(Transformation &)> &step)
{
    Transformation next = m_value;
    step(next);
    m_isTyping = false;
    if (next != m_value)
        m_earlier.append(m_value);
    replace(next);
}

void TransformationDraft::replace(const Transformation &value)
{
    const Transformation old = std::exchange(m_value, value);
    if (old.inputs != m_value.inputs || old.type != m_value.type) {
        propose();
        count();
    }
    emit edited();
    emit changed();
}

void TransformationDraft::addInput(const Name &object)
{
    change([&](Transformation &draft) {
        drafting::addInput(draft, object, m_context);
        if (draft.inputs.size() > 1)
            m_awaitingJoin.append(draft.inputs.last().name);
    });
}

void TransformationDraft::undo()
{
    m_isTyping = false;
    if (canUndo())
        replace(m_earlier.takeLast());
}

void TransformationDraft::type(QString Transformation::*member, const QString &text)
{
    if (!std::exchange(m_isTyping, true))
        m_earlier.append(m_value);
    Transformation next = m_value;
    next.*member = text;
    replace(next);
}

void TransformationDraft::setProblems(const Problems &problems)
{
    m_problems = problems;
    emit changed();
}

QString TransformationDraft::problemAt(const QString &field) const
{
    const FormField place{.key = field.toCaseFolded()};
    const auto found = std::ranges::find_if(
        m_problems, [&](const Problem &problem) { return place.covers(problem.field.toCaseFolded()); });
    return found == m_problems.end() ? QString() : found->message;
}

QString TransformationDraft::problemIn(const QString &field, const QString &expression) const
{
    for (const Problem &problem : m_problems) {
        if (problem.field == "sql" && !faultyPlaces(expression, problem, m_context.project).isEmpty())
            return problem.message;
    }
    return problemAt(field);
}

JoinVerdict TransformationDraft::verdictOn(qsizetype input) const
{
    const TransformationInput &joined = m_value.inputs[input];
    const auto waiting = [](const QString &text) { return JoinVerdict{{Token::Muted, "clock", text}, text}; };
    if (m_awaitingJoin.contains(joined.name))
        return waiting(Tr::tr("Looking for a join…"));
    if (const QString problem = problemAt(QString("inputs[%1]").arg(input)); !problem.isEmpty()) {
        Look look = lookOf(Severity::Error);
        look.label = !m_context.project.node(joined.from) ? Tr::tr("Not in the project")
                     : input > 0 && joined.on.isEmpty()   ? Tr::tr("Drag a column to join")
                                                          : Tr::tr("Cannot be joined");
        return {look, problem};
    }
    if (input == 0)
        return {{Token::Muted, {}, joined.from.text()}, joined.from.text()};
    if (m_counting.isRunning())
        return waiting(Tr::tr("Counting rows…"));
    const JoinEffect *effect = m_effects ? findNamed(*m_effects, joined.name) : nullptr;
    if (!effect) {
        return {{Token::Muted, "dash-circle", Tr::tr("Not counted")},
                m_effects ? Tr::tr("It is counted once the inputs before it are joined.")
                          : m_effects.problem().message};
    }
    JoinVerdict verdict = verdictOfEffect(*effect);
    if (const auto [on, evidence] = m_evidence.value(joined.name); on == joined.on)
        verdict.sentences += u' ' + evidence;
    return verdict;
}

void TransformationDraft::propose()
{
    m_awaitingJoin.removeIf([this](const Name &name) {
        const TransformationInput *input = findNamed(m_value.inputs, name);
        return m_value.type != TransformationType::Regular || !input || !input->on.isEmpty();
    });
    if (m_awaitingJoin.isEmpty()) {
        m_proposing.discard();
        return;
    }
    m_proposing.start([draft = m_value, inputs = m_awaitingJoin,
                       context = m_context](Job &job) { return proposeJoins(draft, inputs, context, job); },
                      [this](const QList<JoinProposal> &proposals) {
                          m_awaitingJoin.clear();
                          Transformation joined = m_value;
                          for (TransformationInput &input : joined.inputs) {
                              if (const JoinProposal *proposal = findNamed(proposals, input.name)) {
                                  input.on = proposal->on;
                                  m_evidence.insert(input.name, {proposal->on, proposal->evidence});
                              }
                          }
                          replace(joined);
                      });
}

void TransformationDraft::count()
{
    if (m_value.type != TransformationType::Regular || m_value.inputs.size() < 2) {
        m_counting.discard();
        return;
    }
    m_counting.start([project = m_context.project,
                      inputs = m_value.inputs](Job &job) { return joinEffects(project, inputs, job); },
                     [this](const Result<QList<JoinEffect>> &effects) {
                         m_effects = effects;
                         emit changed();
                     },
                     BackgroundJob::Start::AfterPause);
}

} // namespace starwright
