#pragma once

#include "model/settings.h"
#include "ui/theme/looks.h"

class QDialog;

namespace starwright {

class Document;

/// A production environment has a warning sign.
Look lookOf(const Environment &environment);
bool isInProduction(const Document &document);
/// A sentence that names the environment in force; empty if there is none.
QString environmentSentence(const Document &document);
/// Asks whether to run Loads in production, and calls `proceed` if so. The caller opens it.
QDialog *makeProductionQuestion(const Document &document, qsizetype loadCount,
                                const std::function<void()> &proceed, QWidget *parent);

} // namespace starwright
