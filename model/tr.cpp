#include "model/tr.h"

#include <QLocale>
#include <QTranslator>

namespace starwright {

void installTranslations()
{
    // The translator that is installed last is asked first.
    for (const QLocale &locale : {QLocale(QLocale::English), QLocale::system()}) {
        auto *translator = new QTranslator(QCoreApplication::instance());
        if (translator->load(locale, "starwright", "_", ":/translations"))
            QCoreApplication::installTranslator(translator);
    }
}

} // namespace starwright
