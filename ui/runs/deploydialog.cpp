#include "ui/runs/deploydialog.h"

#include "model/tr.h"
#include "ui/connections/connectionplan.h"
#include "ui/connections/production.h"
#include "ui/document/document.h"
#include "ui/forms/sqleditor.h"
#include "ui/theme/dialogbands.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QListWidget>
#include <QPushButton>

namespace starwright {
namespace {

QString scriptOf(const QList<Plan::Change> &changes)
{
    QStringList statements;
    for (const Plan::Change &change : changes) {
        for (const QString &statement : change.statements)
            statements << statement + u';';
    }
    return statements.join("\n\n");
}

QWidget *makeDeployHeader(const Document &document, const Plan &plan)
{
    QStringList target = {connectionSummary(document.projectInForce().settings.warehouse())};
    const bool isProduction = isInProduction(document);
    if (!document.environment().isEmpty()) {
        target << (isProduction ? Tr::tr("Production environment %1") : Tr::tr("Environment %1"))
                      .arg(document.environment().text());
    }

    return makeDialogHeader(isProduction ? lookOf(Severity::Warning) : Look{Token::Accent, "upload"},
                            Tr::tr("Deploy %n change(s)", nullptr, int(plan.changes.size())),
                            target.join("  ·  "));
}

QWidget *makeDeployChanges(const Project &project, const Plan &plan)
{
    auto *list = new QListWidget;
    list->setAccessibleName(Tr::tr("Changes"));
    list->setFrameShape(QFrame::NoFrame);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (const Plan::Change &change : plan.changes) {
        const ObjectRef object = project.node(change.table).value_or(ObjectRef{ObjectKind::Table});
        auto *item = new QListWidgetItem(lookOf(project, object).icon(), change.summary, list);
        item->setToolTip(plainToolTip(change.summary));
    }
    auto *sql = new SqlEditor;
    sql->setReadOnly(true);
    sql->setAccessibleName(Tr::tr("SQL"));
    sql->setLineWrapMode(QPlainTextEdit::WidgetWidth);
    QObject::connect(list, &QListWidget::currentRowChanged, sql,
                     [sql, changes = plan.changes](int row) { sql->setSql(scriptOf(changes.mid(row, 1))); });
    list->setCurrentRow(0);

    auto *body = new Panel;
    auto *layout = new QHBoxLayout(body);
    layout->setContentsMargins(space::l, space::l, space::xl, space::l);
    layout->setSpacing(space::l);
    layout->addWidget(list, 2);
    layout->addWidget(sql, 3);
    return body;
}

} // namespace

DeployDialog::DeployDialog(const Document &document, const Plan &plan, QWidget *parent) : QDialog(parent)
{
    setWindowTitle(Tr::tr("Deploy"));
    resize(theme::scaled(960), theme::scaled(580));

    const QString remark = document.isModified()
                               ? Tr::tr("The project is saved first. Either every change is made, or none.")
                               : Tr::tr("Either every change is made, or none.");
    QPushButton *copy = makeButton(Tr::tr("Copy All SQL"), ButtonLook::Outlined, "clipboard");
    QPushButton *cancel = makeButton(Tr::tr("Cancel"), ButtonLook::Quiet);
    QPushButton *confirm =
        makeButton(isInProduction(document) ? Tr::tr("Deploy to Production") : Tr::tr("Deploy"),
                   ButtonLook::Primary, "upload");
    confirm->setDefault(true);
    stackDialog(*this, makeDeployHeader(document, plan), makeDeployChanges(document.project(), plan),
                makeDialogFooter(remark, {cancel, copy, confirm}));

    confirm->setFocus();
    connect(copy, &QPushButton::clicked, this,
            [script = scriptOf(plan.changes)] { QGuiApplication::clipboard()->setText(script); });
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(confirm, &QPushButton::clicked, this, &QDialog::accept);
}

} // namespace starwright
