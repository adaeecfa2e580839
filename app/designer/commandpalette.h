#pragma once

#include "app/designer/paletteentries.h"

class QCompleter;
class QLineEdit;
class QStandardItemModel;

namespace starwright {

/// Lists the actions, objects and columns that match a field's text under it, and performs or selects the one
/// that is chosen. The field owns it.
class CommandPalette : public QObject
{
    Q_OBJECT

public:
    CommandPalette(Document &document, QLineEdit *field);

    /// Takes the focus, and lists what was used last.
    void open();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void listMatches();
    void choose(const QModelIndex &index);
    void leave();
    QString whyDisabled(const QAction &action) const;

    Document &m_document;
    QLineEdit *m_field;
    QStandardItemModel *m_model;
    QCompleter *m_completer;
    QList<PaletteEntry> m_entries;
    QList<PaletteEntry> m_matches;
    /// Where the focus goes back to.
    QPointer<QWidget> m_origin;
};

} // namespace starwright
