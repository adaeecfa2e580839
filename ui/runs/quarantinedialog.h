#pragma once

#include "model/project.h"

#include <QDialog>

namespace starwright {

/// The rows that wait in the quarantine for a Table.
class QuarantineDialog : public QDialog
{
    Q_OBJECT

public:
    QuarantineDialog(const Project &project, const Name &table, QWidget *parent = nullptr);
};

} // namespace starwright
