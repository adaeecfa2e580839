#include "tests/support/commandtest.h"

#include <QJsonArray>
#include <QTest>
#include <QXmlStreamReader>

using namespace starwright;

namespace {

QByteArray cityTest(const QByteArray &expected)
{
    return "given STG.Customers\n  id | city\n  7  | Bern\nrun\nexpect DWH.DIM_Customer\n  source_id | "
           "city\n  7 | "
           + expected + '\n';
}

} // namespace

class VerifyTest : public CommandTest
{
    Q_OBJECT

    /// Each element with its `name`, or else its `message`.
    QString junitOutline() const
    {
        QStringList parts;
        QXmlStreamReader xml(textOfFile(path("out.xml")));
        while (!xml.atEnd()) {
            if (xml.readNext() == QXmlStreamReader::StartElement) {
                const QXmlStreamAttributes attributes = xml.attributes();
                parts << xml.name().toString()
                      << attributes.value(attributes.hasAttribute("name") ? "name" : "message").toString();
            }
        }
        parts << xml.errorString();
        parts.removeAll(QString());
        return parts.join(u' ');
    }

private slots:
    void init() { startInNewHome(); }

    void projectWithoutTestsDoesNotPass()
    {
        QCOMPARE(invoke("verify shop").status, 2);
        write("tests/good.scenario", cityTest("Bern"));
        const Ending misspelt = invoke("verify shop goood");
        QCOMPARE(misspelt.status, 2);
        QVERIFY2(misspelt.errors.contains("Did you mean good?"), qPrintable(misspelt.errors));
    }

    void failingTestShowsItsCell()
    {
        write("tests/good.scenario", cityTest("Bern"));
        write("tests/wrong.scenario", cityTest("<B\x01sel>"));
        QCOMPARE(invoke("verify shop good").status, 0);
        const Ending ending = invoke("verify shop --junit out.xml");
        QCOMPARE(ending.status, 1);
        QCOMPARE(ending.output,
                 "Passed: good\nFailed: wrong\n"
                 "  tests/wrong.scenario:5: The rows of DWH.DIM_Customer differ.\n"
                 "    Line 7, city: expected <B\\u0001sel>, found Bern\n\n1 of 2 tests passed.\n");
        QCOMPARE(junitOutline(), "testsuites testsuite shop testcase good testcase wrong failure "
                                 "tests/wrong.scenario:5: The rows of DWH.DIM_Customer differ.");

        const QJsonObject json = invoke("verify shop wrong --json").json();
        QCOMPARE(json["status"], "failed");
        const QJsonValue row = json["tests"][0]["findings"][0]["rows"][0];
        QCOMPARE(row["line"], 7);
        QCOMPARE(row["found"], (QJsonArray{"7", "Bern"}));
        QCOMPARE(row["differing"], QJsonArray{"city"});
        QVERIFY(!QFile::exists(path("shop/warehouse.sqlite")));
    }

    void brokenTestStopsOnlyItself()
    {
        write("tests/good.scenario", cityTest("Bern"));
        write("tests/latin.scenario", cityTest("Z\xfcrich"));
        write("tests/ragged.scenario", cityTest("Bern | CH"));
        const Ending ending = invoke("verify shop --junit out.xml");
        QCOMPARE(ending.status, 2);
        for (const char *part :
             {"Passed: good", "Not played: latin", "tests/ragged.scenario:7: This row has 3 cells"})
            QVERIFY2(ending.output.contains(part), qPrintable(ending.output));
        QCOMPARE(junitOutline().count(" error "), 2);
        QCOMPARE(invoke("run shop").status, 0);
    }

    void sqlNeedsTrustAndAServerAServer()
    {
        write("tests/query.scenario", "run\nexpect SELECT count(*) FROM {sw_runs}\n  runs\n  1\n");
        QCOMPARE(invoke("verify shop").status, 2);
        QCOMPARE(invoke("verify shop --trusted").status, 0);
        QCOMPARE(invoke("verify shop --trusted --on-server").status, 2);
        QCOMPARE(invoke("verify shop --trusted --junit no/such/folder.xml").status, 2);
    }
};

QTEST_GUILESS_MAIN(VerifyTest)
#include "verify_test.moc"
