#include "wizards/star/starpreview.h"

#include "model/graph.h"
#include "model/tr.h"
#include "ui/diagram/itempainting.h"
#include "ui/document/figures.h"

#include <QPainter>

namespace starwright {

void StarPreview::setStar(const Project &before, const Project &planned, const Name &fact, qint64 rows)
{
    const Table &table = *planned.table(fact);
    m_fact = {.object = table.ref(),
              .look = lookOf(TableKind::Fact),
              .title = fact.local(),
              .caption = rowsText(rows)};
    for (const Column &column : table.columns) {
        if (column.isReference() || column.measure != Measure::None)
            m_fact.rows.append({.name = column.name,
                                .type = column.isReference() ? QString() : column.type.toString(),
                                .iconName = column.isReference() ? "link-45deg" : ""});
    }
    m_dimensions.clear();
    const Names dimensions = referencesOf(planned, table);
    for (const Name &name : dimensions) {
        const Table &dimension = *planned.table(name);
        const QString columns = Tr::tr("%n column(s)", nullptr, int(dimension.columns.size()));
        m_dimensions.append({.object = dimension.ref(),
                             .look = lookOf(TableKind::Dimension),
                             .title = name.local(),
                             .caption = before.table(name)       ? Tr::tr("Shared")
                                        : dimension.hasHistory() ? Tr::tr("%1, with history").arg(columns)
                                                                 : columns});
    }
    setAccessibleName(Tr::tr("%1 with %2").arg(fact.text(), listed(dimensions)));
    updateGeometry();
    update();
}

QSize StarPreview::minimumSizeHint() const
{
    const int card = diagram::sizeOf(m_dimensions.value(0, m_fact)).height() + space::m;
    const int side = int(m_dimensions.size() + 1) / 2;
    return {0, std::max(side * card, diagram::sizeOf(m_fact).height()) + 2 * space::m};
}

void StarPreview::paintEvent(QPaintEvent * /*event*/)
{
    using namespace diagram;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(rect(), theme::color(Token::Canvas));
    QRect fact({}, sizeOf(m_fact));
    fact.moveCenter(rect().center());
    const int gap = std::min(theme::scaled(96), width() / 12);
    for (int index = 0; index < m_dimensions.size(); ++index) {
        const bool isLeft = index % 2 == 0;
        const int count = int(m_dimensions.size() + int(isLeft)) / 2;
        const int place = 2 * (index / 2) - (count - 1);
        QRect card({}, sizeOf(m_dimensions[index]));
        const int pitch = std::min(2 * card.height(), (height() - 2 * space::m) / count);
        card.moveCenter({0, fact.center().y() + place * pitch / 2});
        card.moveLeft(isLeft ? fact.left() - gap - card.width() : fact.right() + gap);
        const int bend = isLeft ? fact.left() - gap / 2 : fact.right() + gap / 2;
        QPolygon route{{isLeft ? card.right() : card.left(), card.center().y()}};
        if (place != 0)
            route << QPoint(bend, card.center().y()) << QPoint(bend, fact.center().y());
        route << QPoint(isLeft ? fact.left() : fact.right(),
                        place != 0 ? fact.center().y() : card.center().y());
        paintEdge(painter, route, edgePen(EdgeKind::Reference, false, Emphasis::None), EdgeEnd::Plain);
        paintItem(painter, m_dimensions[index], card, Detail::Full, Emphasis::None);
    }
    paintItem(painter, m_fact, fact, Detail::Full, Emphasis::None);
}

} // namespace starwright
