#include "app/designer/starpicture.h"

#include "model/tr.h"
#include "ui/diagram/itempainting.h"
#include "ui/theme/painting.h"

#include <QPainter>
#include <QStyle>

namespace starwright {

StarPicture::StarPicture(QWidget *parent) : QWidget(parent)
{
    setFixedSize(theme::scaled(500), theme::scaled(400));
    setAccessibleName(Tr::tr("A Fact with four Dimensions"));
}

void StarPicture::paintEvent(QPaintEvent * /*event*/)
{
    using namespace diagram;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    theme::paintBox(painter, rect(), space::m, theme::color(Token::Canvas), theme::color(Token::Line));

    const auto card = [](TableKind kind, const QString &title, const QList<ColumnRow> &rows = {}) {
        return Item{.look = lookOf(kind), .title = title, .caption = lookOf(kind).label, .rows = rows};
    };
    const Item fact = card(TableKind::Fact, Tr::tr("Sales"),
                           {{"customer_sk", "integer", "link-45deg"},
                            {"product_sk", "integer", "link-45deg"},
                            {"date_sk", "integer", "link-45deg"},
                            {"store_sk", "integer", "link-45deg"},
                            {"amount", "decimal"}});
    QRect middle({}, sizeOf(fact));
    middle.moveCenter(rect().center());

    const QStringList dimensions{Tr::tr("Customer"), Tr::tr("Product"), Tr::tr("Date"), Tr::tr("Store")};
    for (int i = 0; i < dimensions.size(); ++i) {
        const Item dimension = card(TableKind::Dimension, dimensions[i]);
        const bool isAbove = i < 2;
        const int margin = theme::scaled(space::xxl);
        const QRect place = QStyle::alignedRect(
            Qt::LeftToRight,
            (i % 2 ? Qt::AlignRight : Qt::AlignLeft) | (isAbove ? Qt::AlignTop : Qt::AlignBottom),
            sizeOf(dimension), rect().adjusted(margin, margin, -margin, -margin));

        // Edges enter from the left, so those on the right are the mirror image of one.
        const int x = margin + place.width() / 2;
        const int y = middle.top() + portOfRow(i);
        painter.save();
        if (i % 2)
            painter.setTransform(QTransform(-1, 0, 0, 1, width(), 0), true);
        paintEdge(painter, QPolygon{QPoint(x, place.center().y()), QPoint(x, y), QPoint(middle.left(), y)},
                  edgePen(EdgeKind::Reference, false, Emphasis::None), EdgeEnd::CrowsFoot);
        painter.restore();
        paintItem(painter, dimension, place, Detail::Full, Emphasis::None);
    }
    paintItem(painter, fact, middle, Detail::Full, Emphasis::Selected);
}

} // namespace starwright
