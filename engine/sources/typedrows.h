#pragma once

#include "engine/sources/fieldparser.h"
#include "engine/sources/rawrows.h"
#include "engine/sources/rowfilter.h"

#include <QJsonObject>

#include <functional>
#include <memory>
#include <span>

namespace starwright {

/// Opens one file, table or query of a Source at its first row, as often as it is called.
using RawRowsOpener = std::function<std::unique_ptr<RawRows>()>;

/// The rows of one file, table or query as the Source's columns, in their stored forms.
class TypedRows
{
public:
    /// `filter` may be null.
    TypedRows(RawRowsOpener open, Source source, const ValueRules &rules, RowFilter *filter, Misfits misfits);

    bool next();
    std::span<const Value> row() const { return m_row; }
    const RawRows &raw() const { return *m_raw; }

private:
    bool typeRow();
    void refuseTotalsRow() const;
    bool parse(size_t column)
    {
        if (!m_errorFields.empty() && isErrorCell(column))
            return false;
        return m_parsers[column].parse(m_row[column]) || parseWithForesight(column);
    }
    bool isErrorCell(size_t column) const;
    bool parseWithForesight(size_t column);
    std::unique_ptr<RawRows> reopened() const;
    void settleDayOrder(size_t column);
    void settleDecimalMark(size_t column);
    void refuseOrNote(size_t column);
    FieldParser::Complaint complaintAbout(size_t column) const;
    Failure misfit(size_t column) const;

    RawRowsOpener m_open;
    Source m_source;
    RowFilter *m_filter;
    Misfits m_misfits;
    std::unique_ptr<RawRows> m_raw;
    std::vector<int> m_fields;
    std::vector<FieldParser> m_parsers;
    std::vector<Value> m_row;
    std::span<const int> m_errorFields;
    /// The current row's misfits, and their JSON.
    QJsonObject m_noted;
    QByteArray m_note;
    /// For each field, once a look through all rows has been needed.
    std::vector<MarkEvidence> m_marks;
};

} // namespace starwright
