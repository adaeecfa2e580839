#pragma once

#include "model/name.h"

class QDialog;
class QWidget;

namespace starwright {

class Document;

// Each returns a dialog for the caller to open, which deletes itself when it closes. Finish applies one
// undoable edit to the document and selects what was added. An empty argument is asked for on the first page.

QDialog *sourceWizard(Document &document, const QStringList &paths, QWidget *parent);
/// Compares an existing Source with its file or table as that is now.
QDialog *refreshWizard(Document &document, const Name &source, QWidget *parent);
/// Adds tables of a database as Sources.
QDialog *tableSourceWizard(Document &document, QWidget *parent);
/// Adds a Source that is a query of a database.
QDialog *querySourceWizard(Document &document, QWidget *parent);
/// Starts from a SELECT of `input`.
QDialog *transformationWizard(Document &document, const Name &input, QWidget *parent);
/// Edits an existing Transformation.
QDialog *transformationEditor(Document &document, const Name &transformation, QWidget *parent);
/// Adds a Load of a Dimension or Fact, and its Table if need be.
QDialog *loadWizard(Document &document, const Name &input, QWidget *parent);
/// The same, starting from a Dimension or Fact that exists.
QDialog *loadWizardInto(Document &document, const Name &input, const Name &table, QWidget *parent);
/// It starts in the package that is selected, if one is.
QDialog *persistingWizard(Document &document, const Name &input, QWidget *parent);
/// The same, starting from a plain Table that exists.
QDialog *persistingWizardInto(Document &document, const Name &input, const Name &table, QWidget *parent);

/// Proposes hubs, links and satellites for the Sources that share a connection with `source`.
QDialog *vaultWizard(Document &document, const Name &source, QWidget *parent);
/// Adds Dimensions for the vault's hubs, and a Fact for the hub or link that `selected` is or belongs to.
QDialog *vaultStarWizard(Document &document, const Name &selected, QWidget *parent);

} // namespace starwright
