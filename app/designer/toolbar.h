#pragma once

#include "ui/theme/widgets.h"

class QMenu;

namespace starwright {

class Document;
class RunController;

class ToolBar : public Panel
{
public:
    /// What it offers besides the controller's actions.
    struct Offer
    {
        QMenu *add;
        QAction *undo;
        QAction *redo;
        QAction *arrange;
        QMenu *columns;
        QAction *find;
    };

    ToolBar(Document &document, RunController &controller, const Offer &offer, QWidget *parent = nullptr);
};

} // namespace starwright
