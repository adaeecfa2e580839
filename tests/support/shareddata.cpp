#include "tests/support/shareddata.h"

#include <QDir>

namespace starwright {

QString sharedData(const QString &path)
{
    const QDir root(qEnvironmentVariable("STARWRIGHT_TEST_DATA", STARWRIGHT_SOURCE_DIR "/../shared/data"));
    return QDir::cleanPath(root.absoluteFilePath(path));
}

} // namespace starwright
