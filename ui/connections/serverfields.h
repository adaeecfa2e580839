#pragma once

#include "ui/connections/connectionplan.h"
#include "ui/document/backgroundjob.h"

#include <QWidget>

class QLineEdit;
class QPushButton;

namespace starwright {

class ChoiceBox;
class Remark;

/// The settings of an ODBC connection. The fields and the connection string follow each other.
class ServerFields : public QWidget
{
    Q_OBJECT

public:
    explicit ServerFields(QWidget *parent = nullptr);

    void setDraft(const ConnectionDraft &draft);
    const ConnectionDraft &draft() const { return m_draft; }

signals:
    void edited();

private:
    /// A field for one setting of the connection string.
    struct Part
    {
        QLineEdit *field;
        QStringList keys;
    };

    QWidget *addPart(const QString &label, const QStringList &keys);
    void chooseDriver();
    void takeString(const QString &text);
    void showParts();
    void lookForPassword();
    void showPassword(bool isSaved);

    ConnectionDraft m_draft;
    ChoiceBox *m_driver;
    QList<Part> m_parts;
    QLineEdit *m_password;
    QPushButton *m_forget;
    QLineEdit *m_variable;
    QLineEdit *m_string;
    Remark *m_remark;
    BackgroundJob m_askingKeychain;
};

} // namespace starwright
