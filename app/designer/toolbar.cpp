#include "app/designer/toolbar.h"

#include "app/designer/commandpalette.h"
#include "model/tr.h"
#include "ui/connections/connectionsdialog.h"
#include "ui/connections/production.h"
#include "ui/document/document.h"
#include "ui/runs/runcontroller.h"
#include "ui/tree/outline.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QMenu>
#include <QToolButton>

namespace starwright {

namespace {

QToolButton *toolButtonFor(QAction *action, ButtonLook look,
                           Qt::ToolButtonStyle style = Qt::ToolButtonTextBesideIcon)
{
    auto *button = new QToolButton;
    button->setDefaultAction(action);
    button->setToolButtonStyle(style);
    setButtonLook(button, look);
    return button;
}

QToolButton *toolButtonFor(QMenu *menu, const QString &iconName, ButtonLook look)
{
    auto *button = new QToolButton;
    button->setText(menu->menuAction()->iconText());
    button->setIcon(theme::icon(iconName));
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    // If its choice opens a dialog, the button is never told that the pointer has left.
    QObject::connect(menu, &QMenu::aboutToHide, button, [button] {
        button->setAttribute(Qt::WA_UnderMouse, false);
        button->update();
    });
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    setButtonLook(button, look);
    return button;
}

/// At the field's end, until text brings the button that clears it.
void addKeysHint(QLineEdit &field, const QKeySequence &keys)
{
    auto *hint = new Label(keys.toString(QKeySequence::NativeText), FontRole::Caption, Token::Muted);
    hint->setAttribute(Qt::WA_TransparentForMouseEvents);
    auto *layout = new QHBoxLayout(&field);
    layout->setContentsMargins(0, 0, space::s, 0);
    layout->addWidget(hint, 0, Qt::AlignRight);
    field.setMinimumWidth(theme::scaled(120));
    QObject::connect(&field, &QLineEdit::textChanged, hint,
                     [hint](const QString &text) { hint->setVisible(text.isEmpty()); });
}

QComboBox *makeEnvironmentChoice(Document &document)
{
    auto *choice = new QComboBox;
    choice->setAccessibleName(Tr::tr("Environment"));
    choice->setFixedSize(theme::scaled(148), theme::scaled(extent::button));
    const auto refresh = [choice, &document] {
        choice->clear();
        choice->addItem(lookOf(Environment()).icon(), defaultEnvironmentLabel(), QString());
        for (const Environment &environment : document.project().settings.environments) {
            choice->addItem(lookOf(environment).icon(), environment.name.text(), environment.name.text());
            choice->setItemData(choice->count() - 1, plainToolTip(environment.description), Qt::ToolTipRole);
            if (environment.name == document.environment())
                choice->setCurrentIndex(choice->count() - 1);
        }
        choice->setToolTip(plainToolTip(environmentSentence(document)));
    };
    QObject::connect(&document, &Document::changed, choice, refresh);
    QObject::connect(&document, &Document::environmentChanged, choice, refresh);
    QObject::connect(choice, &QComboBox::activated, choice,
                     [choice, &document] { document.setEnvironment(choice->currentData().toString()); });
    refresh();
    return choice;
}

} // namespace

ToolBar::ToolBar(Document &document, RunController &controller, const Offer &offer, QWidget *parent)
    : Panel(Token::Window, Qt::BottomEdge, parent)
{
    QLineEdit *finder = makeSearchField(Tr::tr("Search or run a command"));
    finder->setFixedHeight(theme::scaled(extent::button));
    finder->setMaximumWidth(theme::scaled(420));
    addKeysHint(*finder, offer.find->shortcut());
    connect(offer.find, &QAction::triggered, new CommandPalette(document, finder), &CommandPalette::open);
    QComboBox *environment = makeEnvironmentChoice(document);

    auto *row = new QHBoxLayout(this);
    row->setContentsMargins(space::m, space::xs, space::m, space::s);
    row->addWidget(toolButtonFor(offer.add, "plus-lg", ButtonLook::Outlined));
    auto *edits = new QHBoxLayout;
    edits->setSpacing(space::xs);
    edits->addWidget(toolButtonFor(offer.undo, ButtonLook::Quiet, Qt::ToolButtonIconOnly));
    edits->addWidget(toolButtonFor(offer.redo, ButtonLook::Quiet, Qt::ToolButtonIconOnly));
    edits->addWidget(toolButtonFor(offer.arrange, ButtonLook::Quiet));
    edits->addWidget(toolButtonFor(offer.columns, "list-ul", ButtonLook::Quiet));
    row->addLayout(edits);
    row->addStretch(1);
    row->addWidget(finder, 24);
    row->addStretch(1);
    row->addWidget(new Label(environment->accessibleName(), FontRole::Label, Token::Muted));
    row->addWidget(environment);
    QToolButton *connections = makeIconButton("plug", Tr::tr("Connections"));
    connect(connections, &QToolButton::clicked, this,
            [this, &document] { openConnections(document, {}, window()); });
    row->addWidget(connections);
    row->addSpacing(space::s);
    row->addWidget(toolButtonFor(controller.testAction(), ButtonLook::Outlined));
    row->addWidget(toolButtonFor(controller.deployAction(), ButtonLook::Outlined));
    row->addWidget(toolButtonFor(controller.runAction(), ButtonLook::Primary));
}

} // namespace starwright
