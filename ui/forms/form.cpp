#include "ui/forms/form.h"

namespace starwright {

Columns FormContext::columnsOf(const Name &node) const
{
    return project.declaredColumns(node).value_or(analysis.columns.value(node));
}

bool FormField::covers(const QString &problemField) const
{
    return problemField == key || problemField.startsWith(key + u'.') || problemField.startsWith(key + u'[');
}

} // namespace starwright
