#include "wizards/calendar/calendarwizard.h"

#include "engine/star/starobjects.h"
#include "model/tr.h"
#include "model/validation.h"
#include "ui/document/document.h"
#include "ui/forms/controls.h"
#include "ui/results/rowpreview.h"
#include "ui/theme/switches.h"
#include "wizards/additions.h"
#include "wizards/frame/wizard.h"

#include <QDateEdit>
#include <QGridLayout>
#include <QLineEdit>

namespace starwright {

namespace {

Options calendarLanguages()
{
    QMap<QString, Option> byName;
    for (int language = QLocale::C + 1; language <= QLocale::LastLanguage; ++language) {
        const QString code = QLocale::languageToCode(QLocale::Language(language), QLocale::ISO639Part1);
        const QString name = QLocale::languageToString(QLocale::Language(language));
        if (!code.isEmpty() && QLocale(code).language() == language)
            byName.insert(name, {code, name});
    }
    return byName.values();
}

Name coveredText(const CoveredColumn &covered)
{
    return QString(covered.from.text() + u'.' + covered.column.text());
}

/// The dates of Sources and Transformations. A Table's would come too late for the run that loads it.
QList<CoveredColumn> coverableColumns(const Document &document)
{
    const Project &project = document.project();
    QList<CoveredColumn> all;
    const auto add = [&](const Name &from, const Columns &columns) {
        for (const Column &column : columns) {
            if (column.type.isTemporal())
                all.append({from, column.name});
        }
    };
    for (const Source &source : project.sources)
        add(source.name, source.columns);
    for (const Transformation &each : project.transformations) {
        if (each.type != TransformationType::Calendar)
            add(each.name, document.analysis().columns.value(each.name));
    }
    return all;
}

class CalendarPage : public WizardPage
{
public:
    CalendarPage(Document &document, const Name &selected);

    QString title() const override { return m_edited ? m_edited->name.text() : Tr::tr("Calendar"); }
    QString purpose() const override
    {
        return Tr::tr(
            "One row a day, with a key such as 20250131. It has every year in which a covered column "
            "has a date, and grows with the data.");
    }
    Problems problems() const override { return m_problems; }
    void apply();

private:
    void showCalendar(const Calendar &calendar);
    void layOut();
    Objects objects() const;
    void refresh();

