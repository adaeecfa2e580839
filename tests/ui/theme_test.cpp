#include "tests/support/widgets/screenshot.h"
#include "ui/theme/notice.h"

#include <QTest>
#include <QtWidgets>

using namespace starwright;

namespace {

// As WCAG 2 defines them.
double luminance(const QColor &color)
{
    const auto linear = [](double c) {
        return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4);
    };
    return 0.2126 * linear(color.redF()) + 0.7152 * linear(color.greenF()) + 0.0722 * linear(color.blueF());
}

double contrast(const QColor &a, const QColor &b)
{
    return (std::max(luminance(a), luminance(b)) + 0.05) / (std::min(luminance(a), luminance(b)) + 0.05);
}

bool shows(const QImage &image, const QColor &color)
{
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            if (image.pixel(x, y) == color.rgb())
                return true;
        }
    }
    return false;
}

} // namespace

class ThemeTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { theme::apply(Appearance::Light); }

    void textStandsOutOnEveryBackground()
    {
        QCOMPARE(qRound(contrast(Qt::black, Qt::white)), 21);
        const QList<Token> inks{Token::Text,   Token::Muted,          Token::Accent,    Token::Success,
                                Token::Danger, Token::Warning,        Token::Source,    Token::Table,
                                Token::Fact,   Token::Transformation, Token::Dimension, Token::Hub,
                                Token::Link,   Token::Satellite};
        for (const Appearance appearance : {Appearance::Light, Appearance::Dark}) {
            theme::apply(appearance);
            QList<QColor> backgrounds;
            for (const Token token : {Token::Window, Token::Surface, Token::Canvas, Token::Hover}) {
                backgrounds.append(theme::color(token));
                QVERIFY(contrast(theme::color(Token::Edge), theme::color(token)) >= 3);
            }
            for (const Token token : inks.mid(1))
                backgrounds.append(theme::tint(token));
            for (const Token ink : inks) {
                for (const QColor &background : backgrounds) {
                    QVERIFY2(contrast(theme::color(ink), background) >= 4.5,
                             qPrintable(theme::color(ink).name() + " on " + background.name()));
                }
            }
            QVERIFY(contrast(theme::color(Token::OnAccent), theme::color(Token::Accent)) >= 4.5);
        }
    }

    void whatIsShowingFollowsTheTheme()
    {
        Panel panel;
        auto *layout = new QVBoxLayout(&panel);
        auto *label = new Label("Muted", FontRole::Title, Token::Muted);
        layout->addWidget(label);
        auto *button = new QToolButton;
        button->setIcon(theme::icon("square-fill", Token::Danger));
        layout->addWidget(button);
        panel.show();
        QVERIFY(shows(panel.grab().toImage(), QColor("#B4232F")));

        theme::apply(Appearance::Dark);
        QTRY_COMPARE(label->palette().color(QPalette::WindowText), QColor("#A3ABB9"));
        const QImage dark = panel.grab().toImage();
        QCOMPARE(dark.pixelColor(0, 0), QColor("#1E2128"));
        QVERIFY(shows(dark, QColor("#FF8F94")));
        QVERIFY(!shows(dark, QColor("#B4232F")));
    }

    void noticeKeepsDetailsFoldedAndCopiesThem()
    {
        Panel panel;
        auto *notice = new Notice;
        (new QVBoxLayout(&panel))->addWidget(notice);
        panel.show();
        QVERIFY(!notice->isVisible());

        notice->showProblem({.message = "<b>Orders</b> has no column city.", .details = "SELECT city"});
        QVERIFY(notice->isVisible());
        QCOMPARE(notice->findChild<QLabel *>()->textFormat(), Qt::PlainText);
        QVERIFY(!notice->findChild<QPlainTextEdit *>()->isVisible());
        for (QPushButton *button : notice->findChildren<QPushButton *>()) {
            if (button->isVisible())
                QTest::mouseClick(button, Qt::LeftButton);
        }
        QVERIFY(notice->findChild<QPlainTextEdit *>()->isVisible());
        QCOMPARE(QGuiApplication::clipboard()->text(), "<b>Orders</b> has no column city.\n\nSELECT city");
    }

    void controlsHaveTheirSizes()
    {
        Panel panel;
        auto *layout = new QVBoxLayout(&panel);
        const QList<QWidget *> buttons{makeButton("Run", ButtonLook::Primary, "play-fill"),
                                       makeButton("Test", ButtonLook::Outlined, "check2-square")};
        auto *combo = new QComboBox;
        combo->addItem("Full Reload");
        const QList<QWidget *> fields{makeSearchField("Filter"), new QLineEdit("city"), combo, new QSpinBox};
        auto *check = new QCheckBox("Required");
        check->setChecked(true);
        auto *radio = new QRadioButton("Full");
        radio->setChecked(true);
        auto *tabs = new QTabWidget;
        auto *table = new QTableWidget(20, 3);
        table->selectRow(1);
        tabs->addTab(table, "Data");
        tabs->addTab(new QPlainTextEdit, "Problems");
        for (QWidget *widget :
             buttons + fields + QList<QWidget *>{check, radio, tabs, new QPlainTextEdit("SELECT")})
            layout->addWidget(widget);
        panel.show();
        screenshot(panel, "controls");

        for (const QWidget *button : buttons)
            QCOMPARE(button->height(), 32);
        for (const QWidget *field : fields)
            QCOMPARE(field->height(), 28);
    }
};

QTEST_MAIN(ThemeTest)
#include "theme_test.moc"
