#include "ui/forms/forms.h"

#include "ui/forms/objectforms.h"

namespace starwright {

QList<FormPage> formsFor(ObjectKind kind)
{
    switch (kind) {
    case ObjectKind::Project: return settingsForms();
    case ObjectKind::Source: return sourceForms();
    case ObjectKind::Transformation: return transformationForms();
    case ObjectKind::Table: return tableForms();
    case ObjectKind::Load: return loadForms();
    case ObjectKind::Test: break;
    }
    return {};
}

Form fieldsOf(ObjectKind kind, const QStringList &keys)
{
    Form all;
    for (const FormPage &page : formsFor(kind))
        all += page.form;
    Form form;
    for (const QString &key : keys)
        form.append(*std::ranges::find(std::as_const(all), key, &FormField::key));
    return form;
}

} // namespace starwright
