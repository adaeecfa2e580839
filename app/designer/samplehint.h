#pragma once

#include "ui/theme/notice.h"

namespace starwright {

class Document;
class RunController;

/// Leads a newcomer through a fresh copy of the sample: run day 1, then test day 2. Other projects hide it.
class SampleHint : public Panel
{
    Q_OBJECT

public:
    SampleHint(Document &document, RunController &controller, QWidget *parent = nullptr);

private:
    bool hasRun() const;
    void refresh();
    void takeStep();

    Document &m_document;
    RunController &m_controller;
    Notice *m_notice;
    bool m_isGuiding;
};

} // namespace starwright
