#include "model/tr.h"
#include "ui/forms/editgrid.h"
#include "ui/forms/fieldeditor.h"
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

/// Where each connection leads, so that a folder that has moved can be followed.
class ConnectionsEditor : public FieldEditor
{
public:
    ConnectionsEditor() : m_grid(new EditGrid({Tr::tr("Name"), Tr::tr("Leads to")}))
    {
        fillWith(m_grid);
        connect(m_grid, &EditGrid::cellEdited, this, [this](int row, int, const GridCell &cell) {
            placeOf(m_connections[row]) = cell.text.trimmed();
            emit edited();
        });
    }

    void present(const Object &object, const FormContext &) override
    {
        m_connections = std::get<Settings>(object).connections;
        QList<GridRow> rows;
        for (Connection &each : m_connections) {
            rows.append(
                {{.text = each.name.text(), .iconName = each.driver == Driver::Files ? "folder" : "database"},
                 {.kind = GridCell::Kind::Text, .text = placeOf(each)}});
        }
        m_grid->setRows(rows);
    }

    void store(Object &object) const override { std::get<Settings>(object).connections = m_connections; }
    void finishEditing() override { m_grid->finishEditing(); }

private:
    static QString &placeOf(Connection &connection)
    {
        return connection.driver == Driver::Odbc ? connection.connectionString : connection.path;
    }

    QList<Connection> m_connections;
    EditGrid *m_grid;
};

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
        paragraph(Tr::tr("Description"), "description", &Settings::description),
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
    return {{Tr::tr("Settings"), form},
            {Tr::tr("Connections"), {custom<ConnectionsEditor>(Tr::tr("Connections"), "connections")}}};
}

} // namespace starwright
