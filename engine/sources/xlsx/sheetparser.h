#pragma once

#include "engine/sources/xlsx/cellrange.h"
#include "engine/sources/xlsx/workbook.h"

namespace starwright {

/// The rows of a worksheet. A cell gives its number, or else text: a date as ISO, a boolean as TRUE or FALSE.
class SheetParser final : private XmlPart
{
public:
    SheetParser(const Workbook &workbook, const Workbook::Sheet &sheet, CellRange range);

    /// Moves to the next row that has a filled cell in the range; false after the last.
    bool next();
    /// From 1.
    qint64 rowNumber() const { return m_row; }
    /// From the range's first column to the row's last cell. They last until `next` is called again.
    std::span<const Value> cells() const { return m_values; }
    std::span<const int> errorFields() const { return m_errorFields; }
    using XmlPart::fraction;

private:
    enum class Stored { Number, SharedText, Text, Boolean, Error };
    struct TextCell
    {
        size_t field;
        size_t start;
        size_t size;
    };

    void start(std::string_view name, XmlAttributes attributes) override;
    void end(std::string_view name) override;
    void startRow(XmlAttributes attributes);
    void startCell(XmlAttributes attributes);
    void endCell();
    void addNumber(size_t field);
    void addError(size_t field, std::string_view text);
    Failure damagedRow() const;

    const Workbook &m_workbook;
    const CellRange m_range;

    qint64 m_row = 0;
    std::vector<Value> m_values;
    std::vector<int> m_errorFields;
    std::string m_rowText;
    std::vector<TextCell> m_textCells;

    size_t m_nextColumn = 0;
    size_t m_style = 0;
    Stored m_stored = Stored::Number;
    std::string m_content;
    size_t m_runStart = 0;
    bool m_isInData = false;
    bool m_hasContent = false;
    bool m_hasFormula = false;
    bool m_isPhonetic = false;
};

} // namespace starwright
