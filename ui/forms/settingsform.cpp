#include "model/tr.h"
#include "ui/connections/connectionsdialog.h"
#include "ui/forms/editgrid.h"
#include "ui/forms/fieldeditor.h"
#include "ui/forms/fields.h"
#include "ui/forms/objectforms.h"

#include <QBoxLayout>
#include <QPushButton>

namespace starwright {

namespace {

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

/// Where each connection leads. A path can be changed in place, and all else in the dialog.
class ConnectionsEditor : public FieldEditor
{
public:
    ConnectionsEditor() : m_grid(new EditGrid({Tr::tr("Name"), Tr::tr("Leads to")}))
    {
        QPushButton *edit =
            makeButton(Tr::tr("Edit Connections and Environments…"), ButtonLook::Link, "plug");
        auto *layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->addWidget(m_grid);
        layout->addWidget(edit, 0, Qt::AlignLeft);
        setFocusProxy(edit);
        m_grid->setAccessibleName(Tr::tr("Where each connection leads"));
        connect(m_grid, &EditGrid::cellEdited, this, [this](int row, int, const GridCell &cell) {
            Connection moved = *m_project.settings.connection(m_grid->rows()[row][0].text);
            moved.path = cell.text.trimmed();
            m_project.settings.setConnection(moved);
            emit edited();
        });
        connect(edit, &QPushButton::clicked, this, [this] {
            auto *dialog = new ConnectionsDialog(m_project, window());
            connect(dialog, &QDialog::accepted, this, [this, dialog] {
                m_project.settings = dialog->settings();
                emit edited();
            });
            dialog->open();
        });
    }

    void present(const Object &object, const FormContext &context) override
    {
        m_project = context.project;
        m_project.settings = std::get<Settings>(object);
        Settings shown = m_project.settings;
        shown.setConnection(shown.warehouse());
        QList<GridRow> rows;
        for (const Connection &each : std::as_const(shown.connections)) {
            rows.append({{.text = each.name.text(), .iconName = connectionIconName(each)},
                         {.kind = each.driver == Driver::Odbc ? GridCell::Kind::Fixed : GridCell::Kind::Text,
                          .text = connectionSummary(each)}});
        }
        m_grid->setRows(rows);
    }

    void store(Object &object) const override
    {
        std::get<Settings>(object).connections = m_project.settings.connections;
        std::get<Settings>(object).environments = m_project.settings.environments;
    }

    void finishEditing() override { m_grid->finishEditing(); }

private:
    Project m_project;
    EditGrid *m_grid;
};

} // namespace

QList<FormPage> settingsForms()
{
    using namespace field;
    const Form form = {
        text(Tr::tr("Name"), "name", &Settings::name),
        suggesting(Tr::tr("Time zone"), "timeZone", &Settings::timeZone, timeZoneOptions)
            .hinted(Tr::tr("Decides on which day a moment falls.")),
        number(Tr::tr("Runs that can be undone"), "undoRuns", &Settings::undoRuns, 0, Settings::mostUndoRuns,
               Tr::tr("None"))
            .hinted(Tr::tr("The warehouse keeps the rows that these runs changed, as they were before.")),
        paragraph(Tr::tr("Description"), "description", &Settings::description),
    };
    return {{Tr::tr("Settings"), form},
            {Tr::tr("Connections"),
             {custom<ConnectionsEditor>(Tr::tr("Without an environment"), "connections")}}};
}

} // namespace starwright
