#pragma once

#include "ui/forms/fieldeditor.h"

class QToolButton;

namespace starwright {

class Remark;
class SegmentBar;

/// A Load's preset, the limits in force, and the way to its settings text. Choosing a preset always puts
/// that preset's limits in force: a text that overrides them goes to the history.
class QuerySettingsEditor : public FieldEditor
{
public:
    QuerySettingsEditor();

    void present(const Object &object, const FormContext &context) override;
    void store(Object &object) const override;

private:
    void choose(Preset preset);
    void openDialog();

    Name m_load;
    QuerySettings m_settings;
    SegmentBar *m_presets;
    QToolButton *m_reset;
    Remark *m_effect;
};

} // namespace starwright
