#pragma once

#include "engine/analysis.h"
#include "engine/run/warehousestate.h"
#include "model/edits.h"
#include "model/files/projectfolder.h"

#include <QObject>
#include <QUndoStack>

namespace starwright {

/// The open project, with its selection and undo stack, and what is known of it so far.
class Document : public QObject
{
    Q_OBJECT

public:
    explicit Document(ProjectFolder folder, QObject *parent = nullptr);

    const Project &project() const { return m_project; }
    /// The only way to change the project: one step on the undo stack.
    void apply(const QString &text, const Edit &edit);
    QUndoStack &undoStack() { return m_undoStack; }
    bool isModified() const { return !m_undoStack.isClean(); }
    Result<> save();

    /// The project itself when nothing is selected.
    const ObjectRef &selection() const { return m_selection; }
    void select(const ObjectRef &object);

    /// Worked out in the background after each edit. Its problems include those of the files.
    const Analysis &analysis() const { return m_analysis; }
    /// Read in the background on opening and on `refreshWarehouse`.
    const WarehouseState &warehouse() const { return m_warehouse; }
    void refreshWarehouse();

signals:
    void changed(const QList<starwright::ObjectRef> &touched);
    void selectionChanged();
    void analysisChanged();
    void warehouseChanged();

private:
    ProjectFolder m_folder;
    Project m_project;
    QUndoStack m_undoStack;
    ObjectRef m_selection;
    Analysis m_analysis;
    WarehouseState m_warehouse;
};

} // namespace starwright
