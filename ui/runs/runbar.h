#pragma once

#include <QWidget>

namespace starwright {

class RunController;

/// A strip for above the diagram: the progress of a test, deployment or run, and then its outcome.
/// It shows and hides itself.
class RunBar : public QWidget
{
    Q_OBJECT

public:
    explicit RunBar(RunController &controller, QWidget *parent = nullptr);

private:
    RunController &m_controller;
};

} // namespace starwright
