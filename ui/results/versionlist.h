#pragma once

#include "ui/results/rowhistory.h"

#include <QListWidget>

namespace starwright {

/// A row's versions down a time line, each with its period, run and changed values.
class VersionList : public QListWidget
{
public:
    explicit VersionList(QWidget *parent = nullptr);

    void setVersions(const QList<ShownVersion> &versions);

private:
    QList<ShownVersion> m_versions;
};

} // namespace starwright
