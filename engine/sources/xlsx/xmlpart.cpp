#include "engine/sources/xlsx/xmlpart.h"

#include "engine/sources/textlines.h"
#include "model/tr.h"

#include <QFileInfo>

#include <expat.h>
#include <quazipfile.h>

#include <charconv>

namespace starwright {

namespace {

std::string_view localXmlName(const char *name)
{
    const char *end = name;
    for (; *end != '\0'; ++end) {
        if (*end == ':')
            name = end + 1;
    }
    return {name, end};
}

std::optional<char16_t> escapedCharacterAt(std::string_view text)
{
    uint16_t code = 0;
    const bool isEscape = text.size() >= 7 && text.starts_with("_x") && text[6] == '_'
                          && std::from_chars(&text[2], &text[6], code, 16).ptr == &text[6];
    // Text may not hold a NUL.
    return isEscape && code != 0 ? std::optional(char16_t(code)) : std::nullopt;
}

} // namespace

QString WorkbookFile::name() const
{
    return QFileInfo(path).fileName();
}

Failure WorkbookFile::damage(const QString &details) const
{
    checkUnchanged();
    return sourceFailure(source, "file",
                         Tr::tr("%1 is damaged, or is no xlsx workbook. Open it in a spreadsheet program and "
                                "save it as .xlsx or CSV.")
                             .arg(name()),
                         details);
}

void WorkbookFile::checkUnchanged() const
{
    if (FileStamp::of(path) != stamp)
        throw changedWhileRead(source, name());
}

std::string_view XmlAttributes::operator[](std::string_view name) const
{
    for (const char **pair = m_pairs; *pair; pair += 2) {
        if (localXmlName(pair[0]) == name)
            return pair[1];
    }
    return {};
}

XmlPart::XmlPart(const WorkbookFile &file, const QString &name, qint64 mostMebibytes)
    : m_file(file), m_name(name), m_zip(std::make_unique<QuaZipFile>(file.path, name, QuaZip::csInsensitive)),
      m_parser(XML_ParserCreate(nullptr), XML_ParserFree)
{
    if (!m_zip->open(QIODevice::ReadOnly))
        throw file.damage(Tr::tr("%1 is missing or cannot be unpacked.").arg(name));
    // No more is unpacked than the size that the archive states.
    m_size = m_zip->usize();
    if (m_size < 0 || m_size > mostMebibytes << 20) {
        throw sourceFailure(
            file.source, "file",
            Tr::tr("%1 in %2 unpacks to more than %3 MiB, the most that it may hold. Save the sheet "
                   "as CSV.")
                .arg(name, file.name(), QString::number(mostMebibytes)));
    }
    setHandlers();
}

XmlPart::~XmlPart() = default;

/// Handlers return into C, so what they throw is kept for later.
template<class Handler>
void XmlPart::guarded(void *self, const Handler &handler)
{
    XmlPart &part = *static_cast<XmlPart *>(self);
    part.m_bytesWithoutEvent = 0;
    try {
        if (!part.m_failure)
            handler(part);
    } catch (...) {
        part.m_failure = std::current_exception();
        XML_StopParser(part.m_parser.get(), XML_FALSE);
    }
}

void XmlPart::setHandlers()
{
    XML_SetUserData(m_parser.get(), this);
    XML_SetStartElementHandler(m_parser.get(), [](void *self, const char *name, const char **attributes) {
        guarded(self, [&](XmlPart &part) {
            constexpr int deepest = 100;
            if (++part.m_depth > deepest)
                throw part.m_file.damage(Tr::tr("%1 is nested too deeply.").arg(part.m_name));
            part.start(localXmlName(name), XmlAttributes(attributes));
        });
    });
    XML_SetEndElementHandler(m_parser.get(), [](void *self, const char *name) {
        guarded(self, [&](XmlPart &part) {
            --part.m_depth;
            part.end(localXmlName(name));
        });
    });
    XML_SetCharacterDataHandler(m_parser.get(), [](void *self, const char *text, int size) {
        guarded(self, [&](XmlPart &part) {
            if (part.m_text && part.m_text->append(text, size).size() > maxRowBytes)
                throw part.overlongRow();
        });
    });
    // The format forbids them, and their entities could grow without end.
    XML_SetStartDoctypeDeclHandler(
        m_parser.get(), [](void *self, const char *, const char *, const char *, int) {
            guarded(self, [](XmlPart &part) {
                throw part.m_file.damage(Tr::tr("%1 declares a document type.").arg(part.m_name));
            });
        });
}

bool XmlPart::readOn()
{
    while (m_isPaused || !m_isAtEnd) {
        const int status = m_isPaused ? XML_ResumeParser(m_parser.get()) : parseChunk();
        if (m_failure)
            std::rethrow_exception(m_failure);
        if (status == XML_STATUS_ERROR)
            throw m_file.damage(m_name + ": " + XML_ErrorString(XML_GetErrorCode(m_parser.get())));
        m_isPaused = status == XML_STATUS_SUSPENDED;
        if (m_isPaused)
            return true;
    }
    return false;
}

int XmlPart::parseChunk()
{
    constexpr int chunkBytes = 64 << 10;
    constexpr qint64 longestTag = 2 << 20;
    m_file.job.stopIfCancelled();
    m_file.checkUnchanged();
    auto *chunk = static_cast<char *>(XML_GetBuffer(m_parser.get(), chunkBytes));
    const qint64 count = chunk ? m_zip->read(chunk, chunkBytes) : -1;
    m_bytesRead += count;
    m_bytesWithoutEvent += count;
    m_isAtEnd = count == 0;
    if (m_isAtEnd)
        m_zip->close();
    if (count < 0 || m_zip->getZipError() != UNZ_OK || (m_isAtEnd && m_bytesRead != m_size)
        || m_bytesWithoutEvent > longestTag)
        throw m_file.damage(Tr::tr("%1 is missing or cannot be unpacked.").arg(m_name));
    return XML_ParseBuffer(m_parser.get(), int(count), m_isAtEnd);
}

double XmlPart::fraction() const
{
    return m_size > 0 ? double(m_bytesRead) / double(m_size) : 1;
}

void XmlPart::pause()
{
    XML_StopParser(m_parser.get(), XML_TRUE);
}

Failure XmlPart::overlongRow() const
{
    return sourceFailure(m_file.source, "file",
                         Tr::tr("A row of %1 is longer than %2 MiB, the most that a row may hold.")
                             .arg(m_file.name(), QString::number(maxRowMebibytes)));
}

void unescapeCellText(std::string &text, size_t start)
{
    start = text.find("_x", start);
    if (start == std::string::npos)
        return;
    const std::string escaped = text.substr(start);
    text.resize(start);
    for (std::string_view rest = escaped; !rest.empty();) {
        // The two halves of a surrogate pair are escaped one by one.
        QString characters;
        for (; const auto character = escapedCharacterAt(rest); rest.remove_prefix(7))
            characters += *character;
        if (characters.isEmpty()) {
            text += rest.front();
            rest.remove_prefix(1);
        }
        text += characters.toStdString();
    }
}

} // namespace starwright
