#pragma once

#include "ui/theme/widgets.h"

namespace starwright {

class RunController;

/// A strip for above the diagram: the progress of a test, deployment or run, and then its outcome.
/// It shows and hides itself.
class RunBar : public Panel
{
    Q_OBJECT

public:
    explicit RunBar(RunController &controller, QWidget *parent = nullptr);
};

} // namespace starwright
