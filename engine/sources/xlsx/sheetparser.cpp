#include "engine/sources/xlsx/sheetparser.h"

#include "engine/sources/textlines.h"
#include "model/tr.h"

#include <charconv>
#include <cmath>

namespace starwright {

namespace {

template<class Number>
std::optional<Number> xmlNumber(std::string_view text)
{
    Number number{};
    const char *end = text.data() + text.size();
    const auto read = std::from_chars(text.data(), end, number);
    return read.ec == std::errc() && read.ptr == end ? std::optional(number) : std::nullopt;
}

} // namespace

SheetParser::SheetParser(const Workbook &workbook, const Workbook::Sheet &sheet, CellRange range)
    : XmlPart(workbook.file(), sheet.part, maxSheetMebibytes), m_workbook(workbook), m_range(range)
{}

bool SheetParser::next()
{
    return readOn();
}

void SheetParser::start(std::string_view name, XmlAttributes attributes)
{
    if (!m_isInData) {
        m_isInData = name == "sheetData";
    } else if (name == "c") {
        startCell(attributes);
    } else if (name == "v" || (name == "t" && !m_isPhonetic)) {
        m_hasContent = true;
        m_runStart = m_content.size();
        collectText(&m_content);
    } else if (name == "row") {
        startRow(attributes);
    } else if (name == "f") {
        m_hasFormula = true;
    } else if (name == "rPh") {
        m_isPhonetic = true;
    }
}

void SheetParser::end(std::string_view name)
{
    if (!m_isInData)
        return;
    if (name == "c") {
        endCell();
    } else if (name == "v" || (name == "t" && !m_isPhonetic)) {
        collectText(nullptr);
        if (m_stored == Stored::Text)
            unescapeCellText(m_content, m_runStart);
    } else if (name == "row") {
        for (const TextCell &cell : m_textCells)
            m_values[cell.field] = std::string_view(m_rowText).substr(cell.start, cell.size);
        if (std::ranges::any_of(m_values, isFilledCell))
            pause();
    } else if (name == "rPh") {
        m_isPhonetic = false;
    } else if (name == "sheetData") {
        m_isInData = false;
    }
}

void SheetParser::startRow(XmlAttributes attributes)
{
    const std::string_view stated = attributes["r"];
    m_row = stated.empty() ? m_row + 1 : xmlNumber<int>(stated).value_or(0);
    if (m_row < 1)
        throw damagedRow();
    m_nextColumn = 0;
    m_values.clear();
    m_errorFields.clear();
    m_rowText.clear();
    m_textCells.clear();
}

void SheetParser::startCell(XmlAttributes attributes)
{
    const std::string_view reference = attributes["r"];
    const size_t column = reference.empty() ? m_nextColumn : columnOfCell(reference).value_or(maxRowFields);
    if (column < m_nextColumn || column >= maxRowFields)
        throw damagedRow();
    m_nextColumn = column + 1;
    m_style = xmlNumber<size_t>(attributes["s"]).value_or(0);
    const std::string_view type = attributes["t"];
    m_stored = type.empty() || type == "n" ? Stored::Number
               : type == "s"               ? Stored::SharedText
               : type == "b"               ? Stored::Boolean
               : type == "e"               ? Stored::Error
                                           : Stored::Text;
    m_content.clear();
    m_hasContent = false;
    m_hasFormula = false;
}

void SheetParser::endCell()
{
    const size_t column = m_nextColumn - 1;
    const bool isEmpty = m_stored == Stored::Text ? !m_hasContent : m_content.empty();
    if (column < m_range.firstColumn || column > m_range.lastColumn || m_row < m_range.firstRow
        || m_row > m_range.lastRow || (isEmpty && !m_hasFormula))
        return;

    const size_t field = column - m_range.firstColumn;
    const size_t start = m_rowText.size();
    m_values.resize(std::max(m_values.size(), field + 1));
    if (isEmpty || m_stored == Stored::Error) {
        // Some programs write formulas and leave it to the spreadsheet to work them out.
        addError(field, isEmpty ? "#UNCALCULATED" : m_content);
    } else if (m_stored == Stored::Number) {
        addNumber(field);
    } else if (m_stored == Stored::SharedText) {
        const auto index = xmlNumber<size_t>(m_content);
        if (!index || !m_workbook.strings())
            throw damagedRow();
        m_workbook.strings()->appendTo(m_rowText, *index);
    } else if (m_stored == Stored::Boolean) {
        m_rowText += m_content == "0" || m_content == "false" ? "FALSE" : "TRUE";
    } else {
        m_rowText += m_content;
    }
    if (std::holds_alternative<Null>(m_values[field]))
        m_textCells.push_back({field, start, m_rowText.size() - start});
    if (m_rowText.size() > maxRowBytes)
        throw overlongRow();
}

void SheetParser::addNumber(size_t field)
{
    const auto whole = xmlNumber<int64_t>(m_content);
    const auto number = whole ? double(*whole) : xmlNumber<double>(m_content);
    if (!number || !std::isfinite(*number)) {
        addError(field, m_content);
        return;
    }
    if (m_workbook.formatOfStyle(m_style).write(*number, m_workbook.dateSystem(), m_rowText))
        return;
    if (whole)
        m_values[field] = *whole;
    else if (std::abs(*number) < 1e15 && *number == std::floor(*number))
        m_values[field] = int64_t(*number);
    else
        m_values[field] = *number;
}

void SheetParser::addError(size_t field, std::string_view text)
{
    m_errorFields.push_back(int(field));
    m_rowText += text;
}

Failure SheetParser::damagedRow() const
{
    return m_file.damage(Tr::tr("Row %1 has a cell that is out of place or makes no sense.").arg(m_row));
}

} // namespace starwright
