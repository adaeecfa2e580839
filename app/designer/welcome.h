#pragma once

#include "ui/theme/widgets.h"

namespace starwright {

/// What the window shows while no project is open.
class Welcome : public Panel
{
    Q_OBJECT

public:
    explicit Welcome(const QStringList &recentProjects, QWidget *parent = nullptr);

signals:
    void sampleRequested();
    void newProjectRequested();
    void openRequested();
    void recentRequested(const QString &folder);

private:
    QLayout *makeButtons();
    QLayout *makeRecent(const QStringList &folders);
};

} // namespace starwright
