#pragma once

#include "ui/checks/checkrule.h"
#include "ui/forms/fieldeditor.h"

#include <QPointer>

class QDialog;

namespace starwright {

class SummaryList;

/// The field that lists a Load's checks: all of them, or those of one time.
FormField checksField(std::optional<CheckTime> when = {});

/// A list of checks. A click on one, or Add Check, opens the editor.
class ChecksEditor : public FieldEditor
{
public:
    explicit ChecksEditor(std::optional<CheckTime> when);

    void present(const Object &object, const FormContext &context) override;
    void store(Object &object) const override;
    void markProblems(const Problems &problems) override;
    void reveal(const QString &field) override;

private:
    void openEditor(std::variant<qsizetype, CheckKind> start);

    const std::optional<CheckTime> m_when;
    Load m_load;
    FormContext m_context;
    /// For each row of the list, its check's place in the Load.
    QList<qsizetype> m_places;
    SummaryList *m_list;
    QPointer<QDialog> m_dialog;
};

} // namespace starwright
