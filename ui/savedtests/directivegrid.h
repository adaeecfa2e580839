#pragma once

#include "engine/scenarios/finding.h"
#include "ui/theme/widgets.h"

class QMenu;
class QVBoxLayout;

namespace starwright {

class EditGrid;

/// One directive of a test: a grid for its rows or counts, and else a field for its line. It keeps no edit of
/// its own, so its owner shows the directive again after each.
class DirectiveGrid : public Panel
{
    Q_OBJECT

public:
    explicit DirectiveGrid(QWidget *parent = nullptr);

    /// `columns` are those that its heading may name.
    void showDirective(const Directive &directive, const Names &columns, const ScenarioFindings &findings);
    void showLine(int line);
    void finishEditing();

signals:
    void edited(const starwright::Directive &directive);
    void removalRequested();

private:
    /// Counts are one row under their labels.
    ScenarioRows shownRows() const;
    void change(const std::function<void(ScenarioRows &)> &edit);
    void makeGrid(const Names &heading);
    void fillColumnsMenu();
    void addRow();
    void removeRow();

    Directive m_directive;
    Names m_columns;
    Names m_heading;
    QVBoxLayout *m_body;
    Label *m_title;
    Label *m_hint;
    QPushButton *m_addRow;
    QPushButton *m_removeRow;
    QPushButton *m_chooseColumns;
    QMenu *m_columnsMenu;
    QLineEdit *m_line;
    EditGrid *m_grid = nullptr;
};

/// Such as "Given STG.Customers".
QString titleOfDirective(const Directive &directive);

} // namespace starwright
