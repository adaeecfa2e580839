#pragma once

#include <QPlainTextEdit>

#include <functional>

class QCompleter;
class QStringListModel;
class QSyntaxHighlighter;

namespace starwright {

/// A stretch of SQL text.
struct SqlSpan
{
    qsizetype start = 0;
    qsizetype length = 0;
};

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

    using Completions = std::function<QStringList(const QString &sql, qsizetype wordStart)>;
    /// They are offered while a name is typed, and on Ctrl+Space.
    void setCompletions(Completions completions);
    /// Underlines these places, and no others.
    void markFaults(const QList<SqlSpan> &places);

signals:
    void typed();
    /// It lost the focus.
    void left();

protected:
    void changeEvent(QEvent *event) override;
    bool focusNextPrevChild(bool next) override;
    void focusOutEvent(QFocusEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    QString editedText() const;
    bool isCompleting() const;
    void offerCompletions(qsizetype leastTyped);
    void complete(const QString &spelling);

    QString m_sql;
    /// `editedText` as it last was. Highlighting also counts as a change of the document.
    QString m_shown;
    QSyntaxHighlighter *m_highlighter;
    Completions m_completions;
    QCompleter *m_completer = nullptr;
    QStringListModel *m_offered = nullptr;
    qsizetype m_wordStart = 0;
};

} // namespace starwright
