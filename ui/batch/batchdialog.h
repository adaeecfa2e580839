#pragma once

#include "ui/forms/form.h"
#include "ui/theme/sheet.h"

class QListWidget;

namespace starwright {

class BatchField;
class Document;

/// Changes settings of many Loads as one undo step. A setting that is not touched stays as each Load has it,
/// and one that is touched changes only in the Loads that it applies to.
class BatchDialog : public SheetDialog
{
    Q_OBJECT

public:
    BatchDialog(Document &document, const Names &ticked, QWidget *parent);

    void accept() override;

private:
    QWidget *makeLoadList(const Names &ticked);
    QWidget *makeFields();
    Objects tickedLoads() const;
    /// Shows each field, and works out `m_changed`.
    void refresh();

    Document &m_document;
    FormContext m_context;
    QListWidget *m_loads;
    QList<BatchField *> m_fields;
    Objects m_changed;
    Label *m_summary;
    QPushButton *m_apply;
};

/// Opens it on the Loads of the selection, or else on all.
BatchDialog *openBatchEdit(Document &document, QWidget *parent);

} // namespace starwright
