#pragma once

#include "engine/job.h"
#include "engine/sources/sourcefiles.h"

#include <QFile>
#include <QStringConverter>

#include <string>

namespace starwright {

/// The most that one row of a text file may hold. It keeps an open quote from filling the memory.
constexpr size_t maxRowMebibytes = 16;
constexpr size_t maxRowBytes = maxRowMebibytes << 20;

/// The lines of a Source's file as UTF-8. Invalid bytes, and a file that changes or fails while it is read,
/// throw.
class TextLines
{
public:
    TextLines(const QString &path, Source source, const Job &job);

    /// The next line with its LF, CR LF or CR, which the last line has too. Empty after the last.
    /// It lasts until the next call.
    std::string_view next();
    /// Of the line that `next` gave, from 1.
    qint64 number() const { return m_number; }
    double fraction() const;
    QString fileName() const;

private:
    std::optional<size_t> endOfLine();
    void readMore();
    void decode(QByteArrayView bytes);
    void finish();
    [[noreturn]] void refuseBytes() const;

    Source m_source;
    const Job &m_job;
    QFile m_file;
    FileStamp m_stamp;
    QStringDecoder m_decoder;
    QStringEncoder m_encoder{QStringEncoder::Utf8};
    QByteArray m_bytes;
    QString m_decoded;
    std::string m_text;
    size_t m_position = 0;
    /// The first LF and CR at or after `m_position`, or the end of the text.
    size_t m_lineFeed = 0;
    size_t m_carriageReturn = 0;
    qint64 m_number = 0;
    bool m_isAtEnd = false;
    bool m_endsAtInvalidBytes = false;
};

} // namespace starwright
