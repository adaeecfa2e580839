#include "ui/results/accountingstrip.h"

#include "model/tr.h"
#include "ui/document/figures.h"
#include "ui/theme/painting.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QPainter>

namespace starwright {

/// A title, a count and a few words. It is a button where there are rows to open.
class FigureCard : public QAbstractButton
{
public:
    FigureCard(const QString &title, Token token, const QString &sign = {}) : m_sign(sign), m_token(token)
    {
        setText(title);
        setAttribute(Qt::WA_Hover);
        setFocusPolicy(Qt::TabFocus);
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    }

    void setFigure(qint64 count, const QString &caption, Token captionToken = Token::Muted)
    {
        m_captionToken = captionToken;
        m_count = countText(count);
        m_caption = caption;
        setAccessibleName(Tr::tr("%1, %2").arg(text(), m_count));
        setAccessibleDescription(caption);
        setToolTip(plainToolTip(caption));
        updateGeometry();
        update();
    }

    QSize sizeHint() const override
    {
        const int count = QFontMetrics(theme::font(FontRole::Title)).horizontalAdvance(m_count);
        return {std::max(count + 2 * space::l, theme::scaled(104)), theme::scaled(84)};
    }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        const bool isHovered = isEnabled() && underMouse();
        theme::paintBox(painter, rect(), radius::card, theme::color(Token::Surface),
                        theme::color(hasFocus() || isHovered ? Token::Accent : Token::Line),
                        hasFocus() ? 2 : 1);
        const auto line = [this](int top, int lineHeight) {
            return QRect(space::m + 2, theme::scaled(top), width() - space::m - space::s,
                         theme::scaled(lineHeight));
        };
        theme::paintText(painter, line(10, 18), m_sign.isEmpty() ? text() : m_sign + u' ' + text(),
                         theme::font(FontRole::Label, QFont::Medium), m_token);
        theme::paintText(painter, line(29, 26), m_count, theme::font(FontRole::Title), Token::Text);
        theme::paintText(painter, line(56, 18), m_caption, theme::font(FontRole::Label), m_captionToken);
    }

private:
    QString m_sign;
    Token m_token;
    QString m_count;
    QString m_caption;
    Token m_captionToken = Token::Muted;
};

namespace {

QString figureTitle(Mark mark)
{
    switch (mark) {
    case Mark::Insert: return Tr::tr("Inserted");
    case Mark::Update: return Tr::tr("Updated");
    case Mark::Delete: return Tr::tr("Deleted");
    case Mark::Unchanged: return Tr::tr("Unchanged");
    }
    Q_UNREACHABLE();
}

QString figureCaption(Mark mark, const Load &load, Marks written)
{
    if (mark == Mark::Unchanged)
        return Tr::tr("not written");
    if (!written.testFlag(mark))
        return Tr::tr("not by this pattern");
    if (mark == Mark::Update)
        return Tr::tr("a value differs");
    const bool isKeyed = traits(load.pattern).needsSourceId || !load.sourceId.isEmpty();
    if (mark == Mark::Insert)
        return isKeyed ? Tr::tr("new Source IDs") : Tr::tr("the new content");
    if (!load.deleteDetection.indicator.isEmpty())
        return Tr::tr("as announced");
    if (!load.deleteDetection.keysFrom.isEmpty())
        return Tr::tr("no longer listed");
    return isKeyed ? Tr::tr("no longer read") : Tr::tr("the old content");
}

} // namespace

