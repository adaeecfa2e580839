#pragma once

#include "ui/checks/checkrule.h"
#include "ui/forms/form.h"

#include <QWidget>

class QCheckBox;
class QLineEdit;
class QPlainTextEdit;

namespace starwright {

class ChoiceBox;
class ColumnPicker;
class Label;
class Remark;
class SqlEditor;

/// One check of a Load, in the fields of its kind.
class CheckForm : public QWidget
{
    Q_OBJECT

public:
    CheckForm(Load load, FormContext context, QWidget *parent = nullptr);

    /// Its condition keeps its spelling until one of the fields that make it is edited.
    void setCheck(const Check &check);
    /// Starts a check of this kind, and emits `edited`.
    void startCheck(CheckKind kind, CheckTime when);
    /// The condition is empty while a value is missing or does not fit.
    const Check &check() const { return m_check; }
    /// Shows what is wrong with the condition, under the fields that make it.
    void setProblem(const std::optional<Problem> &problem);

signals:
    void edited();

private:
    void layOut();
    void connectFields();
    Columns visibleColumns() const;
    std::optional<Type> typeOf(const Name &column) const;
    Names offeredColumns() const;
    Result<CheckRule> typedRule() const;
    void changeKind(CheckKind kind);
    void takeRule();
    void presentValues(const CheckRule &rule);
    void present();

    const Load m_load;
    const FormContext m_context;
    Check m_check;
    CheckKind m_kind = CheckKind::OwnSql;
    Names m_columns;
    /// Whether the name follows the rule, because nobody has given it another.
    bool m_isNameProposed = true;
    /// Why the fields make no condition.
    std::optional<Problem> m_refusal;
    ChoiceBox *m_kindBox;
    ChoiceBox *m_column;
    ColumnPicker *m_keyColumns;
    QLineEdit *m_least;
    QLineEdit *m_most;
    QPlainTextEdit *m_values;
    QLineEdit *m_pattern;
    SqlEditor *m_sql;
    QCheckBox *m_emptyPasses;
    Remark *m_remark;
    Label *m_condition;
    ChoiceBox *m_when;
    ChoiceBox *m_action;
    Remark *m_consequence;
    QLineEdit *m_name;
};

} // namespace starwright
