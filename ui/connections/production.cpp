#include "ui/connections/production.h"

#include "model/tr.h"
#include "ui/connections/connectionplan.h"
#include "ui/document/document.h"
#include "ui/problems/lossquestion.h"

namespace starwright {

Look lookOf(const Environment &environment)
{
    Look look = environment.isProduction() ? lookOf(Severity::Warning) : Look{Token::Muted, "hdd-stack"};
    look.label = environment.isProduction() ? Tr::tr("Production") : QString();
    return look;
}

bool isInProduction(const Document &document)
{
    const Environment *environment =
        findNamed(document.project().settings.environments, document.environment());
    return environment && environment->isProduction();
}

QString environmentSentence(const Document &document)
{
    if (document.environment().isEmpty())
        return {};
    return (isInProduction(document) ? Tr::tr("%1 is a production environment.")
                                     : Tr::tr("The environment is %1."))
        .arg(document.environment().text());
}

QDialog *makeProductionQuestion(const Document &document, qsizetype loadCount,
                                const std::function<void()> &proceed, QWidget *parent)
{
    const QString effect =
        Tr::tr("This deploys the model and runs %n Load(s) on its warehouse, %1.", nullptr, int(loadCount))
            .arg(connectionSummary(document.projectInForce().settings.warehouse()));
    QMessageBox *question = makeLossQuestion(
        parent, environmentSentence(document) + "\n\n" + effect,
        {{Tr::tr("Cancel"), QMessageBox::RejectRole},
         {Tr::tr("Run in %1").arg(document.environment().text()), QMessageBox::DestructiveRole}});
    QObject::connect(question, &QMessageBox::buttonClicked, question,
                     [question, proceed](QAbstractButton *button) {
                         if (question->buttonRole(button) == QMessageBox::DestructiveRole)
                             proceed();
                     });
    return question;
}

} // namespace starwright
