#include "app/log.h"

#include <QFile>
#include <QStandardPaths>

#include <spdlog/sinks/rotating_file_sink.h>
#include <spdlog/spdlog.h>

namespace starwright {

void startLog()
{
    constexpr size_t fileSize = 1 << 20;
    constexpr size_t olderFiles = 3;
    const QString path =
        QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/starwright.log";

    const auto logger = std::make_shared<spdlog::logger>("starwright");
    // The log must never stop a run, nor add to what it prints.
    logger->set_error_handler([](const std::string &) {});
    try {
        logger->sinks().push_back(std::make_shared<spdlog::sinks::rotating_file_sink_mt>(
            QFile::encodeName(path).toStdString(), fileSize, olderFiles));
    } catch (const spdlog::spdlog_ex &) {
        logger->set_level(spdlog::level::off);
    }
    logger->set_pattern("%Y-%m-%d %H:%M:%S.%e [%P] %l: %v");
    logger->flush_on(spdlog::level::info);
    spdlog::set_default_logger(logger);
}

} // namespace starwright
