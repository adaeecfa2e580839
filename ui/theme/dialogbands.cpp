#include "ui/theme/dialogbands.h"

#include <QBoxLayout>
#include <QPushButton>

namespace starwright {

QWidget *makeDialogHeader(const Look &look, const QString &title, const QString &subtitle)
{
    auto *heading = new Label(title, FontRole::Title);
    auto *line = new Label(subtitle, FontRole::Label, Token::Muted);
    auto *titles = new QVBoxLayout;
    titles->setSpacing(2);
    for (Label *label : {heading, line}) {
        label->setElided(true);
        titles->addWidget(label);
    }
    auto *header = new Panel(Token::Surface, Qt::BottomEdge);
    auto *layout = new QHBoxLayout(header);
    layout->setContentsMargins(space::xl, space::l, space::xl, space::l);
    layout->setSpacing(space::m);
    layout->addWidget(new IconLabel(look, 36));
    layout->addLayout(titles, 1);
    return header;
}

QWidget *makeDialogFooter(const QString &remark, const QList<QPushButton *> &buttons)
{
    auto *label = new Label(remark, FontRole::Body, Token::Muted);
    label->setElided(true);
    auto *footer = new Panel(Token::Surface, Qt::TopEdge);
    auto *layout = new QHBoxLayout(footer);
    layout->setContentsMargins(space::xl, space::m, space::xl, space::m);
    layout->setSpacing(space::s);
    layout->addWidget(label, 1);
    for (QPushButton *button : buttons)
        layout->addWidget(button);
    return footer;
}

void stackDialog(QWidget &dialog, QWidget *header, QWidget *body, QWidget *footer)
{
    auto *layout = new QVBoxLayout(&dialog);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(header);
    layout->addWidget(body, 1);
    layout->addWidget(footer);
}

} // namespace starwright
