#pragma once

#include "ui/forms/fieldeditor.h"

class QCheckBox;
class QLineEdit;
class QPushButton;

namespace starwright {

class ChoiceBox;
class EditGrid;
class Remark;
struct GridCell;

/// The columns of a Source or Table: names and types in a grid, and under it the rest of the current one.
class ColumnsEditor : public FieldEditor
{
    Q_OBJECT

public:
    ColumnsEditor();

    void present(const Object &object, const FormContext &context) override;
    void store(Object &object) const override;
    void markProblems(const Problems &problems) override;
    void reveal(const QString &field) override;
    void finishEditing() override;

private:
    void connectDetails();
    void showGrid();
    void showDetails();
    void editCell(int row, int column, const GridCell &cell);
    void editCurrent(const std::function<void(Column &)> &change);
    void add();
    void remove();

    ObjectRef m_owner;
    /// Nothing for a Source.
    std::optional<TableKind> m_tableKind;
    bool m_hasHistory = false;
    Project m_project;
    Columns m_columns;
    Problems m_problems;
    /// The row that Add column made, whose first name was never a heading in the file.
    int m_addedRow = -1;

    EditGrid *m_grid;
    Remark *m_refusal;
    QPushButton *m_remove;
    QCheckBox *m_required;
    QCheckBox *m_pii;
    Remark *m_piiHint;
    ChoiceBox *m_measure;
    ChoiceBox *m_references;
    ChoiceBox *m_onChange;
    Remark *m_consequence;
    QLineEdit *m_header;
    QLineEdit *m_format;
};

} // namespace starwright
