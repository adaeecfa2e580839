#pragma once

#include <QWidget>

namespace starwright {

class Document;
class RunController;

/// The warehouse's runs, and the steps of the selected one.
class RunLogPanel : public QWidget
{
    Q_OBJECT

public:
    RunLogPanel(Document &document, RunController &controller, QWidget *parent = nullptr);

private:
    Document &m_document;
};

} // namespace starwright
