#pragma once

#include "ui/document/backgroundjob.h"
#include "wizards/source/plannedsource.h"

#include <QWidget>

namespace starwright {

/// What a file leaves open, with some of its values in each reading side by side.
class QuestionPanel : public QWidget
{
    Q_OBJECT

public:
    /// The project must have the Source's connection.
    QuestionPanel(const Project &project, const PlannedSource &planned, const Question &question);

signals:
    void answerChosen(const starwright::Question::Answer &answer);

private:
    BackgroundJob m_reading{this};
};

} // namespace starwright
