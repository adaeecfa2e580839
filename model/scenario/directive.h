#pragma once

#include "model/name.h"

#include <optional>

// The text of scenarios. docs/testing.md describes the format.
namespace starwright {

enum class DirectiveKind {
    Unknown,
    Include,
    Settings,
    Definition,
    Sql,
    Key,
    Given,
    Run,
    Undo,
    ExpectCounts,
    ExpectSteps,
    ExpectRows,
    ExpectQuery,
    ExpectMessage,
    ExpectNoWarning,
    ExpectDeployed,
};

/// One line of a scenario that starts in the first column, with the indented lines beneath it.
struct Directive
{
    QString file;
    /// Lines count from 1.
    int line = 0;
    QString verb;
    QString argument;
    QStringList body;
    QList<int> bodyLines;

    DirectiveKind kind() const;
    /// The Source, Table or Load whose rows, counts or steps it states; empty if it names none.
    Name subject() const;
    void setSubject(const Name &name);
    /// Of `ExpectCounts`: each label with its number, as they are written.
    QList<std::pair<QString, QString>> counts() const;
    void setCounts(const QList<std::pair<QString, QString>> &stated);
    int lastLine() const { return bodyLines.isEmpty() ? line : bodyLines.last(); }
    /// As it is written, without comments.
    QStringList lines() const;
};

/// It accepts any text. `file` is only handed on.
QList<Directive> parseScenario(const QString &file, const QString &text);
/// A scenario with these of its directives written anew. Comments and all other lines stay.
QString withDirectives(const QString &text, QList<Directive> changed);

/// The words of a `run`. One in double quotes may hold blanks.
QStringList runWords(const QString &argument);
QString runArgument(QStringList words);
/// The places among those words of the ones that name a Load, Table or package.
QList<qsizetype> placesOfNames(const QStringList &words);

/// Nothing stands for NULL.
using ScenarioCell = std::optional<QString>;
using ScenarioRow = QList<ScenarioCell>;

ScenarioRow parseScenarioRow(const QString &line);
/// In quotes only where it needs them.
QString writtenCell(const ScenarioCell &cell);

/// The body of a directive that states rows.
struct ScenarioRows
{
    Names heading;
    QList<ScenarioRow> rows;

    static ScenarioRows of(const Directive &directive);
    /// With the bars aligned.
    QStringList body() const;
};

} // namespace starwright
