#pragma once

#include "ui/results/rowhistory.h"

#include <QWidget>

namespace starwright {

/// A row's versions side by side, as wide as they were valid for. An open end is pointed.
class ValidityBar : public QWidget
{
public:
    explicit ValidityBar(QWidget *parent = nullptr);

    /// Newest first.
    void setVersions(const QList<ShownVersion> &versions);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QList<double> widths() const;

    /// Oldest first.
    QList<ShownVersion> m_versions;
};

} // namespace starwright
