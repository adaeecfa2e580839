#include "engine/sources/inference.h"

#include "engine/sources/servercolumns.h"
#include "model/tr.h"

#include <QLocale>
#include <QRegularExpression>

namespace starwright {

namespace {

struct ProfiledColumn : FieldProfile
{
    /// False once the column has its type, or must stay text.
    bool isOpen = true;

    void settle(std::optional<Type> type)
    {
        column.type = type.value_or(Type());
        isOpen = false;
    }
    bool declares(const char *word) const { return declaredType.contains(word); }
    bool declaresText() const { return declares("CHAR") || declares("CLOB") || declares("TEXT"); }
};

using ProfiledColumns = QList<ProfiledColumn>;

/// `\N` and `NULL` always mean NULL. The others do only if they stand among numbers or dates and never among
/// text, where NA may be Namibia.
QStringList inferNullValues(const ProfiledColumns &columns)
{
    QStringList markers;
    for (size_t i = 0; i < usualNullMarkers.size(); ++i) {
        bool isUsed = false;
        bool isAmongTyped = false;
        bool isAmongText = false;
        for (const ProfiledColumn &one : columns) {
            if (!one.profile.hasMarker[i])
                continue;
            isUsed = true;
            (one.profile.isTyped() ? isAmongTyped : isAmongText) |= one.profile.hasValues;
        }
        const QString marker = QString::fromUtf8(usualNullMarkers[i]);
        if (marker == "\\N" || marker == "NULL" ? isUsed : isAmongTyped && !isAmongText)
            markers.append(marker);
    }
    // Databases that export NULL as \N do so to tell it from empty text.
    const bool hasEmptyNulls = std::ranges::any_of(
        columns, [](const auto &one) { return one.profile.hasBlanks && one.profile.isTyped(); });
    if (!markers.contains("\\N") || hasEmptyNulls)
        markers.prepend("");
    return markers;
}

/// Whether every value that the profile counted apart is NULL.
bool hasOnlyNullMarkers(const ColumnProfile &profile, const QStringList &nullValues)
{
    for (size_t i = 0; i < usualNullMarkers.size(); ++i) {
        if (profile.hasMarker[i] && !nullValues.contains(QString::fromUtf8(usualNullMarkers[i])))
            return false;
    }
    return true;
}

/// What an SQLite column's definition promises, by the words that SQLite itself looks for and a few more.
Type typeByDeclaration(const ProfiledColumn &one)
{
    static const QRegularExpression withScale(R"((?:DEC|NUM)\w*\s*\(\s*(\d+)\s*,\s*(\d+)\s*\))");
    if (one.declares("INT"))
        return {TypeKind::Integer};
    if (one.declares("BLOB"))
        return {TypeKind::Binary};
    if (one.declares("BOOL"))
        return {TypeKind::Boolean};
    if (one.declares("DATETIME") || one.declares("TIMESTAMP"))
        return {TypeKind::Timestamp};
    if (one.declares("DATE"))
        return {TypeKind::Date};
    if (const auto match = withScale.match(one.declaredType); match.hasMatch())
        return Type::parse(QString("decimal(%1,%2)").arg(match.captured(1), match.captured(2)))
            .value_or(Type());
    const auto words = {"REAL", "FLOA", "DOUB", "NUM", "DEC"};
    return {std::ranges::any_of(words, [&](const char *word) { return one.declares(word); })
                ? TypeKind::Real
                : TypeKind::Text};
}

/// The type of the values, widened to what the column's definition allows.
std::optional<Type> numberTypeOf(const ProfiledColumn &one, DecimalMark mark, DecimalForm decimals)
{
    const NumberProfile &numbers = one.profile.numbers(mark);
    const Type declared = typeByDeclaration(one);
    if (declared.kind == TypeKind::Boolean && numbers.hasOnlyZeroAndOne())
        return declared;
    return numbers.type(decimals, declared);
}

/// Such a column may have no leading zero today and one tomorrow.
bool isNamedLikeCode(const ProfiledColumn &one)
{
    static const QRegularExpression code("(zip|post(al)?)[ _-]?code$|(^|[ _-])(zip|plz)$|phone$",
                                         QRegularExpression::CaseInsensitiveOption);
    return one.declaredType.isEmpty() && code.match(one.column.name.text()).hasMatch();
}

void settlePlainColumns(ProfiledColumns &columns, const QStringList &nullValues)
{
    for (ProfiledColumn &one : columns) {
        const ColumnProfile &profile = one.profile;
        const bool mayBeTyped = hasOnlyNullMarkers(profile, nullValues);
        if (profile.hasBytes)
            one.settle(Type{TypeKind::Binary});
        else if (mayBeTyped && !profile.hasValues)
            one.settle(typeByDeclaration(one));
        else if (!mayBeTyped || !profile.isTyped() || (one.declaresText() && !profile.dates.isPossible())
                 || (isNamedLikeCode(one) && !profile.isBoolean()))
            one.settle({});
        else if (profile.isBoolean())
            one.settle(Type{TypeKind::Boolean});
    }
}

Column withDateFormat(const ProfiledColumn &one, const QString &format)
{
    Column column = one.column;
    column.type = one.profile.dates.type();
    column.format = one.profile.dates.asWritten(format);
    return column;
}

Question dateQuestion(const ProfiledColumns &columns)
{
    const DateProfile &dates = columns.first().profile.dates;
    Question question;
    for (const ProfiledColumn &one : columns)
        question.columns.append(one.column.name);
    question.text = Tr::tr("Which date is %1 in %2?").arg(dates.example(), listed(question.columns));
    for (const QString &format : dates.formats()) {
        std::string buffer;
        const Moment moment = *DateFormat::parse(format)->read(dates.example().toStdString());
        const QDate day = QDate::fromString(QString::fromUtf8(*writeDate(moment.time, buffer)), Qt::ISODate);
        Question::Answer answer{
            Tr::tr("%1 (%2)").arg(QLocale().toString(day, "d MMMM yyyy"), dates.asWritten(format))};
        for (const ProfiledColumn &one : columns)
            answer.columns.append(withDateFormat(one, format));
        question.answers.append(answer);
    }
    return question;
}

void settleDateColumns(ProfiledColumns &columns, ProposedSource &proposed)
{
    const auto isDates = [](const ProfiledColumn &one) {
        return one.isOpen && one.profile.dates.isPossible();
    };
    QSet<QString> proven;
    for (const ProfiledColumn &one : columns) {
        if (isDates(one) && one.profile.dates.formats().size() == 1)
            proven.insert(one.profile.dates.formats().first());
    }

    QMap<QStringList, ProfiledColumns> inDoubt;
    for (ProfiledColumn &one : columns) {
        if (!isDates(one))
            continue;
        one.isOpen = false;
        QStringList formats = one.profile.dates.formats();
        if (proven.size() == 1 && formats.contains(*proven.begin()))
            formats = {*proven.begin()};
        if (formats.size() <= 1)
            one.column = withDateFormat(one, formats.value(0));
        else if (one.profile.dates.isAmbiguous() || formats.first().endsWith("/yy"))
            inDoubt[formats].append(one);
        else
            one.column = withDateFormat(one, {});
    }
    for (const ProfiledColumns &alike : std::as_const(inDoubt))
        proposed.questions.append(dateQuestion(alike));
}

Question numberQuestion(const ProfiledColumns &columns, DecimalForm decimals)
{
    const std::string &example = columns.first().profile.openNumber;
    Question question{.setting = Question::Setting::DecimalSeparator};
    for (const DecimalMark mark : {DecimalMark::Point, DecimalMark::Comma}) {
        std::string buffer;
        const QString meaning = QString::fromUtf8(*plainNumber(example, mark, buffer));
        Question::Answer answer{.label = mark == DecimalMark::Point
                                             ? Tr::tr("%1 (decimal point)").arg(meaning)
                                             : Tr::tr("%1 (decimal comma)").arg(meaning),
                                .decimalSeparator = QChar(char(mark))};
        for (const ProfiledColumn &one : columns) {
            answer.columns.append(one.column);
            answer.columns.last().type = numberTypeOf(one, mark, decimals).value_or(Type());
        }
        question.answers.append(answer);
    }
    question.columns = namesOf(question.answers.first().columns);
    question.text =
        Tr::tr("Which number is %1 in %2?").arg(QString::fromStdString(example), listed(question.columns));
    return question;
}

void settleNumberColumns(ProfiledColumns &columns, char delimiter, DecimalForm decimals,
                         ProposedSource &proposed)
{
    if (const QString &stated = proposed.source.decimalSeparator; !stated.isEmpty()) {
        for (ProfiledColumn &one : columns) {
            if (one.isOpen)
                one.settle(
                    numberTypeOf(one, stated == "," ? DecimalMark::Comma : DecimalMark::Point, decimals));
        }
        return;
    }
    MarkEvidence file;
    for (const ProfiledColumn &one : columns) {
        if (one.isOpen)
            file.add(one.profile.marks);
    }
    const auto shown = file.shownMark();
    if (shown && (shown == DecimalMark::Comma || delimiter == ';' || file.hasOpenComma))
        proposed.source.decimalSeparator = QChar(char(*shown));

    ProfiledColumns inDoubt;
    for (ProfiledColumn &one : columns) {
        if (!one.isOpen)
            continue;
        const MarkEvidence &marks = one.profile.marks;
        // One answer decides for the whole file, so it is asked for every column that it would change.
        const bool dependsOnAnswer =
            !settledMark(file, file, delimiter) && (marks.hasOpenPoint || marks.hasOpenComma);
        const auto mark = shown ? shown : settledMark(marks, file, delimiter);
        if (dependsOnAnswer && !file.showsPoint && !file.showsComma)
            inDoubt.append(one);
        else if (mark)
            one.settle(numberTypeOf(one, *mark, decimals));
    }
    if (!inDoubt.isEmpty())
        proposed.questions.append(numberQuestion(inDoubt, decimals));
}

} // namespace

ProposedSource inferSource(Source source, RawRows &rows, DecimalForm decimals, Job &job)
{
    if (rows.serverType(0)) {
        source.columns = serverColumns(rows, decimals, job);
        return {std::move(source)};
    }
    TableProfile table;
    table.add(rows, source, job);
    return inferSource(std::move(source), table, decimals);
}

ProposedSource inferSource(Source source, const TableProfile &table, DecimalForm decimals)
{
    ProposedSource proposed{.source = std::move(source), .rowCount = table.rowCount, .notes = table.notes};
    proposed.source.columns.clear();
    proposed.source.skipRows += table.skipRows;
    ProfiledColumns columns;
    for (const FieldProfile &field : table.fields)
        columns.append({field});
    // A delimiter at the end of every line makes a field without heading or values.
    columns.removeIf([](const ProfiledColumn &one) {
        return one.column.header.startsWith('#') && !one.profile.hasValues
               && hasOnlyNullMarkers(one.profile, {});
    });
    if (table.isOfFiles && proposed.source.nullValues == Source().nullValues)
        proposed.source.nullValues = inferNullValues(columns);

    settlePlainColumns(columns, proposed.source.nullValues);
    settleDateColumns(columns, proposed);
    settleNumberColumns(columns, table.delimiter, decimals, proposed);
    for (const ProfiledColumn &one : std::as_const(columns))
        proposed.source.columns.append(one.column);
    return proposed;
}

} // namespace starwright
