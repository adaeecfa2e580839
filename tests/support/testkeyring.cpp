#include "tests/support/testkeyring.h"

#include <QFile>
#include <QProcess>
#include <QTemporaryDir>

#include <csignal>
#include <sys/prctl.h>

/// Linked into every test program by name.
extern "C" [[gnu::constructor]] void leaveTheDesktopsKeychain()
{
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
}

namespace starwright {
namespace {

/// It is stopped only once this program is gone, because GLib ends a program whose bus closes.
QProcess *startKeyringProcess(const QString &home, const QString &program, const QStringList &arguments)
{
    QProcessEnvironment environment;
    environment.insert("HOME", home);
    environment.insert("XDG_RUNTIME_DIR", home);
    environment.insert("DBUS_SESSION_BUS_ADDRESS", "unix:path=" + home + "/bus");
    auto *process = new QProcess;
    process->setProcessEnvironment(environment);
    process->setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGKILL); });
    process->start(program, arguments);
    return process;
}

bool startKeyringIn(const QString &home)
{
    // A bus that names no service folders starts nothing by itself.
    QFile configuration(home + "/bus.conf");
    configuration.open(QIODevice::WriteOnly);
    configuration.write(
        "<busconfig><listen>unix:path=" + home.toUtf8()
        + "/bus</listen><policy context='default'><allow own='*'/><allow send_destination='*'/>"
          "<allow receive_sender='*'/></policy></busconfig>");
    configuration.close();
    QProcess *bus = startKeyringProcess(home, "dbus-daemon",
                                        {"--config-file=" + configuration.fileName(), "--print-address"});
    if (!bus->waitForReadyRead())
        return false;

    QProcess *keyring = startKeyringProcess(home, "gnome-keyring-daemon",
                                            {"--foreground", "--unlock", "--components=secrets"});
    keyring->write("unlocks the test keyring");
    keyring->closeWriteChannel();
    if (!keyring->waitForStarted())
        return false;
    keyring->waitForBytesWritten();

    QProcess *waiting =
        startKeyringProcess(home, "gdbus", {"wait", "--session", "--timeout=20", "org.freedesktop.secrets"});
    qputenv("DBUS_SESSION_BUS_ADDRESS", "unix:path=" + home.toUtf8() + "/bus");
    return waiting->waitForFinished() && waiting->exitCode() == 0;
}

} // namespace

bool startTestKeyring()
{
    static const QTemporaryDir home;
    static const bool isRunning = startKeyringIn(home.path());
    return isRunning;
}

} // namespace starwright
