#include "engine/export/workbookparts.h"

#include <QRegularExpression>

namespace starwright {
namespace {

constexpr auto sheetNamespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
constexpr auto relationNamespace = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
constexpr auto xmlProlog = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
/// The default style, the headings' and that of text come before those of the columns.
constexpr int firstPatternStyle = 3;
/// The formats below this number are built in.
constexpr int firstOwnFormat = 164;

QString exportedSheetName(QString title)
{
    static const QRegularExpression forbidden(R"([\[\]:*?/\\'\x00-\x1f\x{10000}-\x{10FFFF}])");
    title = title.replace(forbidden, "_").left(31);
    // Excel keeps this name for itself.
    return (title.isEmpty() || Name(title) == "History" ? title + u'_' : title).toHtmlEscaped();
}

QByteArray numberPattern(Type type)
{
    switch (type.kind) {
    case TypeKind::Integer:
    case TypeKind::Decimal: return type.scale == 0 ? "0" : "0." + QByteArray(std::min(type.scale, 30), '0');
    case TypeKind::Date: return "yyyy-mm-dd";
    case TypeKind::Timestamp: return "yyyy-mm-dd hh:mm:ss";
    case TypeKind::TimestampTz: return R"(yyyy-mm-dd hh:mm:ss "UTC")";
    default: return "General";
    }
}

/// Each once, since spreadsheets hold only some two hundred.
QByteArrayList numberPatterns(const Columns &columns)
{
    QByteArrayList patterns;
    for (const Column &column : columns) {
        if (const QByteArray pattern = numberPattern(column.type); !patterns.contains(pattern))
            patterns.append(pattern);
    }
    return patterns;
}

QString stylesXml(const Columns &columns)
{
    const QByteArrayList patterns = numberPatterns(columns);
    const QString style =
        R"(<xf numFmtId="%1" fontId="%2" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>)";
    constexpr int textFormat = 49;
    QString formats;
    QString styles = style.arg(0).arg(0) + style.arg(textFormat).arg(1) + style.arg(textFormat).arg(0);
    for (qsizetype i = 0; i < patterns.size(); ++i) {
        formats += QString(R"(<numFmt numFmtId="%1" formatCode="%2"/>)")
                       .arg(firstOwnFormat + i)
                       .arg(QString(patterns[i]).toHtmlEscaped());
        styles += style.arg(firstOwnFormat + i).arg(0);
    }
    return QString(
               R"(<styleSheet xmlns="%1"><numFmts count="%2">%3</numFmts>)"
               R"(<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>)"
               R"(<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>)"
               R"(<fills count="2"><fill><patternFill patternType="none"/></fill>)"
               R"(<fill><patternFill patternType="gray125"/></fill></fills>)"
               R"(<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>)"
               R"(<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>)"
               R"(<cellXfs count="%4">%5</cellXfs>)"
               R"(<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>)")
        .arg(sheetNamespace, QString::number(patterns.size()), formats,
             QString::number(firstPatternStyle + patterns.size()), styles);
}

/// Each is a kind and a target.
QString relationsXml(const QList<std::pair<QString, QString>> &relations)
{
    QString xml = R"(<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">)";
    for (qsizetype i = 0; i < relations.size(); ++i) {
        xml += QString(R"(<Relationship Id="rId%1" Type="%2/%3" Target="%4"/>)")
                   .arg(QString::number(i + 1), relationNamespace, relations[i].first, relations[i].second);
    }
    return xml + "</Relationships>";
}

} // namespace

QList<WorkbookPart> partsAroundSheet(const QString &title, const Columns &columns)
{
    const QString types =
        QString(
            R"(<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">)"
            R"(<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)"
            R"(<Default Extension="xml" ContentType="application/xml"/>)"
            R"(<Override PartName="/xl/workbook.xml" ContentType="%1.sheet.main+xml"/>)"
            R"(<Override PartName="/xl/styles.xml" ContentType="%1.styles+xml"/>)"
            R"(<Override PartName="/%2" ContentType="%1.worksheet+xml"/></Types>)")
            .arg("application/vnd.openxmlformats-officedocument.spreadsheetml", sheetPartName);
    const QString book = QString(R"(<workbook xmlns="%1" xmlns:r="%2"><bookViews><workbookView/></bookViews>)"
                                 R"(<sheets><sheet name="%3" sheetId="1" r:id="rId1"/></sheets></workbook>)")
                             .arg(sheetNamespace, relationNamespace, exportedSheetName(title));
    const auto part = [](const QString &name, const QString &xml) {
        return WorkbookPart{name, xmlProlog + xml.toUtf8()};
    };
    return {part("[Content_Types].xml", types),
            part("_rels/.rels", relationsXml({{"officeDocument", "xl/workbook.xml"}})),
            part("xl/workbook.xml", book),
            part("xl/_rels/workbook.xml.rels",
                 relationsXml({{"worksheet", "worksheets/sheet1.xml"}, {"styles", "styles.xml"}})),
            part("xl/styles.xml", stylesXml(columns))};
}

QByteArray sheetStart(const Columns &columns)
{
    QString widths;
    for (qsizetype i = 0; i < columns.size(); ++i) {
        // A number or date that is wider than its column shows as ####.
        const qsizetype width =
            std::max(columns[i].name.text().size() + 4, numberPattern(columns[i].type).size() + 2);
        widths += QString(R"(<col min="%1" max="%1" width="%2" customWidth="1"/>)")
                      .arg(i + 1)
                      .arg(std::clamp<qsizetype>(width, 17, 60));
    }
    return xmlProlog
           + QString(R"(<worksheet xmlns="%1"><sheetViews><sheetView workbookViewId="0">)"
                     R"(<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>)"
                     R"(</sheetView></sheetViews><cols>%2</cols><sheetData>)")
                 .arg(sheetNamespace, widths)
                 .toUtf8();
}

QByteArray sheetColumnLetters(qsizetype column)
{
    const QByteArray last(1, char('A' + column % 26));
    return column < 26 ? last : sheetColumnLetters(column / 26 - 1) + last;
}

QByteArray columnStyle(const Columns &columns, qsizetype column)
{
    return QByteArray::number(firstPatternStyle
                              + numberPatterns(columns).indexOf(numberPattern(columns[column].type)));
}

} // namespace starwright
