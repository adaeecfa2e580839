#include "ui/forms/fieldeditor.h"

#include <QVBoxLayout>

namespace starwright {

void FieldEditor::fillWith(QWidget *control)
{
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(control);
    setFocusProxy(control);
    setSizePolicy(QSizePolicy::Preferred, control->sizePolicy().verticalPolicy());
}

} // namespace starwright
