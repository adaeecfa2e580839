// Does with a file what Add Source does, and prints how long each part took. files.py runs it.

#include "engine/sources/proposal.h"
#include "engine/sources/sourcepreview.h"
#include "engine/sources/sourceprofile.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QTextStream>

#include <ctime>

using namespace starwright;

template<class T>
static T valueOrExit(const Result<T> &result)
{
    if (!result)
        qFatal("%s", qPrintable(result.problem().message));
    return *result;
}

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    constexpr int shownRows = 200;
    Project project;
    Job job;
    QElapsedTimer clock;
    clock.start();

    const Proposal draft = valueOrExit(draftSources(project, QCoreApplication::arguments().value(1), job));
    project.settings.setConnection(draft.connection);
    valueOrExit(previewSource(project, draft.sources.first().source, shownRows, job));
    const qint64 shown = clock.elapsed();
    const Source source = valueOrExit(proposeColumns(project, draft.sources.first().source, job)).source;
    const qint64 typed = clock.elapsed();
    const SourceProfile profile = valueOrExit(profileSource(project, source, job));
    QTextStream(stdout) << shown << ' ' << typed << ' ' << clock.elapsed() << ' '
                        << std::clock() * 1000 / CLOCKS_PER_SEC << ' ' << profile.rowCount << ' '
                        << listed(profile.likelyKey) << '\n';
}
