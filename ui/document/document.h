#pragma once

#include "engine/analysis.h"
#include "engine/run/warehousestate.h"
#include "model/edits.h"
#include "model/files/projectfolder.h"
#include "ui/document/backgroundjob.h"

#include <QObject>
#include <QUndoStack>

namespace starwright {

/// The open project, with its selection and undo stack, and what is known of it so far.
class Document : public QObject
{
    Q_OBJECT

public:
    explicit Document(ProjectFolder folder, QObject *parent = nullptr);
    ~Document() override;

    const Project &project() const { return m_project; }
    /// The only way to change the project: one step on the undo stack, or none if it changes nothing.
    void apply(const QString &text, const Edit &edit);
    /// Makes an edit part of the step that was just applied.
    void amend(const Edit &edit);
    QUndoStack &undoStack() { return m_undoStack; }
    bool isModified() const { return !m_undoStack.isClean(); }
    /// Has editors apply the text that is still being typed. `save` does so itself.
    void finishEditing() { emit editingFinishing(); }
    Result<> save();
    /// The files as they were last read or saved.
    const ProjectFolder &folder() const { return m_folder; }
    /// Takes files that were read again, and the edit that they make to the project. The undo stack is
    /// emptied if a step touches the edit's objects: it would put back what the files no longer hold.
    void adopt(ProjectFolder folder, const Edit &edit, bool isSaved);

    /// Empty for the project's own connections.
    const Name &environment() const { return m_environment; }
    void setEnvironment(const Name &environment);
    /// The project with the environment's connections in force: the one to give to the engine.
    Project projectInForce() const { return inForce(m_project); }
    /// The same for an edited copy of the project, such as a wizard's.
    Project inForce(const Project &edited) const;

    /// The project itself when nothing, or a package, is selected. It follows renames and deletes.
    const ObjectRef &selection() const { return m_selection; }
    void select(const ObjectRef &object);
    /// All that is selected, never the project. The last of them is `selection`.
    const QList<ObjectRef> &selectedObjects() const { return m_selectedObjects; }
    void selectObjects(const QList<ObjectRef> &objects);
    /// Empty unless a package is selected.
    const QString &selectedPackage() const { return m_selectedPackage; }
    void selectPackage(const QString &package);
    /// Selects a problem's object and asks for its field to be shown.
    void showProblem(const Problem &problem);

    /// Worked out in the background after each edit. Its problems include those of the files, and the
    /// changes that deploying would refuse.
    const Analysis &analysis() const { return m_analysis; }
    /// Read in the background on opening, after edits and on `refreshWarehouse`.
    const WarehouseState &warehouse() const { return m_warehouse; }
    /// Why the warehouse could not be read, in which case its state is empty.
    const std::optional<Problem> &warehouseProblem() const { return m_warehouseProblem; }
    void refreshWarehouse();
    /// Whether the analysis or the warehouse's state is still being worked out.
    bool isBusy() const { return m_analysing.isRunning() || m_readingWarehouse.isRunning(); }

signals:
    void changed(const QList<starwright::ObjectRef> &touched);
    void editingFinishing();
    void selectionChanged();
    void environmentChanged();
    /// The selection's field, as `Problem::field` names it, should be brought into view and focused.
    void fieldRequested(const QString &field);
    void analysisChanged();
    void warehouseChanged();

private:
    friend class ReplaceObjects;

    void replace(const Objects &before, const Objects &after);
    void setSelection(QList<ObjectRef> objects, const QString &package);
    void startAnalysis();
    void mergeProblems();
    void readWarehouse(BackgroundJob::Start when);

    ProjectFolder m_folder;
    Project m_project;
    QUndoStack m_undoStack;
    Name m_environment;
    ObjectRef m_selection;
    QList<ObjectRef> m_selectedObjects;
    QString m_selectedPackage;
    Analysis m_analysis;
    /// The two parts of its problems.
    Problems m_modelProblems;
    Problems m_refusals;
    WarehouseState m_warehouse;
    std::optional<Problem> m_warehouseProblem;
    BackgroundJob m_analysing;
    BackgroundJob m_readingWarehouse;
};

} // namespace starwright