AccountingStrip::AccountingStrip(QWidget *parent)
    : Panel(Token::Window, Qt::BottomEdge, parent), m_read(new FigureCard(Tr::tr("Read"), Token::Muted)),
      m_deduplicated(new FigureCard(Tr::tr("Deduplicated"), Token::Muted)),
      m_quarantined(new FigureCard(Tr::tr("Quarantined"), Token::Muted)),
      m_ignored(new FigureCard(Tr::tr("Ignored"), Token::Muted)),
      m_announced(new FigureCard(Tr::tr("Announced"), Token::Muted)),
      m_orphans(new FigureCard(Tr::tr("Orphans"), Token::Warning)),
      m_repaired(new FigureCard(Tr::tr("Repaired"), Token::Success)), m_verdictIcon(new IconLabel),
      m_verdict(new Label), m_sum(new Label({}, FontRole::Label, Token::Muted)),
      m_timing(new Label({}, FontRole::Label, Token::Muted))
{
    for (const Mark mark : everyMark) {
        m_marked[mark] = new FigureCard(figureTitle(mark), lookOf(mark).token, signOf(mark));
        connect(m_marked[mark], &FigureCard::clicked, this, [this, mark] { emit marksRequested(mark); });
    }
    connect(m_read, &FigureCard::clicked, this, &AccountingStrip::sourceRequested);
    connect(m_ignored, &FigureCard::clicked, this, [this] { emit marksRequested(m_ignoredMarks); });
    connect(m_quarantined, &FigureCard::clicked, this, &AccountingStrip::quarantineRequested);
    connect(m_deduplicated, &FigureCard::clicked, this, &AccountingStrip::duplicatesRequested);
    connect(m_announced, &FigureCard::clicked, this, &AccountingStrip::announcementsRequested);
    for (FigureCard *card : {m_orphans, m_repaired})
        card->setEnabled(false);

    auto *cards = new QHBoxLayout;
    cards->setSpacing(space::xs);
    for (FigureCard *card : {m_read, m_deduplicated, m_quarantined}) {
        cards->addWidget(card, 1);
        cards->addWidget(new IconLabel({Token::Edge, "arrow-right"}));
    }
    for (FigureCard *card :
         {m_marked[Mark::Insert], m_marked[Mark::Update], m_marked[Mark::Unchanged], m_ignored, m_announced})
        cards->addWidget(card, 1);
    cards->addSpacing(space::l);
    for (FigureCard *card : {m_marked[Mark::Delete], m_orphans, m_repaired})
        cards->addWidget(card, 1);

    m_verdict->setFont(theme::font(FontRole::Label, QFont::Medium));
    m_sum->setElided(true);
    auto *sum = new QHBoxLayout;
    sum->setSpacing(space::s);
    sum->addWidget(m_verdictIcon);
    sum->addWidget(m_verdict);
    sum->addWidget(m_sum, 1);
    sum->addWidget(m_timing);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(space::xl, space::l, space::xl, space::m);
    layout->setSpacing(space::m);
    layout->addLayout(cards);
    layout->addLayout(sum);
}

void AccountingStrip::showLoad(const TestResult &test, const LoadReport &report)
{
    const Load &load = *test.project.load(report.name);
    Counts counts = intendedCounts(test, report);
    const Marks written = marksWrittenBy(test, report.name);
    const auto showTakenOut = [](FigureCard *card, qint64 count, qint64 remaining) {
        card->setEnabled(count > 0);
        card->setFigure(count,
                        count > 0 ? Tr::tr("Show rows") : Tr::tr("%1 remain").arg(countText(remaining)),
                        count > 0 ? Token::Accent : Token::Muted);
    };
    m_read->setFigure(counts.read, load.from.size() > 1
                                       ? Tr::tr("from %n input(s)", nullptr, int(load.from.size()))
                                       : Tr::tr("from %1").arg(load.input().local()));
    showTakenOut(m_deduplicated, counts.deduplicated, counts.read);
    showTakenOut(m_quarantined, counts.quarantined, counts.read - counts.deduplicated);
    m_announced->setFigure(counts.announced, Tr::tr("a delete each"));
    m_announced->setVisible(counts.announced > 0);
    m_orphans->setFigure(counts.orphans, Tr::tr("no member"));
    m_orphans->setVisible(counts.orphans > 0);
    m_repaired->setFigure(counts.repaired, Tr::tr("member arrived"));
    m_repaired->setVisible(counts.repaired > 0);
    for (const Mark mark : everyMark)
        m_marked[mark]->setFigure(figureIn(counts, mark), figureCaption(mark, load, written));
    if (report.stoppedByGuard && counts.deleted > 0)
        m_marked[Mark::Delete]->setFigure(counts.deleted, Tr::tr("held by the guard"), Token::Danger);
    m_ignored->setFigure(counts.ignored, Tr::tr("by %1").arg(traits(load.pattern).label));
    m_ignored->setVisible(counts.ignored > 0);
    m_ignoredMarks = (Mark::Insert | Mark::Update) & ~written;

    showSum(counts);
    const QString duration = durationText(report.seconds);
    m_timing->setText(test.environment.isEmpty()
                          ? Tr::tr("Tested in %1").arg(duration)
                          : Tr::tr("Tested on %1 in %2").arg(test.environment.text(), duration));
}

void AccountingStrip::showSum(const Counts &counts)
{
    QList<qint64> terms = {counts.deduplicated, counts.quarantined, counts.inserted, counts.updated,
                           counts.unchanged};
    for (const qint64 term : {counts.ignored, counts.announced}) {
        if (term > 0)
            terms.append(term);
    }
    QStringList spelled;
    for (const qint64 term : terms)
        spelled << countText(term);

    const bool addsUp = std::accumulate(terms.begin(), terms.end(), qint64(0)) == counts.read;
    m_verdictIcon->setLook(addsUp ? lookOf(Status::Succeeded) : lookOf(Severity::Warning));
    m_verdict->setText(addsUp ? Tr::tr("Every row is accounted for:") : Tr::tr("The figures do not add up:"));
    m_sum->setText(
        Tr::tr("%1 read %2 %3").arg(countText(counts.read), addsUp ? "=" : "≠", spelled.join(" + ")));
}

} // namespace starwright
