#pragma once

#include "ui/forms/fieldeditor.h"

namespace starwright {

class EditGrid;

/// A Load's mapping: for each column of its Table, the input's columns that fill it.
class MappingEditor : public FieldEditor
{
    Q_OBJECT

public:
    MappingEditor();

    void present(const Object &object, const FormContext &context) override;
    void store(Object &object) const override;
    void markProblems(const Problems &problems) override;
    void reveal(const QString &field) override;

private:
    void showGrid();
    int rowOfField(const QString &field) const;

    Load m_load;
    FormContext m_context;
    /// The Table's, then those that the mapping names and the Table lacks, so that they can be unmapped.
    Columns m_columns;
    Problems m_problems;
    EditGrid *m_grid;
};

} // namespace starwright
