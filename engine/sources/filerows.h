#pragma once

#include "engine/sources/rawrows.h"

namespace starwright {

/// The rows below the header of a text file or sheet, without empty rows, repeats of the header, and the rows
/// that the Source's `skipRows` names.
class FileRows : public RawRows
{
public:
    /// Where the table was found, as the Source's `delimiter` and `headerRow` would say it.
    struct Layout
    {
        QString delimiter;
        qint64 headerLine = 1;
    };

    QStringList headings() const override;
    bool next() override;
    void copyValues(std::span<const int> fields, std::span<Value> values) const override;
    qint64 line() const override { return m_line; }
    QString place() const override { return placeOf(m_line); }
    FileRows *asFile() override { return this; }

    virtual Layout layout() const = 0;
    virtual QString placeOf(qint64 line) const = 0;

    /// All of the current row, which has more or fewer fields than the header only after `acceptRaggedRows`.
    std::span<const Value> cells() const { return m_cells; }
    void acceptRaggedRows() { m_acceptsRaggedRows = true; }
    Failure raggedRow(qint64 line, size_t fieldCount) const;
    /// Whether the latest row starts with a word such as Total.
    bool isLabelledAsTotals() const { return m_isLabelledAsTotals; }

protected:
    explicit FileRows(Source source);

    /// Reads the next record that is not empty into `m_cells` and `m_line`.
    virtual bool readRecord() = 0;
    void readHeader();

    const Source m_source;
    std::vector<Value> m_cells;
    qint64 m_line = 0;

private:
    bool isHeaderAgain() const;
    bool isSkipped(std::string_view label);

    std::vector<std::string> m_header;
    std::vector<std::string> m_skippedLabels;
    /// The first row that was passed over as the table's foot. No data may follow it.
    qint64 m_footLine = 0;
    bool m_isBelowHeader = true;
    bool m_acceptsRaggedRows = false;
    bool m_isLabelledAsTotals = false;
};

bool isFilledCell(const Value &cell);
/// The first filled cell of a row without its outer blanks. Empty unless it is text.
std::string_view labelOfRow(std::span<const Value> cells);
bool isTotalsWord(std::string_view label);
bool startsWithTotalsWord(std::string_view label);
/// A label as `skipRows` names it: in a sentence, `{n}` stands for the numbers, which change from day to day.
QString skipRowsEntry(std::string_view label);

} // namespace starwright
