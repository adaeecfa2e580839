#include "ui/results/markchips.h"

#include "model/tr.h"
#include "ui/document/figures.h"
#include "ui/theme/painting.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QPainter>

namespace starwright {

class MarkChip : public QAbstractButton
{
public:
    MarkChip(const QString &label, const QString &sign, Token token) : m_sign(sign), m_token(token)
    {
        setText(label);
        setCheckable(true);
        setAttribute(Qt::WA_Hover);
        setFocusPolicy(Qt::TabFocus);
        setFont(theme::font(FontRole::Label, QFont::Medium));
        setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    }

    void setCount(qint64 count)
    {
        m_count = countText(count);
        setAccessibleName(Tr::tr("%1, %2").arg(text(), m_count));
        updateGeometry();
        update();
    }

    QSize sizeHint() const override
    {
        return {2 * space::m + theme::scaled(signWidth) + space::s
                    + fontMetrics().horizontalAdvance(text() + m_count),
                theme::scaled(extent::field)};
    }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        const QColor plain = theme::color(underMouse() ? Token::Hover : Token::Surface);
        theme::paintBox(painter, rect(), height() / 2.0, isChecked() ? theme::tint(Token::Accent) : plain,
                        theme::color(isChecked() || hasFocus() ? Token::Accent : Token::Border),
                        hasFocus() ? 2 : 1);
        const QRect inner = rect().adjusted(space::m, 0, -space::m, 0);
        const int side = theme::scaled(14);
        if (isChecked())
            theme::paintIcon(painter, QRect(inner.left() - 2, (height() - side) / 2, side, side), "check-lg",
                             theme::color(Token::Accent));
        else
            theme::paintText(painter, inner, m_sign, font(), m_token);
        theme::paintText(painter, inner.adjusted(theme::scaled(signWidth), 0, 0, 0), text(), font(),
                         isChecked() ? Token::Accent : Token::Text);
        theme::paintText(painter, inner, m_count, font(), isChecked() ? Token::Accent : m_token,
                         Qt::AlignRight);
    }

private:
    static constexpr int signWidth = 15;

    QString m_sign;
    Token m_token;
    QString m_count;
};

MarkChips::MarkChips(QWidget *parent) : QWidget(parent), m_all(new MarkChip(Tr::tr("All"), "∗", Token::Muted))
{
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(space::s);
    layout->addWidget(m_all);
    connect(m_all, &MarkChip::clicked, this, [this] {
        setMarks(allMarks);
        emit toggled();
    });
    for (const Mark mark : everyMark) {
        m_chips[mark] = new MarkChip(lookOf(mark).label, signOf(mark), lookOf(mark).token);
        layout->addWidget(m_chips[mark]);
        connect(m_chips[mark], &MarkChip::clicked, this, [this, mark] {
            setMarks(m_marks == allMarks ? Marks(mark) : m_marks ^ mark);
            emit toggled();
        });
    }
    setMarks(allMarks);
}

void MarkChips::setCounts(const MarkCounts &counts)
{
    m_all->setCount(std::accumulate(counts.begin(), counts.end(), qint64(0)));
    for (const Mark mark : everyMark)
        m_chips[mark]->setCount(counts.value(mark));
}

void MarkChips::setMarks(Marks marks)
{
    m_marks = marks ? marks : allMarks;
    m_all->setChecked(m_marks == allMarks);
    for (const Mark mark : everyMark)
        m_chips[mark]->setChecked(m_marks != allMarks && m_marks.testFlag(mark));
}

} // namespace starwright
