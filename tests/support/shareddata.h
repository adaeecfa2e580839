#pragma once

#include <QString>

namespace starwright {

/// A path among the public data sets, which are no part of the repository. They are looked for in
/// STARWRIGHT_TEST_DATA, or else in ../shared/data. A test skips if the path does not exist.
QString sharedData(const QString &path);

} // namespace starwright
