#include "engine/export/rowwriter.h"
#include "engine/export/spreadsheets.h"
#include "engine/values/decimal.h"
#include "engine/values/moment.h"
#include "model/tr.h"

#include <QLocale>
#include <QRegularExpression>
#include <QTemporaryFile>

#include <charconv>
#include <clocale>
#include <xlsxwriter.h>

namespace starwright {
namespace {

constexpr qsizetype longestCell = 32'767;

/// The library prints numbers by the C locale, and a decimal comma would spoil the file.
class DecimalPointScope
{
public:
    DecimalPointScope() : m_usual(uselocale(newlocale(LC_ALL_MASK, "C", nullptr))) {}
    ~DecimalPointScope() { freelocale(uselocale(m_usual)); }
    Q_DISABLE_COPY_MOVE(DecimalPointScope)

private:
    locale_t m_usual;
};

/// Nothing where a spreadsheet would show another number. A real keeps the precision that spreadsheets have.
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

/// In a workbook `_x0041_` stands for A, and that is the only way to hold the two characters that XML lacks.
QByteArray sheetText(QString text)
{
    static const QRegularExpression escapeLike("_(?=x[0-9A-Fa-f]{4})");
    if (text.contains(u"_x"))
        text.replace(escapeLike, "_x005F_");
    return text.replace(QChar(0xFFFE), "_xFFFE_")
        .replace(QChar(0xFFFF), "_xFFFF_")
        .replace(QChar(0), "_x0000_")
        .toUtf8();
}

QByteArray sheetName(QString title)
{
    static const QRegularExpression forbidden(R"([\[\]:*?/\\'\x00-\x1f\x{10000}-\x{10FFFF}])");
    title = title.replace(forbidden, "_").left(31);
    // Excel keeps this name for itself.
    return (title.isEmpty() || Name(title) == "History" ? title + u'_' : title).toUtf8();
}

QByteArray numberPattern(Type type)
{
    switch (type.kind) {
    case TypeKind::Integer:
    case TypeKind::Decimal: return type.scale == 0 ? "0" : "0." + QByteArray(std::min(type.scale, 30), '0');
    case TypeKind::Date: return "yyyy-mm-dd";
    case TypeKind::Timestamp: return "yyyy-mm-dd hh:mm:ss";
    case TypeKind::TimestampTz: return R"(yyyy-mm-dd hh:mm:ss "UTC")";
    default: return "General";
    }
}

class WorkbookWriter final : public RowWriter
{
public:
    WorkbookWriter(QIODevice &file, Columns columns, const ExportTarget &target);

    void add(std::span<const RowSet::Text> row) override
    {
        checkSheetHolds(++m_row);
        for (size_t i = 0; i < row.size(); ++i) {
            if (row[i])
                write(lxw_col_t(i), *row[i]);
        }
    }

    void finish() override;

private:
    static void abandon(lxw_workbook *book)
    {
        lxw_worksheet *sheet = nullptr;
        LXW_FOREACH_WORKSHEET(sheet, book)
        {
            if (sheet->optimize_tmpfile)
                static_cast<void>(std::fclose(std::exchange(sheet->optimize_tmpfile, nullptr)));
        }
        lxw_workbook_free(book);
    }

    lxw_format *format(const QByteArray &pattern)
    {
        lxw_format *made = workbook_add_format(m_book.get());
        format_set_num_format(made, pattern.constData());
        return made;
    }

    void check(lxw_error error) const
    {
        if (error != LXW_NO_ERROR)
            throw writeFailure(m_path, QString::fromUtf8(lxw_strerror(error)));
    }

    void write(lxw_col_t column, std::string_view text);
    void writeText(lxw_col_t column, const QString &text, lxw_format *look);

