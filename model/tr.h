#pragma once

#include <QCoreApplication>

namespace starwright {

/// The one translation context. Every text that people see passes through `Tr::tr`.
struct Tr
{
    Q_DECLARE_TR_FUNCTIONS(Starwright)
};

/// Installs the catalogue for the system's language, over the English plural forms.
void installTranslations();

} // namespace starwright
