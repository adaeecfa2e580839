#pragma once

#include "ui/document/backgroundjob.h"
#include "ui/theme/sheet.h"

class QLineEdit;

namespace starwright {

class Document;
class Notice;

/// Creates or takes the key for the personal data of the warehouse in use, and keeps it in the keychain.
/// A key that the keychain holds is never shown, and is replaced only after a question.
class PersonalKeyDialog : public SheetDialog
{
    Q_OBJECT

public:
    explicit PersonalKeyDialog(const Document &document, QWidget *parent = nullptr);

signals:
    void keyStored();

private:
    enum class Stage { Waiting, NoKeychain, NoKey, HasKey, Entering, Created };

    void readKeychain();
    void createKey();
    void storeEntered();
    void store(const QString &key, bool mayReplace);
    void askToReplace(const QString &key);
    void showStage(Stage stage);

    const QString m_name;
    Stage m_stage = Stage::Waiting;
    BackgroundJob m_job;
    Notice *m_state;
    QLineEdit *m_key;
    QPushButton *m_copy;
    QPushButton *m_enter;
    QPushButton *m_create = nullptr;
    QPushButton *m_store = nullptr;
};

} // namespace starwright
