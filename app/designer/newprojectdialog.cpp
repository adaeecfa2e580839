#include "app/designer/newprojectdialog.h"

#include "app/designer/projectplaces.h"
#include "model/files/projectfolder.h"
#include "model/tr.h"
#include "ui/theme/notice.h"

#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>
#include <QVBoxLayout>

namespace starwright {

NewProjectDialog::NewProjectDialog(QWidget *parent)
    : QDialog(parent), m_name(new QLineEdit(Tr::tr("Warehouse"))), m_folder(new QLineEdit),
      m_notice(new Notice)
{
    setWindowTitle(Tr::tr("New Project"));
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(theme::scaled(520));
    m_name->setAccessibleName(Tr::tr("Name"));
    m_name->selectAll();
    m_folder->setAccessibleName(Tr::tr("Folder"));
    QPushButton *choose = makeButton(Tr::tr("Browse…"));
    QPushButton *cancel = makeButton(Tr::tr("Cancel"), ButtonLook::Quiet);
    QPushButton *create = makeButton(Tr::tr("Create"), ButtonLook::Primary);

    auto *folderRow = new QHBoxLayout;
    folderRow->addWidget(m_folder);
    folderRow->addWidget(choose);
    auto *buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(cancel);
    buttons->addWidget(create);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(space::xl, space::xl, space::xl, space::l);
    layout->addWidget(new Label(windowTitle(), FontRole::Title));
    layout->addWidget(new Label(
        Tr::tr("A project is a folder of text files. Its warehouse starts as an SQLite file there."),
        FontRole::Body, Token::Muted));
    layout->addSpacing(space::s);
    layout->addWidget(new Label(m_name->accessibleName(), FontRole::Label, Token::Muted));
    layout->addWidget(m_name);
    layout->addWidget(new Label(m_folder->accessibleName(), FontRole::Label, Token::Muted));
    layout->addLayout(folderRow);
    layout->addWidget(m_notice);
    layout->addStretch();
    layout->addSpacing(space::s);
    layout->addLayout(buttons);
    create->setDefault(true);

    connect(m_name, &QLineEdit::textChanged, this, &NewProjectDialog::suggestFolder);
    connect(choose, &QPushButton::clicked, this, &NewProjectDialog::browse);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(create, &QPushButton::clicked, this, &QDialog::accept);
    suggestFolder();
}

void NewProjectDialog::accept()
{
    const QString name = m_name->text().trimmed();
    const QString folder = QDir::fromNativeSeparators(m_folder->text().trimmed());
    if (name.isEmpty()) {
        m_notice->showMessage(Tone::Error, Tr::tr("Give the project a name."));
        return;
    }
    if (!QDir::isAbsolutePath(folder)) {
        m_notice->showMessage(Tone::Error, Tr::tr("Give the folder's whole path, or choose it with Browse."));
        return;
    }
    const Result<ProjectFolder> made = ProjectFolder::create(
        folder, {.name = name, .timeZone = QString::fromUtf8(QTimeZone::systemTimeZoneId())});
    if (!made) {
        m_notice->showProblem(made.problem());
        return;
    }
    QDialog::accept();
    emit created(folder);
}

void NewProjectDialog::suggestFolder()
{
    const QString name = m_name->text().trimmed();
    if (!m_folder->isModified() && !name.isEmpty())
        m_folder->setText(QDir::toNativeSeparators(unusedProjectFolder(name)));
}

void NewProjectDialog::browse()
{
    const QString folder =
        QFileDialog::getExistingDirectory(this, Tr::tr("Choose the Project's Folder"), QDir::homePath());
    if (folder.isEmpty())
        return;
    m_folder->setText(QDir::toNativeSeparators(folder));
    m_folder->setModified(true);
}

} // namespace starwright
