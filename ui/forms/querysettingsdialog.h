#pragma once

#include "model/load.h"
#include "ui/theme/sheet.h"

class QCheckBox;
class QPlainTextEdit;

namespace starwright {

class Notice;

/// Edits a Load's settings text and whether its work tables are kept. It is accepted only with a valid text.
class QuerySettingsDialog : public SheetDialog
{
public:
    QuerySettingsDialog(const Name &load, QuerySettings settings, QWidget *parent);

    /// As they were given, until it is accepted.
    const QuerySettings &settings() const { return m_settings; }

private:
    QPushButton *makeHistoryButton();
    void restore(qsizetype index);
    void save();

    QuerySettings m_settings;
    QPlainTextEdit *m_text;
    Notice *m_notice;
    QCheckBox *m_emptySource;
    QCheckBox *m_emptyTarget;
};

} // namespace starwright
