#include "ui/forms/querysettingsdialog.h"

#include "model/choices.h"
#include "model/querylimits.h"
#include "model/tr.h"
#include "ui/forms/controls.h"
#include "ui/theme/notice.h"
#include "ui/theme/switches.h"

#include <QBoxLayout>
#include <QPlainTextEdit>
#include <QPushButton>

namespace starwright {

namespace {

QString settingsTextInForce(const QuerySettings &settings)
{
    return settings.text.isEmpty() ? presetText(settings.preset) : settings.text;
}

/// Its settings on one line, without comments.
QString settingsDigest(const QString &text)
{
    QStringList stated;
    for (const QString &line : text.split(u'\n'))
        stated.append(line.section(u'#', 0, 0).simplified());
    stated.removeAll(QString());
    return stated.join(", ");
}

} // namespace

QuerySettingsDialog::QuerySettingsDialog(const Name &load, QuerySettings settings, QWidget *parent)
    : SheetDialog("sliders", Tr::tr("Query execution settings"), load.text(), parent),
      m_settings(std::move(settings)), m_text(new QPlainTextEdit(settingsTextInForce(m_settings))),
      m_notice(new Notice),
      m_emptySource(new SwitchBox(Tr::tr("Empty SOURCE_OUTPUT tables after successful ETL run"))),
      m_emptyTarget(new SwitchBox(Tr::tr("Empty TARGET_OUTPUT tables after successful ETL run")))
{
    m_text->setFont(theme::font(FontRole::Code));
    m_text->setTabChangesFocus(true);
    m_text->document()->setDocumentMargin(space::s);
    m_emptySource->setChecked(m_settings.emptySourceOutput);
    m_emptyTarget->setChecked(m_settings.emptyTargetOutput);
    const auto remark = [this](const QString &text) {
        auto *line = new Remark(this);
        line->setText(text);
        return line;
    };

    auto *heading = new QHBoxLayout;
    heading->addWidget(makeFieldLabel(Tr::tr("Settings text"), m_text), 1, Qt::AlignBottom);
    heading->addWidget(makeHistoryButton());
    body().setSpacing(space::s);
    body().addLayout(heading);
    body().addWidget(m_text, 1);
    body().addWidget(m_notice);
    body().addWidget(
        remark(Tr::tr("A value here overrides that of the preset %1. Choosing a preset later moves "
                      "this text to History.")
                   .arg(labelOf(m_settings.preset))));
    body().addSpacing(space::s);
    body().addWidget(m_emptySource);
    body().addWidget(m_emptyTarget);
    body().addWidget(remark(Tr::tr("Switch one off before a run to keep that work table for inspection.")));
    addDismissal(Tr::tr("Cancel"));
    connect(addPrimary(Tr::tr("Save Settings")), &QPushButton::clicked, this, &QuerySettingsDialog::save);
    resize(theme::scaled(600), theme::scaled(560));
    m_text->setFocus();
}

QPushButton *QuerySettingsDialog::makeHistoryButton()
{
    QPushButton *button = makeButton(Tr::tr("History"), ButtonLook::Quiet, "clock-history");
    button->setAutoDefault(false);
    auto *menu = new QMenu(button);
    for (qsizetype index = m_settings.history.size() - 1; index >= 0; --index) {
        QString digest = fontMetrics().elidedText(settingsDigest(m_settings.history[index]), Qt::ElideRight,
                                                  theme::scaled(400));
        menu->addAction(
            Tr::tr("Restore version %1: %2").arg(QString::number(index + 1), digest.replace(u'&', "&&")),
            this, [this, index] { restore(index); });
    }
    if (menu->isEmpty())
        menu->addAction(Tr::tr("There are no earlier versions."))->setEnabled(false);
    button->setMenu(menu);
    return button;
}

void QuerySettingsDialog::restore(qsizetype index)
{
    // Unlike setting the text, this can be undone in the field.
    m_text->selectAll();
    m_text->insertPlainText(m_settings.history[index]);
    m_notice->showMessage(Tone::Info,
                          Tr::tr("Restored version %1. Save Settings to apply it.").arg(index + 1));
}

void QuerySettingsDialog::save()
{
    QuerySettings saved = m_settings;
    saved.text = m_text->toPlainText();
    if (settingsDigest(saved.text).isEmpty()) {
        m_notice->showMessage(Tone::Error,
                              Tr::tr("Invalid query settings: the text cannot be empty. State at "
                                     "least one setting, as name = value."));
        return;
    }
    if (const Result<QueryLimits> limits = queryLimits(saved); !limits) {
        m_notice->showProblem(limits.problem());
        return;
    }
    if (const QString earlier = settingsTextInForce(m_settings);
        earlier != saved.text && !saved.history.endsWith(earlier))
        saved.history.append(earlier);
    // The preset's own text overrides nothing.
    if (saved.text == presetText(saved.preset))
        saved.text.clear();
    saved.emptySourceOutput = m_emptySource->isChecked();
    saved.emptyTargetOutput = m_emptyTarget->isChecked();
    m_settings = saved;
    accept();
}

} // namespace starwright
