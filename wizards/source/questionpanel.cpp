#include "wizards/source/questionpanel.h"

#include "engine/sources/sourcepreview.h"
#include "ui/document/figures.h"
#include "ui/theme/widgets.h"
#include "wizards/frame/optioncard.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QRadioButton>

namespace starwright {

namespace {

/// Months are named, so that nobody has to know which part of a date is which.
QString readingText(const SourcePreview::Cell &cell, Type type)
{
    if (type.isTemporal())
        return dayText(QDate::fromString(cell.text.left(10), Qt::ISODate)) + cell.text.mid(10);
    return cell.text;
}

/// For each answer, lines such as "01/02/2025 → 1 Feb 2025", of values on which the answers differ.
QStringList readingsOf(const Project &project, Source source, const Question &question, Job &job)
{
    constexpr int lookedAt = 200;
    constexpr qsizetype mostShown = 2;
    const Column column = question.answers.first().columns.first();
    QList<QList<SourcePreview::Row>> rows;
    const auto read = [&](const Column &as) {
        Source variant = source;
        if (const auto found = std::ranges::find(variant.columns, headingOf(as), headingOf);
            found != variant.columns.end()) {
            *found = as;
            // The other columns lead to the header.
            std::iter_swap(found, variant.columns.begin());
            const Result<SourcePreview> preview = previewSource(project, variant, lookedAt, job);
            return preview ? preview->rows : QList<SourcePreview::Row>();
        }
        return QList<SourcePreview::Row>();
    };
    const QList<SourcePreview::Row> written = read({.name = column.name, .header = column.header});
    qsizetype count = written.size();
    for (const Question::Answer &answer : question.answers) {
        source.decimalSeparator = answer.decimalSeparator;
        count = std::min(count, rows.emplace_back(read(answer.columns.first())).size());
    }

    QList<QStringList> lines(rows.size());
    QStringList shown;
    for (qsizetype row = 0; row < count && shown.size() < mostShown; ++row) {
        const QString text = written[row].cells[0].text;
        if (rows.first()[row].cells[0].text == rows.last()[row].cells[0].text || shown.contains(text))
            continue;
        shown.append(text);
        for (qsizetype i = 0; i < rows.size(); ++i)
            lines[i] << text + "  →  "
                            + readingText(rows[i][row].cells[0], question.answers[i].columns.first().type);
    }
    QStringList readings;
    for (const QStringList &each : std::as_const(lines))
        readings.append(each.join(u'\n'));
    return readings;
}

} // namespace

QuestionPanel::QuestionPanel(const Project &project, const PlannedSource &planned, const Question &question)
{
    auto *text = new Label(question.text);
    text->setWordWrap(true);
    auto *heading = new QHBoxLayout;
    heading->addWidget(new IconLabel({Token::Warning, "question-circle-fill"}));
    heading->addWidget(text, 1);
    auto *row = new QHBoxLayout;
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(space::s);
    layout->addLayout(heading);
    layout->addLayout(row);

    auto *group = new QButtonGroup(this);
    QList<OptionCard *> cards;
    for (const Question::Answer &answer : question.answers) {
        auto *card = new OptionCard(QString(answer.label).replace(u'&', "&&"), {}, {});
        card->button().setChecked(planned.hasAnswered(answer));
        connect(&card->button(), &QRadioButton::clicked, this, [this, answer] { emit answerChosen(answer); });
        group->addButton(&card->button());
        row->addWidget(card, 1);
        cards.append(card);
    }
    m_reading.start([project, source = planned.proposed.source,
                     question](Job &job) { return readingsOf(project, source, question, job); },
                    [cards](const QStringList &readings) {
                        for (qsizetype i = 0; i < cards.size(); ++i)
                            cards[i]->setSentence(readings[i]);
                    });
}

} // namespace starwright
