#include "model/edits.h"
#include "model/files/format.h"
#include "model/graph.h"
#include "model/validation.h"
#include "model/vault.h"

#include <QTest>

using namespace starwright;

namespace {

Load vaultLoad(const Name &name, const Name &into, const Names &sourceId = {})
{
    return {
        .name = name, .from = {"STG.Lines"}, .into = into, .pattern = Pattern::Vault, .sourceId = sourceId};
}

/// A vault and a Dimension without problems, whose parts a test changes before it builds the project.
struct SmallVault
{
    Source lines{.name = "STG.Lines",
                 .connection = "files",
                 .file = "l.csv",
                 .columns = {{"shop"}, {"no"}, {"line"}, {"note"}, {"day"}}};
    Table hub{.name = "DV.H", .kind = TableKind::Hub, .columns = {{"shop"}, {"no"}}};
    Table link{
        .name = "DV.L", .kind = TableKind::Link, .columns = {{.name = "hk", .references = "DV.H"}, {"line"}}};
    Table satellite{.name = "DV.S", .kind = TableKind::Satellite, .columns = {{"note"}}, .parent = "DV.L"};
    Table dimension{
        .name = "DWH.D", .kind = TableKind::Dimension, .storeHistory = true, .columns = {{"note"}}};
    Load keys = vaultLoad("4 Hub", "DV.H");
    Load pairs = vaultLoad("3 Link", "DV.L");
    Load notes = vaultLoad("2 Satellite", "DV.S", {"shop", "no", "line"});
    Load members{.name = "1 Dimension", .from = {"DV.L", "DV.S"}, .into = "DWH.D", .sourceId = {"hash_key"}};
    Objects more;

    SmallVault() { pairs.mapping = {{"hk", {"shop", "no"}}}; }

    Project project() const
    {
        Project built;
        built.replace({}, Objects{Settings{.connections = {{"files", Driver::Files, "data"}}}, lines, hub,
                                  link, satellite, dimension, keys, pairs, notes, members}
                              + more);
        return built;
    }
};

using VaultChange = std::function<void(SmallVault &)>;

void addFault(const char *name, const char *places, const VaultChange &change)
{
    QTest::newRow(name) << places << change;
}

void addVaultFaults()
{
    using V = SmallVault;
    addFault("none", "", [](V &) {});
    addFault("no parent", "DV.S:parent", [](V &v) { v.satellite.parent = "DWH.D"; });
    addFault("parent's column", "DV.S:columns[1].name", [](V &v) { v.satellite.columns << Column{"line"}; });
    addFault("view's column", "DV.S:columns[1].name", [](V &v) {
        v.satellite.columns << Column{"valid_to"};
        v.notes.mapping = {{"valid_to", {"day"}}};
    });
    addFault("view's name", "DV.H:name DV.H_Result:name",
             [](V &v) { v.more << Table{.name = "DV.H_Result", .columns = {{"a"}}}; });
    addFault("reference to a view", "DWH.F:columns[0].references", [](V &v) {
        v.more << Table{.name = "DWH.F",
                        .kind = TableKind::Fact,
                        .columns = {{.name = "k", .references = "DWH.D_Result"}}};
    });
    addFault("half a hub's key", "3 Link:mapping.hk", [](V &v) { v.pairs.mapping = {{"hk", {"no"}}}; });
    addFault("half a link's key", "2 Satellite:sourceId", [](V &v) { v.notes.sourceId.removeLast(); });
    addFault("unmapped key", "4 Hub:mapping.no", [](V &v) { v.keys.mapping = {{"no", {}}}; });
    addFault("hub's Source ID", "4 Hub:sourceId", [](V &v) { v.keys.sourceId = {"no"}; });
    addFault("inferring", "3 Link:orphans", [](V &v) { v.pairs.orphans = Orphans::Infer; });
    addFault("two systems", "2 Satellite:into Other:into", [](V &v) {
        Load other = vaultLoad("Other", "DV.S", v.notes.sourceId);
        other.sourceSystem = "crm";
        v.more << other;
    });
}

void addStepFaults()
{
    using V = SmallVault;
    addFault("versions", "", [](V &v) { v.members.validFrom = "valid_from"; });
    addFault("an input lacks the key", "1 Dimension:sourceId", [](V &v) { v.members.sourceId = {"note"}; });
    addFault("several inputs", "1 Dimension:from 1 Dimension:sourceId",
             [](V &v) { v.members.from << "STG.Lines"; });
    addFault("no history", "1 Dimension:validFrom", [](V &v) {
        v.members.validFrom = "valid_from";
        v.dimension.storeHistory = false;
    });
    addFault("keys lack the key", "2 Satellite:deleteDetection.keysFrom", [](V &v) {
        v.more << Table{.name = "PSA.Keys", .columns = {{"shop"}, {"no"}}};
        v.notes.deleteDetection.keysFrom = "PSA.Keys";
    });
    addFault("hubs delete nothing", "4 Hub:deleteDetection",
             [](V &v) { v.keys.deleteDetection.indicator = "1"; });
    addFault("incremental hub", "4 Hub:incrementalColumn", [](V &v) { v.keys.incrementalColumn = "day"; });
    addFault("incremental satellite", "2 Satellite:deleteDetection",
             [](V &v) { v.notes.incrementalColumn = "day"; });
    addFault("look-back", "2 Satellite:lookBack", [](V &v) { v.notes.lookBack = {1}; });
    addFault("personal reference", "DV.L:columns[0].pii", [](V &v) { v.link.columns[0].pii = true; });
    addFault("clear copy of a personal key", "2 Satellite:mapping.note", [](V &v) {
        v.hub.columns[1].pii = true;
        v.notes.mapping = {{"note", {"no"}}};
    });
    addFault("personal watermark", "2 Satellite:incrementalColumn", [](V &v) {
        v.satellite.columns[0].pii = true;
        v.notes.incrementalColumn = "note";
        v.notes.deleteDetection.indicator = "1 = 0";
    });
}

} // namespace

