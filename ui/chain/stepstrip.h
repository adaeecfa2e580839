#pragma once

#include "engine/run/stepreport.h"

#include <QScrollArea>

namespace starwright {

class StepStop;

enum class StepStanding {
    /// It cannot apply to the Load.
    Inapplicable,
    Off,
    /// It is on, but no test has got to it.
    Untested,
    Passed,
    /// The test stopped here.
    Stopped,
};

/// One step, as the strip shows it.
struct StepOnScreen
{
    ChainStep step = ChainStep::Source;
    StepStanding standing = StepStanding::Untested;
    std::optional<StepReport> report;
};

/// A Load's steps along one line, of which one is chosen. The arrow keys move along it.
class StepStrip : public QScrollArea
{
    Q_OBJECT

public:
    explicit StepStrip(QWidget *parent = nullptr);

    void showStep(const StepOnScreen &step);
    ChainStep current() const { return m_current; }
    /// It emits no signal.
    void setCurrent(ChainStep step);
    QSize sizeHint() const override;

signals:
    void chosen();

private:
    QMap<ChainStep, StepStop *> m_stops;
    ChainStep m_current = ChainStep::Source;
};

} // namespace starwright
