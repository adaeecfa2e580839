// Times the first page of a large Fact in the designer's Data panel, from the click to painted values.
// Its argument is the number of rows.

#include "app/designer/bottompanel.h"
#include "app/designer/mainwindow.h"
#include "app/designer/workspacepage.h"
#include "engine/database/sqltext.h"
#include "engine/run/run.h"
#include "model/tr.h"
#include "ui/results/datapanel.h"
#include "ui/results/rowgrid.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QSettings>
#include <QTemporaryDir>
#include <QTextStream>
#include <QThread>

using namespace starwright;

static const ObjectRef fact{ObjectKind::Table, "STAR.FACT_Sales"};

/// A real Load fills the Fact, so that it has the columns and indexes of one.
static void generate(const QString &path, qint64 rows)
{
    Result<ProjectFolder> folder = ProjectFolder::create(path, {.name = "Large"});
    if (!folder)
        qFatal("%s", qPrintable(folder.problem().message));
    Project project = folder->project();
    project.put(Transformation{
        .name = "DWH.V_Sales",
        .sql =
            sql("WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n WHERE id < %1) "
                "SELECT id, date('2020-01-01', '+' || (id / 5000) || ' days') AS day, 'Item ' || (id % 997) "
                "AS item, id % 12 + 1 AS quantity, id % 9973 / 100.0 AS amount FROM n",
                rows)});
    project.put(Table{.name = fact.name,
                      .kind = TableKind::Fact,
                      .columns = {{"item"},
                                  {.name = "quantity", .type = {TypeKind::Integer}},
                                  {.name = "amount", .type = Type::decimal(12, 2)}}});
    Load load{.name = "Sales",
              .from = {"DWH.V_Sales"},
              .into = fact.name,
              .pattern = Pattern::TruncateInsertFull,
              .sourceId = {"id"}};
    load.snapshot = "day";
    project.put(load);
    if (const Result<> saved = folder->save(project); !saved)
        qFatal("%s", qPrintable(saved.problem().message));
    Job job;
    if (const RunReport report = runLoads(project, {}, job); report.status != Status::Succeeded)
        qFatal("%s",
               qPrintable(report.problems.value(0, report.loads.value(0).error.value_or(Problem())).message));
}

static void waitUntil(const std::function<bool()> &isDone)
{
    const QDeadlineTimer deadline(std::chrono::minutes(5));
    while (!isDone()) {
        if (deadline.hasExpired())
            qFatal("The rows did not show.");
        QCoreApplication::processEvents();
        QThread::usleep(200);
    }
}

int main(int argc, char **argv)
{
    const QApplication application(argc, argv);
    const QTemporaryDir scratch;
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, scratch.path());
    const qint64 rows = QCoreApplication::arguments().value(1, "10000000").toLongLong();
    generate(scratch.filePath("project"), rows);
    installTranslations();
    theme::apply(Appearance::Light);
    MainWindow window;
    window.setWindowState(Qt::WindowNoState);
    window.resize(1600, 1000);
    window.show();
    window.openProject(scratch.filePath("project"));
    Document &document = window.workspace()->document();
    waitUntil([&] { return !document.isBusy(); });
    window.findChild<BottomPanel *>()->showPage(BottomPanel::Page::Data);
    const RowGrid &grid = *window.findChild<DataPanel *>()->findChild<RowGrid *>();

    QTextStream(stdout) << document.warehouse().rowCounts.value(fact.name) << " rows\n";
    for (int turn = 0; turn < 5; ++turn) {
        document.select({});
        QCoreApplication::processEvents();
        QElapsedTimer clock;
        clock.start();
        document.select(fact);
        waitUntil([&] {
            return grid.model()->rowCount() > 0 && !grid.model()->index(0, 0).data().toString().isEmpty();
        });
        window.repaint();
        const double firstPage = double(clock.nsecsElapsed()) / 1e6;
        waitUntil([&] { return grid.model()->rowCount() == rows; });
        QTextStream(stdout) << QString::asprintf("first page %8.1f ms, all counted %8lld ms\n", firstPage,
                                                 clock.elapsed());
    }
}
