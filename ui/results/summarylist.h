#pragma once

#include "ui/theme/looks.h"

#include <QListWidget>

namespace starwright {

/// A list of runs or tested Loads: each has a status icon, a title and a line under it.
class SummaryList : public QListWidget
{
public:
    struct Entry
    {
        Look status;
        QString title;
        /// At the end of the title's line, such as a time.
        QString aside;
        QString summary;
        Token summaryToken = Token::Muted;
    };

    explicit SummaryList(QWidget *parent = nullptr);

    /// Announces no change of the current row.
    void setEntries(const QList<Entry> &entries);
    QSize sizeHint() const override;

private:
    QList<Entry> m_entries;
};

} // namespace starwright
