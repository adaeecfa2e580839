#pragma once

#include "model/project.h"
#include "ui/connections/connectionplan.h"
#include "ui/document/backgroundjob.h"

#include <QWidget>

class QLineEdit;

namespace starwright {

class ChoiceBox;
class Notice;
class ServerFields;

/// The settings of one connection, with Test Connection.
class ConnectionEditor : public QWidget
{
    Q_OBJECT

public:
    /// Relative paths start at the project's folder.
    explicit ConnectionEditor(Project project, QWidget *parent = nullptr);

    /// `nameLock` says why the name cannot be changed; it is empty if it can.
    void setDraft(const ConnectionDraft &draft, const QString &nameLock);
    const ConnectionDraft &draft() const { return m_draft; }

signals:
    void edited();

private:
    QWidget *makePathRow();
    void chooseKind();
    void showKind();
    void browse();
    void test();
    void announceEdit();

    Project m_project;
    ConnectionDraft m_draft;
    BackgroundJob m_testing;
    QLineEdit *m_name;
    ChoiceBox *m_kind;
    QLineEdit *m_path;
    QWidget *m_pathRow;
    ServerFields *m_server;
    Notice *m_result;
};

} // namespace starwright
