#include "app/designer/welcome.h"

#include "app/designer/projectplaces.h"
#include "app/designer/starpicture.h"
#include "model/tr.h"

#include <QDir>
#include <QPushButton>
#include <QVBoxLayout>

namespace starwright {

Welcome::Welcome(const QStringList &recentProjects, QWidget *parent)
    : Panel(Token::Surface, Qt::TopEdge, parent)
{
    auto *name = new Label("Starwright", FontRole::Title);
    QFont large = name->font();
    large.setPixelSize(theme::scaled(28));
    name->setFont(large);
    auto *heading = new QHBoxLayout;
    heading->setSpacing(space::m);
    heading->addWidget(new IconLabel({Token::Accent, "star-fill"}, 44));
    heading->addWidget(name, 1);

    auto *purpose =
        new Label(Tr::tr("Design a star schema on your own data, and see what each load will change "
                         "before it writes a row."),
                  FontRole::Section, Token::Muted);
    purpose->setFont(theme::font(FontRole::Section, QFont::Normal));
    purpose->setWordWrap(true);

    auto *text = new QWidget;
    text->setMinimumWidth(theme::scaled(440));
    auto *column = new QVBoxLayout(text);
    column->setContentsMargins({});
    column->setSpacing(space::l);
    column->addStretch();
    column->addLayout(heading);
    column->addWidget(purpose);
    column->addSpacing(space::xs);
    column->addLayout(makeButtons());
    column->addWidget(new Label(Tr::tr("The sample is your own copy, and runs with no set-up."),
                                FontRole::Label, Token::Muted));
    if (!recentProjects.isEmpty())
        column->addLayout(makeRecent(recentProjects));
    column->addStretch();

    auto *layout = new QHBoxLayout(this);
    layout->addStretch();
    layout->addWidget(text);
    layout->addSpacing(2 * space::xl);
    layout->addWidget(new StarPicture);
    layout->addStretch();
}

QLayout *Welcome::makeButtons()
{
    auto *row = new QHBoxLayout;
    row->setSpacing(space::s);
    const auto add = [&](QPushButton *button, void (Welcome::*request)()) {
        // So that Enter presses it.
        button->setAutoDefault(true);
        row->addWidget(button);
        connect(button, &QPushButton::clicked, this, request);
    };
    QPushButton *sample = makeButton(Tr::tr("Open the shop sample"), ButtonLook::Primary, "shop");
    add(sample, &Welcome::sampleRequested);
    add(makeButton(Tr::tr("New project"), ButtonLook::Outlined, "plus-lg"), &Welcome::newProjectRequested);
    add(makeButton(Tr::tr("Open…"), ButtonLook::Outlined, "folder2-open"), &Welcome::openRequested);
    row->addStretch();
    setFocusProxy(sample);
    return row;
}

QLayout *Welcome::makeRecent(const QStringList &folders)
{
    auto *list = new QVBoxLayout;
    list->setSpacing(space::xs);
    list->addSpacing(space::s);
    list->addWidget(new Label(Tr::tr("Recent projects"), FontRole::Strong));
    for (const QString &folder : folders) {
        const QString name =
            fontMetrics().elidedText(QDir(folder).dirName(), Qt::ElideRight, theme::scaled(200));
        QPushButton *link = makeButton(QString(name).replace('&', "&&"), ButtonLook::Link, "folder2");
        connect(link, &QPushButton::clicked, this, [this, folder] { emit recentRequested(folder); });
        auto *path = new Label(shownPath(folder), FontRole::Label, Token::Muted);
        path->setElided(true);
        path->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        auto *row = new QHBoxLayout;
        row->setSpacing(space::s);
        row->addWidget(link);
        row->addWidget(path, 1);
        list->addLayout(row);
    }
    return list;
}

} // namespace starwright
