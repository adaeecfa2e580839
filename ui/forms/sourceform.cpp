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
        text(Tr::tr("File"), "file", &Source::file).shownIf(readsFile),
        text(Tr::tr("Table"), "table", &Source::table).shownIf(readsTable),
        sql(Tr::tr("Query"), "query", &Source::query).shownIf([](const Source &of) {
            return !of.query.isEmpty();
        }),
        paragraph(Tr::tr("Description"), "description", &Source::description),
        choice(Tr::tr("Delimiter"), "delimiter", &Source::delimiter, delimiterOptions)
            .shownIf(readsFile)
            .apart(),
        number(Tr::tr("Header row"), "headerRow", &Source::headerRow, 0, 9999, Tr::tr("Automatic"))
            .shownIf(readsFile),
        choice(Tr::tr("Decimal separator"), "decimalSeparator", &Source::decimalSeparator,
               decimalSeparatorOptions)
            .shownIf(readsFile),
        suggesting(Tr::tr("Encoding"), "encoding", &Source::encoding,
                   [](const Source &) { return optionsOf(commonEncodings()); })
            .shownIf(readsFile)
            .hinted(Tr::tr("Only for a file that is not UTF-8.")),
        toggle(Tr::tr("Empty values"), "nullValues", emptyIsNull, Tr::tr("Read as NULL")).shownIf(readsFile),
    };
    return {{Tr::tr("Configuration"), configuration},
            {Tr::tr("Columns"), {custom<ColumnsEditor>(Tr::tr("Columns"), "columns")}}};
}

} // namespace starwright
