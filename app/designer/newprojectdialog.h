#pragma once

#include <QDialog>

class QLineEdit;

namespace starwright {

class Notice;

/// Asks for a name and a folder, and writes an empty project there in the computer's time zone.
class NewProjectDialog : public QDialog
{
    Q_OBJECT

public:
    explicit NewProjectDialog(QWidget *parent);

    void accept() override;

signals:
    void created(const QString &folder);

private:
    void suggestFolder();
    void browse();

    QLineEdit *m_name;
    QLineEdit *m_folder;
    Notice *m_notice;
};

} // namespace starwright
