#pragma once

#include <QPlainTextEdit>

class QSyntaxHighlighter;

namespace starwright {

/// A text field for SQL, with highlighting.
class SqlEditor : public QPlainTextEdit
{
    Q_OBJECT

public:
    explicit SqlEditor(QWidget *parent = nullptr);

    /// Exactly what was set, until it is edited.
    const QString &sql() const { return m_sql; }
    void setSql(const QString &sql);
    /// Inserts a name at the cursor, apart from the word before it, and takes the focus.
    void insertName(const QString &spelling);

signals:
    void typed();
    /// It lost the focus.
    void left();

protected:
    void changeEvent(QEvent *event) override;
    void focusOutEvent(QFocusEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    QString editedText() const;

    QString m_sql;
    /// `editedText` as it last was. Highlighting also counts as a change of the document.
    QString m_shown;
    QSyntaxHighlighter *m_highlighter;
};

} // namespace starwright
