#include "engine/load/steplog.h"

#include <QElapsedTimer>
#include <QScopeGuard>

namespace starwright {

StepReport &StepLog::reportOf(ChainStep step)
{
    const auto place = std::ranges::lower_bound(m_report.steps, step, {}, &StepReport::step);
    return place != m_report.steps.end() && place->step == step ? *place
                                                                : *m_report.steps.insert(place, {step});
}

void StepLog::passRowsOn()
{
    qint64 rows = m_report.counts.read;
    for (StepReport &each : m_report.steps) {
        each.rowsIn = rows;
        each.rowsOut = rows = m_outputs.value(each.step, rows - m_takenOut.value(each.step));
    }
}

void StepLog::take(ChainStep step, const std::function<void()> &work)
{
    if (m_isInStep) {
        work();
        return;
    }
    m_isInStep = true;
    // A loop repeats its statements for each slice.
    constexpr qsizetype mostStatements = 60;
    QElapsedTimer timer;
    timer.start();
    QStringList statements;
    QStringList *outer = m_database.transcribeTo(&statements);
    const auto record = qScopeGuard([&] {
        m_isInStep = false;
        m_database.transcribeTo(outer);
        if (outer)
            *outer += statements;
        StepReport &report = reportOf(step);
        report.seconds = report.seconds.value_or(0) + double(timer.nsecsElapsed()) / 1e9;
        report.statements = (report.statements + statements).mid(0, mostStatements);
        passRowsOn();
    });
    m_report.failedStep = step;
    work();
    m_report.failedStep.reset();
}

void StepLog::addFused(ChainStep step)
{
    const QStringList statements = reportOf(ChainStep::Source).statements.filter(" AS sw_fault");
    reportOf(step).statements = statements;
    passRowsOn();
}

void StepLog::addView(const QString &select)
{
    StepReport &report = reportOf(ChainStep::Result);
    report.seconds = 0;
    report.statements = {select};
    passRowsOn();
}

void StepLog::takeOut(ChainStep step, qint64 rows)
{
    m_takenOut[step] += rows;
    passRowsOn();
}

void StepLog::setOutput(ChainStep step, qint64 rows)
{
    m_outputs[step] = rows;
    passRowsOn();
}

} // namespace starwright
