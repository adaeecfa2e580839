#pragma once

#include "engine/sources/xlsx/xmlpart.h"

#include <QTemporaryFile>

#include <deque>

namespace starwright {

/// The most that a sheet or the shared strings may unpack to.
constexpr qint64 maxSheetMebibytes = 8192;

/// The texts that a workbook's cells refer to by number. They are read as far as they are asked for, and
/// those that do not fit a fixed amount of memory wait in temporary files.
class SharedStrings final : private XmlPart
{
public:
    SharedStrings(const WorkbookFile &file, const QString &name);

    void appendTo(std::string &text, size_t index);
    /// Reads the rest, since only the checksum at the end proves what was read before.
    void verify();

private:
    void start(std::string_view name, XmlAttributes attributes) override;
    void end(std::string_view name) override;
    void keepOnDisk();
    void appendFromDisk(std::string &text, size_t index);
    Failure diskFailure() const;

    std::string m_current;
    size_t m_runStart = 0;
    bool m_isPhonetic = false;
    size_t m_wanted = 0;
    bool m_isVerifying = false;

    std::string m_texts;
    /// Where in `m_texts` each string starts, and where the last one ends.
    std::deque<uint32_t> m_bounds{0};
    /// The same for the strings after those, with bounds of 64 bits.
    QTemporaryFile m_textFile;
    QTemporaryFile m_boundsFile;
    qint64 m_bytesOnDisk = 0;
    size_t m_countOnDisk = 0;
};

} // namespace starwright
