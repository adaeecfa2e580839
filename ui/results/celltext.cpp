#include "ui/results/celltext.h"

#include "engine/export/spreadsheets.h"
#include "model/tr.h"

#include <QLocale>
#include <QRegularExpression>

namespace starwright {
namespace {

constexpr qsizetype longestShownText = 400;

/// The digits are only regrouped, so none is lost to a `double`.
QString localNumber(const QString &number)
{
    static const QRegularExpression plain(R"(^(-?)(\d+)(?:\.(\d+))?$)");
    const QRegularExpressionMatch match = plain.match(number);
    if (!match.hasMatch())
        return number;
    const QLocale locale;
    bool fits = false;
    const qulonglong whole = match.captured(2).toULongLong(&fits);
    return match.captured(1) + (fits ? locale.toString(whole) : match.captured(2))
           + (match.hasCaptured(3) ? locale.decimalPoint() + match.captured(3) : QString());
}

QString tabSeparatedCell(QString value, bool isNumber)
{
    static const QRegularExpression special("[\t\r\n\"]");
    if (!isNumber && startsLikeFormula(value.toStdString()))
        value.prepend(u'\'');
    return value.contains(special) ? u'"' + value.replace("\"", "\"\"") + u'"' : value;
}

QString htmlCell(const QString &value, bool isNumber)
{
    if (isNumber && isSpreadsheetNumber(value.toStdString())) {
        return QString(R"(<td x:num="%1" sdval="%1">%2</td>)")
            .arg(value.toHtmlEscaped(), value.toHtmlEscaped().replace(".", QLocale().decimalPoint()));
    }
    // Excel reads the style and LibreOffice the attribute.
    return R"(<td style="mso-number-format:'\@';white-space:pre" sdnum="1033;0;@">)"
           + value.toHtmlEscaped().replace("\n", R"(<br style="mso-data-placement:same-cell">)") + "</td>";
}

} // namespace

CellFormat cellFormat(const Column &column, const Names &keys)
{
    static const QRegularExpression keyName(
        R"((?i:(^|[_ ])(id|sk|key|no|number|code|year|zip))$|[a-z](ID|Id|Key|No|Number|Code|Year)$)");
    return {.isNumber = column.type.isNumber(),
            .isKey =
                column.isReference() || keys.contains(column.name) || column.name.text().contains(keyName)};
}

QString shownText(const QString &value, CellFormat format)
{
    if (value.isEmpty())
        return "\"\"";
    if (format.isNumber)
        return format.isKey ? value : localNumber(value);

    QString text = value.size() > longestShownText ? value.left(longestShownText) + u'…' : value;
    text.replace("\r\n", "\n").replace(u'\r', u'↵').replace(u'\n', u'↵').replace(u'\t', u'⇥');
    for (auto each = text.begin(); each != text.end() && each->isSpace(); ++each)
        *each = u'·';
    for (auto each = text.rbegin(); each != text.rend() && each->isSpace(); ++each)
        *each = u'·';
    return text;
}

QString spokenText(const Cell &cell, CellFormat format)
{
    if (!cell)
        return "NULL";
    return cell->isEmpty() ? Tr::tr("empty text") : shownText(*cell, format);
}

CopiedCells copiedCells(const QList<QList<Cell>> &rows, const QList<CellFormat> &formats)
{
    QStringList lines;
    QString html = R"(<meta charset="utf-8"><table>)";
    for (const QList<Cell> &row : rows) {
        QStringList line;
        html += "<tr>";
        for (qsizetype i = 0; i < row.size(); ++i) {
            const QString value = row[i].value_or(QString());
            // The heading of a column of numbers is text.
            bool isNumber = false;
            if (formats[i].isNumber)
                value.toDouble(&isNumber);
            line << tabSeparatedCell(value, isNumber);
            html += row[i] ? htmlCell(value, isNumber) : "<td></td>";
        }
        lines << line.join(u'\t');
        html += "</tr>";
    }
    return {lines.join(u'\n'), html + "</table>"};
}

} // namespace starwright
