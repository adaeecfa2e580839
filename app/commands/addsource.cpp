#include "app/commands/addtables.h"
#include "app/commands/terminal.h"
#include "app/commands/watching.h"
#include "engine/sources/proposal.h"
#include "model/tr.h"

#include <QJsonArray>
#include <QLocale>

namespace starwright::commands {

namespace {

Problem openQuestion(const Source &source, const Question &question)
{
    QStringList ways;
    for (const Question::Answer &answer : question.answers) {
        for (const Column &column : answer.columns) {
            const QString setting =
                answer.decimalSeparator.isEmpty()
                    ? Tr::tr("For %1, give %2 the \"type\" %3 and the \"format\" %4.")
                    : Tr::tr(
                        "For %1, give %2 the \"type\" %3, and the Source the \"decimalSeparator\" \"%4\".");
            ways.append(
                setting.arg(answer.label, column.name.text(), column.type.toString(),
                            answer.decimalSeparator.isEmpty() ? column.format : answer.decimalSeparator));
        }
    }
    return {
        source.ref(), "columns",
        Tr::tr("%1 %2 reads it as text until its settings decide.").arg(question.text, source.name.text()),
        ways.join(u'\n'), Severity::Warning};
}

Outcome describedProposal(const Proposal &proposal, const ProjectFolder &folder)
{
    Outcome outcome;
    QJsonArray sources;
    for (const ProposedSource &proposed : proposal.sources) {
        const Source &source = proposed.source;
        QJsonArray columns;
        QList<QStringList> rows;
        for (const Column &column : source.columns) {
            columns.append(QJsonObject{{"name", column.name.text()}, {"type", column.type.toString()}});
            rows.append(QStringList{"", column.name.text(), column.type.toString(), column.format});
        }
        const QString file = folder.fileOf(source.ref());
        QJsonObject added{{"name", source.name.text()}, {"file", file}, {"columns", columns}};
        if (proposal.connection.driver == Driver::Odbc) {
            outcome.lines << Tr::tr("Added %1 as %2.").arg(source.name.text(), file);
        } else {
            added["rows"] = proposed.rowCount;
            outcome.lines << Tr::tr("Added %1 as %2. Rows: %3")
                                 .arg(source.name.text(), file, QLocale().toString(proposed.rowCount));
        }
        sources.append(added);
        outcome.lines << alignedRows(rows, 4);
        for (const Question &question : proposed.questions)
            outcome.problems += withFiles({openQuestion(source, question)}, folder);
        for (const QString &note : proposed.notes)
            outcome.problems += withFiles({{source.ref(), {}, note, {}, Severity::Warning}}, folder);
    }
    outcome.json["sources"] = sources;
    return outcome;
}

/// The project is created only now, so that a file that cannot be read leaves nothing behind.
Outcome savedProposal(const Proposal &proposal, const Project &project)
{
    Result<ProjectFolder> folder = ProjectFolder::existsAt(project.folder)
                                       ? ProjectFolder::open(project.folder)
                                       : ProjectFolder::create(project.folder, project.settings);
    if (!folder)
        return {Status::Failed, {folder.problem()}};

    Project edited = folder->project();
    if (!project.settings.connection(proposal.connection.name))
        edited.settings.setConnection(proposal.connection);
    for (const ProposedSource &proposed : proposal.sources)
        edited.put(proposed.source);
    if (const Result<> saved = folder->save(edited); !saved)
        return {Status::Failed, {saved.problem()}};
    return describedProposal(proposal, *folder);
}

Result<Proposal> proposalFor(const Project &project, const Call &call, Job &job)
{
    if (call.isSet("connection"))
        return proposeFromConnection(project, call, job);
    if (call.arguments().size() != 2 || call.isSet("odbc") || call.isSet("password-variable"))
        return Problem{.message = Tr::tr("Give the path of one file, or name a database with --connection.")};
    bool isNumber = true;
    const int headerRow = call.value("header-row").isEmpty() ? 0 : call.value("header-row").toInt(&isNumber);
    if (!isNumber || (headerRow < 1 && !call.value("header-row").isEmpty()))
        return Problem{.message = Tr::tr("Give --header-row the number of a line, from 1.")};
    const Result<Proposal> drafted =
        draftSources(project, QFileInfo(call.arguments().last()).absoluteFilePath(), job);
    if (!drafted)
        return drafted.problem();

    Proposal draft = *drafted;
    const bool setsTable = headerRow > 0 || !call.value("sheet").isEmpty() || !call.value("range").isEmpty();
    if (draft.connection.driver != Driver::Files)
        return setsTable ? Problem{.message = Tr::tr("An SQLite file has no sheet, range or header row.")}
                         : completedDraft(project, draft, job);
    if (const QString sheet = call.value("sheet"); !sheet.isEmpty()) {
        draft.sources.resize(1);
        draft.sources.first().source.name = unusedName(QString("STG." + sheet), project.nodeNames());
        draft.sources.first().source.sheet = sheet;
    }
    for (ProposedSource &proposed : draft.sources) {
        proposed.source.encoding = call.value("encoding");
        proposed.source.range = call.value("range");
        proposed.source.headerRow = headerRow;
    }
    return completedDraft(project, draft, job);
}

Outcome addSourceTo(const Project &project, const Call &call)
{
    return watched([&](Job &job) -> Outcome {
        const Result<Proposal> proposal = proposalFor(project, call, job);
        if (proposal)
            return savedProposal(*proposal, project);

        // Its object is a Source that was never added, and so has no file or field to point at.
        Problem problem{.message = proposal.problem().message, .details = proposal.problem().details};
        if (proposal.problem().field == "encoding")
            problem.details +=
                u'\n' + Tr::tr("Name the file's encoding with --encoding, such as --encoding latin1.");
        return {Status::Refused, {problem}};
    });
}

Outcome addSource(const Call &call)
{
    const QString path = call.arguments().first();
    if (ProjectFolder::existsAt(path))
        return call.onProject([&](const Project &project) { return addSourceTo(project, call); });

    const Result<Project> project = ProjectFolder::blankAt(path).inEnvironment(call.value("env"));
    return project ? addSourceTo(*project, call) : Outcome{Status::Refused, {project.problem()}};
}

} // namespace

Command addSourceCommand()
{
    return {
        .name = "add-source",
        .syntax = "PROJECT PATH|TABLE…",
        .mostArguments = std::numeric_limits<qsizetype>::max(),
        .summary = Tr::tr("Adds a CSV file, or the tables of a workbook or database."),
        .explanation =
            Tr::tr("It reads all rows to infer the types, and creates the project if need be. A column "
                   "that the file leaves in doubt stays text, with a warning that says how to decide it."),
        .options =
            QList<QCommandLineOption>{
                {"encoding", Tr::tr("Names the encoding of a file that is not UTF-8."), "NAME"},
                {"header-row", Tr::tr("Says on which line the header is."), "N"},
                {"sheet", Tr::tr("Adds only this sheet of a workbook."), "NAME"},
                {"range", Tr::tr("Reads only these cells of a sheet, such as A5:F."), "CELLS"}}
            + connectionOptions(),
        .examples = {"shop exports/customers.csv", "shop 'exports/sales_*.csv'",
                     "shop plan.xlsx --sheet Budget", "shop erp.sqlite", "shop old.csv --encoding latin1",
                     "shop --connection erp --odbc 'DSN=erp;UID=etl'",
                     "shop --connection erp orders 'sales.*'"},
        .perform = addSource,
    };
}

} // namespace starwright::commands
