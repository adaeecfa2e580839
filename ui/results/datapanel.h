#pragma once

#include "model/project.h"

#include <QWidget>

namespace starwright {

class Document;
class HistoryPane;
class RowPreview;
class TraceOffer;

/// The rows of the selection; of a Load, those of its Table. It reads nothing while it is hidden.
class DataPanel : public QWidget
{
    Q_OBJECT

public:
    explicit DataPanel(Document &document, QWidget *parent = nullptr);

signals:
    /// History has opened, and needs this much to show more than one version.
    void heightWanted(int height);

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    /// All that decides which rows are shown.
    struct Subject
    {
        Name node;
        Objects definitions;
        QHash<Name, qint64> rowCounts;
        qint64 finishedRun = 0;

        bool operator==(const Subject &) const = default;
    };

    Subject subject() const;
    void refresh();

    Document &m_document;
    RowPreview *m_preview;
    HistoryPane *m_history;
    TraceOffer *m_trace;
    std::optional<Subject> m_shown;
};

} // namespace starwright
