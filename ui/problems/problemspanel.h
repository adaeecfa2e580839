#pragma once

#include "model/problem.h"

#include <QWidget>

class QStackedLayout;
class QTreeWidget;

namespace starwright {

class Document;

/// The problems of `Document::analysis`, errors first. Enter or a double click jumps to the field.
class ProblemsPanel : public QWidget
{
    Q_OBJECT

public:
    explicit ProblemsPanel(Document &document, QWidget *parent = nullptr);

    /// Jumps to the problem after the current one, and from the last to the first.
    void showNextProblem();

private:
    void refresh();
    void copyCurrent();
    int currentRow() const;

    Document &m_document;
    Problems m_problems;
    QStackedLayout *m_pages;
    QTreeWidget *m_list;
};

} // namespace starwright
