#pragma once

#include "engine/run/report.h"
#include "ui/problems/noticelist.h"
#include "ui/results/testresult.h"

namespace starwright {

/// What the messages about a test or run can offer to do.
struct OutcomeActions
{
    std::function<void()> showResults;
    /// Gives a message about a problem the action that leads to its field, if it has one.
    std::function<Message(const Problem &)> explain;
    std::function<void(const Name &load)> overrideGuards;
    std::function<void(const Name &load, QDate from, QDate to)> loadDays;
    std::function<void(const Name &load)> showQuarantine;
};

/// A run's record changes only while it is running.
bool isSameRecord(const RunReport &one, const RunReport &other);

/// A step's error and warnings, with what can be done about them.
QList<Message> stepMessages(const LoadReport &step, const OutcomeActions &actions);

/// A headline, then the first few causes of failure. Each says what became of the data.
QList<Message> testOutcome(const TestResult &test, const OutcomeActions &actions);
QList<Message> runOutcome(const RunReport &run, const OutcomeActions &actions);
/// The headline, then the first few errors.
QList<Message> refusalOutcome(const QString &headline, const Problems &problems,
                              const OutcomeActions &actions);

} // namespace starwright
