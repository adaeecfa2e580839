#include "ui/checks/checksfield.h"

#include "model/tr.h"
#include "ui/checks/checksdialog.h"
#include "ui/checks/checktexts.h"
#include "ui/results/summarylist.h"

#include <QBoxLayout>
#include <QPushButton>

namespace starwright {

FormField checksField(std::optional<CheckTime> when)
{
    FormField field = {Tr::tr("Checks"), "checks", [when] { return new ChecksEditor(when); }};
    field.hint = [](const Object &object, const FormContext &) {
        return std::get<Load>(object).checks.isEmpty()
                   ? Tr::tr("Conditions that the rows must meet, tried on your rows as you add them.")
                   : QString();
    };
    return field;
}

ChecksEditor::ChecksEditor(std::optional<CheckTime> when) : m_when(when), m_list(new SummaryList)
{
    m_list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_list->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setAccessibleName(Tr::tr("List of checks"));
    m_list->viewport()->setCursor(Qt::PointingHandCursor);
    QPushButton *add = makeAddCheckButton([this](CheckKind kind) { openEditor(kind); });
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(space::xs);
    layout->addWidget(m_list);
    layout->addWidget(add, 0, Qt::AlignLeft);
    setFocusProxy(add);

    for (const auto signal : {&SummaryList::clicked, &SummaryList::activated})
        connect(m_list, signal, this,
                [this](const QModelIndex &index) { openEditor(m_places[index.row()]); });
}

void ChecksEditor::present(const Object &object, const FormContext &context)
{
    m_load = std::get<Load>(object);
    m_context = context;
}

void ChecksEditor::store(Object &object) const
{
    std::get<Load>(object).checks = m_load.checks;
}

void ChecksEditor::markProblems(const Problems &problems)
{
    QList<SummaryList::Entry> entries;
    m_places.clear();
    for (qsizetype place = 0; place < m_load.checks.size(); ++place) {
        const Check &check = m_load.checks[place];
        if (m_when && check.when != m_when)
            continue;
        const bool isFaulty = std::ranges::any_of(
            problems, [place](const Problem &problem) { return checkPlaceOf(problem.field) == place; });
        m_places.append(place);
        entries.append({isFaulty ? lookOf(Severity::Error) : lookOf(ruleOf(check.condition).kind),
                        titleOf(check),
                        {},
                        timingOf(check)});
    }
    m_list->setEntries(entries);
    m_list->setVisible(!entries.isEmpty());
    m_list->setFixedHeight(int(entries.size()) * std::max(0, m_list->sizeHintForRow(0)) + space::xs);
}

void ChecksEditor::reveal(const QString &field)
{
    const qsizetype row = m_places.indexOf(checkPlaceOf(field));
    m_list->setCurrentRow(int(row));
    (row < 0 ? static_cast<QWidget *>(this) : m_list)->setFocus();
}

void ChecksEditor::openEditor(std::variant<qsizetype, CheckKind> start)
{
    if (m_dialog && m_dialog->isVisible())
        return;
    auto *dialog = new ChecksDialog(m_load, m_context, window());
    m_dialog = dialog;
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        m_load.checks = dialog->checks();
        emit edited();
    });
    connect(dialog, &QDialog::finished, m_list, &SummaryList::clearSelection);
    if (const CheckKind *kind = std::get_if<CheckKind>(&start))
        dialog->addCheck(*kind, m_when);
    else
        dialog->showCheck(std::get<qsizetype>(start));
    dialog->open();
}

} // namespace starwright
