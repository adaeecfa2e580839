#include "engine/export/rowwriter.h"
#include "engine/export/spreadsheets.h"
#include "engine/export/workbookparts.h"
#include "engine/values/decimal.h"
#include "engine/values/moment.h"
#include "model/tr.h"

#include <QLocale>
#include <QRegularExpression>

#include <charconv>
#include <quazipfile.h>

namespace starwright {
namespace {

constexpr qsizetype longestCell = 32'767;
/// A larger part needs Zip64, which spreadsheets do not all read.
constexpr qint64 mostSheetBytes = 4'000'000'000;

/// Nothing where a spreadsheet would show another number. A real is kept whole.
std::optional<double> sheetNumber(std::string_view text, Type type)
{
    double number = 0;
    if (std::from_chars(text.begin(), text.end(), number).ec != std::errc() || !std::isfinite(number))
        return {};
    const bool isKept = isSpreadsheetNumber(text)
                        || (type.kind == TypeKind::Real && Decimal::parse(text) == Decimal::shortest(number));
    return isKept ? std::optional(number) : std::nullopt;
}

/// Days since the end of 1899. Spreadsheets disagree before March 1900, and keep milliseconds at best.
std::optional<double> sheetDay(std::string_view text)
{
    using namespace std::chrono;
    const std::optional<Moment> moment = parseIsoMoment(text);
    if (!moment || moment->offset || moment->time < sys_days(1900y / March / 1)
        || moment->time != floor<milliseconds>(moment->time))
        return {};
    return duration<double, days::period>(moment->time - sys_days(1899y / December / 30)).count();
}

/// In a workbook `_x0041_` stands for A, and that is the only way to hold the characters that XML lacks.
QByteArray sheetText(const QString &text)
{
    static const QRegularExpression special(R"(_(?=x[0-9A-Fa-f]{4})|[\x00-\x08\x0b-\x1f\x{FFFE}\x{FFFF}])");
    QString escaped;
    qsizetype done = 0;
    for (const QRegularExpressionMatch &match : special.globalMatch(text)) {
        escaped += text.sliced(done, match.capturedStart() - done);
        escaped += QString::asprintf("_x%04X_", text[match.capturedStart()].unicode());
        done = match.capturedEnd();
    }
    return (escaped + text.sliced(done)).toHtmlEscaped().toUtf8();
}

class WorkbookWriter final : public RowWriter
{
public:
    WorkbookWriter(QIODevice &file, Columns columns, const ExportTarget &target);

    void add(std::span<const RowSet::Text> row) override
    {
        constexpr qsizetype batchBytes = 256 * 1024L;
        checkSheetHolds(++m_row);
        startRow();
        for (size_t i = 0; i < row.size(); ++i) {
            if (row[i])
                addCell(qsizetype(i), *row[i]);
        }
        m_pending += "</row>";
        if (m_pending.size() > batchBytes)
            flush();
    }

    void finish() override
    {
        m_pending += "</sheetData></worksheet>";
        endPart();
        m_zip.close();
        check(m_zip.getZipError() == ZIP_OK);
    }

private:
    void check(bool hasSucceeded) const
    {
        // By now the library has gone on, and the file has forgotten its error.
        if (!hasSucceeded)
            throw writeFailure(m_path, Tr::tr("its disk is full or has failed"));
    }

    void startPart(const QString &name)
    {
        QuaZipNewInfo info(name);
        info.setPermissions(QFile::ReadOwner | QFile::WriteOwner);
        check(m_part.open(QIODevice::WriteOnly, info, nullptr, 0, Z_DEFLATED, Z_BEST_SPEED));
    }

    void endPart()
    {
        flush();
        m_part.close();
        check(m_part.getZipError() == ZIP_OK);
    }

    void startRow()
    {
        m_rowName = QByteArray::number(m_row + 1);
        m_pending.append("<row r=\"").append(m_rowName).append("\">");
    }

    void startCell(qsizetype column)
    {
        m_pending.append("<c r=\"").append(m_letters[column]).append(m_rowName).append('"');
    }

    void flush();
    void addCell(qsizetype column, std::string_view text);
    void addText(qsizetype column, std::string_view text, const char *style);

