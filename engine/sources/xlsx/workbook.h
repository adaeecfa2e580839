#pragma once

#include "engine/sources/xlsx/numberformat.h"
#include "engine/sources/xlsx/sharedstrings.h"

namespace starwright {

/// What all sheets of an xlsx file share. Opening any other kind of spreadsheet throws, saying how to save
/// it.
class Workbook
{
public:
    struct Sheet
    {
        QString name;
        /// Its XML file in the archive.
        QString part;
    };

    Workbook(const QString &path, const Source &source, const Job &job);
    Q_DISABLE_COPY_MOVE(Workbook)
    ~Workbook() = default;

    const WorkbookFile &file() const { return m_file; }
    /// One at least. Sheets that hold only a chart are left out.
    const QList<Sheet> &sheets() const { return m_sheets; }
    QStringList sheetNames() const;
    DateSystem dateSystem() const { return m_dateSystem; }
    SheetNumberFormat formatOfStyle(size_t style) const
    {
        return style < m_formats.size() ? m_formats[style] : SheetNumberFormat();
    }
    /// Null if it has none.
    SharedStrings *strings() const { return m_strings.get(); }

private:
    void refuseOtherFormats() const;
    void readStyles(const QString &part);

    WorkbookFile m_file;
    QList<Sheet> m_sheets;
    DateSystem m_dateSystem = DateSystem::From1900;
    std::vector<SheetNumberFormat> m_formats;
    std::unique_ptr<SharedStrings> m_strings;
};

/// The first bytes of a zip archive, and of the container of old or encrypted workbooks.
constexpr QByteArrayView zipSignature = "PK\x03\x04";
constexpr QByteArrayView compoundFileSignature = "\xD0\xCF\x11\xE0";

} // namespace starwright
