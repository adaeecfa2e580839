#include "engine/sources/filerows.h"

#include "engine/values/ascii.h"
#include "engine/values/conversion.h"
#include "model/tr.h"

#include <QRegularExpression>

namespace starwright {

namespace {

bool matchesSkipRowsEntry(std::string_view label, std::string_view entry)
{
    while (!entry.empty() && !label.empty()) {
        if (takePrefix(entry, "{n}")) {
            if (takeDigits(label).empty())
                return false;
            continue;
        }
        if (lowerCase(entry.front()) != lowerCase(label.front()))
            return false;
        entry.remove_prefix(1);
        label.remove_prefix(1);
    }
    return entry.empty() && label.empty();
}

} // namespace

FileRows::FileRows(Source source) : m_source(std::move(source))
{
    for (const QString &label : m_source.skipRows) {
        if (!label.trimmed().isEmpty())
            m_skippedLabels.push_back(label.trimmed().toStdString());
    }
}

void FileRows::readHeader()
{
    readRecord();
    std::string buffer;
    for (const Value &cell : m_cells)
        m_header.emplace_back(spelling(cell, {}, buffer));
}

QStringList FileRows::headings() const
{
    QStringList headings;
    for (const std::string &heading : m_header)
        headings.append(QString::fromStdString(heading));
    return headings;
}

bool FileRows::next()
{
    while (readRecord()) {
        if (isHeaderAgain()) {
            m_isBelowHeader = true;
            m_footLine = 0;
            continue;
        }
        const std::string_view label = labelOfRow(m_cells);
        if (!m_skippedLabels.empty() && isSkipped(label))
            continue;
        if (m_cells.size() != m_header.size() && !m_acceptsRaggedRows)
            throw raggedRow(m_line, m_cells.size());
        m_isLabelledAsTotals = startsWithTotalsWord(label);
        return true;
    }
    return false;
}

void FileRows::copyValues(std::span<const int> fields, std::span<Value> values) const
{
    for (size_t i = 0; i < fields.size(); ++i)
        values[i] = m_cells[fields[i]];
}

/// Files that were joined end to end have their header once for each part.
bool FileRows::isHeaderAgain() const
{
    if (m_header.size() < 2 || m_cells.size() != m_header.size())
        return false;
    for (size_t i = 0; i < m_header.size(); ++i) {
        const auto *text = std::get_if<std::string_view>(&m_cells[i]);
        if (!text && isFilledCell(m_cells[i]))
            return false;
        std::string_view field = text ? *text : "";
        if (i == 0)
            takePrefix(field, "\uFEFF");
        if (field != m_header[i])
            return false;
    }
    return true;
}

/// A labelled row amid the data may be a subtotal or a customer called Total, so neither is guessed.
bool FileRows::isSkipped(std::string_view label)
{
    const bool isNamed = std::ranges::any_of(
        m_skippedLabels, [label](const std::string &entry) { return matchesSkipRowsEntry(label, entry); });
    if (!isNamed && m_footLine > 0) {
        throw sourceFailure(
            m_source, "skipRows",
            Tr::tr("The row on %1 starts as skipRows says, but rows of data follow it. Take it "
                   "out of the file, or correct skipRows.")
                .arg(placeOf(m_footLine)));
    }
    if (!std::exchange(m_isBelowHeader, false) && isNamed && m_footLine == 0)
        m_footLine = m_line;
    return isNamed;
}

Failure FileRows::raggedRow(qint64 line, size_t fieldCount) const
{
    return sourceFailure(
        m_source, "file",
        Tr::tr("The row on %1 has %n field(s), but the header has %2. Correct the row, put values "
               "that contain the delimiter in quotes, or set delimiter. If it is a closing note, "
               "add its first value to skipRows.",
               nullptr, int(fieldCount))
            .arg(placeOf(line), QString::number(m_header.size())));
}

bool isFilledCell(const Value &cell)
{
    const auto *text = std::get_if<std::string_view>(&cell);
    return text ? !withoutOuterBlanks(*text).empty() : !std::holds_alternative<Null>(cell);
}

std::string_view labelOfRow(std::span<const Value> cells)
{
    const auto first = std::ranges::find_if(cells, isFilledCell);
    const auto *text = first == cells.end() ? nullptr : std::get_if<std::string_view>(&*first);
    return text ? withoutOuterBlanks(*text) : std::string_view();
}

bool isTotalsWord(std::string_view label)
{
    static constexpr std::array<std::string_view, 12> words{
        "total",  "totals", "grand total", "subtotal",       "sum",           "summe", "gesamt",
        "totaal", "totale", "gesamtsumme", "gesamtergebnis", "overall result"};
    if (label.ends_with(':'))
        label.remove_suffix(1);
    return std::ranges::any_of(words,
                               [label](std::string_view word) { return equalsIgnoringCase(label, word); });
}

bool startsWithTotalsWord(std::string_view label)
{
    // This is asked of every row, and few get past their first letter.
    if (label.empty() || std::string_view("gost").find(lowerCase(label.front())) == std::string_view::npos)
        return false;
    return isTotalsWord(label) || isTotalsWord(label.substr(0, label.find(' ')));
}

QString skipRowsEntry(std::string_view label)
{
    static const QRegularExpression digits("[0-9]+");
    QString entry = QString::fromUtf8(label);
    return entry.contains(' ') ? entry.replace(digits, "{n}") : entry;
}

} // namespace starwright
