#include "engine/sources/xlsx/sharedstrings.h"

#include "model/tr.h"

#include <QDir>

namespace starwright {

constexpr size_t sharedStringsMemory = 48 << 20;

SharedStrings::SharedStrings(const WorkbookFile &file, const QString &name)
    : XmlPart(file, name, maxSheetMebibytes)
{
    // Growing would hold two copies for a moment, while memory that is never touched costs nothing.
    m_texts.reserve(sharedStringsMemory);
}

void SharedStrings::appendTo(std::string &text, size_t index)
{
    if (index >= m_bounds.size() - 1) {
        m_wanted = index;
        readOn();
    }
    if (index < m_bounds.size() - 1)
        text.append(m_texts, m_bounds[index], m_bounds[index + 1] - m_bounds[index]);
    else
        appendFromDisk(text, index - (m_bounds.size() - 1));
}

void SharedStrings::verify()
{
    m_isVerifying = true;
    readOn();
}

void SharedStrings::start(std::string_view name, XmlAttributes)
{
    if (name == "t" && !m_isPhonetic) {
        m_runStart = m_current.size();
        collectText(&m_current);
    } else if (name == "rPh") {
        m_isPhonetic = true;
    } else if (name == "si") {
        m_current.clear();
    }
}

void SharedStrings::end(std::string_view name)
{
    if (name == "t" && !m_isPhonetic) {
        collectText(nullptr);
        unescapeCellText(m_current, m_runStart);
    } else if (name == "rPh") {
        m_isPhonetic = false;
    } else if (name == "si" && !m_isVerifying) {
        // Once on disk, all are read without a pause, so that writing and reading do not take turns.
        if (m_countOnDisk > 0
            || m_texts.size() + m_current.size() + m_bounds.size() * sizeof(uint32_t) > sharedStringsMemory) {
            keepOnDisk();
            return;
        }
        m_bounds.push_back(uint32_t(m_texts.append(m_current).size()));
        constexpr size_t readAhead = 256;
        if (m_bounds.size() > readAhead && m_bounds.size() - readAhead > m_wanted)
            pause();
    }
}

void SharedStrings::keepOnDisk()
{
    const auto writeBound = [this] {
        return m_boundsFile.write(reinterpret_cast<const char *>(&m_bytesOnDisk), sizeof(qint64)) >= 0;
    };
    if (m_countOnDisk++ == 0 && !(m_textFile.open() && m_boundsFile.open() && writeBound()))
        throw diskFailure();
    m_bytesOnDisk += qint64(m_current.size());
    if (m_textFile.write(m_current.data(), qint64(m_current.size())) < 0 || !writeBound())
        throw diskFailure();
}

void SharedStrings::appendFromDisk(std::string &text, size_t index)
{
    if (index >= m_countOnDisk)
        throw m_file.damage(Tr::tr("A cell refers to a text that the workbook does not have."));
    const auto read = [this](QFile &file, qint64 position, void *data, qint64 size) {
        if ((file.pos() != position && !file.seek(position))
            || file.read(static_cast<char *>(data), size) != size)
            throw diskFailure();
    };
    std::array<qint64, 2> bounds{};
    read(m_boundsFile, qint64(index) * qint64(sizeof(qint64)), bounds.data(), sizeof(bounds));
    const size_t start = text.size();
    text.resize(start + size_t(bounds[1] - bounds[0]));
    read(m_textFile, bounds[0], text.data() + start, bounds[1] - bounds[0]);
}

Failure SharedStrings::diskFailure() const
{
    return sourceFailure(
        m_file.source, "file",
        Tr::tr("The texts of %1 need temporary files in %2, which could not be written. Make room there.")
            .arg(m_file.name(), QDir::toNativeSeparators(QDir::tempPath())));
}

} // namespace starwright
