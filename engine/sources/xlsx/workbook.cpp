#include "engine/sources/xlsx/workbook.h"

#include "model/tr.h"

#include <QDir>
#include <QUrl>

namespace starwright {

namespace {

using ElementVisitor = std::function<void(std::string_view name, XmlAttributes attributes)>;

class VisitedPart final : public XmlPart
{
public:
    VisitedPart(const WorkbookFile &file, const QString &name, qint64 mostMebibytes, ElementVisitor visit)
        : XmlPart(file, name, mostMebibytes), m_visit(std::move(visit))
    {}

private:
    void start(std::string_view name, XmlAttributes attributes) override { m_visit(name, attributes); }

    ElementVisitor m_visit;
};

constexpr qint64 maxIndexMebibytes = 16;
constexpr qint64 maxStylesMebibytes = 64;

struct PartRelation
{
    /// Such as `worksheet`.
    QString type;
    QString part;
};
using PartRelations = QHash<QString, PartRelation>;

/// By their ids. Those of the whole archive belong to the part without a name.
PartRelations relationsOfPart(const WorkbookFile &file, const QString &part)
{
    const QString folder = part.left(part.lastIndexOf('/') + 1);
    PartRelations relations;
    const auto add = [&](std::string_view name, XmlAttributes attributes) {
        if (name != "Relationship")
            return;
        const QString target = QUrl::fromPercentEncoding(QByteArrayView(attributes["Target"]).toByteArray());
        relations.insert(QString::fromUtf8(attributes["Id"]),
                         {QString::fromUtf8(attributes["Type"]).section('/', -1),
                          QDir::cleanPath(target.startsWith('/') ? target.mid(1) : folder + target)});
    };
    VisitedPart(file, folder + "_rels/" + part.mid(folder.size()) + ".rels", maxIndexMebibytes, add).readOn();
    return relations;
}

QString relatedPart(const PartRelations &relations, const char *type)
{
    const auto found = std::ranges::find(relations, QString(type), &PartRelation::type);
    return found == relations.end() ? QString() : found->part;
}

} // namespace

Workbook::Workbook(const QString &path, const Source &source, const Job &job)
    : m_file{path, source, job, FileStamp::of(path)}
{
    refuseOtherFormats();
    const QString main = relatedPart(relationsOfPart(m_file, {}), "officeDocument");
    const PartRelations relations = relationsOfPart(m_file, main);
    const auto read = [&](std::string_view name, XmlAttributes attributes) {
        if (name == "workbookPr" && (attributes["date1904"] == "1" || attributes["date1904"] == "true"))
            m_dateSystem = DateSystem::From1904;
        if (name != "sheet")
            return;
        const PartRelation relation = relations.value(QString::fromUtf8(attributes["id"]));
        std::string title(attributes["name"]);
        unescapeCellText(title, 0);
        if (relation.type == "worksheet")
            m_sheets.append({QString::fromStdString(title), relation.part});
    };
    VisitedPart(m_file, main, maxIndexMebibytes, read).readOn();
    if (m_sheets.isEmpty())
        throw m_file.damage(Tr::tr("It has no worksheet."));

    if (const QString styles = relatedPart(relations, "styles"); !styles.isEmpty())
        readStyles(styles);
    if (const QString strings = relatedPart(relations, "sharedStrings"); !strings.isEmpty())
        m_strings = std::make_unique<SharedStrings>(m_file, strings);
}

QStringList Workbook::sheetNames() const
{
    QStringList names;
    for (const Sheet &sheet : m_sheets)
        names.append(sheet.name);
    return names;
}

void Workbook::refuseOtherFormats() const
{
    QFile file(m_file.path);
    openSourceFile(file, m_file.source);
    const QByteArray start = file.read(zipSignature.size());
    const QString suffix = QFileInfo(file).suffix().toLower();
    const auto refusal = [this](const QString &reason) {
        return sourceFailure(m_file.source, "file", reason.arg(m_file.name()));
    };
    if (suffix == "xls" && start != zipSignature) {
        throw refusal(Tr::tr(
            "%1 is in the old .xls format. Open it in a spreadsheet program and save it as .xlsx or CSV."));
    }
    if (start == compoundFileSignature) {
        throw refusal(Tr::tr(
            "%1 is encrypted, or in the old .xls format. Open it in a spreadsheet program and save it as "
            ".xlsx or CSV, without a password."));
    }
    if (suffix == "ods" || suffix == "xlsb")
        throw refusal(Tr::tr(
            "%1 is not an xlsx workbook. Open it in a spreadsheet program and save it as .xlsx or CSV."));
}

void Workbook::readStyles(const QString &part)
{
    QHash<int, SheetNumberFormat> custom;
    // Named styles and conditional formats have elements of the same names, in lists of their own.
    std::string list;
    const auto read = [&](std::string_view name, XmlAttributes attributes) {
        const int id = QByteArrayView(attributes["numFmtId"]).toInt();
        if (name == "numFmts" || name == "cellXfs" || name == "cellStyleXfs" || name == "dxfs")
            list = name;
        else if (name == "numFmt" && list == "numFmts")
            custom.insert(id, SheetNumberFormat::parse(QString::fromUtf8(attributes["formatCode"])));
        else if (name == "xf" && list == "cellXfs")
            m_formats.push_back(custom.value(id, SheetNumberFormat::builtIn(id)));
    };
    VisitedPart(m_file, part, maxStylesMebibytes, read).readOn();
}

} // namespace starwright
