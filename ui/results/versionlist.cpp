#include "ui/results/versionlist.h"

#include "model/tr.h"
#include "ui/results/cellpainting.h"
#include "ui/theme/painting.h"
#include "ui/theme/widgets.h"

#include <QPainter>
#include <QStyledItemDelegate>

namespace starwright {
namespace {

QString versionTitle(const ShownVersion &version)
{
    return version.title.isEmpty() ? Tr::tr("Version %1").arg(version.number) : version.title;
}

QString versionBadge(const ShownVersion &version)
{
    switch (version.state) {
    case ShownVersion::State::Past: return {};
    case ShownVersion::State::Current: return Tr::tr("Current");
    case ShownVersion::State::Pending: return Tr::tr("Would be added");
    }
    Q_UNREACHABLE();
}

class VersionDelegate : public QStyledItemDelegate
{
public:
    VersionDelegate(const QList<ShownVersion> &versions, QObject *parent)
        : QStyledItemDelegate(parent), m_versions(versions)
    {}

    QSize sizeHint(const QStyleOptionViewItem &, const QModelIndex &index) const override
    {
        const ShownVersion &version = m_versions[index.row()];
        const int lines = version.event.isEmpty() ? 2 : 3;
        return {0, lines * lineHeight() + int(version.changed.size()) * changeHeight() + space::l};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const ShownVersion &version = m_versions[index.row()];
        if (option.state & QStyle::State_HasFocus && option.state & QStyle::State_KeyboardFocusChange)
            theme::paintBox(*painter, option.rect, radius::control, {}, theme::color(Token::Accent), 2);
        QRect line = option.rect.adjusted(space::l + theme::scaled(22), space::xs, -space::s, 0);
        line.setHeight(lineHeight());
        paintMarker(*painter, option.rect, QRectF(line).center().y(), version);

        const QFont strong = theme::font(FontRole::Strong);
        theme::paintText(*painter, line, versionTitle(version), strong, Token::Text);
        if (const QString badge = versionBadge(version); !badge.isEmpty()) {
            QRect box({}, theme::badgeSize(badge));
            box.moveCenter(line.center());
            box.moveLeft(line.left() + QFontMetrics(strong).horizontalAdvance(versionTitle(version))
                         + space::s);
            theme::paintBadge(*painter, box, badge,
                              version.state == ShownVersion::State::Pending ? Token::Accent : Token::Muted);
        }
        const QFont label = theme::font(FontRole::Label);
        line.translate(0, lineHeight());
        theme::paintText(*painter, line, version.period, theme::font(FontRole::Caption), Token::Muted);
        line.translate(0, lineHeight());
        if (!version.event.isEmpty()) {
            theme::paintText(*painter, line, version.event, label,
                             version.isDeleted ? Token::Danger : Token::Muted);
            line.translate(0, lineHeight());
        }
        line.setHeight(changeHeight());
        int names = 0;
        for (const GridColumn &column : version.changed)
            names = std::max(names, QFontMetrics(label).horizontalAdvance(column.title) + 2);
        names = std::min(names, line.width() / 3);
        for (const GridColumn &column : version.changed) {
            theme::paintText(*painter, QRect(line.topLeft(), QSize(names, line.height())), column.title,
                             label, Token::Muted);
            paintCell(*painter, line.adjusted(names, 0, 0, 0), column, version.row);
            line.translate(0, changeHeight());
        }
    }

private:
    static int lineHeight() { return theme::scaled(20); }
    static int changeHeight() { return theme::scaled(26); }

    static void paintMarker(QPainter &painter, const QRect &item, double y, const ShownVersion &version)
    {
        const double size = theme::scaled(5);
        const QPointF centre(item.left() + space::l + size + 0.5, y);
        const Token token = version.isDeleted                            ? Token::Danger
                            : version.state == ShownVersion::State::Past ? Token::Edge
                                                                         : Token::Accent;
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(theme::color(Token::Border));
        if (version.number > 1)
            painter.drawLine(QLineF(centre.x(), y + size + space::xs, centre.x(), item.bottom() + 1));
        painter.setPen(QPen(theme::color(token), 1.5,
                            version.state == ShownVersion::State::Pending ? Qt::DotLine : Qt::SolidLine));
        painter.setBrush(version.state == ShownVersion::State::Current ? QBrush(theme::color(token))
                                                                       : QBrush());
        painter.drawEllipse(centre, size, size);
        painter.restore();
    }

    const QList<ShownVersion> &m_versions;
};

} // namespace

VersionList::VersionList(QWidget *parent) : QListWidget(parent)
{
    setAccessibleName(Tr::tr("Versions"));
    setItemDelegate(new VersionDelegate(m_versions, this));
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
    setSelectionMode(NoSelection);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
}

void VersionList::setVersions(const QList<ShownVersion> &versions)
{
    clear();
    m_versions = versions;
    for (const ShownVersion &version : versions) {
        QStringList lines = {versionTitle(version), versionBadge(version), version.period, version.event};
        for (const GridColumn &column : version.changed)
            lines << column.spokenIn(version.row);
        lines.removeAll(QString());
        auto *item = new QListWidgetItem(lines.join(u'\n'), this);
        item->setToolTip(plainToolTip(item->text()));
    }
}

} // namespace starwright
