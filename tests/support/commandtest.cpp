#include "tests/support/commandtest.h"

namespace starwright {

QMap<QString, QByteArray> smallShop()
{
    return {
        {"starwright.json", R"({"format": 1, "timeZone": "Europe/Berlin",
                                "connections": {"files": {"driver": "files", "path": "."}}})"},
        {"customers.csv", "id,city\n1,Lyon\n2,Cork\n3,Graz\n"},
        {"sources/c.json", R"({"name": "STG.Customers", "connection": "files", "file": "customers.csv",
                               "columns": [{"name": "id", "type": "integer"}, {"name": "city", "type": "text"}]})"},
        {"transformations/v.json", R"({"name": "DWH.V_Customers", "type": "manual"})"},
        {"transformations/v.sql", "SELECT id, city FROM STG.Customers"},
        {"tables/d.json", R"({"name": "DWH.DIM_Customer", "kind": "dimension",
                              "columns": [{"name": "city", "type": "text"}]})"},
        {"loads/l.json", R"({"name": "Customers_crm", "from": "DWH.V_Customers", "into": "DWH.DIM_Customer",
                             "pattern": "full-reload", "sourceId": ["id"]})"},
    };
}

Ending endingOf(QProcess &process)
{
    constexpr int patience = 120'000;
    process.waitForFinished(patience);
    const bool exited =
        process.state() == QProcess::NotRunning && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput(),
            process.readAllStandardError()};
}

void CommandTest::startInNewHome()
{
    m_home.emplace();
    m_environment = QProcessEnvironment();
    m_environment.insert("HOME", m_home->path());
    m_environment.insert("LANG", "C.UTF-8");
    const QMap<QString, QByteArray> files = smallShop();
    for (const auto &[file, content] : files.asKeyValueRange())
        write(file, content);
}

void CommandTest::start(QProcess &process, const QStringList &arguments) const
{
    process.setProcessEnvironment(m_environment);
    process.setWorkingDirectory(m_home->path());
    process.start(STARWRIGHT_BINARY_DIR "/starwright", arguments);
}

Ending CommandTest::invoke(const QString &arguments) const
{
    QProcess process;
    start(process, QProcess::splitCommand(arguments));
    return endingOf(process);
}

} // namespace starwright
