#pragma once

#include "engine/job.h"
#include "engine/sources/rawrows.h"
#include "engine/sources/sourcefiles.h"

#include <memory>

class QuaZipFile;
struct XML_ParserStruct;

namespace starwright {

/// A workbook's file as it was when it was opened, and on whose behalf it is read.
struct WorkbookFile
{
    QString path;
    Source source;
    const Job &job;
    FileStamp stamp;

    QString name() const;
    /// It throws the failure of a change instead, if there was one.
    Failure damage(const QString &details) const;
    void checkUnchanged() const;
};

/// The attributes of an element, by their names without a prefix.
class XmlAttributes
{
public:
    explicit XmlAttributes(const char **pairs) : m_pairs(pairs) {}
    /// Empty if there is none.
    std::string_view operator[](std::string_view name) const;

private:
    const char **m_pairs;
};

/// Streams one XML file of a workbook to the handlers of a subclass, which may throw. Names have no prefix.
class XmlPart
{
public:
    XmlPart(const WorkbookFile &file, const QString &name, qint64 mostMebibytes);
    virtual ~XmlPart();
    Q_DISABLE_COPY_MOVE(XmlPart)

    /// Reads until a handler calls `pause`. False at the end, once the checksum has proved right.
    bool readOn();
    double fraction() const;

protected:
    virtual void start(std::string_view name, XmlAttributes attributes) = 0;
    virtual void end(std::string_view /*name*/) {}
    /// Has the text from here on appended to a string, or with null to none.
    void collectText(std::string *text) { m_text = text; }
    void pause();
    Failure overlongRow() const;

    const WorkbookFile &m_file;

private:
    template<class Handler>
    static void guarded(void *self, const Handler &handler);
    void setHandlers();
    int parseChunk();

    QString m_name;
    std::unique_ptr<QuaZipFile> m_zip;
    std::unique_ptr<XML_ParserStruct, void (*)(XML_ParserStruct *)> m_parser;
    std::string *m_text = nullptr;
    std::exception_ptr m_failure;
    qint64 m_size = 0;
    qint64 m_bytesRead = 0;
    qint64 m_bytesWithoutEvent = 0;
    int m_depth = 0;
    bool m_isPaused = false;
    bool m_isAtEnd = false;
};

/// Replaces each `_x000D_` from `start` on by the character that it stands for, which XML cannot hold.
void unescapeCellText(std::string &text, size_t start);

} // namespace starwright
