#pragma once

#include "model/project.h"
#include "ui/connections/connectionplan.h"
#include "ui/document/backgroundjob.h"

#include <QDialog>

class QCheckBox;
class QLineEdit;
class QPushButton;
class QStackedWidget;
class QTreeWidget;

namespace starwright {

class ConnectionEditor;
class Document;
class EmptyState;
class Notice;

/// Edits the connections and environments of a project, and saves the passwords that are typed. It deletes
/// itself when it closes.
class ConnectionsDialog : public QDialog
{
    Q_OBJECT

public:
    ConnectionsDialog(const Project &project, QWidget *parent);

    /// Shows a connection as an environment has it.
    void showConnection(const Name &connection, const Name &environment = {});
    void addConnection();
    Settings settings() const { return m_plan.appliedTo(m_project.settings); }
    /// The connection that is showing, if one is.
    Name currentConnection() const { return m_row < 0 ? Name() : m_plan.rows[m_row].name; }

    void accept() override;

private:
    QWidget *makeList();
    QWidget *makeEnvironmentPage();
    void rebuild(qsizetype environment, qsizetype row);
    void labelItems();
    void showCurrent();
    void takeConnection();
    void takeEnvironment();
    void replaceInEnvironment();
    void removeCurrent();
    Names readersOf(const Name &connection) const;
    std::optional<Problem> firstError() const;

    Project m_project;
    ConnectionPlan m_plan;
    qsizetype m_environment = 0;
    /// -1 while the environment itself is showing.
    qsizetype m_row = -1;
    bool m_hasWarnedOfKeychain = false;
    BackgroundJob m_saving;
    QTreeWidget *m_tree;
    QPushButton *m_remove;
    QStackedWidget *m_pages;
    ConnectionEditor *m_editor;
    EmptyState *m_inherited;
    QLineEdit *m_environmentName;
    QLineEdit *m_environmentDescription;
    QCheckBox *m_production;
    QWidget *m_environmentPage;
    Notice *m_notice;
};

/// The dialog, open on the environment in force. OK makes one edit of the document.
ConnectionsDialog *openConnections(Document &document, const Name &connection, QWidget *parent);

} // namespace starwright
