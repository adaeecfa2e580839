#include "ui/chain/stepstrip.h"

#include "model/tr.h"
#include "ui/chain/steptexts.h"
#include "ui/document/figures.h"
#include "ui/theme/buttonface.h"
#include "ui/theme/painting.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QPainter>
#include <QRadioButton>

namespace starwright {

/// A step's name, its sign on the line, and its figures. As a radio button it gets the arrow keys.
class StepStop : public QRadioButton
{
public:
    StepStop(ChainStep step, Qt::Edges neighbours) : m_shown{step}, m_neighbours(neighbours)
    {
        setText(labelOf(step));
        setAttribute(Qt::WA_Hover);
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    }

    void showStep(const StepOnScreen &step)
    {
        m_shown = step;
        QStringList parts = QStringList{text()} + figures();
        if (step.standing == StepStanding::Inapplicable)
            parts.last() = Tr::tr("Does not apply");
        setAccessibleName(parts.join(", "));
        setToolTip(plainToolTip(purposeOf(step.step)));
        updateGeometry();
        update();
    }

    QSize sizeHint() const override
    {
        // The name takes at most two lines.
        const QFontMetrics metrics(nameFont());
        int widest = metrics.horizontalAdvance(text());
        for (qsizetype gap = text().indexOf(u' '); gap >= 0; gap = text().indexOf(u' ', gap + 1)) {
            widest = std::min(widest, std::max(metrics.horizontalAdvance(text().left(gap)),
                                               metrics.horizontalAdvance(text().mid(gap + 1))));
        }
        widest = std::max(widest, theme::scaled(44));
        for (const QString &line : figures())
            widest = std::max(widest, QFontMetrics(theme::font(FontRole::Caption)).horizontalAdvance(line));
        return {widest + space::s, theme::scaled(122)};
    }
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    bool hitButton(const QPoint &position) const override { return rect().contains(position); }

    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        QStyleOption option;
        option.initFrom(this);
        if (isChecked())
            theme::paintBox(painter, rect(), radius::card, theme::color(Token::Surface),
                            theme::color(Token::Accent), theme::showsFocus(option) ? 2 : 1);
        else if (underMouse())
            theme::paintBox(painter, rect(), radius::card, theme::color(Token::Hover));

        painter.setFont(isOn() ? nameFont() : theme::font(FontRole::Caption));
        painter.setPen(theme::color(isOn() ? Token::Text : Token::Muted));
        painter.drawText(QRect(2, space::xs, width() - 4, theme::scaled(30)),
                         Qt::AlignHCenter | Qt::AlignBottom | Qt::TextWordWrap, text());
        paintSign(painter);
        const QStringList lines = figures();
        for (int index = 0; index < lines.size(); ++index) {
            theme::paintText(painter, QRect(0, theme::scaled(71 + 15 * index), width(), theme::scaled(15)),
                             lines[index], theme::font(FontRole::Caption), figureToken(index),
                             Qt::AlignHCenter);
        }
    }

private:
    static QFont nameFont() { return theme::font(FontRole::Caption, QFont::DemiBold); }

    bool isOn() const
    {
        return m_shown.standing != StepStanding::Off && m_shown.standing != StepStanding::Inapplicable;
    }

    QStringList figures() const
    {
        if (!isOn())
            return {m_shown.standing == StepStanding::Off ? Tr::tr("Off") : QString()};
        const bool hasStopped = m_shown.standing == StepStanding::Stopped;
        if (!m_shown.report)
            return {hasStopped ? Tr::tr("Stopped") : QString()};
        const StepReport &report = *m_shown.report;
        QStringList lines = {Tr::tr("%1 in").arg(countText(report.rowsIn)),
                             hasStopped ? Tr::tr("Stopped")
                                        : Tr::tr("%1 out").arg(countText(report.rowsOut))};
        if (report.seconds)
            lines << durationText(*report.seconds);
        return lines;
    }

    Token figureToken(int line) const
    {
        if (m_shown.standing == StepStanding::Stopped && line == int(m_shown.report.has_value()))
            return Token::Danger;
        if (line != 1)
            return Token::Muted;
        return m_shown.report->rowsOut == m_shown.report->rowsIn ? Token::Text : Token::Accent;
    }

    void paintSign(QPainter &painter) const
    {
        const qreal side = theme::scaled(m_shown.standing == StepStanding::Inapplicable ? 8
                                         : isOn()                                       ? 28
                                                                                        : 22);
        QRectF sign(0, 0, side, side);
        sign.moveCenter({width() / 2.0, qreal(theme::scaled(53))});
        const qreal left = m_neighbours.testFlag(Qt::LeftEdge) ? 0 : sign.left();
        const qreal right = m_neighbours.testFlag(Qt::RightEdge) ? width() : sign.right();
        painter.fillRect(QRectF(left, sign.center().y() - 1, right - left, 2), theme::color(Token::Border));

        const bool hasStopped = m_shown.standing == StepStanding::Stopped;
        const bool isFilled = hasStopped || m_shown.standing == StepStanding::Passed;
        const QColor ink = theme::color(hasStopped ? Token::Danger : isOn() ? Token::Accent : Token::Edge);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(ink, 1, m_shown.standing == StepStanding::Off ? Qt::DashLine : Qt::SolidLine));
        painter.setBrush(isFilled ? ink : theme::color(Token::Surface));
        painter.drawEllipse(sign);
        if (m_shown.standing == StepStanding::Inapplicable)
            return;
        const qreal inset = side / 4;
        theme::paintIcon(painter, sign.adjusted(inset, inset, -inset, -inset),
                         hasStopped ? "x-lg"
                         : isOn()   ? iconNameOf(m_shown.step)
                                    : "plus-lg",
                         isFilled ? theme::color(Token::OnAccent) : ink);
    }

    StepOnScreen m_shown;
    Qt::Edges m_neighbours;
};

StepStrip::StepStrip(QWidget *parent) : QScrollArea(parent)
{
    auto *line = new starwright::Panel(Token::Window, Qt::BottomEdge);
    auto *layout = new QHBoxLayout(line);
    layout->setContentsMargins(space::m, space::s, space::m, space::s);
    layout->setSpacing(0);
    const QList<ChainStep> steps = allChainSteps();
    for (const ChainStep step : steps) {
        Qt::Edges neighbours;
        neighbours.setFlag(Qt::LeftEdge, step != steps.first());
        neighbours.setFlag(Qt::RightEdge, step != steps.last());
        m_stops[step] = new StepStop(step, neighbours);
        layout->addWidget(m_stops[step]);
        connect(m_stops[step], &QAbstractButton::clicked, this, [this, step] {
            setCurrent(step);
            emit chosen();
        });
    }
    setAccessibleName(Tr::tr("Steps"));
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    setWidgetResizable(true);
    setWidget(line);
    setCurrent(m_current);
}

void StepStrip::showStep(const StepOnScreen &step)
{
    m_stops[step.step]->showStep(step);
}

void StepStrip::setCurrent(ChainStep step)
{
    m_current = step;
    m_stops[step]->setChecked(true);
    setFocusProxy(m_stops[step]);
    ensureWidgetVisible(m_stops[step], space::xl, 0);
}

QSize StepStrip::sizeHint() const
{
    return widget()->sizeHint();
}

} // namespace starwright
