#include "wizards/load/patternmatrix.h"

#include "model/tr.h"
#include "ui/document/figures.h"
#include "ui/results/cellpainting.h"
#include "ui/theme/painting.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QMouseEvent>
#include <QPainter>
#include <QPushButton>
#include <QRadioButton>

namespace starwright {

namespace {

constexpr int matrixRowHeight = 26;
constexpr int matrixTotalHeight = 34;
constexpr int matrixCountsHeight = 24;

GridColumn effectColumn(const Columns &columns, qsizetype index)
{
    return {.title = columns[index].name.text(), .format = {.isKey = index == 0}, .cell = index};
}

/// The first text of a row that is not its key, by which people know it.
std::optional<qsizetype> tellingCell(const Columns &columns, const Row &row)
{
    for (qsizetype index = 1; index < columns.size(); ++index) {
        if (columns[index].type.kind == TypeKind::Text && row.cells[index]
            && row.cells[index] != row.cells.first())
            return index;
    }
    return columns.size() > 1 && columns[1].type.isTemporal() ? std::optional<qsizetype>(1) : std::nullopt;
}

QString remainderText(Mark mark, qint64 count)
{
    const int n = pluralCount(count);
    switch (mark) {
    case Mark::Insert: return Tr::tr("%Ln more new row(s)", nullptr, n);
    case Mark::Update: return Tr::tr("%Ln more changed row(s)", nullptr, n);
    case Mark::Delete: return Tr::tr("%Ln more row(s) gone from the source", nullptr, n);
    case Mark::Unchanged: return Tr::tr("%Ln Unchanged row(s)", nullptr, n);
    }
    return {};
}

MarkCounts onlyWritten(MarkCounts counts, Pattern pattern)
{
    counts.removeIf(
        [&](const auto &each) { return each.value() == 0 || !traits(pattern).writes.testFlag(each.key()); });
    return counts;
}

void paintMarkCounts(QPainter &painter, QRect rect, const MarkCounts &counts, const QFont &font)
{
    for (const auto &[mark, count] : counts.asKeyValueRange()) {
        const QString text = signOf(mark) + QChar(0x2009) + countText(count);
        if (rect.width() > 0)
            theme::paintText(painter, rect, text, font, lookOf(mark).token);
        rect.setLeft(rect.left() + QFontMetrics(font).horizontalAdvance(text) + space::s);
    }
}

} // namespace

PatternMatrix::PatternMatrix()
    : m_buttons(new QButtonGroup(this)), m_layout(new QHBoxLayout(this)), m_corner(new QWidget),
      m_sentence(new Label({}, FontRole::Label, Token::Muted))
{
    m_sentence->setWordWrap(true);
    QPushButton *refresh = makeButton(Tr::tr("Refresh"), ButtonLook::Link, "arrow-repeat");
    auto *words = new QVBoxLayout(m_corner);
    words->setContentsMargins(space::l, space::m, space::l, space::s);
    words->setSpacing(6);
    words->addWidget(new Label(Tr::tr("On your rows, right now"), FontRole::Strong));
    words->addWidget(m_sentence);
    words->addStretch();
    words->addWidget(refresh, 0, Qt::AlignLeft);
    m_corner->setMinimumWidth(theme::scaled(272));

    m_layout->setSpacing(0);
    m_layout->addWidget(m_corner, 5);
    connect(refresh, &QPushButton::clicked, this, &PatternMatrix::refreshRequested);
    connect(m_buttons, &QButtonGroup::idClicked, this, [this](int index) { emit chosen(m_patterns[index]); });
    describe();
}

void PatternMatrix::setPatterns(const QList<Pattern> &patterns, const Load &load, Snapshot snapshot)
{
    if (std::exchange(m_patterns, patterns) != patterns) {
        qDeleteAll(std::exchange(m_headings, {}));
        for (const Pattern pattern : patterns) {
            m_headings.append(makeHeading(pattern));
            m_layout->addWidget(m_headings.last(), 2);
        }
        m_layout->setStretch(0, patterns.contains(Pattern::TruncateInsertPeriodic) ? 3 : 5);
    }
    m_load = load;
    m_snapshot = snapshot;
    m_buttons->button(int(patterns.indexOf(load.pattern)))->setChecked(true);
    describe();
}

void PatternMatrix::setEffect(const LoadEffect &effect, const QString &sentence)
{
    m_effect = effect;
    m_sentence->setText(sentence);
    describe();
}

void PatternMatrix::mouseReleaseEvent(QMouseEvent *event)
{
    for (int index = 0; index < m_patterns.size(); ++index) {
        if (event->button() == Qt::LeftButton && columnRect(index).contains(event->position().toPoint()))
            m_buttons->button(index)->click();
    }
}

void PatternMatrix::paintEvent(QPaintEvent * /*event*/)
{
    using theme::color, theme::scaled;
    QPainter painter(this);
    theme::paintBox(painter, rect(), radius::card, color(Token::Canvas), color(Token::Border));
    if (m_patterns.isEmpty())
        return;
    for (qsizetype index = 0; index < m_patterns.size(); ++index)
        painter.fillRect(columnRect(index).left(), 1, 1, height() - 2, color(Token::Line));
    const QRect chosenColumn = columnRect(m_patterns.indexOf(m_load.pattern));
    theme::paintBox(painter, chosenColumn, radius::card, theme::tint(Token::Accent));

    QRect band(1, m_corner->geometry().bottom() + 1, width() - 2, 0);
    const auto nextBand = [&](int bandHeight) {
        band = QRect(band.left(), band.bottom() + 1, band.width(), scaled(bandHeight));
        painter.fillRect(band.left(), band.top(), band.width(), 1, color(Token::Line));
        return QRect(space::l, band.top(), m_corner->width() - space::l, band.height());
    };
    for (const Row &row : std::as_const(m_effect.rows)) {
        paintRow(painter, nextBand(matrixRowHeight), row);
        paintVerdicts(painter, band, *row.mark);
    }
    for (const DayBand &days : std::as_const(m_dayBands)) {
        const QRect rect = nextBand(matrixRowHeight);
        paintDays(painter, rect, band, days);
    }
    for (const auto &[mark, text] : remainders()) {
        theme::paintText(painter, nextBand(matrixRowHeight), text, theme::font(FontRole::Label),
                         Token::Muted);
        paintVerdicts(painter, band, mark);
    }
    if (m_effect.isCompared) {
        theme::paintText(painter, nextBand(matrixTotalHeight),
                         m_forecast ? Tr::tr("Rows written tonight") : Tr::tr("Rows written"),
                         theme::font(FontRole::Strong), Token::Text);
        for (qsizetype index = 0; index < m_patterns.size(); ++index) {
            const QRect column = columnRect(index).adjusted(space::m, 0, -space::xs, 0);
            const int countsTop = m_corner->geometry().bottom() - scaled(matrixCountsHeight) - 6;
            const MarkCounts written = writtenBy(m_patterns[index]);
            if (!m_forecast)
                paintMarkCounts(painter,
                                {column.left(), countsTop, column.width(), scaled(matrixCountsHeight)},
                                written, theme::font(FontRole::Strong));
            theme::paintText(painter, column & band, countText(countOf(written, ~Marks())),
                             theme::font(FontRole::Section), Token::Text);
        }
    }
    if (m_forecast) {
        const QRect rect = nextBand(matrixRowHeight);
        paintLaterNights(painter, rect, band);
    }
    theme::paintBox(painter, chosenColumn, radius::card, {}, color(Token::Accent), 2);
}

QWidget *PatternMatrix::makeHeading(Pattern pattern)
{
    auto *button = new QRadioButton(QString(traits(pattern).label).replace(" (", "\n("));
    button->setAccessibleName(traits(pattern).label);
    button->setFont(theme::font(FontRole::Strong));
    m_buttons->addButton(button, int(m_headings.size()));
    auto *summary = new Label(traits(pattern).summary, FontRole::Label, Token::Muted);
    summary->setWordWrap(true);

    const bool showsDays = m_patterns.contains(Pattern::TruncateInsertPeriodic);
    auto *heading = new QWidget;
    auto *layout = new QVBoxLayout(heading);
    layout->setContentsMargins(space::m, space::m, space::s,
                               space::s + (showsDays ? 0 : theme::scaled(matrixCountsHeight)));
    layout->setSpacing(2);
    layout->addWidget(button);
    layout->addWidget(summary);
    layout->addStretch();
    return heading;
}

void PatternMatrix::describe()
{
    m_forecast.reset();
    if (m_effect.days)
        m_forecast.emplace(m_effect, m_load, m_snapshot);
    m_dayBands = m_forecast ? m_forecast->bands() : QList<DayBand>();
    for (int index = 0; index < m_patterns.size(); ++index) {
        const PatternTraits &pattern = traits(m_patterns[index]);
        const QString written =
            Tr::tr("%1 Rows written: %2.")
                .arg(pattern.summary, countText(countOf(writtenBy(pattern.pattern), pattern.writes)));
        m_buttons->button(index)->setAccessibleDescription(m_effect.isCompared ? written : pattern.summary);
    }
    const int rows = int(m_forecast ? m_dayBands.size() + 1 : m_effect.rows.size() + remainders().size());
    const int total = m_effect.isCompared ? theme::scaled(matrixTotalHeight) : 0;
    m_layout->setContentsMargins(0, 0, 0, rows * theme::scaled(matrixRowHeight) + total);
    update();
}

QList<std::pair<Mark, QString>> PatternMatrix::remainders() const
{
    QList<std::pair<Mark, QString>> texts;
    if (m_forecast)
        return texts;
    for (const auto &[mark, count] : m_effect.counts.asKeyValueRange()) {
        if (const qint64 rest = count - std::ranges::count(m_effect.rows, std::optional(mark), &Row::mark);
            rest > 0)
            texts.append({mark, remainderText(mark, rest)});
    }
    return texts;
}

QRect PatternMatrix::columnRect(qsizetype index) const
{
    return {m_headings[index]->x(), 0, m_headings[index]->width(), height()};
}

void PatternMatrix::paintRow(QPainter &painter, const QRect &rect, const Row &row) const
{
    const Columns &columns = m_effect.columns;
    int keyWidth = 0;
    for (const Row &each : m_effect.rows)
        keyWidth = std::max(keyWidth, cellWidth(effectColumn(columns, 0), each));
    QRect cell(rect.left() - cellPadding, rect.top(), std::min(keyWidth, rect.width() / 3), rect.height());
    paintCell(painter, cell, effectColumn(columns, 0), {.cells = row.cells, .mark = Mark::Unchanged});

    const int room = rect.right() - cell.right();
    cell = QRect(cell.right() - cellPadding, rect.top(), room * 9 / 20, rect.height());
    if (const std::optional<qsizetype> telling = tellingCell(columns, row))
        paintCell(painter, cell, effectColumn(columns, *telling), {.cells = row.cells});

    cell = QRect(cell.topRight(), rect.bottomRight());
    const QFont small = theme::font(FontRole::Label);
    for (qsizetype index = 1; row.mark == Mark::Update && index < columns.size(); ++index) {
        if (const GridColumn column = effectColumn(columns, index); column.isChangedIn(row)) {
            const int titleWidth =
                std::min(QFontMetrics(small).horizontalAdvance(column.title) + 2, cell.width() / 3);
            theme::paintText(painter, QRect(cell.topLeft(), QSize(titleWidth, cell.height())), column.title,
                             small, Token::Muted);
            paintCell(painter, cell.adjusted(titleWidth, 0, 0, 0), column, row);
            return;
        }
    }
    const QString what = row.mark == Mark::Insert   ? Tr::tr("New in the source")
                         : row.mark == Mark::Delete ? Tr::tr("Gone from the source")
                                                    : Tr::tr("Changed in the source");
    theme::paintText(painter, cell, what, small, Token::Muted);
}

void PatternMatrix::paintVerdicts(QPainter &painter, const QRect &band, Mark mark) const
{
    const Look look = lookOf(mark);
    for (qsizetype index = 0; index < m_patterns.size(); ++index) {
        const bool isWritten = traits(m_patterns[index]).writes.testFlag(mark);
        QString text = isWritten ? signOf(mark) + u' ' + look.label : "·";
        if (!isWritten && m_patterns[index] == m_load.pattern)
            text += u' ' + (mark == Mark::Unchanged ? Tr::tr("Left alone") : Tr::tr("Ignored"));
        theme::paintText(painter, columnRect(index).adjusted(space::m, 0, 0, 0) & band, text,
                         theme::font(FontRole::Label, isWritten ? QFont::Medium : QFont::Normal),
                         isWritten ? look.token : Token::Muted);
    }
}

void PatternMatrix::paintDays(QPainter &painter, const QRect &rect, const QRect &band,
                              const DayBand &days) const
{
    const QFont small = theme::font(FontRole::Label);
    const QFont medium = theme::font(FontRole::Label, QFont::Medium);
    const int noteWidth = QFontMetrics(small).horizontalAdvance(days.note) + 2 * space::m;
    theme::paintText(painter, rect.adjusted(0, 0, -noteWidth, 0), days.title, theme::font(FontRole::Body),
                     Token::Text);
    theme::paintText(painter, rect.adjusted(0, 0, -space::m, 0), days.note, small, Token::Muted,
                     Qt::AlignRight);
    for (qsizetype index = 0; index < m_patterns.size(); ++index) {
        const PatternTraits &pattern = traits(m_patterns[index]);
        QRect cell = columnRect(index).adjusted(space::m, 0, -space::xs, 0) & band;
        if (pattern.scope == Scope::Window && !days.isInWindow) {
            theme::paintText(painter, cell, "· " + Tr::tr("Left alone"), small, Token::Muted);
            continue;
        }
        const MarkCounts written = onlyWritten(days.counts, pattern.pattern);
        const bool hasOldRows = countOf(days.counts, ~Marks(Mark::Insert)) > 0;
        const bool replaces = hasOldRows && pattern.writes.testFlag(Mark::Delete);
        if (written.isEmpty() && !replaces) {
            theme::paintText(painter, cell, "· " + Tr::tr("Nothing new"), small, Token::Muted);
            continue;
        }
        const QString verb = replaces ? Tr::tr("Replace") : hasOldRows ? Tr::tr("Add to") : Tr::tr("Fill");
        theme::paintText(painter, cell, verb, medium, Token::Text);
        cell.setLeft(cell.left() + QFontMetrics(medium).horizontalAdvance(verb) + space::s);
        paintMarkCounts(painter, cell, written, medium);
    }
}

void PatternMatrix::paintLaterNights(QPainter &painter, const QRect &rect, const QRect &band) const
{
    const QFont small = theme::font(FontRole::Label);
    const Window &window = m_forecast->usualWindow();
    const QString latest =
        Tr::tr("The latest %Ln day(s)", nullptr, int(window.first.daysTo(m_effect.today)) + 1);
    theme::paintText(painter, rect, Tr::tr("Each later night reads"), small, Token::Muted);
    for (qsizetype index = 0; index < m_patterns.size(); ++index) {
        theme::paintText(painter, columnRect(index).adjusted(space::m, 0, -space::xs, 0) & band,
                         traits(m_patterns[index]).scope == Scope::Window ? latest : Tr::tr("All days"),
                         small, Token::Muted);
    }
}

MarkCounts PatternMatrix::writtenBy(Pattern pattern) const
{
    return onlyWritten(m_forecast ? m_forecast->reachedBy(pattern) : m_effect.counts, pattern);
}

} // namespace starwright
