#pragma once

#include "ui/theme/widgets.h"

class QMenu;

namespace starwright {

class Document;
class Notice;
class RunController;

/// The short way from Sources to a chart: it offers a star once Sources are added to a project without a
/// Fact and until a Table is, opens the wizard, loads the star and opens Explore.
class StarGuide : public Panel
{
public:
    StarGuide(Document &document, RunController &controller, QWidget *parent = nullptr);

    /// Adds Star… and Calendar… after the menu's first group.
    void addActionsTo(QMenu &menu);

private:
    void refresh();
    void openWizard(const Name &source);
    void explore();

    Document &m_document;
    RunController &m_controller;
    Notice *m_notice;
    qsizetype m_sourceCount;
    qsizetype m_tableCount;
    bool m_isOffering = false;
    /// The Fact whose first run is under way.
    Name m_loading;
};

} // namespace starwright
