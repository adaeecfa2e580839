#include "model/tr.h"
#include "ui/forms/columnseditor.h"
#include "ui/forms/fields.h"
#include "ui/forms/objectforms.h"

#include <QDir>

namespace starwright {

namespace {

bool readsFile(const Source &source, const FormContext &context)
{
    const std::optional<Connection> connection = context.project.settings.connection(source.connection);
    return !source.file.isEmpty() || (connection && connection->driver == Driver::Files);
}

bool readsWorkbook(const Source &source)
{
    return source.file.endsWith(".xlsx", Qt::CaseInsensitive)
           || source.file.endsWith(".xlsm", Qt::CaseInsensitive) || !source.sheet.isEmpty()
           || !source.range.isEmpty();
}

bool readsText(const Source &source, const FormContext &context)
{
    return readsFile(source, context) && !readsWorkbook(source);
}

bool readsTable(const Source &source, const FormContext &context)
{
    return !source.table.isEmpty() || (source.query.isEmpty() && !readsFile(source, context));
}

Options connectionOptions(const Source &, const FormContext &context)
{
    Names names = namesOf(context.project.settings.connections);
    if (const Name warehouse = context.project.settings.warehouse().name; !names.contains(warehouse))
        names.append(warehouse);
    return optionsOf(texts(names));
}

QString connectionPlace(const Source &source, const FormContext &context)
{
    const QString path = context.project.settings.connection(source.connection).value_or(Connection()).path;
    return path.isEmpty()
               ? path
               : Tr::tr("Its path, %1, is among the project’s settings.").arg(QDir::toNativeSeparators(path));
}

Options delimiterOptions(const Source &)
{
    return {{{}, Tr::tr("Automatic")},  {",", Tr::tr("Comma")}, {", ", Tr::tr("Comma and blank")},
            {";", Tr::tr("Semicolon")}, {"\t", Tr::tr("Tab")},  {"|", Tr::tr("Bar")}};
}

Options decimalSeparatorOptions(const Source &)
{
    return {{{}, Tr::tr("Automatic")}, {".", Tr::tr("Point")}, {",", Tr::tr("Comma")}};
}

constexpr field::Derived<Source, bool> emptyIsNull{
    [](const Source &source) { return source.nullValues.contains(""); },
    [](Source &source, const bool &isNull) {
        source.nullValues.removeAll("");
        if (isNull)
            source.nullValues.prepend("");
    }};

/// Texts as one line. Semicolons part them, since a comma may be a number's.
QString listLine(QStringList texts)
{
    texts.removeAll("");
    return texts.join("; ");
}

/// A line that was not changed keeps texts that it cannot spell.
QStringList listOfLine(const QString &line, QStringList before)
{
    before.removeAll("");
    if (line == listLine(before))
        return before;
    QStringList texts;
    for (const QString &text : line.split(u';'))
        texts.append(text.trimmed());
    texts.removeAll("");
    return texts;
}

constexpr field::Derived<Source, QString> nullTexts{
    [](const Source &source) { return listLine(source.nullValues); },
    [](Source &source, const QString &line) {
        const QStringList empty = source.nullValues.contains("") ? QStringList{""} : QStringList();
        source.nullValues = empty + listOfLine(line, source.nullValues);
    }};

constexpr field::Derived<Source, QString> skippedRows{
    [](const Source &source) { return listLine(source.skipRows); },
    [](Source &source, const QString &line) { source.skipRows = listOfLine(line, source.skipRows); }};

} // namespace

QStringList commonEncodings()
{
    return {"windows-1252", "ISO-8859-1", "ISO-8859-15", "windows-1250", "windows-1251", "UTF-16LE",
            "UTF-16BE",     "Shift_JIS",  "GB18030",     "Big5",         "EUC-KR"};
}

QList<FormPage> sourceForms()
{
    using namespace field;
    const Form configuration = {
        text(Tr::tr("Name"), "name", &Source::name),
        choice(Tr::tr("Connection"), "connection", &Source::connection, connectionOptions)
            .hinting(connectionPlace),
        text(Tr::tr("File"), "file", &Source::file)
            .shownIf(readsFile)
            .hinted(Tr::tr("A pattern such as sales_*.csv reads many.")),
        text(Tr::tr("Sheet"), "sheet", &Source::sheet, Tr::tr("The first")).shownIf(readsWorkbook),
        text(Tr::tr("Range"), "range", &Source::range, Tr::tr("All, or such as B3:F200"))
            .shownIf(readsWorkbook),
        text(Tr::tr("Table"), "table", &Source::table).shownIf(readsTable),
        sql(Tr::tr("Query"), "query", &Source::query).shownIf([](const Source &of) {
            return !of.query.isEmpty();
        }),
        paragraph(Tr::tr("Description"), "description", &Source::description),
        choice(Tr::tr("Delimiter"), "delimiter", &Source::delimiter, delimiterOptions)
            .shownIf(readsText)
            .apart(),
        number(Tr::tr("Header row"), "headerRow", &Source::headerRow, 0, 9999, Tr::tr("Automatic"))
            .shownIf(readsFile),
        choice(Tr::tr("Decimal separator"), "decimalSeparator", &Source::decimalSeparator,
               decimalSeparatorOptions)
            .shownIf(readsFile),
        suggesting(Tr::tr("Encoding"), "encoding", &Source::encoding,
                   [](const Source &) { return optionsOf(commonEncodings()); })
            .shownIf(readsText)
            .hinted(Tr::tr("Only for a file that is not UTF-8.")),
        toggle(Tr::tr("Empty values"), "nullValues", emptyIsNull, Tr::tr("Read as NULL")).shownIf(readsFile),
        text(Tr::tr("Also read as NULL"), "nullTexts", nullTexts, Tr::tr("Such as N/A; -"))
            .shownIf(readsFile),
        text(Tr::tr("Skip rows of units or totals"), "skipRows", skippedRows,
             Tr::tr("How they start, such as Total"))
            .shownIf(readsFile),
    };
    return {{Tr::tr("Configuration"), configuration},
            {Tr::tr("Columns"), {custom<ColumnsEditor>(Tr::tr("Columns"), "columns")}}};
}

} // namespace starwright
