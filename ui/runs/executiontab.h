#pragma once

#include <QWidget>

namespace starwright {

class Document;
class RunController;

/// For the inspector's Execution tab: the selected Load's runs, its progress, and Test and Run.
/// It follows the selection and scrolls by itself.
class ExecutionTab : public QWidget
{
public:
    ExecutionTab(Document &document, RunController &controller, QWidget *parent = nullptr);
};

} // namespace starwright
