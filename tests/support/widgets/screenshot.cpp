#include "tests/support/widgets/screenshot.h"

#include <QDir>
#include <QTest>
#include <QWidget>

namespace starwright {

void screenshot(QWidget &widget, const QString &name)
{
    const QString folder = qEnvironmentVariable("STARWRIGHT_SCREENSHOTS");
    if (!folder.isEmpty())
        QVERIFY(widget.grab().save(QDir(folder).filePath(name + ".png")));
}

} // namespace starwright
