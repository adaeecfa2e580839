#include "model/tr.h"
#include "model/validation.h"
#include "tests/support/widgets/driving.h"
#include "tests/support/widgets/screenshot.h"
#include "ui/forms/editgrid.h"
#include "ui/forms/forms.h"
#include "ui/forms/formwidget.h"
#include "ui/forms/sqleditor.h"

#include <QComboBox>
#include <QLineEdit>
#include <QTest>
#include <QTextBlock>
#include <QVBoxLayout>

using namespace starwright;

namespace {

Project smallStar()
{
    const Columns customers = {{.name = "id"}, {.name = "town"}};
    Project project;
    project.settings.setConnection({"exports", Driver::Files, "data"});
    project.put(Source{
        .name = "STG.Customers", .connection = "exports", .file = "customers.csv", .columns = customers});
    project.put(Table{.name = "DWH.DIM_Customer", .kind = TableKind::Dimension, .columns = customers});
    project.put(
        Load{.name = "Customers", .from = {"STG.Customers"}, .into = "DWH.DIM_Customer", .sourceId = {"id"}});
    return project;
}

/// Commits each edit at once, as the inspector does.
class Host : public QWidget
{
public:
    Host(ObjectRef object, int page, Project start = smallStar())
        : project(std::move(start)), form(new FormWidget(formsFor(object.kind)[page].form)),
          m_object(std::move(object))
    {
        (new QVBoxLayout(this))->addWidget(form);
        connect(form, &FormWidget::edited, this, [this](const Object &value) {
            const Result<Edit> edit = formEdit(project, *project.object(m_object), value);
            if (edit) {
                project.replace(edit->before, edit->after);
                m_object = refOf(value);
                ++commits;
            }
            present();
            if (!edit)
                form->setProblems({edit.problem()});
        });
        present();
        resize(320, 640);
        show();
        activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(this));
    }

    void present()
    {
        form->setValue(*project.object(m_object), {project});
        form->setProblems(validate(project, m_object));
    }

    const Load &load() const { return project.loads.first(); }

    Project project;
    FormWidget *form;
    int commits = 0;

private:
    ObjectRef m_object;
};

const ObjectRef theSource{ObjectKind::Source, "STG.Customers"};
const ObjectRef theTable{ObjectKind::Table, "DWH.DIM_Customer"};
const ObjectRef theLoad{ObjectKind::Load, "Customers"};

} // namespace

class FormsTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        installTranslations();
        theme::apply(Appearance::Light);
    }

    void typedTextSurvivesARefreshAndIsOneEdit()
    {
        Host host(theLoad, 0);
        QVERIFY(drive::type(host, "Description", "From the "));
        host.present();
        QTest::keyClicks(drive::control(host, "Description"), "shop");
        QCOMPARE(host.commits, 0);
        QTest::keyClick(drive::control(host, "Description"), Qt::Key_Tab);
        QCOMPARE(host.load().description, "From the shop");
        QCOMPARE(host.commits, 1);
    }

    void passingThroughFieldsChangesNothing()
    {
        for (const ObjectRef &object : {ObjectRef(), theSource, theTable, theLoad}) {
            for (int page = 0; page < formsFor(object.kind).size(); ++page) {
                Host host(object, page);
                screenshot(host, QString("form-%1-%2").arg(int(object.kind)).arg(page));
                for (int step = 0; step < 30; ++step)
                    QTest::keyClick(host.focusWidget(), Qt::Key_Tab);
                host.form->finishEditing();
                QCOMPARE(host.commits, 0);
            }
        }
    }

    void patternIsLockedOnceFinalized()
    {
        Host host(theLoad, 0);
        QVERIFY(!drive::choose(host, "Pattern", "Diff Upsert"));
        QVERIFY(drive::visibleText(host).contains("Fixed since the Load was finalized"));

        host.project.loads.first().draft = true;
        host.present();
        QVERIFY(!drive::choose(host, "Pattern", "Diff Delete"));
        QVERIFY(drive::choose(host, "Pattern", "Diff Upsert"));
        QCOMPARE(host.load().pattern, Pattern::DiffUpsert);
    }

    void connectionFollowsAFolderThatMoved()
    {
        Host host({}, 1);
        QVERIFY(drive::typeInCell(host, "exports", 1, "../exports"));
        QCOMPARE(host.project.settings.connection("exports")->path, "../exports");
    }

    void renameIsCarriedToTheLoadOrRefused()
    {
        Host host(theTable, 0);
        QVERIFY(drive::type(host, "Name", "STG.Customers\n"));
        QCOMPARE(host.project, smallStar());
        QVERIFY(drive::visibleText(host).contains("is taken"));

        QVERIFY(drive::type(host, "Name", "DWH.DIM_Client\n"));
        QCOMPARE(host.load().into.text(), "DWH.DIM_Client");
        QCOMPARE(host.project.tables.size(), 1);
    }

    void renamedSourceColumnKeepsItsHeadingAndItsLoads()
    {
        Host host(theSource, 1);
        QVERIFY(drive::typeInCell(host, "id", 0, "customer_id"));
        QCOMPARE(host.project.sources.first().columns.first(),
                 (Column{.name = "customer_id", .id = "id", .header = "id"}));
        QCOMPARE(listed(host.load().sourceId), "customer_id");
        QCOMPARE(listed(host.load().mappingOf("id").columns), "customer_id");
        QCOMPARE(validate(host.project), Problems());
    }

    void renamedTableColumnKeepsItsInput()
    {
        Host host(theTable, 1);
        QVERIFY(drive::typeInCell(host, "town", 0, "city"));
        QCOMPARE(host.project.tables.first().columns.last(), (Column{.name = "city", .id = "town"}));
        QCOMPARE(host.load().mapping, (QList<Mapping>{{"city", {"town"}}}));

        QVERIFY(drive::typeInCell(host, "city", 0, "ID"));
        QVERIFY(drive::visibleText(host).contains("has a column named ID already"));
        QVERIFY(drive::click(host, "Remove"));
        QCOMPARE(listed(namesOf(host.project.tables.first().columns)), "id");
        QCOMPARE(validate(host.project), Problems());
    }

    void columnIsAddedTypedAndRequired()
    {
        Host host(theTable, 1);
        QVERIFY(drive::click(host, "Add column"));
        QTest::keyClicks(host.focusWidget(), "limit");
        host.form->finishEditing();
        QVERIFY(drive::typeInCell(host, "limit", 1, "money"));
        QVERIFY(drive::visibleText(host).contains("“money” is not a type"));
        QVERIFY(drive::chooseInCell(host, "limit", 1, "date"));
        QCOMPARE(host.project.tables.first().columns.last().type.toString(), "date");
        QVERIFY(drive::typeInCell(host, "limit", 1, "Decimal(14,4)"));
        QVERIFY(drive::click(host, "Required: a NULL fails the load"));
        const Column added = host.project.tables.first().columns.last();
        QCOMPARE(added.name.text(), "limit");
        QCOMPARE(added.type, Type::decimal(14, 4));
        QVERIFY(added.required);
    }

    void mappingAndSourceIdAreChosenFromTheInput()
    {
        Host host(theLoad, 1);
        QVERIFY(drive::toggleColumns(host, "Source ID", {"id"}));
        QVERIFY(drive::visibleText(host).contains("needs a Source ID"));
        QVERIFY(drive::toggleColumns(host, "Source ID", {"town", "id"}));
        QCOMPARE(listed(host.load().sourceId), "town, id");

        QVERIFY(drive::chooseInCell(host, "town", 1, "Not mapped"));
        QCOMPARE(host.load().mapping, (QList<Mapping>{{"town", {}}}));
        QVERIFY(drive::chooseInCell(host, "town", 1, "town"));
        QCOMPARE(host.load().mapping, QList<Mapping>());
    }

    void problemMarksItsCellAndTakesTheFocusThere()
    {
        Project project = smallStar();
        project.loads.first().setMapping({"town", {"village"}});
        Host host(theLoad, 1, project);
        const auto *grid = drive::control<EditGrid>(host);
        QVERIFY(grid->rows()[1][1].problem.contains("village"));
        QVERIFY(host.form->hasField("mapping.town"));
        host.form->focusField("mapping.town");
        QVERIFY(grid->hasFocus());
        QCOMPARE(grid->currentIndex().row(), 1);
    }

    void commentIsHighlightedAcrossLines()
    {
        SqlEditor editor;
        editor.setSql("SELECT /* no\nFROM */ 1\r\nFROM");
        QApplication::processEvents();
        const auto firstColour = [&](int line) {
            return editor.document()
                ->findBlockByNumber(line)
                .layout()
                ->formats()
                .value(0)
                .format.foreground()
                .color();
        };
        QCOMPARE(firstColour(0), theme::color(Token::Accent));
        QCOMPARE(firstColour(1), theme::color(Token::Muted));
        QCOMPARE(firstColour(2), theme::color(Token::Accent));
        QCOMPARE(editor.sql(), "SELECT /* no\nFROM */ 1\r\nFROM");
    }
};

QTEST_MAIN(FormsTest)
#include "forms_test.moc"
