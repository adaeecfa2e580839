#pragma once

#include <QDialog>

namespace starwright {

class Document;
struct Plan;

/// Lists a plan's changes with what they put at stake, and their SQL. It is accepted to deploy them, losses
/// included.
class DeployDialog : public QDialog
{
    Q_OBJECT

public:
    DeployDialog(const Document &document, const Plan &plan, QWidget *parent = nullptr);
};

} // namespace starwright
