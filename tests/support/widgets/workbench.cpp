#include "tests/support/widgets/workbench.h"

#include "model/tr.h"
#include "tests/support/widgets/screenshot.h"
#include "ui/inspector/inspector.h"
#include "ui/problems/problemspanel.h"
#include "ui/results/datapanel.h"
#include "ui/runs/runbar.h"
#include "ui/runs/runlogpanel.h"

#include <QTest>
#include <QtWidgets>

#include <filesystem>

namespace starwright {
namespace {

ProjectFolder openSampleCopy(const QString &folder)
{
    static const bool isPrepared = [] {
        QLocale::setDefault(QLocale(QLocale::English, QLocale::UnitedStates));
        installTranslations();
        theme::apply(Appearance::Light);
        return true;
    }();
    Q_UNUSED(isPrepared)
    std::filesystem::copy(STARWRIGHT_SOURCE_DIR "/resources/sample", folder.toStdString(),
                          std::filesystem::copy_options::recursive);
    return *ProjectFolder::open(folder);
}

} // namespace

Workbench::Folder::~Folder()
{
    QTRY_VERIFY(QDir(QTemporaryDir::path()).removeRecursively());
}

Workbench::Workbench()
    : document(openSampleCopy(m_folder.path())), controller(document, &window), bar(new RunBar(controller)),
      inspector(new Inspector(document, controller)), m_panels(new QTabWidget)
{
    m_panels->addTab(new RunLogPanel(document, controller), "Run Log");
    m_panels->addTab(new ProblemsPanel(document), "Problems");
    m_panels->addTab(new DataPanel(document), "Data");
    m_panels->setFixedHeight(280);
    inspector->setFixedWidth(inspector->sizeHint().width());
    auto *layout = new QGridLayout(&window);
    layout->setContentsMargins({});
    layout->addWidget(bar, 0, 0);
    layout->setRowStretch(1, 1);
    layout->addWidget(m_panels, 2, 0);
    layout->addWidget(inspector, 0, 1, 3, 1);
    window.resize(1280, 720);
    window.show();
    QVERIFY(QTest::qWaitForWindowActive(&window));
    settle();
}

Workbench::~Workbench()
{
    qDeleteAll(window.findChildren<QWidget *>(Qt::FindDirectChildrenOnly));
}

void Workbench::perform(QAction *action)
{
    QVERIFY(action->isEnabled());
    action->trigger();
    settle();
}

void Workbench::settle()
{
    QTRY_VERIFY_WITH_TIMEOUT(!controller.isBusy() && !document.isBusy(), 60'000);
    QCoreApplication::processEvents();
}

QWidget &Workbench::showPanel(const char *className)
{
    for (int tab = 0; tab < m_panels->count(); ++tab) {
        if (m_panels->widget(tab)->inherits(QByteArray("starwright::") + className))
            m_panels->setCurrentIndex(tab);
    }
    return *m_panels->currentWidget();
}

QAbstractButton *visibleButton(const QWidget &parent, const QString &text)
{
    for (QAbstractButton *button : parent.findChildren<QAbstractButton *>()) {
        if (button->isVisible() && button->text() == text)
            return button;
    }
    return nullptr;
}

QString rowText(const QAbstractItemView &view, int row)
{
    QStringList cells;
    for (int column = 0; column < view.model()->columnCount(); ++column)
        cells << view.model()->index(row, column).data().toString();
    return cells.join(u'|');
}

void screenshotBothThemes(QWidget &widget, const QString &name)
{
    for (const Appearance appearance : {Appearance::Dark, Appearance::Light}) {
        theme::apply(appearance);
        QTest::qWait(20);
        screenshot(widget, appearance == Appearance::Dark ? name + "-dark" : name);
    }
}

} // namespace starwright
