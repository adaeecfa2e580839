#include "ui/personalkey/personalkeydialog.h"

#include "engine/load/personalkey.h"
#include "engine/secrets/keychain.h"
#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/forms/controls.h"
#include "ui/problems/lossquestion.h"
#include "ui/theme/notice.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QLineEdit>
#include <QPushButton>

namespace starwright {
namespace {

/// False, with nothing stored, if the keychain holds another key and that may not be replaced.
Result<bool> storePersonalKey(const QString &name, const QString &key, bool mayReplace)
{
    // A keychain that stayed locked reads as an empty one. Only a write proves that it is open.
    const QString probe = name + " (probe)";
    if (const Result<> opened = storeSecret(probe, "-"); !opened)
        return opened.problem();
    const Result<std::optional<QString>> held = readSecret(name);
    if (const Result<> removed = removeSecret(probe); !held || !removed)
        return held ? removed.problem() : held.problem();
    if (held->value_or(key) != key && !mayReplace)
        return false;
    if (const Result<> stored = storeSecret(name, key); !stored)
        return stored.problem();
    return true;
}

QString keySubjectOf(const Document &document)
{
    const QString project = document.project().settings.name;
    return document.environment().isEmpty()
               ? Tr::tr("For the warehouse of %1").arg(project)
               : Tr::tr("For the warehouse of %1 in %2").arg(project, document.environment().text());
}

} // namespace

PersonalKeyDialog::PersonalKeyDialog(const Document &document, QWidget *parent)
    : SheetDialog("key", Tr::tr("Personal Data Key"), keySubjectOf(document), parent),
      m_name(personalKeyName(document.projectInForce())), m_state(new Notice), m_key(new QLineEdit),
      m_copy(makeButton(Tr::tr("Copy Key"), ButtonLook::Outlined, "clipboard")),
      m_enter(makeButton({}, ButtonLook::Link))
{
    const auto addParagraph = [this](const QString &text, FontRole role) {
        auto *label = new Label(text, role);
        label->setWordWrap(true);
        body().addWidget(label);
    };
    addParagraph(
        Tr::tr("Columns that are marked as personal data are stored as tokens, which this key makes. "
               "Equal values give equal tokens, so joins still work."),
        FontRole::Body);
    addParagraph(
        Tr::tr("If you lose the key, nobody can recover it. Every Load of personal data is then refused, "
               "until all Tables with tokens are truncated and filled anew, and their history is gone."),
        FontRole::Strong);
    if (!qEnvironmentVariableIsEmpty(personalKeyVariable)) {
        addParagraph(
            Tr::tr("%1 is set, and is used in place of the keychain’s key.").arg(personalKeyVariable),
            FontRole::Body);
    }
    m_key->setFont(theme::font(FontRole::Code));
    auto *line = new QHBoxLayout;
    line->addWidget(labelled(Tr::tr("Key"), m_key), 1);
    line->addWidget(m_copy, 0, Qt::AlignBottom);
    body().addWidget(m_state);
    body().addLayout(line);
    body().addWidget(m_enter, 0, Qt::AlignLeft);
    body().addStretch();
    addDismissal(Tr::tr("Close"));
    m_store = addPrimary(Tr::tr("Keep in Keychain"));
    m_create = addPrimary(Tr::tr("Create Key"));
    resize(theme::scaled(720), theme::scaled(440));

    connect(m_create, &QPushButton::clicked, this, &PersonalKeyDialog::createKey);
    connect(m_store, &QPushButton::clicked, this, &PersonalKeyDialog::storeEntered);
    connect(m_enter, &QPushButton::clicked, this, [this] { showStage(Stage::Entering); });
    connect(m_key, &QLineEdit::textChanged, this,
            [this](const QString &text) { m_store->setEnabled(!text.trimmed().isEmpty()); });
    connect(m_copy, &QPushButton::clicked, this, [this] {
        QGuiApplication::clipboard()->setText(m_key->text());
        m_copy->setIcon(lookOf(Status::Succeeded).icon());
    });
    readKeychain();
}

void PersonalKeyDialog::readKeychain()
{
    showStage(Stage::Waiting);
    m_job.start([name = m_name](Job &) { return readSecret(name); },
                [this](const Result<std::optional<QString>> &key) {
                    showStage(!key ? Stage::NoKeychain : *key ? Stage::HasKey : Stage::NoKey);
                    if (!key) {
                        m_state->showMessage(
                            Tone::Warning,
                            key.problem().message + u' '
                                + Tr::tr("The key is never kept in a file, so set %1 to it before you start "
                                         "Starwright. You can create one here, to copy.")
                                      .arg(personalKeyVariable),
                            key.problem().details);
                    }
                });
}

void PersonalKeyDialog::createKey()
{
    m_key->setText(newPersonalKey());
    if (m_stage != Stage::NoKeychain) {
        store(m_key->text(), false);
        return;
    }
    showStage(Stage::Created);
    m_state->showMessage(
        Tone::Warning,
        Tr::tr("This key is kept nowhere. Copy it to a password manager now, set %1 to it, and "
               "start Starwright again.")
            .arg(personalKeyVariable));
}

void PersonalKeyDialog::storeEntered()
{
    store(m_key->text().trimmed(), false);
}

void PersonalKeyDialog::store(const QString &key, bool mayReplace)
{
    const bool isNew = m_stage != Stage::Entering;
    showStage(Stage::Waiting);
    m_job.start([name = m_name, key, mayReplace](Job &) { return storePersonalKey(name, key, mayReplace); },
                [this, key, isNew](const Result<bool> &isStored) {
                    if (!isStored) {
                        showStage(isNew ? Stage::NoKey : Stage::Entering);
                        m_state->showProblem(isStored.problem());
                    } else if (*isStored) {
                        showStage(isNew ? Stage::Created : Stage::HasKey);
                        emit keyStored();
                    } else {
                        showStage(Stage::HasKey);
                        if (!isNew)
                            askToReplace(key);
                    }
                });
}

void PersonalKeyDialog::askToReplace(const QString &key)
{
    QMessageBox *question =
        makeLossQuestion(this,
                         Tr::tr("The keychain holds another key for this warehouse. Unless you have a copy, "
                                "replacing it loses it "
                                "for good, and the tokens that it made can never be matched again."),
                         {{Tr::tr("Keep the Old Key"), QMessageBox::RejectRole},
                          {Tr::tr("Replace the Key"), QMessageBox::DestructiveRole}});
    question->setAttribute(Qt::WA_DeleteOnClose);
    connect(question, &QMessageBox::buttonClicked, this, [this, question, key](QAbstractButton *button) {
        if (question->buttonRole(button) != QMessageBox::DestructiveRole)
            return;
        showStage(Stage::Entering);
        store(key, true);
    });
    question->open();
}

void PersonalKeyDialog::showStage(Stage stage)
{
    m_stage = stage;
    const bool isEntering = stage == Stage::Entering;
    if (stage == Stage::NoKey || stage == Stage::HasKey)
        m_key->clear();
    m_key->parentWidget()->setVisible(isEntering || stage == Stage::Created);
    m_key->setReadOnly(!isEntering);
    m_key->setEchoMode(isEntering ? QLineEdit::Password : QLineEdit::Normal);
    m_copy->setVisible(stage == Stage::Created);
    m_enter->setVisible(stage == Stage::NoKey || stage == Stage::HasKey);
    m_enter->setText(stage == Stage::HasKey ? Tr::tr("Enter another key") : Tr::tr("Enter an existing key"));
    m_create->setVisible(stage == Stage::NoKey || stage == Stage::NoKeychain);
    m_store->setVisible(isEntering);
    m_store->setEnabled(!m_key->text().isEmpty());
    (isEntering ? m_store : m_create)->setDefault(true);

    switch (stage) {
    case Stage::Waiting: m_state->showMessage(Tone::Info, Tr::tr("Waiting for the keychain…")); break;
    case Stage::NoKeychain: break;
    case Stage::NoKey:
        m_state->showMessage(Tone::Info,
                             Tr::tr("The keychain has no key for this warehouse. If the warehouse holds "
                                    "tokens already, enter the key that made them."));
        break;
    case Stage::HasKey:
        m_state->showMessage(Tone::Success, Tr::tr("The keychain holds the key for this warehouse."));
        break;
    case Stage::Entering:
        m_state->showMessage(Tone::Info,
                             Tr::tr("Paste the key, as a server has it in %1.").arg(personalKeyVariable));
        m_key->setFocus();
        break;
    case Stage::Created:
        m_state->showMessage(
            Tone::Success,
            Tr::tr("The key is in the keychain. It is shown only this once: copy it to a password "
                   "manager now. A server needs it in %1.")
                .arg(personalKeyVariable));
        m_copy->setFocus();
        break;
    }
}

} // namespace starwright
