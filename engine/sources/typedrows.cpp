#include "engine/sources/typedrows.h"

#include "engine/sources/filerows.h"
#include "engine/sources/headings.h"
#include "engine/sources/tableprofile.h"
#include "engine/values/ascii.h"
#include "engine/values/excerpt.h"
#include "model/tr.h"

#include <QJsonDocument>

namespace starwright {

namespace {

std::string_view trimmedTextOf(const Value &value)
{
    const auto *text = std::get_if<std::string_view>(&value);
    return text ? withoutOuterBlanks(*text) : std::string_view();
}

QString valueForMessage(const Value &value)
{
    constexpr qsizetype mostCharacters = 100;
    std::string buffer;
    const std::string_view text = spelling(value, {}, buffer);
    return excerptOf(QString::fromUtf8(text.substr(0, 4 * (mostCharacters + 1))), mostCharacters);
}

} // namespace

TypedRows::TypedRows(RawRowsOpener open, Source source, const ValueRules &rules, RowFilter *filter,
                     Misfits misfits)
    : m_open(std::move(open)), m_source(std::move(source)), m_filter(filter), m_misfits(misfits),
      m_raw(m_open()), m_fields(Headings(m_raw->headings()).fieldsOf(m_source, m_raw->name())),
      m_row(m_fields.size() + (misfits == Misfits::Noted ? 1 : 0))
{
    const auto origin = m_raw->asFile() ? FieldParser::Origin::File : FieldParser::Origin::Database;
    for (qsizetype column = 0; column < m_source.columns.size(); ++column)
        m_parsers.emplace_back(m_source, column, rules, origin);
    m_raw->keepOnly(m_fields);
    for (size_t column = 0; column < m_fields.size(); ++column) {
        if (m_raw->serverType(m_fields[column]).value_or(Type()).isNumber())
            m_parsers[column].settle(DecimalMark::Point);
    }
}

bool TypedRows::next()
{
    do {
        if (!m_raw->next()) {
            refuseTotalsRow();
            return false;
        }
        m_raw->copyValues(m_fields, std::span(m_row).first(m_fields.size()));
        m_errorFields = m_raw->errorFields();
    } while (!typeRow());

    if (!m_noted.isEmpty()) {
        m_note = QJsonDocument(std::exchange(m_noted, {})).toJson(QJsonDocument::Compact);
        m_row.back() = std::string_view(m_note.constData(), m_note.size());
    } else if (m_misfits == Misfits::Noted) {
        m_row.back() = Null();
    }
    return true;
}

/// False for a row that the filter leaves out.
bool TypedRows::typeRow()
{
    const size_t width = m_fields.size();
    const size_t filtered = m_filter ? m_filter->column : width;
    bool isWanted = true;
    if (m_filter) {
        if (!parse(filtered))
            refuseOrNote(filtered);
        isWanted = std::holds_alternative<Null>(m_row[filtered]) || m_filter->wants(m_row[filtered]);
        if (!isWanted && !m_filter->keepsOthers)
            return false;
    }
    for (size_t column = 0; column < width; ++column) {
        if (column == filtered || parse(column))
            continue;
        if (!isWanted && (m_misfits == Misfits::Fail || m_filter->keyColumns.contains(qsizetype(column)))) {
            if (!m_filter->firstMisfit)
                m_filter->firstMisfit = misfit(column).problem;
            m_noted = {};
            return false;
        }
        refuseOrNote(column);
    }
    return true;
}

/// A row of totals may fit every type, and would then double each sum.
void TypedRows::refuseTotalsRow() const
{
    const FileRows *file = m_raw->asFile();
    if (!file || !file->isLabelledAsTotals())
        return;
    Job job;
    TableProfile table;
    table.add(*reopened(), m_source, job);
    if (table.totalsLine > 0) {
        throw sourceFailure(
            m_source, "skipRows",
            Tr::tr("The row on %1 holds the totals of those above it. Add its first value to skipRows, "
                   "or take it out of the file.")
                .arg(file->placeOf(table.totalsLine)));
    }
}

bool TypedRows::isErrorCell(size_t column) const
{
    return std::ranges::count(m_errorFields, m_fields[column]) > 0
           && !m_parsers[column].isNullMarker(trimmedTextOf(m_row[column]));
}

/// A value that can be read in two ways may be decided by rows that are still to come.
bool TypedRows::parseWithForesight(size_t column)
{
    if (!m_parsers[column].isAmbiguous(m_row[column]))
        return false;
    if (m_source.columns.at(qsizetype(column)).type.isTemporal())
        settleDayOrder(column);
    else
        settleDecimalMark(column);
    return m_parsers[column].parse(m_row[column]);
}

std::unique_ptr<RawRows> TypedRows::reopened() const
{
    auto rows = m_open();
    if (rows->headings() != m_raw->headings())
        throw changedWhileRead(m_source, m_raw->name());
    return rows;
}

void TypedRows::settleDayOrder(size_t column)
{
    for (const auto rows = reopened(); rows->next();) {
        const std::string_view text = trimmedTextOf(rows->value(m_fields[column]));
        const auto order = readDate(text).shownOrder();
        if (order && !m_parsers[column].isNullMarker(text)) {
            m_parsers[column].settle(*order);
            return;
        }
    }
}

void TypedRows::settleDecimalMark(size_t column)
{
    FieldParser &parser = m_parsers[column];
    const int field = m_fields[column];
    if (m_marks.empty()) {
        // Only columns of numbers count: those declared so, and those left out that hold nothing else.
        std::vector<MarkEvidence> marks(m_raw->headings().size());
        std::vector<std::optional<bool>> holdsNumbers(marks.size());
        for (size_t i = 0; i < m_fields.size(); ++i)
            holdsNumbers[m_fields[i]] = m_source.columns.at(qsizetype(i)).type.isNumber();
        holdsNumbers[field] = true;

        for (const auto rows = reopened(); rows->next();) {
            for (size_t i = 0; i < marks.size(); ++i) {
                const std::string_view text =
                    holdsNumbers[i] == false ? "" : trimmedTextOf(rows->value(int(i)));
                if (!text.empty() && !parser.isNullMarker(text) && !marks[i].note(text) && !holdsNumbers[i]) {
                    holdsNumbers[i] = false;
                    marks[i] = {};
                }
            }
            if (const auto mark = marks[field].shownMark()) {
                parser.settle(*mark);
                return;
            }
        }
        m_marks = std::move(marks);
    }

    MarkEvidence file;
    for (const MarkEvidence &evidence : m_marks)
        file.add(evidence);
    if (const auto mark = settledMark(m_marks[field], file, m_raw->delimiter()))
        parser.settle(*mark);
}

/// Every value that does not fit ends here.
void TypedRows::refuseOrNote(size_t column)
{
    if (m_misfits == Misfits::Fail || complaintAbout(column).concernsColumn)
        throw misfit(column);
    std::string buffer;
    m_noted.insert(m_source.columns.at(qsizetype(column)).name.text(),
                   QString::fromUtf8(spelling(m_row[column], {}, buffer)));
    m_row[column] = Null();
}

FieldParser::Complaint TypedRows::complaintAbout(size_t column) const
{
    if (isErrorCell(column)) {
        return {"file", Tr::tr("The cell has an error, or a formula whose result was never saved. Correct it "
                               "and save the workbook in a "
                               "spreadsheet program, or add the error to nullValues if it means NULL.")};
    }
    FieldParser::Complaint complaint = m_parsers[column].complaintAbout(m_row[column]);
    if (m_raw->asFile() && m_raw->asFile()->isLabelledAsTotals())
        complaint.reason += ' ' + Tr::tr("If this is a row of totals, add its first value to skipRows.");
    return complaint;
}

Failure TypedRows::misfit(size_t column) const
{
    const Column &declared = m_source.columns.at(qsizetype(column));
    const FieldParser::Complaint complaint = complaintAbout(column);
    const QString holding =
        declared.pii ? Tr::tr("In %1, column %2 holds a value that is withheld as personal data.")
                           .arg(m_raw->place(), declared.name.text())
                     : Tr::tr("In %1, column %2 holds \"%3\".")
                           .arg(m_raw->place(), declared.name.text(), valueForMessage(m_row[column]));
    return sourceFailure(m_source, complaint.field, holding + ' ' + complaint.reason);
}

} // namespace starwright