    const QString m_path;
    const Columns m_columns;
    QByteArrayList m_letters;
    QByteArrayList m_styles;
    QuaZip m_zip;
    QuaZipFile m_part{&m_zip};
    QByteArray m_pending;
    qint64 m_bytes = 0;
    qint64 m_row = 0;
    QByteArray m_rowName;
};

WorkbookWriter::WorkbookWriter(QIODevice &file, Columns columns, const ExportTarget &target)
    : m_path(target.path), m_columns(std::move(columns)), m_zip(&file)
{
    // Closing the file would put it in its place, finished or not.
    m_zip.setAutoClose(false);
    m_zip.setDataDescriptorWritingEnabled(false);
    check(m_zip.open(QuaZip::mdCreate));
    for (const WorkbookPart &part : partsAroundSheet(target.title, m_columns)) {
        startPart(part.name);
        m_pending = part.xml;
        endPart();
    }
    startPart(sheetPartName);
    m_pending = sheetStart(m_columns);
    startRow();
    for (qsizetype i = 0; i < m_columns.size(); ++i) {
        m_letters.append(sheetColumnLetters(i));
        m_styles.append(columnStyle(m_columns, i));
        addText(i, m_columns[i].name.text().toStdString(), headingStyle);
    }
    m_pending += "</row>";
}

void WorkbookWriter::flush()
{
    m_bytes += m_pending.size();
    if (m_bytes > mostSheetBytes)
        throw Failure({.message = Tr::tr(
                           "These rows take more than the 4 GB that a sheet holds. Export as CSV instead.")});
    check(m_part.write(m_pending) == m_pending.size());
    m_pending.resize(0);
}

void WorkbookWriter::addCell(qsizetype column, std::string_view text)
{
    const Type type = m_columns[column].type;
    const std::optional<double> number = type.isNumber()     ? sheetNumber(text, type)
                                         : type.isTemporal() ? sheetDay(text)
                                                             : std::nullopt;
    if (number) {
        startCell(column);
        m_pending.append(" s=\"").append(m_styles[column]).append("\"><v>");
        m_pending.append(QByteArray::number(*number, type.kind == TypeKind::Real ? 'g' : 'f',
                                            QLocale::FloatingPointShortest));
        m_pending.append("</v></c>");
    } else if (type.kind == TypeKind::Boolean && (text == "true" || text == "false")) {
        startCell(column);
        m_pending.append(" t=\"b\"><v>").append(text == "true" ? '1' : '0').append("</v></c>");
    } else if (type.kind == TypeKind::TimestampTz) {
        addText(column, std::string(text) + 'Z', textStyle);
    } else {
        addText(column, text, textStyle);
    }
}

void WorkbookWriter::addText(qsizetype column, std::string_view text, const char *style)
{
    const QByteArrayView bytes(text.data(), qsizetype(text.size()));
    const auto isPlain = [](uchar c) {
        return c >= ' ' && c < 0x7f && c != '<' && c != '>' && c != '&' && c != '_';
    };
    startCell(column);
    m_pending.append(" s=\"").append(style).append(R"(" t="inlineStr"><is><t xml:space="preserve">)");
    if (bytes.size() <= longestCell && std::ranges::all_of(text, isPlain)) {
        m_pending.append(bytes);
    } else {
        // The blank keeps the decoder from dropping a leading U+FEFF.
        const QString decoded = QString::fromUtf8(' ' + bytes.toByteArray()).sliced(1);
        if (decoded.size() > longestCell) {
            const QLocale locale;
            throw Failure(
                {.message = Tr::tr("In row %1, %2 has %3 characters, and a cell of a workbook holds at most "
                                   "%4. Export as CSV instead.")
                                .arg(locale.toString(m_row), m_columns[column].name.text(),
                                     locale.toString(decoded.size()), locale.toString(longestCell))});
        }
        m_pending.append(sheetText(decoded));
    }
    m_pending.append("</t></is></c>");
}

} // namespace

std::unique_ptr<RowWriter> workbookWriter(QIODevice &file, const Columns &columns, const ExportTarget &target)
{
    return std::make_unique<WorkbookWriter>(file, columns, target);
}

void checkSheetHolds(qint64 rows)
{
    constexpr qint64 mostRows = 1'048'575;
    if (rows > mostRows) {
        throw Failure(
            {.message = Tr::tr("There are %1 rows, and a sheet holds at most %2 beneath its headings. "
                               "Export as CSV instead, or export fewer rows.")
                            .arg(QLocale().toString(rows), QLocale().toString(mostRows))});
    }
}

} // namespace starwright
