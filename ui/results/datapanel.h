#pragma once

#include <QWidget>

namespace starwright {

class Document;
class RowPreview;

/// The rows of the selection; of a Load, those of its Table. It reads nothing while it is hidden.
class DataPanel : public QWidget
{
    Q_OBJECT

public:
    explicit DataPanel(Document &document, QWidget *parent = nullptr);

private:
    Document &m_document;
    RowPreview *m_preview;
};

} // namespace starwright
