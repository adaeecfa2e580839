#pragma once

#include "model/name.h"

#include <QWidget>

class QPushButton;

namespace starwright {

class ChoiceBox;
class Document;

/// Chooses one of the project's databases, and leads to the dialog that adds or edits one.
class ConnectionChoice : public QWidget
{
    Q_OBJECT

public:
    explicit ConnectionChoice(Document &document, QWidget *parent = nullptr);

    /// Empty while none is chosen.
    const Name &connection() const { return m_connection; }
    void addConnection();
    void editConnection();

signals:
    /// Another one was chosen, or this one was edited.
    void changed();

private:
    void choose(const Name &connection);

    Document &m_document;
    Name m_connection;
    ChoiceBox *m_box;
    QPushButton *m_edit;
};

} // namespace starwright
