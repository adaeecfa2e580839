#include "model/choices.h"
#include "model/rules/review.h"
#include "model/tr.h"

namespace starwright::rules {

namespace {

void checkColumns(Review &review, const Columns &columns)
{
    for (qsizetype index = 0; index < columns.size(); ++index) {
        const Column &column = columns[index];
        if (column.name.isEmpty() || column.name.text().contains(QChar(0))) {
            review.error(
                columnField(index, "name"),
                Tr::tr("Column %1 of %2 needs a name.").arg(QString::number(index + 1), review.name()));
        }
        if (column.type.kind == TypeKind::Decimal && !Type::parse(column.type.toString())) {
            review.error(columnField(index, "type"),
                         Tr::tr("Column %1 of %2 cannot be %3. A decimal has 1 to %4 digits, and a scale no "
                                "greater than that.")
                             .arg(column.name.text(), review.name(), column.type.toString(),
                                  QString::number(Type::maxPrecision)));
        }
    }
    for (const qsizetype index : repeatsIn(namesOf(columns))) {
        review.error(columnField(index, "name"), Tr::tr("%1 has two columns named %2. Rename one of them.")
                                                     .arg(review.name(), columns[index].name.text()));
    }
}

void checkOrigin(Review &review, const Source &source)
{
    const Settings &settings = review.project().settings;
    const std::optional<Connection> connection = settings.connection(source.connection);
    if (!connection) {
        const Names known = namesOf(settings.connections);
        const QString message =
            source.connection.isEmpty()
                ? Tr::tr("Source %1 has no connection.").arg(review.name())
                : Tr::tr("Source %1 uses the connection %2, which the project does not have.")
                      .arg(review.name(), source.connection.text());
        review.error("connection", withSuggestion(message, source.connection, known,
                                                  Tr::tr("Name one of the connections in starwright.json.")));
    }

    const bool isFile = !source.file.isEmpty();
    if (int(isFile) + int(!source.table.isEmpty()) + int(!source.query.isEmpty()) != 1) {
        const bool wantsFile = !connection || connection->driver == Driver::Files;
        review.error(wantsFile ? "file" : "table",
                     Tr::tr("Source %1 must have exactly one of file, table and query.").arg(review.name()));
    } else if (connection && isFile != (connection->driver == Driver::Files)) {
        const QString message =
            isFile
                ? Tr::tr(
                    "Source %1 reads a file, but its connection %2 is a database. Choose a folder of files.")
                : Tr::tr("Source %1 reads a database, but its connection %2 is a folder of files. Choose an "
                         "SQLite or ODBC connection.");
        review.error("connection", message.arg(review.name(), connection->name.text()));
    }
}

void checkReference(Review &review, const Column &column, const QString &field)
{
    const QString target = column.references.text();
    const Table *referenced = review.index().tableBehind(column.references);
    if (referenced && referenced->kind == TableKind::Dimension
        && !referenced->resultNames().contains(column.references))
        return;

    const Table *withoutHistory = review.index().table(target.section(u'_', 0, -2));
    if (review.index().node(column.references)) {
        review.error(field, Tr::tr("Column %1 of %2 references %3, which is not a Dimension. Reference a "
                                   "Dimension or its history.")
                                .arg(column.name.text(), review.name(), target));
    } else if (withoutHistory && withoutHistory->historyName() == column.references) {
        review.error(field,
                     Tr::tr("Column %1 of %2 references the history of %3, which has none. Switch on Store "
                            "History there, or reference the Dimension itself.")
                         .arg(column.name.text(), review.name(), withoutHistory->name.text()));
    } else {
        review.unknownNode(field,
                           Tr::tr("Column %1 of %2 references %3, which the project does not have.")
                               .arg(column.name.text(), review.name(), target),
                           column.references);
    }
}

Names reservedColumnNames(Table table)
{
    table.columns.clear();
    if (table.isVault()) {
        // A hub's or link's columns stand beside a satellite's in that one's view.
        table.kind = TableKind::Satellite;
        return namesOf(storedColumns(table) + resultViewColumns(table, nullptr));
    }
    return namesOf(table.hasHistory() ? storedColumns(table) + historyColumns(table) : storedColumns(table));
}

void checkKindSettings(Review &review, const Table &table)
{
    const auto onlyFor = [&](TableKind kind, const char *key, bool isStated) {
        if (isStated && table.kind != kind) {
            review.warning(key, Tr::tr("\"%1\" has no effect on %2, because only a %3 has that setting.")
                                    .arg(key, review.name(), labelOf(kind)));
        }
    };
    onlyFor(TableKind::Dimension, "keys", table.keys != Keys::Sequence);
    onlyFor(TableKind::Dimension, "storeHistory", table.storeHistory);
    onlyFor(TableKind::Satellite, "parent", !table.parent.isEmpty());
    if (table.hash != HashAlgorithm::Sha256 && !table.isHubOrLink()) {
        review.warning("hash",
                       Tr::tr("\"hash\" has no effect on %1, because only a hub or link has that setting.")
                           .arg(review.name()));
    }

    if (table.kind != TableKind::Fact || table.oneRowPerSourceId)
        return;
    for (const Load *load : review.index().loadsInto(table.name)) {
        if (traits(load->pattern).scope == Scope::Window) {
            review.error(
                "oneRowPerSourceId",
                Tr::tr(
                    "The periodic Load %1 fills %2, so that Table must state One row per Source ID: yes if "
                    "an ID has one row in all, no if it has one each day.")
                    .arg(load->name.text(), review.name()));
            return;
        }
    }
}

} // namespace

void checkRules(Review &review, const Source &source)
{
    checkOrigin(review, source);
    if (source.columns.isEmpty())
        review.error("columns", Tr::tr("Source %1 has no columns. List those to read.").arg(review.name()));
    checkColumns(review, source.columns);

    if (source.delimiter.size() > 1 && source.delimiter.mid(1) != " ") {
        review.error("delimiter",
                     Tr::tr("The delimiter of %1 must be one character, such as \";\" or \"\\t\".")
                         .arg(review.name()));
    }
    if (!QStringList{"", ".", ","}.contains(source.decimalSeparator)) {
        review.error("decimalSeparator",
                     Tr::tr("The decimal separator of %1 must be \".\" or \",\".").arg(review.name()));
    }
    if (source.headerRow < 0)
        review.error("headerRow", Tr::tr("The header row of %1 must be 1 or more.").arg(review.name()));
}

void checkRules(Review &review, const Table &table)
{
    if (table.kind == TableKind::Plain && table.columns.isEmpty())
        review.error("columns", Tr::tr("Table %1 has no columns. Add at least one.").arg(review.name()));
    checkColumns(review, table.columns);

    const Names reserved = reservedColumnNames(table);
    for (qsizetype index = 0; index < table.columns.size(); ++index) {
        const Column &column = table.columns[index];
        if (reserved.contains(column.name)) {
            review.error(columnField(index, "name"),
                         Tr::tr("Starwright adds a column %1 to %2 itself. Give yours another name.")
                             .arg(column.name.text(), review.name()));
        }
        if (column.isReference() && !table.isVault())
            checkReference(review, column, columnField(index, "references"));
    }
    checkKindSettings(review, table);
    checkPersonalData(review, table);
    if (table.isVault())
        checkVaultTable(review, table);
}

} // namespace starwright::rules
