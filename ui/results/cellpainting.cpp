#include "ui/results/cellpainting.h"

#include "model/tr.h"
#include "ui/theme/painting.h"

#include <QFontMetrics>
#include <QPainter>

namespace starwright {
namespace {

constexpr int chipPadding = 6;
/// DML Type lines up with the margin of the results around it.
constexpr int markIndent = space::xl - cellPadding;

int widthOfText(const QString &text, const QFont &font)
{
    return qCeil(QFontMetricsF(font).horizontalAdvance(text)) + 1;
}

QRect centredBand(const QRect &rect, int height)
{
    const int scaled = theme::scaled(height);
    return {rect.left(), rect.top() + (rect.height() - scaled) / 2, rect.width(), scaled};
}

/// One value as it is drawn: text, or the NULL badge.
class DrawnValue
{
public:
    DrawnValue(const Cell &cell, CellFormat format, Token token, QFont::Weight weight = QFont::Normal)
        : m_isNull(!cell), m_text(cell ? shownText(*cell, format) : "NULL"),
          m_token(cell && !cell->isEmpty() ? token : Token::Muted)
    {
        if (m_isNull) {
            m_font = theme::font(FontRole::Caption);
            m_font.setItalic(true);
        } else {
            m_font = theme::font(format.isKey || cell->isEmpty() ? FontRole::Code : FontRole::Body, weight);
        }
    }

    int width() const { return widthOfText(m_text, m_font) + (m_isNull ? 2 * chipPadding : 0); }

    void paint(QPainter &painter, const QRect &rect) const
    {
        if (m_isNull) {
            painter.setPen(QPen(theme::color(Token::Edge), 1, Qt::DashLine));
            painter.setBrush(Qt::NoBrush);
            painter.drawRoundedRect(QRectF(centredBand(rect, 18)).adjusted(0.5, 0.5, -0.5, -0.5),
                                    radius::badge, radius::badge);
        }
        theme::paintText(painter, rect, m_text, m_font, m_token, m_isNull ? Qt::AlignHCenter : Qt::AlignLeft);
    }

private:
    bool m_isNull;
    QString m_text;
    Token m_token;
    QFont m_font;
};

DrawnValue drawnOldValue(const GridColumn &column, const Row &row)
{
    return {row.oldCells[*column.cell], column.format, Token::Muted};
}

DrawnValue drawnValue(const GridColumn &column, const Row &row)
{
    if (column.isChangedIn(row))
        return {column.valueIn(row), column.format, Token::Text, QFont::DemiBold};
    const bool isQuiet = row.isIgnored || row.mark == Mark::Delete || row.mark == Mark::Unchanged;
    return {column.valueIn(row), column.format, isQuiet ? Token::Muted : Token::Text};
}

int arrowWidth()
{
    return theme::scaled(24);
}

/// The part of a cell that content of this width takes.
QRect contentRect(const QRect &cell, int width, CellFormat format)
{
    QRect rect = cell.adjusted(cellPadding, 0, -cellPadding, 0);
    if (width < rect.width() && format.isNumber)
        rect.setLeft(rect.right() + 1 - width);
    else if (width < rect.width())
        rect.setWidth(width);
    return rect;
}

void paintChange(QPainter &painter, const QRect &cell, const GridColumn &column, const Row &row)
{
    const DrawnValue before = drawnOldValue(column, row);
    const DrawnValue after = drawnValue(column, row);
    QRect rect = contentRect(cell, before.width() + arrowWidth() + after.width(), column.format);
    theme::paintBox(painter, centredBand(rect, 24).adjusted(-chipPadding, 0, chipPadding, 0), radius::badge,
                    theme::tint(Token::Warning));

    // Where both do not fit, neither gives up more than half of the room.
    const int room = std::max(0, rect.width() - arrowWidth());
    const int beforeWidth = std::min(before.width(), std::max(room / 2, room - after.width()));
    rect.setWidth(beforeWidth);
    before.paint(painter, rect);
    rect.translate(beforeWidth, 0);
    rect.setWidth(arrowWidth());
    theme::paintText(painter, rect, "→", theme::font(FontRole::Body), Token::Warning, Qt::AlignHCenter);
    rect.translate(arrowWidth(), 0);
    rect.setWidth(room - beforeWidth);
    after.paint(painter, rect);
}

QFont gridLabelFont()
{
    return theme::font(FontRole::Label, QFont::Medium);
}

QString markText(Mark mark)
{
    return signOf(mark) + u' ' + lookOf(mark).label;
}

int markWidth(Mark mark)
{
    return widthOfText(markText(mark), gridLabelFont()) + 2 * space::s;
}

void paintMark(QPainter &painter, const QRect &cell, const Row &row)
{
    const Token token = lookOf(*row.mark).token;
    const QRect badge = centredBand(contentRect(cell, markWidth(*row.mark), {}), 20);
    if (row.mark != Mark::Unchanged)
        theme::paintBox(painter, badge, radius::badge, theme::tint(token));
    theme::paintText(painter, badge, markText(*row.mark), gridLabelFont(), token, Qt::AlignHCenter);
    if (row.isIgnored) {
        theme::paintText(painter, cell.adjusted(cellPadding + badge.width() + space::s, 0, 0, 0),
                         Tr::tr("Ignored"), theme::font(FontRole::Label), Token::Muted);
    }
}

} // namespace

int cellWidth(const GridColumn &column, const Row &row)
{
    int width = 0;
    if (column.isChangedIn(row))
        width = drawnOldValue(column, row).width() + arrowWidth();
    if (column.cell)
        width += drawnValue(column, row).width();
    else if (row.isIgnored)
        width = markWidth(*row.mark) + space::s + widthOfText(Tr::tr("Ignored"), gridLabelFont());
    else
        width = markWidth(Mark::Unchanged);
    return width + 2 * cellPadding + (column.cell ? 0 : markIndent);
}

int headingWidth(const GridColumn &column)
{
    const int type =
        column.type.isEmpty() ? 0 : chipPadding + widthOfText(column.type, theme::font(FontRole::Caption));
    return widthOfText(column.title, gridLabelFont()) + type + 2 * cellPadding
           + (column.cell ? 0 : markIndent);
}

void paintCell(QPainter &painter, const QRect &rect, const GridColumn &column, const Row &row)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    if (column.isChangedIn(row)) {
        paintChange(painter, rect, column, row);
    } else if (column.cell) {
        const DrawnValue value = drawnValue(column, row);
        value.paint(painter, contentRect(rect, value.width(), column.format));
    } else if (row.mark) {
        paintMark(painter, rect.adjusted(markIndent, 0, 0, 0), row);
    }
    painter.restore();
}

void paintHeading(QPainter &painter, const QRect &rect, const GridColumn &column)
{
    const QRect content = contentRect(rect.adjusted(column.cell ? 0 : markIndent, 0, 0, 0),
                                      headingWidth(column) - 2 * cellPadding, column.format);
    theme::paintText(painter, content, column.title, gridLabelFont(), Token::Text);
    const int typeStart = widthOfText(column.title, gridLabelFont()) + chipPadding;
    if (typeStart < content.width()) {
        theme::paintText(painter, content.adjusted(typeStart, 1, 0, 0), column.type,
                         theme::font(FontRole::Caption), Token::Muted);
    }
}

} // namespace starwright
