#pragma once

#include "engine/job.h"
#include "engine/sources/filerows.h"

#include <memory>

namespace starwright {

/// The rows below the header of a delimited text file, all as text.
std::unique_ptr<FileRows> openCsvRows(const QString &path, const Source &source, const Job &job);

} // namespace starwright
