#include "ui/forms/stepeditors.h"

#include "model/tr.h"
#include "ui/forms/fields.h"
#include "ui/forms/loadsections.h"

#include <QBoxLayout>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QWheelEvent>

namespace starwright {
namespace {

class AmountBox : public QDoubleSpinBox
{
protected:
    QString textFromValue(double value) const override
    {
        return locale()
            .toString(value, 'f', QLocale::FloatingPointShortest)
            .remove(locale().groupSeparator());
    }
    void wheelEvent(QWheelEvent *event) override { event->ignore(); }
};

} // namespace

QList<LookBackUnit> lookBackUnitsOf(const Load &load, const FormContext &context)
{
    using enum LookBackUnit;
    const Columns columns = columnsReadBy(load, context);
    const Column *column = findNamed(columns, load.incrementalColumn);
    if (column && column->type.isNumber())
        return {OfColumn};
    if (column && column->type.kind == TypeKind::Date)
        return {Days};
    if (column && column->type.isTemporal())
        return {Hours, Days, Minutes, Seconds};
    return {OfColumn, Days, Hours, Minutes, Seconds};
}

LookBackEditor::LookBackEditor() : m_amount(new AmountBox), m_unit(new ChoiceBox)
{
    constexpr double most = 1e15;
    m_amount->setDecimals(6);
    m_amount->setRange(0, most);
    m_amount->setKeyboardTracking(false);
    m_amount->setFocusPolicy(Qt::StrongFocus);
    m_amount->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_unit->setAccessibleName(Tr::tr("Unit"));
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(space::s);
    layout->addWidget(m_amount, 1);
    layout->addWidget(m_unit, 2);
    setFocusProxy(m_amount);

    connect(m_amount, &QDoubleSpinBox::valueChanged, this, [this](double amount) {
        m_lookBack.amount = amount;
        emit edited();
    });
    connect(m_unit, &QComboBox::activated, this, [this] {
        m_lookBack.unit = field::chosenIn<LookBackUnit>(*m_unit);
        emit edited();
    });
}

void LookBackEditor::present(const Object &object, const FormContext &context)
{
    const Load &load = std::get<Load>(object);
    const QList<LookBackUnit> units = lookBackUnitsOf(load, context);
    const LookBackUnit shown = units.contains(m_lookBack.unit) ? m_lookBack.unit : units.first();
    m_lookBack = load.lookBack.amount == 0 ? LookBack{0, shown} : load.lookBack;
    const QSignalBlocker quiet(m_amount);
    if (m_amount->value() != m_lookBack.amount)
        m_amount->setValue(m_lookBack.amount);
    m_unit->setOptions(field::among(units, m_lookBack.unit), keyOf(m_lookBack.unit));
}

void LookBackEditor::store(Object &object) const
{
    std::get<Load>(object).lookBack = m_lookBack.amount == 0 ? LookBack() : m_lookBack;
}

DeleteDetectionEditor::DeleteDetectionEditor()
    : m_ways(new ChoiceBox), m_indicator(new QLineEdit), m_keysFrom(new ChoiceBox), m_hint(new Remark)
{
    m_ways->addItems({Tr::tr("Missing key"), Tr::tr("Indicator"), Tr::tr("Keys from another input")});
    m_indicator->setFont(theme::font(FontRole::Code));
    m_indicator->setPlaceholderText("op = 'D'");
    m_indicator->setAccessibleName(Tr::tr("Indicator"));
    m_keysFrom->setPlaceholderText(Tr::tr("Choose the input"));
    m_keysFrom->setAccessibleName(Tr::tr("Keys from"));
    fillWith(m_ways);
    layout()->setSpacing(space::xs);
    for (QWidget *part : QList<QWidget *>{m_indicator, m_keysFrom, m_hint})
        layout()->addWidget(part);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);

    connect(m_ways, &QComboBox::activated, this, [this](int index) {
        m_way = Way(index);
        showWay();
        m_stored = entered();
        emit edited();
    });
    connect(m_keysFrom, &QComboBox::activated, this, &FieldEditor::edited);
    connect(m_indicator, &QLineEdit::textEdited, this, &FieldEditor::typed);
    connect(m_indicator, &QLineEdit::editingFinished, this, &FieldEditor::edited);
}

void DeleteDetectionEditor::present(const Object &object, const FormContext &context)
{
    const Load &load = std::get<Load>(object);
    const DeleteDetection &detection = load.deleteDetection;
    if (!detection.indicator.isEmpty())
        m_way = Way::Indicator;
    else if (!detection.keysFrom.isEmpty())
        m_way = Way::KeysFrom;
    else if (m_load != load.name || m_stored != detection)
        m_way = Way::MissingKey;
    m_load = load.name;
    m_stored = detection;
    if (m_indicator->text() != detection.indicator)
        m_indicator->setText(detection.indicator);
    m_keysFrom->setOptions(optionsOf(context.project, readableNames(context.project, load)),
                           detection.keysFrom.text());
    showWay();
}

void DeleteDetectionEditor::store(Object &object) const
{
    std::get<Load>(object).deleteDetection = entered();
}

void DeleteDetectionEditor::reveal(const QString &field)
{
    if (field.endsWith("indicator") && m_way == Way::Indicator)
        m_indicator->setFocus();
    else
        setFocus();
}

DeleteDetection DeleteDetectionEditor::entered() const
{
    return {m_way == Way::Indicator ? m_indicator->text().trimmed() : QString(),
            m_way == Way::KeysFrom ? m_keysFrom->key() : QString()};
}

void DeleteDetectionEditor::showWay()
{
    m_ways->setCurrentIndex(int(m_way));
    m_indicator->setVisible(m_way == Way::Indicator);
    m_keysFrom->setVisible(m_way == Way::KeysFrom);
    if (m_way == Way::MissingKey)
        m_hint->setText(Tr::tr("A key that the input no longer has is a delete."));
    else if (entered() == DeleteDetection())
        m_hint->setText(Tr::tr("Until this is filled in, a missing key is still a delete."),
                        lookOf(Severity::Warning));
    else if (m_way == Way::Indicator)
        m_hint->setText(Tr::tr("A row for which this condition is true announces that its key is deleted."));
    else
        m_hint->setText(Tr::tr("This input lists every key that still exists. Any other key is a delete."));
}

} // namespace starwright
