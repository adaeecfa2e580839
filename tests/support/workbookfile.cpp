#include "tests/support/workbookfile.h"

#include <QBuffer>

#include <quazipfile.h>

namespace starwright {

namespace {

QByteArray workbookRelation(const QByteArray &id, const QByteArray &type, const QByteArray &target)
{
    return "<Relationship Id='" + id + "' Target='" + target
           + "' Type='http://schemas.openxmlformats.org/officeDocument/2006/relationships/" + type + "'/>";
}

QByteArray workbookStyles(const QByteArrayList &formats)
{
    QByteArray codes;
    QByteArray styles = "<xf numFmtId='0'/>";
    for (qsizetype i = 0; i < formats.size(); ++i) {
        const bool isBuiltIn = formats[i].toInt() > 0;
        const QByteArray id = isBuiltIn ? formats[i] : QByteArray::number(164 + i);
        if (!isBuiltIn)
            codes += "<numFmt numFmtId='" + id + "' formatCode='" + formats[i] + "'/>";
        styles += "<xf numFmtId='" + id + "'/>";
    }
    return "<styleSheet><numFmts>" + codes
           + "</numFmts><cellStyleXfs><xf numFmtId='14'/></cellStyleXfs><cellXfs>" + styles
           + "</cellXfs><dxfs><dxf><numFmt numFmtId='164' formatCode='0'/></dxf></dxfs></styleSheet>";
}

} // namespace

QByteArray TestWorkbook::bytes() const
{
    QMap<QString, QByteArray> all;
    QByteArray list;
    QByteArray relations = workbookRelation("styles", "styles", "styles.xml")
                           + workbookRelation("strings", "sharedStrings", "/xl/strings.xml");
    for (qsizetype i = 0; i < sheets.size(); ++i) {
        const QByteArray id = "sheet" + QByteArray::number(i + 1);
        list += "<sheet name='" + sheets[i].name + "' r:id='" + id + "'/>";
        relations += workbookRelation(id, "worksheet", id + ".xml");
        all["xl/" + id + ".xml"] = "<worksheet><sheetData>" + sheets[i].rows + "</sheetData></worksheet>";
    }
    all["_rels/.rels"] = "<Relationships>" + workbookRelation("book", "officeDocument", "xl/workbook.xml")
                         + "</Relationships>";
    all["xl/_rels/workbook.xml.rels"] = "<Relationships>" + relations + "</Relationships>";
    all["xl/workbook.xml"] = "<workbook xmlns:r='r'><workbookPr date1904='"
                             + QByteArray(isFrom1904 ? "1" : "0") + "'/><sheets>" + list
                             + "</sheets></workbook>";
    all["xl/styles.xml"] = workbookStyles(formats);
    all["xl/strings.xml"] = "<sst>" + sharedStrings + "</sst>";
    all.insert(parts);

    QBuffer buffer;
    QuaZip zip(&buffer);
    zip.open(QuaZip::mdCreate);
    for (const auto [name, content] : all.asKeyValueRange()) {
        // Small parts are stored as they are, so that a test can find and spoil their bytes.
        QuaZipFile file(&zip);
        if (!file.open(QIODevice::WriteOnly, QuaZipNewInfo(name), nullptr, 0,
                       content.size() > 10'000 ? Z_DEFLATED : 0, 1))
            qFatal("Cannot pack %s", qPrintable(name));
        file.write(content);
    }
    zip.close();
    return buffer.data();
}

QByteArray sheetRows(const QByteArray &table)
{
    QByteArray xml;
    int row = 0;
    for (const QByteArray &line : table.split('\n')) {
        const QByteArray number = QByteArray::number(++row);
        xml += "<row r='" + number + "'>";
        char column = 'A';
        for (const QByteArray &cell : line.split('|')) {
            const QByteArray start = "<c r='" + (column++ + number) + "'";
            const QByteArrayList styled = cell.split('@');
            bool isNumber = false;
            styled.first().toDouble(&isNumber);
            if (cell.startsWith("<c"))
                xml += start + cell.mid(2);
            else if (isNumber)
                xml += start + " s='" + styled.value(1, "0") + "'><v>" + styled.first() + "</v></c>";
            else if (!cell.isEmpty())
                xml += start + " t='inlineStr'><is><t>" + cell + "</t></is></c>";
        }
        xml += "</row>";
    }
    return xml;
}

} // namespace starwright