    const DecimalPointScope m_decimalPoint;
    QIODevice &m_file;
    const QString m_path;
    const Columns m_columns;
    /// The library writes only to a file that it opens itself.
    QTemporaryFile m_packed;
    std::unique_ptr<lxw_workbook, void (*)(lxw_workbook *)> m_book{nullptr, abandon};
    lxw_worksheet *m_sheet = nullptr;
    lxw_format *m_textFormat = nullptr;
    QList<lxw_format *> m_formats;
    lxw_row_t m_row = 0;
};

WorkbookWriter::WorkbookWriter(QIODevice &file, Columns columns, const ExportTarget &target)
    : m_file(file), m_path(target.path), m_columns(std::move(columns))
{
    if (!m_packed.open())
        throw writeFailure(m_path, m_packed.errorString());
    lxw_workbook_options options{.constant_memory = LXW_TRUE};
    m_book.reset(workbook_new_opt(QFile::encodeName(m_packed.fileName()).constData(), &options));
    m_sheet = m_book ? workbook_add_worksheet(m_book.get(), sheetName(target.title).constData()) : nullptr;
    check(m_sheet ? LXW_NO_ERROR : LXW_ERROR_CREATING_TMPFILE);

    m_textFormat = format("@");
    lxw_format *heading = format("@");
    format_set_bold(heading);
    worksheet_freeze_panes(m_sheet, 1, 0);
    for (qsizetype i = 0; i < m_columns.size(); ++i) {
        const Column &column = m_columns[i];
        const QByteArray pattern = numberPattern(column.type);
        m_formats.append(format(pattern));
        // A number or date that is wider than its column shows as ####.
        const qsizetype width = std::max({column.name.text().size() + 4, pattern.size() + 2, qsizetype(17)});
        check(worksheet_set_column(m_sheet, lxw_col_t(i), lxw_col_t(i), double(width), nullptr));
        writeText(lxw_col_t(i), column.name.text(), heading);
    }
}

void WorkbookWriter::write(lxw_col_t column, std::string_view text)
{
    const Type type = m_columns[column].type;
    const std::optional<double> number = type.isNumber()     ? sheetNumber(text, type)
                                         : type.isTemporal() ? sheetDay(text)
                                                             : std::nullopt;
    if (number) {
        check(worksheet_write_number(m_sheet, m_row, column, *number, m_formats[column]));
    } else if (type.kind == TypeKind::Boolean && (text == "true" || text == "false")) {
        check(worksheet_write_boolean(m_sheet, m_row, column, text == "true", nullptr));
    } else {
        // The blank keeps the decoder from dropping a leading U+FEFF.
        const QString decoded =
            QString::fromUtf8(' ' + QByteArray(text.data(), qsizetype(text.size()))).sliced(1);
        writeText(column, type.kind == TypeKind::TimestampTz ? decoded + u'Z' : decoded, m_textFormat);
    }
}

void WorkbookWriter::writeText(lxw_col_t column, const QString &text, lxw_format *look)
{
    const lxw_error error =
        text.size() > longestCell
            ? LXW_ERROR_MAX_STRING_LENGTH_EXCEEDED
            : worksheet_write_string(m_sheet, m_row, column,
                                     text.isEmpty() ? "<t/>" : sheetText(text).constData(), look);
    if (error == LXW_ERROR_MAX_STRING_LENGTH_EXCEEDED) {
        const QLocale locale;
        throw Failure(
            {.message = Tr::tr("In row %1, %2 has %3 characters, and a cell of a workbook holds at most "
                               "%4. Export as CSV instead.")
                            .arg(locale.toString(m_row), m_columns[column].name.text(),
                                 locale.toString(text.size()), locale.toString(longestCell))});
    }
    check(error);
    // Given empty text, the library would write no cell, which is NULL. This kind it writes as markup.
    if (text.isEmpty())
        m_sheet->array[column]->type = INLINE_RICH_STRING_CELL;
}

void WorkbookWriter::finish()
{
    check(worksheet_autofilter(m_sheet, 0, 0, m_row, lxw_col_t(m_columns.size() - 1)));
    // The library does not notice when its temporary file's disk is full.
    FILE *rows = m_sheet->optimize_tmpfile;
    if (std::fflush(rows) != 0 || std::ferror(rows))
        throw writeFailure(m_path, Tr::tr("there is no room for its temporary file"));
    m_book->options.use_zip64 = std::ftell(rows) > 4'000'000'000;
    check(workbook_close(m_book.release()));
    m_packed.seek(0);
    for (QByteArray piece; !(piece = m_packed.read(1 << 20)).isEmpty();) {
        if (m_file.write(piece) < 0)
            throw writeFailure(m_path, m_file.errorString());
    }
}

} // namespace

std::unique_ptr<RowWriter> workbookWriter(QIODevice &file, const Columns &columns, const ExportTarget &target)
{
    return std::make_unique<WorkbookWriter>(file, columns, target);
}

void checkSheetHolds(qint64 rows)
{
    constexpr qint64 mostRows = LXW_ROW_MAX - 1;
    if (rows > mostRows) {
        throw Failure(
            {.message = Tr::tr("There are %1 rows, and a sheet holds at most %2 beneath its headings. "
                               "Export as CSV instead, or export fewer rows.")
                            .arg(QLocale().toString(rows), QLocale().toString(mostRows))});
    }
}

} // namespace starwright
