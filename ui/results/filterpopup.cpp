#include "ui/results/filterpopup.h"

#include "model/tr.h"
#include "ui/forms/controls.h"
#include "ui/theme/painting.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPainter>
#include <QPushButton>
#include <QScreen>

namespace starwright {
namespace {

using FilterTest = ColumnFilter::Test;

struct FilterWords
{
    QString label;
    /// With the column, the value and the last value.
    QString sentence;
};

FilterWords wordsFor(FilterTest test)
{
    switch (test) {
    case FilterTest::Contains: return {Tr::tr("Contains"), Tr::tr("%1 contains “%2”")};
    case FilterTest::Is: return {Tr::tr("Is"), Tr::tr("%1 is “%2”")};
    case FilterTest::IsNot: return {Tr::tr("Is not"), Tr::tr("%1 is not “%2”")};
    case FilterTest::AtLeast: return {Tr::tr("Is at least"), Tr::tr("%1 is at least %2")};
    case FilterTest::AtMost: return {Tr::tr("Is at most"), Tr::tr("%1 is at most %2")};
    case FilterTest::Between: return {Tr::tr("Is between"), Tr::tr("%1 is between %2 and %3")};
    case FilterTest::IsNull: return {Tr::tr("Is NULL"), Tr::tr("%1 is NULL")};
    case FilterTest::IsNotNull: return {Tr::tr("Is not NULL"), Tr::tr("%1 is not NULL")};
    }
    Q_UNREACHABLE();
}

bool takesValue(FilterTest test)
{
    return test != FilterTest::IsNull && test != FilterTest::IsNotNull;
}

} // namespace

QString filterText(const Name &column, const ColumnFilter &filter)
{
    const QString sentence = wordsFor(filter.test).sentence;
    if (filter.test == FilterTest::Between)
        return sentence.arg(column.text(), filter.value, filter.last);
    return takesValue(filter.test) ? sentence.arg(column.text(), filter.value.left(60).simplified())
                                   : sentence.arg(column.text());
}

FilterPopup::FilterPopup(Columns columns, QMap<qsizetype, ColumnFilter> filters, qsizetype column,
                         QWidget *parent)
    : QDialog(parent, Qt::Popup), m_columns(std::move(columns)), m_filters(std::move(filters)),
      m_column(new ChoiceBox), m_test(new ChoiceBox), m_value(new QLineEdit), m_last(new QLineEdit),
      m_remove(makeButton(Tr::tr("Remove Filter"), ButtonLook::Quiet))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setAccessibleName(Tr::tr("Filter"));
    m_column->setOptions(optionsOf(texts(namesOf(m_columns))), m_columns[column].name.text());
    m_column->setMinimumWidth(theme::scaled(260));
    m_test->setAccessibleName(Tr::tr("Condition"));
    m_value->setAccessibleName(Tr::tr("Value"));
    m_last->setAccessibleName(Tr::tr("Last value"));
    QPushButton *apply = makeButton(Tr::tr("Apply"), ButtonLook::Primary);
    apply->setDefault(true);
    auto *buttons = new QHBoxLayout;
    buttons->addWidget(m_remove);
    buttons->addStretch();
    buttons->addWidget(apply);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(space::m, space::m, space::m, space::m);
    layout->setSpacing(space::s);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->addWidget(labelled(Tr::tr("Column"), m_column));
    for (QWidget *control : QList<QWidget *>{m_test, m_value, m_last})
        layout->addWidget(control);
    layout->addLayout(buttons);

    const auto finish = [this](const std::optional<ColumnFilter> &wanted) {
        emit chosen(m_column->currentIndex(), wanted);
        accept();
    };
    connect(m_column, &QComboBox::activated, this, &FilterPopup::showColumn);
    connect(m_test, &QComboBox::activated, this, &FilterPopup::showTest);
    connect(apply, &QPushButton::clicked, this, [this, finish] { finish(filter()); });
    connect(m_remove, &QPushButton::clicked, this, [finish] { finish({}); });
    showColumn();
}

void FilterPopup::showAt(QPoint position)
{
    adjustSize();
    const QRect room = parentWidget()->window()->geometry() & parentWidget()->screen()->availableGeometry();
    // Between adds a field.
    const int tallest = height() + theme::scaled(extent::field) + space::s;
    move(std::max(room.left(), std::min(position.x(), room.right() - width())),
         std::max(room.top(), std::min(position.y(), room.bottom() - tallest)));
    show();
    showTest();
}

void FilterPopup::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    theme::paintBox(painter, rect(), 0, theme::color(Token::Surface), theme::color(Token::Edge));
}

void FilterPopup::showColumn()
{
    const qsizetype column = m_column->currentIndex();
    const Type type = m_columns[column].type;
    const bool isText = type.kind == TypeKind::Text;
    const ColumnFilter given = m_filters.value(column, {isText ? FilterTest::Contains : FilterTest::Is});
    Options options;
    for (int test = 0; test <= int(FilterTest::IsNotNull); ++test)
        options.append({QString::number(test), wordsFor(FilterTest(test)).label});
    m_test->setOptions(options, QString::number(int(given.test)));
    m_value->setText(given.value);
    m_last->setText(given.last);
    const QString example = type.isNumber()                  ? "1234.5"
                            : type.isTemporal()              ? "2025-03-31"
                            : type.kind == TypeKind::Boolean ? "true"
                                                             : "";
    for (QLineEdit *field : {m_value, m_last})
        field->setPlaceholderText(example.isEmpty() ? example : Tr::tr("Such as %1").arg(example));
    m_remove->setVisible(m_filters.contains(column));
    showTest();
}

void FilterPopup::showTest()
{
    m_value->setEnabled(takesValue(filter().test));
    m_last->setVisible(filter().test == FilterTest::Between);
    m_value->setFocus();
    m_value->selectAll();
}

ColumnFilter FilterPopup::filter() const
{
    return {FilterTest(m_test->key().toInt()), m_value->text(), m_last->text()};
}

} // namespace starwright
