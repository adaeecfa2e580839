#pragma once

#include "engine/run/run.h"
#include "model/tr.h"
#include "tests/support/textfiles.h"
#include "tests/support/widgets/driving.h"
#include "tests/support/widgets/screenshot.h"
#include "ui/document/document.h"
#include "ui/runs/runcontroller.h"
#include "wizards/frame/wizard.h"
#include "wizards/wizards.h"

#include <QTemporaryDir>
#include <QTest>

#include <sqlite3.h>

namespace starwright {

inline const QByteArray threeCustomers = "id,name,town\nC-1,Ada,Lyon\nC-2,Ben,Cork\nC-3,Cy,Pune\n";

/// An empty project in a folder of its own, for tests that fill it through the wizards.
class WizardFixture : public QObject
{
protected:
    static void prepare()
    {
        QLocale::setDefault(QLocale(QLocale::English, QLocale::UnitedStates));
        installTranslations();
        theme::apply(Appearance::Light);
    }

    void openProject()
    {
        m_folder = std::make_unique<QTemporaryDir>();
        m_document = std::make_unique<Document>(*ProjectFolder::create(m_folder->path(), {.name = "Shop"}));
        m_window = std::make_unique<QWidget>();
    }

    void closeProject()
    {
        m_window.reset();
        QTRY_VERIFY(!m_document->isBusy());
        m_document.reset();
    }

    static void screenshots(QWidget &window, const QString &name)
    {
        if (!qEnvironmentVariableIsSet("STARWRIGHT_SCREENSHOTS"))
            return;
        for (const Appearance appearance : {Appearance::Dark, Appearance::Light}) {
            theme::apply(appearance);
            QVERIFY(drive::settle(window));
            screenshot(window, name + (appearance == Appearance::Dark ? "-dark" : "-light"));
        }
    }

    const Project &project() const { return m_document->project(); }

    QString file(const QString &name, const QByteArray &content) const
    {
        writeTextFile(m_folder->filePath(name), content);
        return m_folder->filePath(name);
    }

    Wizard &opened(auto make, const auto &argument)
    {
        return drive::open(make(*m_document, argument, m_window.get()));
    }

    bool finish(Wizard &wizard)
    {
        return drive::finish(wizard) && QTest::qWaitFor([this] { return !m_document->isBusy(); }, 60'000);
    }

    bool addSource(const QString &name, const QByteArray &content)
    {
        return finish(opened(sourceWizard, QStringList{file(name, content)}));
    }

    /// Finalizes the drafts, and runs all Loads.
    bool runAll()
    {
        for (Load load : QList(project().loads)) {
            load.draft = false;
            m_document->apply("Finalize", putting(project(), {load}));
        }
        Job job;
        return runLoads(project(), {}, job).status == Status::Succeeded;
    }

    bool perform(RunController &controller, QAction *action)
    {
        action->trigger();
        return QTest::qWaitFor([&] { return !controller.isBusy(); }, 60'000);
    }

    /// The first row of a query on the warehouse's file, read without the product.
    QString inWarehouse(const char *sql) const
    {
        sqlite3 *database = nullptr;
        sqlite3_open_v2(qPrintable(m_folder->filePath("warehouse.sqlite")), &database, SQLITE_OPEN_READONLY,
                        nullptr);
        // The designer may be closing a connection, which locks the file for a moment.
        sqlite3_busy_timeout(database, 30'000);
        sqlite3_stmt *statement = nullptr;
        sqlite3_prepare_v2(database, sql, -1, &statement, nullptr);
        QStringList cells;
        if (sqlite3_step(statement) != SQLITE_ROW)
            cells.append(sqlite3_errmsg(database));
        for (int index = 0; index < sqlite3_data_count(statement); ++index)
            cells.append(reinterpret_cast<const char *>(sqlite3_column_text(statement, index)));
        sqlite3_finalize(statement);
        sqlite3_close(database);
        return cells.join(u'|');
    }

    std::unique_ptr<QTemporaryDir> m_folder;
    std::unique_ptr<Document> m_document;
    std::unique_ptr<QWidget> m_window;
};

} // namespace starwright
