#include "app/commands/commandline.h"

#include "app/commands/help.h"
#include "app/commands/outcome.h"
#include "model/tr.h"

#include <spdlog/spdlog.h>

namespace starwright::commands {

namespace {

using Options = QList<QCommandLineOption>;

Options sharedOptions()
{
    return {
        {"env", Tr::tr("Uses the connections of this environment."), "NAME"},
        {"json", Tr::tr("Prints one JSON object on standard output, and all else on standard error.")},
        {{"h", "help"}, Tr::tr("Shows this help.")},
        {{"v", "version"}, Tr::tr("Shows the version.")},
    };
}

Options everyOption(const QList<Command> &all)
{
    Options options;
    for (const Command &command : all) {
        for (const QCommandLineOption &option : command.options) {
            if (std::ranges::find(options, option.names(), &QCommandLineOption::names) == options.end())
                options.append(option);
        }
    }
    return options + sharedOptions();
}

Names optionNames(const Options &options)
{
    Names names;
    for (const QCommandLineOption &option : options) {
        for (const QString &name : option.names())
            names.append(name);
    }
    return names;
}

Outcome wrongUsage(const QString &message, const QString &hint)
{
    return {Status::Refused, {{.message = message, .details = hint}}};
}

QString helpHint(const Command *command)
{
    return command ? Tr::tr("starwright %1 --help shows its options.").arg(command->name)
                   : Tr::tr("starwright --help lists the commands and options.");
}

Outcome unknownOption(const QString &name, const Command *command, const Options &options)
{
    const QString typed = (name.size() == 1 ? "-" : "--") + name;
    const Name nearest = name.size() == 1 ? Name() : nearestName(name, optionNames(options));
    return wrongUsage(nearest.isEmpty()
                          ? Tr::tr("There is no option %1.").arg(typed)
                          : Tr::tr("There is no option %1. Did you mean --%2?").arg(typed, nearest.text()),
                      helpHint(command));
}

Outcome unknownCommand(const QString &word, const QList<Command> &all)
{
    const Name nearest = nearestName(word, namesOf(all));
    return wrongUsage(nearest.isEmpty()
                          ? Tr::tr("%1 is neither a command nor a project.").arg(word)
                          : Tr::tr("There is no command %1. Did you mean %2?").arg(word, nearest.text()),
                      helpHint(nullptr));
}

Outcome performed(const Command &command, const QCommandLineParser &parser)
{
    const Options options = command.options + sharedOptions();
    for (const QString &name : parser.optionNames()) {
        if (!optionNames(options).contains(name))
            return wrongUsage(Tr::tr("%1 has no option --%2.").arg(command.name, name), helpHint(&command));
        // An unset shell variable must not turn into the default environment or clock.
        if (parser.values(name).contains(""))
            return wrongUsage(Tr::tr("The value of --%1 is empty.").arg(name), helpHint(&command));
    }

    const Call call(parser);
    const QStringList arguments = call.arguments();
    if (arguments.size() < command.fewestArguments || arguments.contains(""))
        return wrongUsage(Tr::tr("An argument of %1 is missing or empty.").arg(command.name),
                          usageOf(command));
    if (arguments.size() > command.mostArguments) {
        return wrongUsage(
            Tr::tr("%1 has no use for the argument %2.").arg(command.name, arguments[command.mostArguments]),
            usageOf(command));
    }

    const Outcome outcome = command.perform(call);
    spdlog::info("{} {}: {}", command.name.toStdString(),
                 QDir(arguments.first()).absolutePath().toStdString(),
                 statusKey(outcome.status).toStdString());
    return outcome;
}

} // namespace

std::variant<Exit, DesignerRequest> runCommandLine(const QStringList &arguments)
{
    const QList<Command> all = {addSourceCommand(), starCommand(),  validateCommand(), planCommand(),
                                deployCommand(),    testCommand(),  verifyCommand(),   runCommand(),
                                undoCommand(),      traceCommand(), exportCommand()};
    QCommandLineParser parser;
    parser.setSingleDashWordOptionMode(QCommandLineParser::ParseAsLongOptions);
    parser.addOptions(everyOption(all));
    const bool isParsed = parser.parse(arguments);
    const Format format = parser.isSet("json") ? Format::Json : Format::Text;

    const QStringList words = parser.positionalArguments();
    const auto found = std::ranges::find(all, words.value(0), &Command::name);
    const Command *command = found == all.end() ? nullptr : &*found;
    const Options options = command ? command->options + sharedOptions() : everyOption(all);
    const bool namesProject = words.size() == 1 && QFileInfo::exists(words.first());

    if (!command && !words.isEmpty() && !namesProject)
        return printOutcome(unknownCommand(words.first(), all), format);
    if (!parser.unknownOptionNames().isEmpty())
        return printOutcome(unknownOption(parser.unknownOptionNames().first(), command, options), format);
    if (!isParsed)
        return printOutcome(wrongUsage(parser.errorText(), helpHint(command)), format);
    if (parser.isSet("help"))
        return printOutcome({.lines = command ? commandHelp(*command, options) : overallHelp(all, options)},
                            Format::Text);
    if (parser.isSet("version")) {
        const QString version = QCoreApplication::applicationVersion();
        return printOutcome({.lines = {"starwright " + version}, .json = {{"version", version}}}, format);
    }
    if (command)
        return printOutcome(performed(*command, parser), format);
    if (!parser.optionNames().isEmpty()) {
        const QString message =
            Tr::tr("--%1 needs a command, such as run.").arg(parser.optionNames().first());
        return printOutcome(wrongUsage(message, helpHint(nullptr)), format);
    }
    return DesignerRequest{words.value(0)};
}

} // namespace starwright::commands
