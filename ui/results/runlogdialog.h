#pragma once

#include "model/project.h"

#include <QDialog>

namespace starwright {

/// The steps of all runs as rows, to search, copy and export.
class RunLogDialog : public QDialog
{
    Q_OBJECT

public:
    explicit RunLogDialog(const Project &project, QWidget *parent = nullptr);
};

} // namespace starwright
