// Opens a generated project of 1,000 objects in the designer's window, and times what people do with it.
// With a folder as its argument, it keeps the project there.

#include "app/designer/mainwindow.h"
#include "app/designer/workspacepage.h"
#include "model/tr.h"
#include "ui/diagram/diagramview.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QSettings>
#include <QTemporaryDir>
#include <QTextStream>

#include <ctime>

using namespace starwright;

constexpr int subjectCount = 250;

/// A Source, a Transformation, a Table and a Load. Every fifth Table is a Fact with five Dimensions.
static Objects subject(int number)
{
    const auto named = [](const char *prefix, int of) {
        return Name(QString("%1%2").arg(prefix).arg(of, 3, 10, QChar(u'0')));
    };
    const bool isFact = number % 5 == 4;
    Source source{
        .name = named("STG.Subject", number), .connection = "files", .file = "rows.csv", .columns = {{"id"}}};
    Table table{.name = named(isFact ? "STAR.FACT_" : "STAR.DIM_", number),
                .kind = isFact ? TableKind::Fact : TableKind::Dimension,
                .snapshot = isFact ? Snapshot::None : Snapshot::Day};
    Load load{.name = named("Load", number),
              .from = {named("DWH.V_", number)},
              .into = table.name,
              .package = "Nightly",
              .pattern = isFact ? Pattern::TruncateInsertFull : Pattern::FullReload,
              .sourceId = {"id"}};
    QString sql = "SELECT s.id";
    for (int i = 0; i < 12; ++i) {
        const Name column = named("c", i);
        source.columns.append({column});
        sql += QString(", trim(s.%1) AS %1").arg(column.text());
        // The first Dimension is one that all Facts share.
        const Name dimension = isFact && i < 5 ? named("STAR.DIM_", i == 0 ? 0 : number - i) : Name();
        table.columns.append({.name = column,
                              .type = {dimension.isEmpty() ? TypeKind::Text : TypeKind::Integer},
                              .references = dimension});
    }
    return {source, Transformation{.name = load.input(), .sql = sql + " FROM " + source.name.text() + " s"},
            table, load};
}

static void generate(const QString &path)
{
    Result<ProjectFolder> folder =
        ProjectFolder::create(path, {.name = "Large", .connections = {{"files", Driver::Files, "."}}});
    if (!folder)
        qFatal("%s", qPrintable(folder.problem().message));
    Project project = folder->project();
    for (int number = 0; number < subjectCount; ++number)
        project.replace({}, subject(number));
    if (const Result<> saved = folder->save(project); !saved)
        qFatal("%s", qPrintable(saved.problem().message));
}

static double threadMilliseconds()
{
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return double(time.tv_sec) * 1e3 + double(time.tv_nsec) / 1e6;
}

/// Prints the mean time until the window has painted, and the part of it that its thread was at work.
static void measure(const char *what, int times, const std::function<void(int)> &act)
{
    QElapsedTimer clock;
    clock.start();
    const double start = threadMilliseconds();
    for (int turn = 0; turn < times; ++turn) {
        act(turn);
        // An edit starts timers, which ask for painting.
        for (int round = 0; round < 3; ++round)
            QCoreApplication::processEvents();
    }
    QTextStream(stdout) << QString::asprintf("%-36s %8.1f ms wall %8.1f ms CPU\n", what,
                                             double(clock.nsecsElapsed()) / 1e6 / times,
                                             (threadMilliseconds() - start) / times);
}

static void waitFor(const Document &document)
{
    while (document.isBusy())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

static void measureFrames(DiagramView &view)
{
    const QRect bounds = view.picture().bounds();
    const auto pan = [&](int turn) {
        view.centreOn({bounds.center().x(), bounds.top() + 400 + turn * bounds.height() / 64});
    };
    view.zoomToActualSize();
    for (const char *what : {"pan at 100%", "pan at 48%", "pan at 23%", "pan at 11%"}) {
        measure(what, 60, pan);
        for (int step = 0; step < 4; ++step)
            view.zoomOut();
    }
    view.fit();
    measure("pan with all in sight", 60, pan);
    view.zoomToActualSize();
    measure("zoom out and in", 40, [&](int turn) { turn < 20 ? view.zoomOut() : view.zoomIn(); });
}

static void measureEdits(Document &document, DiagramView &view)
{
    const auto put = [&](const Objects &objects) {
        document.apply("Edit", putting(document.project(), objects));
    };
    measure("select a Load", 10,
            [&](int turn) { document.select(document.project().loads[turn * 20].ref()); });
    measure("select all", 1, [&](int) { document.selectObjects(view.picture().content.indexes.keys()); });
    measure("select a Source", 10,
            [&](int turn) { document.select(document.project().sources[turn].ref()); });
    document.select(document.project().loads.first().ref());
    measure("edit a setting", 10, [&](int turn) {
        Load load = *document.project().load(document.selection().name);
        load.description = QString::number(turn);
        put({load});
    });
    measure("take the analysis, in background", 1, [&](int) { waitFor(document); });
    measure("add four objects", 10, [&](int turn) { put(subject(subjectCount + turn)); });
    waitFor(document);
    measure("move a card", 10, [&](int turn) { put({Layout{{{"STAR.DIM_101", {900, 4000 + 40 * turn}}}}}); });
    measure("pin a lineage", 1, [&](int) { view.pinLineage({"STG.Subject101", "id"}); });
    measure("pin that of the shared Dimension", 1, [&](int) { view.pinLineage({"STG.Subject000", "id"}); });
}

int main(int argc, char **argv)
{
    const QApplication application(argc, argv);
    const QTemporaryDir scratch;
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, scratch.path());
    const QString path = QCoreApplication::arguments().value(1, scratch.filePath("project"));
    generate(path);
    installTranslations();
    theme::apply(Appearance::Light);
    MainWindow window;
    window.setWindowState(Qt::WindowNoState);
    window.resize(1600, 1000);
    window.show();
    QCoreApplication::processEvents();

    measure("open and arrange", 1, [&](int) { window.openProject(path); });
    Document &document = window.workspace()->document();
    DiagramView &view = *window.findChild<DiagramView *>();
    waitFor(document);
    QTextStream(stdout) << view.picture().content.items.size() << " objects, "
                        << view.picture().arrangement.routes.size() << " edges, "
                        << document.analysis().problems.size() << " problems\n";
    measureFrames(view);
    measureEdits(document, view);
}
