#include "ui/runs/deploydialog.h"

#include "model/tr.h"
#include "ui/connections/connectionplan.h"
#include "ui/connections/production.h"
#include "ui/document/document.h"
#include "ui/forms/sqleditor.h"
#include "ui/theme/dialogbands.h"
#include "ui/theme/notice.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QListWidget>
#include <QPushButton>

namespace starwright {
namespace {

QWidget *makeDeployHeader(const Document &document, const Plan &plan)
{
    QStringList target = {connectionSummary(document.projectInForce().settings.warehouse())};
    const bool isProduction = isInProduction(document);
    if (!document.environment().isEmpty()) {
        target << (isProduction ? Tr::tr("Production environment %1") : Tr::tr("Environment %1"))
                      .arg(document.environment().text());
    }

    const Look look = !plan.losses().isEmpty() ? Look{Token::Danger, "exclamation-triangle-fill"}
                      : isProduction           ? lookOf(Severity::Warning)
                                               : Look{Token::Accent, "upload"};
    return makeDialogHeader(look, Tr::tr("Deploy %n change(s)", nullptr, int(plan.changes.size())),
                            target.join("  ·  "));
}

Look lookOfChange(const Project &project, const Plan::Change &change)
{
    if (change.risk == Plan::Risk::Loss)
        return {Token::Danger, "exclamation-triangle-fill"};
    if (change.isDrift || change.risk == Plan::Risk::Notable)
        return {Token::Warning, change.isDrift ? "pencil" : "exclamation-circle"};
    return lookOf(project, project.node(change.table).value_or(ObjectRef{ObjectKind::Table}));
}

QListWidget *makeChangeList(const Project &project, const Plan &plan)
{
    auto *list = new QListWidget;
    list->setAccessibleName(Tr::tr("Changes"));
    list->setFrameShape(QFrame::NoFrame);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (const Plan::Change &change : plan.changes) {
        const QString remark = change.risk == Plan::Risk::Loss
                                   ? Tr::tr("Loses %1").arg(Plan{{change}}.lossText())
                               : change.isDrift ? Tr::tr("Changed by hand")
                                                : QString();
        auto *item =
            new QListWidgetItem(lookOfChange(project, change).icon(),
                                remark.isEmpty() ? change.summary : change.summary + u'\n' + remark, list);
        item->setToolTip(plainToolTip(change.summary));
    }
    return list;
}

QWidget *makeDeployChanges(const Project &project, const Plan &plan, Notice *saving)
{
    QListWidget *list = makeChangeList(project, plan);
    auto *consequence = new Notice;
    auto *sql = new SqlEditor;
    sql->setReadOnly(true);
    sql->setAccessibleName(Tr::tr("SQL"));
    sql->setLineWrapMode(QPlainTextEdit::WidgetWidth);
    QObject::connect(
        list, &QListWidget::currentRowChanged, sql, [sql, consequence, changes = plan.changes](int row) {
            const Plan::Change change = changes.value(row);
            sql->setSql(change.statements.isEmpty() ? QString() : change.statements.join(";\n\n") + u';');
            const Tone tone = change.risk == Plan::Risk::Loss                     ? Tone::Error
                              : change.isDrift || change.risk != Plan::Risk::None ? Tone::Warning
                                                                                  : Tone::Info;
            if (change.consequence.isEmpty())
                consequence->clear();
            else
                consequence->showMessage(tone, change.consequence);
        });

    auto *body = new Panel;
    auto *details = new QVBoxLayout;
    details->setSpacing(space::m);
    details->addWidget(consequence);
    details->addWidget(sql, 1);
    details->addWidget(saving);
    auto *layout = new QHBoxLayout(body);
    layout->setContentsMargins(space::l, space::l, space::xl, space::l);
    layout->setSpacing(space::l);
    layout->addWidget(list, 4);
    layout->addLayout(details, 5);
    list->setCurrentRow(0);
    return body;
}

void askWhereToSave(QWidget *parent, const Plan &plan, Notice *saving)
{
    auto *dialog = new QFileDialog(parent, Tr::tr("Save Script"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilter(Tr::tr("SQL script (*.sql)"));
    dialog->setDefaultSuffix("sql");
    dialog->selectFile("plan.sql");
    QObject::connect(dialog, &QFileDialog::fileSelected, saving, [plan, saving](const QString &path) {
        if (const Result<> saved = saveScript(plan, path); saved)
            saving->showMessage(Tone::Success, Tr::tr("The script is saved as %1.").arg(path));
        else
            saving->showProblem(saved.problem());
    });
    dialog->open();
}

QPushButton *makeDeployButton(const Document &document, const Plan &plan)
{
    const bool isProduction = isInProduction(document);
    if (plan.losses().isEmpty())
        return makeButton(isProduction ? Tr::tr("Deploy to Production") : Tr::tr("Deploy"),
                          ButtonLook::Primary, "upload");
    QPushButton *button =
        makeButton((isProduction ? Tr::tr("Deploy to Production and Lose %1") : Tr::tr("Deploy and Lose %1"))
                       .arg(plan.lossText()));
    button->setIcon(theme::icon("exclamation-triangle-fill", Token::Danger));
    return button;
}

} // namespace

DeployDialog::DeployDialog(const Document &document, const Plan &plan, QWidget *parent) : QDialog(parent)
{
    setWindowTitle(Tr::tr("Deploy"));
    resize(theme::scaled(1040), theme::scaled(580));

    const bool losesData = !plan.losses().isEmpty();
    const QString remark = plan.endsUndo ? Tr::tr("Neither it nor earlier runs can be undone.")
                           : losesData   ? Tr::tr("A deploy cannot be undone.")
                           : document.isModified()
                               ? Tr::tr("The project is saved first. Either every change is made, or none.")
                               : Tr::tr("Either every change is made, or none.");
    auto *saving = new Notice;
    QPushButton *copy = makeButton(Tr::tr("Copy All SQL"), ButtonLook::Outlined, "clipboard");
    QPushButton *save = makeButton(Tr::tr("Save Script…"), ButtonLook::Outlined, "download");
    QPushButton *cancel = makeButton(Tr::tr("Cancel"), losesData ? ButtonLook::Primary : ButtonLook::Quiet);
    QPushButton *confirm = makeDeployButton(document, plan);
    stackDialog(*this, makeDeployHeader(document, plan), makeDeployChanges(document.project(), plan, saving),
                makeDialogFooter(remark, {cancel, copy, save, confirm}));

    // Enter never loses data.
    QPushButton *safest = losesData ? cancel : confirm;
    safest->setDefault(true);
    safest->setFocus();
    connect(copy, &QPushButton::clicked, this,
            [plan] { QGuiApplication::clipboard()->setText(scriptText(plan)); });
    connect(save, &QPushButton::clicked, this, [this, plan, saving] { askWhereToSave(this, plan, saving); });
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(confirm, &QPushButton::clicked, this, &QDialog::accept);
}

} // namespace starwright
