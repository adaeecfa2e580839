#pragma once

#include "ui/forms/fieldeditor.h"

namespace starwright {

class ChoiceBox;
class EditGrid;

/// A Load's mapping: for each column of its Table, the input's columns that fill it. Under the grid
/// stands how the current column is looked up, if it is a reference.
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
    void showLookup();
    void editMapping(int row, const std::function<void(Mapping &)> &change);
    int rowOfField(const QString &field) const;

    Load m_load;
    FormContext m_context;
    Columns m_mapped;
    /// The Table's, then those that the mapping names and the Table lacks, so that they can be unmapped.
    Columns m_columns;
    Problems m_problems;
    EditGrid *m_grid;
    ChoiceBox *m_system;
    ChoiceBox *m_orphans;
    ChoiceBox *m_asOf;
};

} // namespace starwright
