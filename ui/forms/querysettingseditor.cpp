#include "ui/forms/querysettingseditor.h"

#include "model/choices.h"
#include "model/querylimits.h"
#include "model/tr.h"
#include "ui/forms/controls.h"
#include "ui/forms/querysettingsdialog.h"
#include "ui/theme/switches.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QToolButton>

namespace starwright {

namespace {

QString limitsText(const QueryLimits &limits)
{
    return Tr::tr("Up to %1 MB and %n thread(s).", nullptr, limits.threads)
        .arg(QLocale().toString(limits.memoryMb));
}

QString presetSentence(Preset preset)
{
    const QString trade = preset == Preset::Turbo ? Tr::tr("Spends memory to save time.")
                          : preset == Preset::Eco ? Tr::tr("Spends time to save memory.")
                                                  : Tr::tr("Weighs time and memory alike.");
    return trade + u' ' + limitsText(*queryLimits({.preset = preset}));
}

QString effectOfSettings(const QuerySettings &settings)
{
    QStringList sentences;
    if (settings.text.isEmpty()) {
        sentences << presetSentence(settings.preset);
    } else if (const Result<QueryLimits> limits = queryLimits(settings)) {
        sentences << Tr::tr("The settings text overrides %1.").arg(labelOf(settings.preset))
                  << limitsText(*limits) << Tr::tr("Choosing a preset moves the text to its History.");
    }
    if (!settings.emptySourceOutput || !settings.emptyTargetOutput)
        sentences << Tr::tr("Runs keep work tables.");
    return sentences.join(u' ');
}

} // namespace

QuerySettingsEditor::QuerySettingsEditor()
    : m_presets(new SegmentBar),
      m_reset(makeIconButton("arrow-counterclockwise", Tr::tr("Reset to default"))), m_effect(new Remark)
{
    for (const auto &[preset, iconName] :
         {std::pair(Preset::Balanced, "sliders"), std::pair(Preset::Turbo, "lightning"),
          std::pair(Preset::Eco, "tree")})
        m_presets->addSegment(labelOf(preset), iconName, presetSentence(preset));
    QPushButton *edit = makeButton(Tr::tr("Edit settings…"), ButtonLook::Link);

    auto *row = new QHBoxLayout;
    row->setSpacing(space::xs);
    row->addWidget(m_presets, 1);
    row->addWidget(m_reset);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(space::xs);
    layout->addLayout(row);
    layout->addWidget(m_effect);
    layout->addWidget(edit, 0, Qt::AlignLeft);
    setFocusProxy(m_presets);

    connect(m_presets, &SegmentBar::chosen, this, [this](int index) { choose(Preset(index)); });
    connect(m_reset, &QToolButton::clicked, this, [this] { choose(Preset::Balanced); });
    connect(edit, &QPushButton::clicked, this, &QuerySettingsEditor::openDialog);
}

void QuerySettingsEditor::present(const Object &object, const FormContext &)
{
    m_load = std::get<Load>(object).name;
    m_settings = std::get<Load>(object).querySettings;
    m_presets->setCurrent(int(m_settings.preset));
    m_reset->setVisible(m_settings.preset != Preset::Balanced || !m_settings.text.isEmpty());
    m_effect->setText(effectOfSettings(m_settings));
}

void QuerySettingsEditor::store(Object &object) const
{
    std::get<Load>(object).querySettings = m_settings;
}

void QuerySettingsEditor::choose(Preset preset)
{
    m_settings.preset = preset;
    if (!m_settings.text.isEmpty())
        m_settings.history.append(std::exchange(m_settings.text, {}));
    emit edited();
}

void QuerySettingsEditor::openDialog()
{
    auto *dialog = new QuerySettingsDialog(m_load, m_settings, this);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        m_settings = dialog->settings();
        emit edited();
    });
    dialog->open();
}

} // namespace starwright
