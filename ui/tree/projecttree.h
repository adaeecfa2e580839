#pragma once

#include <QTimer>
#include <QWidget>

class QLineEdit;

namespace starwright {

class Document;
class EmptyState;
class OutlineView;

/// The project's objects by kind. It shows and sets the document's selection and environment.
class ProjectTree : public QWidget
{
    Q_OBJECT

public:
    explicit ProjectTree(Document &document, QWidget *parent = nullptr);

    /// The rows, without the filter above them.
    QWidget *rows() const;

signals:
    /// The selection was double-clicked, or Enter was pressed on it.
    void opened();
    void menuRequested(const QPoint &globalPosition);

private:
    void rebuild();
    void showSelection();
    void selectInDocument();
    void selectFirst();

    Document &m_document;
    QLineEdit *m_filter;
    OutlineView *m_view;
    EmptyState *m_noMatch;
    /// Rebuilding waits, because the row whose click caused a change is still in use.
    QTimer m_rebuilding;
    /// The rows then show the selection already, and keep the row from which Shift extends it.
    bool m_isSelecting = false;
};

} // namespace starwright
