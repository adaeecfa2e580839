#pragma once

#include "engine/run/report.h"
#include "model/files/projectfolder.h"

#include <QCommandLineParser>
#include <QJsonObject>

namespace starwright::commands {

/// What a command came to. The frame prints it and gives the exit status.
struct Outcome
{
    Status status = Status::Succeeded;
    /// They go to standard error and into the JSON object.
    Problems problems;
    /// Standard output for people.
    QStringList lines;
    /// Standard output with `--json`, less `status` and `problems`.
    QJsonObject json;
    /// More for standard error: what went wrong within single loads.
    Problems notices;
};

/// One use of a command.
class Call
{
public:
    explicit Call(const QCommandLineParser &parser) : m_parser(parser) {}

    /// Those after the command's name. The first is the project.
    QStringList arguments() const { return m_parser.positionalArguments().mid(1); }
    bool isSet(const QString &option) const { return m_parser.isSet(option); }
    QString value(const QString &option) const { return m_parser.value(option); }

    /// Opens the project and passes it to `work`, with `--env` in force. Errors in its files refuse the call.
    Outcome onProject(const std::function<Outcome(const Project &)> &work) const;

private:
    const QCommandLineParser &m_parser;
};

struct Command
{
    QString name;
    /// Such as `PROJECT [NAME…]`.
    QString syntax;
    qsizetype fewestArguments = 1;
    qsizetype mostArguments = 1;
    /// One line, for the list of commands.
    QString summary;
    /// What its own help adds.
    QString explanation;
    /// Beside `--env` and `--json`, which all have.
    QList<QCommandLineOption> options;
    /// Each is what follows the command's name.
    QStringList examples;
    std::function<Outcome(const Call &)> perform;
};

Command addSourceCommand();
Command starCommand();
Command validateCommand();
Command planCommand();
Command deployCommand();
Command testCommand();
Command verifyCommand();
Command runCommand();
Command undoCommand();
Command traceCommand();
Command exportCommand();

/// Names the file of each problem that has none.
Problems withFiles(Problems problems, const ProjectFolder &folder);

} // namespace starwright::commands
