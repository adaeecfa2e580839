#pragma once

#include "ui/forms/fieldeditor.h"

class QDoubleSpinBox;
class QLineEdit;

namespace starwright {

class ChoiceBox;
class Remark;

/// The units that suit a Load's incremental column, the usual one first.
QList<LookBackUnit> lookBackUnitsOf(const Load &load, const FormContext &context);

/// An amount and its unit.
class LookBackEditor : public FieldEditor
{
public:
    LookBackEditor();

    void present(const Object &object, const FormContext &context) override;
    void store(Object &object) const override;

private:
    LookBack m_lookBack;
    QDoubleSpinBox *m_amount;
    ChoiceBox *m_unit;
};

/// How deletes are found, and what that way needs.
class DeleteDetectionEditor : public FieldEditor
{
public:
    DeleteDetectionEditor();

    void present(const Object &object, const FormContext &context) override;
    void store(Object &object) const override;
    void reveal(const QString &field) override;

private:
    enum class Way { MissingKey, Indicator, KeysFrom };

    DeleteDetection entered() const;
    void showWay();

    /// A way that is chosen stays so while it has no value yet, which the Load cannot hold.
    Way m_way = Way::MissingKey;
    Name m_load;
    DeleteDetection m_stored;
    ChoiceBox *m_ways;
    QLineEdit *m_indicator;
    ChoiceBox *m_keysFrom;
    Remark *m_hint;
};

} // namespace starwright