class VaultTest : public QObject
{
    Q_OBJECT

private slots:
    void faultsAreLaidAtTheirField_data()
    {
        QTest::addColumn<QString>("places");
        QTest::addColumn<VaultChange>("change");
        addVaultFaults();
        addStepFaults();
    }

    void faultsAreLaidAtTheirField()
    {
        QFETCH(QString, places);
        QFETCH(VaultChange, change);
        SmallVault vault;
        change(vault);
        QStringList found;
        for (const Problem &problem : validate(vault.project()))
            found.append(problem.object.name.text() + u':' + problem.field);
        QCOMPARE(found.join(u' '), places);
    }

    void columnsAreAsDocumented()
    {
        const Project project = SmallVault().project();
        const auto columns = [&](const Name &name) {
            return listed(namesOf(project.declaredColumns(name).value()));
        };
        QCOMPARE(columns("DV.L"), "hash_key, hk, line, load_time, record_source, insert_process_id");
        QCOMPARE(columns("DV.S"),
                 "hash_key, load_time, note, hash_diff, delete_flag, record_source, insert_process_id");
        QCOMPARE(columns("DV.H_Result"), "hash_key, shop, no, valid_from");
        QCOMPARE(columns("DV.S_Result"),
                 "hash_key, hk, line, note, delete_flag, valid_from, valid_to, is_current");
        QCOMPARE(listed(namesOf(businessKeyOf(project, *project.table("DV.S")))), "shop, no, line");
    }

    void loadsFollowWhatTheyHangOn()
    {
        const Project project = SmallVault().project();
        QCOMPARE(listed(namesOf(inRunOrder(project, namesOf(project.loads)))),
                 "4 Hub, 3 Link, 2 Satellite, 1 Dimension");
    }

    void renamingReachesParentsAndViews()
    {
        SmallVault vault;
        vault.more << Transformation{.name = "DWH.V", .sql = "SELECT * FROM DV.L_Result l"};
        Project project = vault.project();
        const Edit edit = *renaming(project, vault.link.ref(), "DV.Lines");
        project.replace(edit.before, edit.after);
        QCOMPARE(project.transformation("DWH.V")->sql, "SELECT * FROM DV.Lines_Result l");
        QCOMPARE(validate(project).value(0).message, QString());
    }

    void tablesSurviveTheirFiles()
    {
        SmallVault vault;
        vault.link.hash = HashAlgorithm::Md5;
        for (const Table &table : {vault.link, vault.satellite}) {
            Object read = Table();
            QVERIFY(readObject(objectJson(table), read, {}).isEmpty());
            QVERIFY(std::get<Table>(read) == table);
        }
    }
};

QTEST_MAIN(VaultTest)
#include "vault_test.moc"
