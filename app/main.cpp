#include "app/commands/commandline.h"
#include "app/commands/terminal.h"
#include "app/designer/designer.h"
#include "app/log.h"
#include "model/tr.h"

#include <QApplication>

#include <clocale>

using namespace starwright;

namespace {

/// Qt aborts when it can reach no display, and only trying tells whether it can.
std::unique_ptr<QApplication> applicationWithDisplay(int &argc, char **argv, const QString &apology)
{
    static QString message;
    static QtMessageHandler usual = nullptr;
    message = apology;
    usual =
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext &context, const QString &text) {
            if (type == QtFatalMsg) {
                commands::printError(message);
                std::_Exit(int(commands::Exit::Refused));
            }
            if (type != QtInfoMsg)
                usual(type, context, text);
        });
    auto application = std::make_unique<QApplication>(argc, argv);
    qInstallMessageHandler(usual);
    return application;
}

} // namespace

int main(int argc, char **argv)
{
    QCoreApplication::setApplicationName("starwright");
    QCoreApplication::setApplicationVersion(STARWRIGHT_VERSION);

    auto console = std::make_unique<QCoreApplication>(argc, argv);
    // Qt has just taken up the locale, in which ODBC drivers would spell decimals.
    std::setlocale(LC_NUMERIC, "C");
    installTranslations();
    startLog();
    const auto result = commands::runCommandLine(QCoreApplication::arguments());
    if (const auto *exit = std::get_if<commands::Exit>(&result))
        return int(*exit);

    const QString apology =
        Tr::tr("The designer needs a display, and none could be reached. The commands work "
               "without one; starwright --help lists them.");
    console.reset();
    const std::unique_ptr<QApplication> designer = applicationWithDisplay(argc, argv, apology);
    installTranslations();
    return runDesigner(std::get<commands::DesignerRequest>(result).projectPath);
}
