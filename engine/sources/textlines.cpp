#include "engine/sources/textlines.h"

#include "engine/sources/rawrows.h"
#include "model/tr.h"

#include <QFileInfo>

namespace starwright {

TextLines::TextLines(const QString &path, Source source, const Job &job)
    : m_source(std::move(source)), m_job(job), m_file(path), m_bytes(64 << 10, Qt::Uninitialized)
{
    openSourceFile(m_file, m_source);
    m_stamp = FileStamp::of(path);

    if (const auto marked = QStringConverter::encodingForData(m_file.peek(4)))
        m_decoder = QStringDecoder(*marked);
    else
        m_decoder = QStringDecoder(m_source.encoding.isEmpty() ? "UTF-8" : qUtf8Printable(m_source.encoding));
    if (!m_decoder.isValid()) {
        throw sourceFailure(m_source, "encoding",
                            Tr::tr("The encoding \"%1\" is unknown. Use a name such as UTF-8, windows-1252, "
                                   "ISO-8859-15 or UTF-16LE.")
                                .arg(m_source.encoding));
    }
}

std::string_view TextLines::next()
{
    std::optional<size_t> end = endOfLine();
    for (; !end; end = endOfLine()) {
        if (m_endsAtInvalidBytes)
            refuseBytes();
        if (m_isAtEnd)
            return {};
        readMore();
    }
    const std::string_view line = std::string_view(m_text).substr(m_position, *end - m_position);
    m_position = *end;
    ++m_number;
    return line;
}

double TextLines::fraction() const
{
    return m_stamp.size > 0 ? double(m_file.pos()) / double(m_stamp.size) : 1;
}

QString TextLines::fileName() const
{
    return QFileInfo(m_file).fileName();
}

std::optional<size_t> TextLines::endOfLine()
{
    if (m_lineFeed < m_position)
        m_lineFeed = std::min(m_text.find('\n', m_position), m_text.size());
    if (m_carriageReturn < m_position)
        m_carriageReturn = std::min(m_text.find('\r', m_position), m_text.size());
    const size_t first = std::min(m_lineFeed, m_carriageReturn);
    const bool mayAwaitLineFeed =
        first + 1 == m_text.size() && first == m_carriageReturn && !m_endsAtInvalidBytes;
    if (first == m_text.size() || mayAwaitLineFeed)
        return {};
    return first + (first == m_carriageReturn && m_text[first + 1] == '\n' ? 2 : 1);
}

void TextLines::readMore()
{
    m_job.stopIfCancelled();
    m_text.erase(0, m_position);
    m_position = 0;
    if (m_text.size() > maxRowBytes) {
        throw sourceFailure(
            m_source, "file",
            Tr::tr("Line %1 of %2 is longer than %3 MiB, the most that a row may hold. Check "
                   "that this is the right file.")
                .arg(QString::number(m_number + 1), fileName(), QString::number(maxRowMebibytes)));
    }

    const size_t searched = m_text.empty() ? 0 : m_text.size() - 1;
    const qint64 count = m_file.read(m_bytes.data(), m_bytes.size());
    if (count < 0) {
        throw sourceFailure(m_source, "file",
                            Tr::tr("Reading %1 broke off after line %2: %3.")
                                .arg(fileName(), QString::number(m_number), m_file.errorString()));
    }
    // Checked at every step, so that the cut-off line of a shrunken file is never taken for a row.
    const bool isCutOff = count == 0 && m_file.pos() != m_stamp.size;
    if (isCutOff || FileStamp::of(m_file.fileName()) != m_stamp)
        throw changedWhileRead(m_source, fileName());
    if (count > 0)
        decode(QByteArrayView(m_bytes).first(count));
    else
        finish();
    m_lineFeed = std::min(m_text.find('\n', searched), m_text.size());
    m_carriageReturn = std::min(m_text.find('\r', searched), m_text.size());
}

void TextLines::decode(QByteArrayView bytes)
{
    // The decoder may add a character that began in the bytes before.
    m_decoded.resize(m_decoder.requiredSpace(bytes.size()) + 2);
    const QStringView decoded(m_decoded.constData(), m_decoder.appendToBuffer(m_decoded.data(), bytes));
    const size_t start = m_text.size();
    m_text.resize(start + m_encoder.requiredSpace(decoded.size() + 1));
    m_text.resize(m_encoder.appendToBuffer(m_text.data() + start, decoded) - m_text.data());

    size_t invalid = m_text.find('\0', start);
    if (m_decoder.hasError() || m_encoder.hasError())
        invalid = std::min({invalid, m_text.find("\uFFFD", start), m_text.size()});
    if (invalid != std::string::npos) {
        m_text.resize(invalid);
        m_endsAtInvalidBytes = true;
    }
}

void TextLines::finish()
{
    m_isAtEnd = true;
    // A line feed ends the last line, and shows up a character that the file's end has cut in two.
    const bool hasOpenLine = !m_text.empty();
    decode(QByteArray(QStringEncoder(m_decoder.name()).encode(u"\n")));
    if (!m_text.ends_with('\n'))
        m_endsAtInvalidBytes = true;
    else if (!hasOpenLine && m_text == "\n")
        m_text.clear();
}

void TextLines::refuseBytes() const
{
    throw sourceFailure(
        m_source, "encoding",
        Tr::tr(
            "Line %1 of %2 has a NUL or other bytes that are not %3 text. Set encoding to the one that the "
            "file was saved in, such as windows-1252, or save the file as UTF-8.")
            .arg(QString::number(m_number + 1), fileName(), m_decoder.name()));
}

} // namespace starwright
