#pragma once

#include "engine/scenarios/finding.h"

#include <QScrollArea>

namespace starwright {

/// What a saved test found: each message, and beneath it the expected and found rows with the cells that
/// differ.
class FindingsView : public QScrollArea
{
    Q_OBJECT

public:
    explicit FindingsView(QWidget *parent = nullptr);

    void setFindings(const ScenarioFindings &findings);

signals:
    /// A row was double-clicked, or Enter was pressed on it.
    void lineActivated(int line);

private:
    QWidget *makeTable(const ScenarioFinding &finding);
};

} // namespace starwright
