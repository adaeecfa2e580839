#pragma once

#include "engine/run/run.h"

#include <QDialog>

class QDateEdit;
class QRadioButton;
class QSpinBox;

namespace starwright {

class Document;
class Label;
class Notice;

/// Those of these Loads that read a window of days.
QList<Load> periodicAmong(const Project &project, const Names &loads);

/// Asks for the days of the periodic Loads, for one test or run.
class RunParametersDialog : public QDialog
{
    Q_OBJECT

public:
    enum class Purpose { Test, Run };

    /// It starts on the window of `options`, if they have one. `loads` has at least one Load.
    RunParametersDialog(const Document &document, Purpose purpose, QList<Load> loads, RunOptions options,
                        QWidget *parent = nullptr);

    /// With only those values that were changed.
    RunOptions options() const;

private:
    QWidget *makeFields();
    void refresh();
    /// The first Load that uses a Loop Increment Value, or null.
    const Load *looping() const;

    Project m_project;
    QHash<Name, qint64> m_rowCounts;
    QList<Load> m_loads;
    RunOptions m_options;
    QDate m_today;
    QRadioButton *m_recent;
    QRadioButton *m_window;
    QSpinBox *m_days;
    QSpinBox *m_increment;
    QDateEdit *m_from;
    QDateEdit *m_to;
    Label *m_effect;
    Notice *m_refusal;
    QPushButton *m_start;
};

} // namespace starwright
