#pragma once

#include "ui/forms/form.h"

namespace starwright {

QList<FormPage> settingsForms();
QList<FormPage> sourceForms();
QList<FormPage> transformationForms();
QList<FormPage> tableForms();
QList<FormPage> loadForms();

/// The encodings that are suggested for a file that is not UTF-8.
QStringList commonEncodings();

} // namespace starwright
