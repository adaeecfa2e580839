#include "engine/sources/sourcepreview.h"
#include "engine/sources/sourceprofile.h"
#include "tests/support/sourcefolder.h"

#include <QTest>

using namespace starwright;

namespace {

SourceProfile profileOf(const QByteArray &content, const QString &columns, Driver warehouse = Driver::Sqlite)
{
    SourceFolder folder;
    folder.project.settings.setConnection({"warehouse", warehouse});
    folder.write(content);
    Job job;
    const auto profile = profileSource(folder.project, fileSource(columns), job);
    if (!profile)
        qFatal("%s", qPrintable(profile.problem().message));
    return *profile;
}

QString summaryText(const ColumnSummary &summary)
{
    QString text = QString("%1 NULL, %2 bad, %3 from %4 to %5:")
                       .arg(summary.nulls)
                       .arg(summary.misfits)
                       .arg(summary.distinct)
                       .arg(summary.smallest, summary.largest);
    for (const ColumnSummary::Bar &bar : summary.histogram)
        text += QString(" %1×%2").arg(bar.rows).arg(bar.first == bar.last ? bar.first
                                                                          : bar.first + '-' + bar.last);
    return text;
}

QString previewText(const SourcePreview &preview)
{
    using Kind = SourcePreview::Cell::Kind;
    QStringList words;
    for (const SourcePreview::Row &row : preview.rows) {
        words.append(QString("%1:").arg(row.line));
        for (const SourcePreview::Cell &cell : row.cells)
            words.append(cell.kind == Kind::Null     ? "NULL"
                         : cell.kind == Kind::Misfit ? '!' + cell.text
                                                     : cell.text);
    }
    return words.join(' ');
}

} // namespace

class ProfileTest : public QObject
{
    Q_OBJECT

private slots:
    void fewValuesAreCountedExactly()
    {
        for (const Driver warehouse : {Driver::Sqlite, Driver::Odbc}) {
            const SourceProfile profile =
                profileOf("town,price,none\nLyon,10,\nCork,9.5,\nLyon,n/a,\n,10.0,\n",
                          "town text; price decimal(5,2); none date", warehouse);
            QCOMPARE(profile.rowCount, 4);
            QCOMPARE(summaryText(profile.columns[0]), "1 NULL, 0 bad, 2 from Cork to Lyon: 2×Lyon 1×Cork");
            QCOMPARE(summaryText(profile.columns[1]), "0 NULL, 1 bad, 2 from 9.50 to 10.00: 2×10.00 1×9.50");
            QCOMPARE(summaryText(profile.columns[2]), "4 NULL, 0 bad, 0 from  to :");
        }
    }

    void numbersFallIntoEqualRanges()
    {
        QByteArray content = "n\n120\n";
        for (int i = 0; i < 15; ++i)
            content += QByteArray::number(i) + '\n';
        QCOMPARE(summaryText(profileOf(content, "n integer").columns[0]),
                 "0 NULL, 0 bad, 16 from 0 to 120: 10×0-9 5×10-14" + QString(" 0×").repeated(9) + " 1×120");
    }

    void manyValuesAreEstimated()
    {
        QByteArray content = "n,note\n";
        for (int i = 0; i < 240'000; ++i)
            content +=
                QByteArray::number(i / 2) + (i < 180'000 ? ",n" + QByteArray::number(i) : ",late") + '\n';
        const SourceProfile profile = profileOf(content, "n integer; note text");
        const ColumnSummary &numbers = profile.columns[0];
        QVERIFY(numbers.isDistinctEstimated && qAbs(numbers.distinct - 120'000) < 5000);
        QCOMPARE(numbers.smallest + ' ' + numbers.largest, "0 119999");
        for (const ColumnSummary::Bar &bar : numbers.histogram)
            QVERIFY2(qAbs(bar.rows - 20'000) < 3000, qPrintable(summaryText(numbers)));
        const ColumnSummary::Bar commonest = profile.columns[1].histogram.value(0);
        QVERIFY(commonest.first == "late" && qAbs(commonest.rows - 60'000) < 5000);
    }

    void likelyKeyTellsAllRowsApart_data()
    {
        QTest::addColumn<QByteArray>("rows");
        QTest::addColumn<QString>("key");
        QByteArray many;
        for (int i = 0; i < 100'000; ++i)
            many += QByteArray::number(i) + ",1,x\n";
        QTest::newRow("first column") << many << "order";
        QTest::newRow("one late repeat") << many + "7,1,x\n"
                                         << "";
        QTest::newRow("pair") << QByteArray("1,1,a\n1,2,b\n2,1,c\n") << "order, line";
        QTest::newRow("second column") << QByteArray("1,1,a\n1,2,a\n") << "line";
        QTest::newRow("NULL") << QByteArray("1,1,a\n,1,b\n") << "item";
        QTest::newRow("no rows") << QByteArray() << "";
    }
    void likelyKeyTellsAllRowsApart()
    {
        QFETCH(QByteArray, rows);
        QTEST(
            listed(profileOf("order,line,item\n" + rows, "order integer; line integer; item text").likelyKey),
            "key");
    }

    void previewFollowsTheSettings()
    {
        SourceFolder folder;
        const QString path = folder.write("Prices\nid;price\n1;3,5\n2;\n3;free\n4;1;ragged\n");
        Job job;
        Source source = draftSources(folder.project, path, job)->sources.first().source;
        QVERIFY(source.columns.isEmpty());
        const SourcePreview first = *previewSource(folder.project, source, 2, job);
        QCOMPARE(previewText(first), "3: 1 3.50 4: 2 NULL");
        QVERIFY(!first.problem);

        const SourcePreview all = *previewSource(folder.project, first.source, 10, job);
        QCOMPARE(previewText(all), "3: 1 3.50 4: 2 NULL 5: 3 !free");
        QVERIFY(all.problem && all.problem->message.contains("line 6"));

        source.nullValues = {"", "free"};
        source.decimalSeparator = ",";
        QCOMPARE(previewText(*previewSource(folder.project, source, 3, job)),
                 "3: 1 3.50 4: 2 NULL 5: 3 NULL");
    }
};

QTEST_GUILESS_MAIN(ProfileTest)
#include "profile_test.moc"
