#include "ui/results/profilepainting.h"

#include "model/tr.h"
#include "ui/document/figures.h"
#include "ui/results/cellpainting.h"
#include "ui/theme/painting.h"

#include <QPainter>

namespace starwright {
namespace {

int histogramHeight()
{
    return theme::scaled(24);
}

int profileLineHeight()
{
    return theme::scaled(16);
}

QString distinctText(const ColumnSummary &summary)
{
    return (summary.isDistinctEstimated ? Tr::tr("≈ %1 distinct") : Tr::tr("%1 distinct"))
        .arg(countText(summary.distinct));
}

QString nullsText(const ColumnSummary &summary)
{
    return summary.nulls == 0 ? Tr::tr("No NULL") : Tr::tr("%1 NULL").arg(countText(summary.nulls));
}

QString misfitsText(const ColumnSummary &summary)
{
    return Tr::tr("%Ln misfit(s)", nullptr, pluralCount(summary.misfits));
}

QString profiledValue(const ColumnSummary &summary, const QString &value)
{
    return shownText(value, cellFormat({summary.name, summary.type}, {}));
}

void paintHistogram(QPainter &painter, const QRect &rect, const QList<ColumnSummary::Bar> &bars)
{
    painter.fillRect(QRect(rect.left(), rect.bottom(), rect.width(), 1), theme::color(Token::Border));
    if (bars.isEmpty())
        return;
    const qint64 most = std::max<qint64>(std::ranges::max(bars, {}, &ColumnSummary::Bar::rows).rows, 1);
    const int pitch = std::min(rect.width() / int(bars.size()), theme::scaled(20));
    for (int i = 0; i < bars.size(); ++i) {
        // The rarest value is still to be seen.
        const int height = bars[i].rows == 0 ? 0 : std::max(2, int(rect.height() * bars[i].rows / most));
        painter.fillRect(
            QRect(rect.left() + i * pitch, rect.bottom() + 1 - height, std::max(pitch - 2, 1), height),
            theme::mixed(Token::Accent, Token::Window, 0.6F));
    }
}

} // namespace

QSize profileSize()
{
    return {theme::scaled(144), histogramHeight() + 4 * profileLineHeight() + space::m};
}

void paintProfile(QPainter &painter, const QRect &rect, const SourceProfile &profile, const Name &column)
{
    QRect line = rect.adjusted(cellPadding, 0, -cellPadding, 0);
    line.setHeight(histogramHeight());
    const ColumnSummary *summary = findNamed(profile.columns, column);
    if (!summary) {
        theme::paintBox(painter, line, radius::badge, theme::color(Token::Hover));
        return;
    }
    paintHistogram(painter, line, summary->histogram);
    line = QRect(line.left(), line.bottom() + 1 + space::xs, line.width(), profileLineHeight());
    const QFont font = theme::font(FontRole::Caption);
    const auto addLine = [&](const QString &text, Token token) {
        theme::paintText(painter, line, text, font, token);
        line.translate(0, line.height());
    };
    addLine(distinctText(*summary), Token::Text);
    if (summary->misfits > 0)
        addLine(misfitsText(*summary) + "  ·  " + nullsText(*summary), Token::Danger);
    else if (profile.likelyKey.contains(column))
        addLine(profile.likelyKey.size() == 1 ? Tr::tr("Likely key") : Tr::tr("Part of the likely key"),
                Token::Accent);
    else
        addLine(nullsText(*summary), summary->nulls > 0 ? Token::Text : Token::Muted);
    if (summary->distinct > 0) {
        addLine(Tr::tr("Min %1").arg(profiledValue(*summary, summary->smallest)), Token::Muted);
        addLine(Tr::tr("Max %1").arg(profiledValue(*summary, summary->largest)), Token::Muted);
    }
}

QString profileText(const SourceProfile &profile, const Name &column)
{
    const ColumnSummary *summary = findNamed(profile.columns, column);
    if (!summary)
        return {};
    QStringList lines = {distinctText(*summary), nullsText(*summary)};
    if (summary->misfits > 0)
        lines << misfitsText(*summary);
    if (profile.likelyKey.contains(column))
        lines << Tr::tr("Likely key: %1").arg(listed(profile.likelyKey));
    const auto span = [&](const QString &first, const QString &last) {
        return first == last
                   ? profiledValue(*summary, first)
                   : Tr::tr("%1 to %2").arg(profiledValue(*summary, first), profiledValue(*summary, last));
    };
    if (summary->distinct > 0)
        lines << span(summary->smallest, summary->largest) << QString();
    for (const ColumnSummary::Bar &bar : summary->histogram)
        lines << Tr::tr("%1: %2").arg(span(bar.first, bar.last), rowsText(bar.rows));
    return lines.join(u'\n');
}

} // namespace starwright
