#pragma once

#include <QString>

namespace starwright {

/// Creates the file's folders too.
void writeTextFile(const QString &path, const QByteArray &content);
/// Empty if there is no such file.
QByteArray textOfFile(const QString &path);

} // namespace starwright
