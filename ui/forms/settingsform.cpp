#include "model/tr.h"
#include "ui/forms/fields.h"
#include "ui/forms/objectforms.h"

namespace starwright {

namespace {

template<auto member>
constexpr field::Derived<Settings, QString> ofWarehouse{
    [](const Settings &settings) { return settings.warehouse().*member; },
    [](Settings &settings, const QString &value) {
        Connection warehouse = settings.warehouse();
        if (std::exchange(warehouse.*member, value) != value)
            settings.setConnection(warehouse);
    }};

/// A project file may hold only the keys of the driver in force.
constexpr field::Derived<Settings, Driver> warehouseDriver{
    [](const Settings &settings) { return settings.warehouse().driver; },
    [](Settings &settings, const Driver &driver) {
        const Connection old = settings.warehouse();
        const QString path = driver == Driver::Sqlite ? Settings().warehouse().path : QString();
        if (driver != old.driver)
            settings.setConnection(
                {.name = old.name, .driver = driver, .path = path, .description = old.description});
    }};

Options timeZoneOptions(const Settings &)
{
    static const Options zones = [] {
        Options all = {{"UTC"}};
        for (const QByteArray &id : QTimeZone::availableTimeZoneIds()) {
            if (id.contains('/'))
                all.append({QString::fromUtf8(id)});
        }
        return all;
    }();
    return zones;
}

Options warehouseDriverOptions(const Settings &)
{
    return {{keyOf(Driver::Sqlite), Tr::tr("SQLite file")},
            {keyOf(Driver::Odbc), Tr::tr("PostgreSQL through ODBC")}};
}

} // namespace

QList<FormPage> settingsForms()
{
    using namespace field;
    const auto isServer = [](const Settings &settings) {
        return settings.warehouse().driver == Driver::Odbc;
    };
    const Form form = {
        text(Tr::tr("Name"), "name", &Settings::name),
        suggesting(Tr::tr("Time zone"), "timeZone", &Settings::timeZone, timeZoneOptions)
            .hinted(Tr::tr("Decides on which day a moment falls.")),
        text(Tr::tr("Description"), "description", &Settings::description),
        choice(Tr::tr("Warehouse"), "connections.warehouse.driver", warehouseDriver, warehouseDriverOptions)
            .apart(),
        text(Tr::tr("File"), "connections.warehouse.path", ofWarehouse<&Connection::path>)
            .shownIf(std::not_fn(isServer))
            .hinted(Tr::tr("A relative path starts at the project folder.")),
        text(Tr::tr("Connection string"), "connections.warehouse.connectionString",
             ofWarehouse<&Connection::connectionString>, "DSN=warehouse;UID=etl")
            .shownIf(isServer)
            .hinted(Tr::tr("Leave the password out: this text is saved with the project.")),
        text(Tr::tr("Password variable"), "connections.warehouse.passwordVariable",
             ofWarehouse<&Connection::passwordVariable>, "WAREHOUSE_PASSWORD")
            .shownIf(isServer)
            .hinted(Tr::tr("The name of the environment variable that holds the password.")),
    };
    return {{Tr::tr("Settings"), form}};
}

} // namespace starwright
