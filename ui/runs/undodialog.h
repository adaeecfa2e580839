#pragma once

#include "engine/undo/undo.h"

#include <QDialog>

namespace starwright {

class Document;

/// What undoing the latest run will do, table by table. It is accepted to do it.
class UndoDialog : public QDialog
{
    Q_OBJECT

public:
    /// The plan has no refusals.
    UndoDialog(const Document &document, const UndoPlan &plan, QWidget *parent = nullptr);
};

} // namespace starwright
