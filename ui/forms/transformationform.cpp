#include "model/tr.h"
#include "ui/forms/fields.h"
#include "ui/forms/objectforms.h"

namespace starwright {

QList<FormPage> transformationForms()
{
    using namespace field;
    const Form form = {
        text(Tr::tr("Name"), "name", &Transformation::name),
        paragraph(Tr::tr("Description"), "description", &Transformation::description),
        sql(Tr::tr("SQL"), "sql", &Transformation::sql),
    };
    return {{Tr::tr("Configuration"), form}};
}

} // namespace starwright
