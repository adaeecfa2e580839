#pragma once

#include <QWidget>

namespace starwright {

class Document;
class RunController;

/// For the inspector's Statistics tab: what the selected Table holds, its Transformation Runs, and Truncate.
/// It follows the selection, scrolls by itself, and reads nothing while it is hidden.
class StatisticsTab : public QWidget
{
public:
    StatisticsTab(Document &document, RunController &controller, QWidget *parent = nullptr);
};

} // namespace starwright
