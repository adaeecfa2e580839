#include "app/commands/help.h"

#include "app/commands/terminal.h"
#include "model/tr.h"

namespace starwright::commands {

namespace {

constexpr qsizetype helpWidth = 80;

using Terms = QList<std::pair<QString, QString>>;

QStringList helpSection(const QString &heading, const Terms &terms)
{
    qsizetype termWidth = 0;
    for (const auto &[term, meaning] : terms)
        termWidth = std::max(termWidth, term.size());

    QList<QStringList> rows;
    for (auto [term, meaning] : terms) {
        for (const QString &line : wrapped(meaning, helpWidth - termWidth - 4))
            rows.append(QStringList{"", std::exchange(term, {}), line});
    }
    return QStringList{"", heading} + alignedRows(rows, 3);
}

QStringList optionsSection(const QList<QCommandLineOption> &options)
{
    Terms terms;
    for (const QCommandLineOption &option : options)
        terms.append(
            {("--" + option.names().last() + u' ' + option.valueName()).trimmed(), option.description()});
    return helpSection(Tr::tr("Options:"), terms);
}

QString exampleLine(const Command &command, const QString &example)
{
    return "  starwright " + command.name + u' ' + example;
}

QStringList exitSection()
{
    return helpSection(Tr::tr("Exit status:"),
                       {{"0", Tr::tr("Success.")},
                        {"1", Tr::tr("A load or the database failed, or the work was cancelled.")},
                        {"2", Tr::tr("Wrong usage, or a problem in the project. Nothing was changed.")}});
}

} // namespace

QStringList overallHelp(const QList<Command> &all, const QList<QCommandLineOption> &options)
{
    Terms commands;
    QStringList examples = {"", Tr::tr("Examples:")};
    for (const Command &command : all) {
        commands.append({command.name + u' ' + command.syntax, command.summary});
        examples.append(exampleLine(command, command.examples.first()));
    }
    const Terms usage = {
        {"starwright [PROJECT]", Tr::tr("Opens the designer.")},
        {"starwright COMMAND PROJECT …", Tr::tr("Works on a project folder, without a display.")},
        {"starwright COMMAND --help", Tr::tr("Shows a command's options and examples.")},
    };
    return QStringList{Tr::tr("Starwright designs and loads data warehouses.")}
           + helpSection(Tr::tr("Usage:"), usage) + helpSection(Tr::tr("Commands:"), commands)
           + optionsSection(options) + examples + exitSection();
}

QStringList commandHelp(const Command &command, const QList<QCommandLineOption> &options)
{
    QStringList examples = {"", Tr::tr("Examples:")};
    for (const QString &example : command.examples)
        examples.append(exampleLine(command, example));
    return QStringList{usageOf(command), ""}
           + wrapped(command.summary + u' ' + command.explanation, helpWidth) + optionsSection(options)
           + examples + exitSection();
}

QString usageOf(const Command &command)
{
    return Tr::tr("Usage: starwright %1 %2 [OPTION…]").arg(command.name, command.syntax);
}

} // namespace starwright::commands
