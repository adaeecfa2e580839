#include "ui/batch/batchdialog.h"

#include "model/tr.h"
#include "ui/batch/batchfield.h"
#include "ui/document/document.h"
#include "ui/forms/fields.h"
#include "ui/forms/forms.h"
#include "ui/runs/runscope.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QScreen>
#include <QScrollArea>

namespace starwright {
namespace {

/// A setting comes after those that decide whether it applies.
Form batchForm()
{
    // The inspector's field also holds the settings' text, which is each Load's own.
    constexpr field::Derived<Load, Preset> preset{
        [](const Load &load) { return load.querySettings.preset; },
        [](Load &load, const Preset &chosen) { load.querySettings.preset = chosen; }};
    const auto presets = [](const Load &load) {
        return field::among<Preset>({Preset::Balanced, Preset::Turbo, Preset::Eco},
                                    load.querySettings.preset);
    };
    return fieldsOf(ObjectKind::Load, {"synchronizeDays", "fullReloadWhenPartitionEmpty", "loopIncrement",
                                       "fullReloadStartDate", "orphans", "validateForeignKeys", "badRows",
                                       "replacement", "package"})
           << field::choice(Tr::tr("Query execution preset"), "querySettings.preset", preset, presets);
}

} // namespace

BatchDialog::BatchDialog(Document &document, const Names &ticked, QWidget *parent)
    : SheetDialog("ui-checks", Tr::tr("Batch Edit"),
                  Tr::tr("Only the settings that you touch change, in the ticked Loads that have them."),
                  parent),
      m_document(document), m_context{document.project(), document.analysis()}, m_loads(new QListWidget),
      m_summary(new Label({}, FontRole::Body, Token::Muted))
{
    resize(QSize(theme::scaled(920), theme::scaled(660)).boundedTo(screen()->availableSize() * 0.95));
    auto *sides = new QHBoxLayout;
    sides->setSpacing(space::xl);
    sides->addWidget(makeLoadList(ticked), 2);
    sides->addWidget(makeFields(), 3);
    body().addLayout(sides, 1);
    m_summary->setElided(true);
    body().addWidget(m_summary);
    addDismissal(Tr::tr("Cancel"));
    m_apply = addPrimary(Tr::tr("Apply"));
    connect(m_apply, &QPushButton::clicked, this, &BatchDialog::accept);
    connect(m_loads, &QListWidget::itemChanged, this, &BatchDialog::refresh);
    refresh();
}

QWidget *BatchDialog::makeLoadList(const Names &ticked)
{
    m_loads->setAccessibleName(Tr::tr("Loads"));
    m_loads->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (const Load &load : std::as_const(m_context.project.loads)) {
        auto *item = new QListWidgetItem(load.name.text() + "  ·  " + traits(load.pattern).label, m_loads);
        item->setCheckState(ticked.contains(load.name) ? Qt::Checked : Qt::Unchecked);
    }
    QLineEdit *filter = makeSearchField(Tr::tr("Filter by name or pattern"));
    connect(filter, &QLineEdit::textChanged, this, [this](const QString &text) {
        for (int row = 0; row < m_loads->count(); ++row)
            m_loads->setRowHidden(row, !m_loads->item(row)->text().contains(text, Qt::CaseInsensitive));
    });
    auto *links = new QHBoxLayout;
    links->setSpacing(space::l);
    for (const bool ticks : {true, false}) {
        QPushButton *link =
            makeButton(ticks ? Tr::tr("Tick Only Those Shown") : Tr::tr("Untick All"), ButtonLook::Link);
        link->setAutoDefault(false);
        links->addWidget(link);
        connect(link, &QPushButton::clicked, this, [this, ticks] {
            const QSignalBlocker quiet(m_loads);
            for (int row = 0; row < m_loads->count(); ++row)
                m_loads->item(row)->setCheckState(ticks && !m_loads->isRowHidden(row) ? Qt::Checked
                                                                                      : Qt::Unchecked);
            refresh();
        });
    }
    links->addStretch();
    auto *side = new QWidget;
    auto *layout = new QVBoxLayout(side);
    layout->setContentsMargins({});
    layout->addWidget(filter);
    layout->addWidget(m_loads, 1);
    layout->addLayout(links);
    return side;
}

QWidget *BatchDialog::makeFields()
{
    auto *page = new Panel;
    auto *layout = new QVBoxLayout(page);
    layout->setContentsMargins(0, 0, space::s, 0);
    layout->setSpacing(space::m);
    for (const FormField &described : batchForm()) {
        m_fields.append(new BatchField(described));
        layout->addWidget(m_fields.last());
        connect(m_fields.last(), &BatchField::changed, this, &BatchDialog::refresh);
    }
    layout->addStretch();
    auto *scroll = new QScrollArea;
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setFocusPolicy(Qt::NoFocus);
    scroll->setWidgetResizable(true);
    scroll->setWidget(page);
    return scroll;
}

Objects BatchDialog::tickedLoads() const
{
    Objects loads;
    for (int row = 0; row < m_loads->count(); ++row) {
        if (m_loads->item(row)->checkState() == Qt::Checked)
            loads.append(m_context.project.loads[row]);
    }
    return loads;
}

void BatchDialog::refresh()
{
    const Objects ticked = tickedLoads();
    Objects edited = ticked;
    for (BatchField *each : std::as_const(m_fields))
        each->applyTo(edited, m_context);
    m_changed.clear();
    Names names;
    for (qsizetype i = 0; i < edited.size(); ++i) {
        if (edited[i] != ticked[i]) {
            m_changed.append(edited[i]);
            names.append(refOf(edited[i]).name);
        }
    }
    m_apply->setEnabled(!names.isEmpty());
    m_summary->setText(ticked.isEmpty()  ? Tr::tr("Tick the Loads to change.")
                       : names.isEmpty() ? Tr::tr("Ticked: %L1. Nothing changes yet.").arg(ticked.size())
                                         : Tr::tr("This changes %L1 of the %L2 ticked: %3")
                                               .arg(names.size())
                                               .arg(ticked.size())
                                               .arg(listed(names)));
}

void BatchDialog::accept()
{
    refresh();
    m_document.apply(Tr::tr("Batch Edit"), putting(m_document.project(), m_changed));
    SheetDialog::accept();
}

BatchDialog *openBatchEdit(Document &document, QWidget *parent)
{
    document.finishEditing();
    const Project &project = document.project();
    Names loads;
    for (const ObjectRef &object : document.selectedObjects())
        loads += scopeOf(project, object).loads;
    if (!document.selectedPackage().isEmpty())
        loads = scopeOfPackage(project, document.selectedPackage()).loads;
    auto *dialog = new BatchDialog(document, loads.isEmpty() ? namesOf(project.loads) : loads, parent);
    dialog->open();
    return dialog;
}

} // namespace starwright