    Document &m_document;
    std::optional<Transformation> m_edited;
    QList<CoveredColumn> m_coverable;
    Problems m_problems;
    QLineEdit *m_name = new QLineEdit;
    ColumnPicker *m_covers = new ColumnPicker;
    SwitchBox *m_hasRange = new SwitchBox(Tr::tr("Always have these days"));
    QDateEdit *m_first = new QDateEdit;
    QDateEdit *m_last = new QDateEdit;
    ChoiceBox *m_fiscal = new ChoiceBox;
    ChoiceBox *m_language = new ChoiceBox;
    RowPreview *m_preview = new RowPreview;
};

CalendarPage::CalendarPage(Document &document, const Name &selected)
    : m_document(document), m_coverable(coverableColumns(document))
{
    const Transformation *found = document.project().transformation(selected);
    if (found && found->type == TransformationType::Calendar)
        m_edited = *found;
    Calendar calendar = m_edited ? m_edited->calendar : Calendar();
    std::ranges::copy_if(m_coverable, std::back_inserter(calendar.covers),
                         [&](const CoveredColumn &each) { return each.from == selected; });
    m_name->setText(proposeCalendarName(document.project()).text());
    layOut();
    showCalendar(calendar);

    connect(m_name, &QLineEdit::textEdited, this, &CalendarPage::refresh);
    connect(m_covers, &ColumnPicker::edited, this, &CalendarPage::refresh);
    connect(m_hasRange, &QCheckBox::toggled, this, &CalendarPage::refresh);
    for (const QDateEdit *day : {m_first, m_last})
        connect(day, &QDateEdit::dateChanged, this, &CalendarPage::refresh);
    for (const ChoiceBox *box : {m_fiscal, m_language})
        connect(box, &QComboBox::activated, this, &CalendarPage::refresh);
    refresh();
}

void CalendarPage::layOut()
{
    auto *fields = new QGridLayout;
    fields->setSpacing(space::m);
    QWidget *name = labelled(Tr::tr("Name of the Dimension"), m_name);
    fields->addWidget(name, 0, 0);
    fields->addWidget(labelled(Tr::tr("Covers the dates of"), m_covers), 0, m_edited ? 0 : 1, 1,
                      m_edited ? 3 : 2);
    fields->addWidget(labelled(Tr::tr("Language of names"), m_language), 0, 3);
    fields->addWidget(m_hasRange, 1, 0, Qt::AlignBottom);
    fields->addWidget(labelled(Tr::tr("First day"), m_first), 1, 1);
    fields->addWidget(labelled(Tr::tr("Last day"), m_last), 1, 2);
    fields->addWidget(labelled(Tr::tr("Fiscal year starts in"), m_fiscal), 1, 3);
    for (int column = 0; column < fields->columnCount(); ++column)
        fields->setColumnStretch(column, 1);
    auto *layout = new QVBoxLayout(this);
    layout->setSpacing(space::l);
    layout->addLayout(fields);
    layout->addWidget(framed(m_preview), 1);
    name->setVisible(!m_edited);
    setFocusProxy(m_edited ? static_cast<QWidget *>(m_covers) : m_name);
}

void CalendarPage::showCalendar(const Calendar &calendar)
{
    Names offered;
    Names picked;
    for (const CoveredColumn &covered : calendar.covers) {
        picked.append(coveredText(covered));
        if (!m_coverable.contains(covered))
            m_coverable.append(covered);
    }
    for (const CoveredColumn &covered : std::as_const(m_coverable))
        offered.append(coveredText(covered));
    m_covers->setFace({.iconName = "calendar3"});
    m_covers->setColumns(offered, picked);
    m_covers->setEnabled(!offered.isEmpty());

    constexpr int yearsAround = 5;
    const int year = QDate::currentDate().year();
    for (QDateEdit *day : {m_first, m_last}) {
        day->setDisplayFormat("yyyy-MM-dd");
        day->setCalendarPopup(true);
        day->setMinimumDate(QDate(100, 1, 1));
    }
    m_hasRange->setChecked(calendar.first.isValid() || calendar.covers.isEmpty());
    m_first->setDate(calendar.first.isValid() ? calendar.first : QDate(year - yearsAround, 1, 1));
    m_last->setDate(calendar.last.isValid() ? calendar.last : QDate(year + yearsAround, 12, 31));

    Options months;
    for (int month = 1; month <= 12; ++month)
        months.append({QString::number(month), QLocale().standaloneMonthName(month)});
    m_fiscal->setOptions(months, QString::number(calendar.fiscalStartMonth));
    m_language->setOptions(calendarLanguages(), calendar.language);
}

Objects CalendarPage::objects() const
{
    Calendar calendar{.fiscalStartMonth = m_fiscal->key().toInt(), .language = m_language->key()};
    if (m_hasRange->isChecked()) {
        calendar.first = m_first->date();
        calendar.last = m_last->date();
    }
    for (const Name &picked : m_covers->picked())
        calendar.covers.append(*std::ranges::find(m_coverable, picked, coveredText));
    if (!m_edited)
        return calendarObjects(m_document.project(), calendar, m_name->text().trimmed());
    Transformation edited = *m_edited;
    edited.calendar = calendar;
    return {edited};
}

void CalendarPage::refresh()
{
    for (QDateEdit *day : {m_first, m_last})
        day->setEnabled(m_hasRange->isChecked());
    const Objects made = objects();
    const ObjectRef days = refOf(made.first());
    Project planned = m_document.project();
    const std::optional<Problem> clash = m_edited ? std::nullopt : validateNewName(planned, refOf(made[1]));
    planned.put(made.first());
    m_problems = clash      ? Problems{*clash}
                 : m_edited ? validate(planned, days)
                            : problemsOfAdding(m_document.project(), made);
    m_preview->preview(m_document.inForce(planned), days.name);
    emit changed();
}

void CalendarPage::apply()
{
    const Objects made = objects();
    const ObjectRef shown = refOf(made[m_edited ? 0 : 1]);
    m_document.apply((m_edited ? Tr::tr("Edit %1") : Tr::tr("Add %1")).arg(shown.name.text()),
                     putting(m_document.project(), made));
    m_document.select(shown);
}

} // namespace

QDialog *calendarWizard(Document &document, const Name &selected, QWidget *parent)
{
    auto *page = new CalendarPage(document, selected);
    return new Wizard(
        {Token::Dimension, "calendar3", Tr::tr("Calendar")}, {page}, [page] { page->apply(); }, parent);
}

} // namespace starwright
