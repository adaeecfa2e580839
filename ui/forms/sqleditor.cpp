#include "ui/forms/sqleditor.h"

#include "model/sql/lexer.h"
#include "ui/theme/theme.h"

#include <QSyntaxHighlighter>

namespace starwright {

namespace {

class SqlHighlighter : public QSyntaxHighlighter
{
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    /// A line's state is the comment or quote that it leaves open, which is put before the next line.
    void highlightBlock(const QString &line) override
    {
        static const QStringList openers = {"/*", "'", "\""};
        const QString opener = openers.value(previousBlockState());
        const QString text = opener + (opener.isEmpty() ? "" : " ") + line;
        const qsizetype shift = text.size() - line.size();
        setCurrentBlockState(-1);
        for (const SqlToken &token : tokenize(text)) {
            const qsizetype start = std::max(token.start, shift);
            setFormat(int(start - shift), int(token.end() - start), formatOf(token));
            for (int index = 0; !token.isClosed && index < openers.size(); ++index) {
                if (QStringView(text).mid(token.start).startsWith(openers[index]))
                    setCurrentBlockState(index);
            }
        }
    }

private:
    static QTextCharFormat formatOf(const SqlToken &token)
    {
        QTextCharFormat format;
        switch (token.kind) {
        case TokenKind::Word:
            if (isKeyword(token.value))
                format.setForeground(theme::color(Token::Accent));
            break;
        case TokenKind::QuotedName: format.setForeground(theme::color(Token::Transformation)); break;
        case TokenKind::String: format.setForeground(theme::color(Token::Success)); break;
        case TokenKind::Number: format.setForeground(theme::color(Token::Hub)); break;
        case TokenKind::Comment:
            format.setForeground(theme::color(Token::Muted));
            format.setFontItalic(true);
            break;
        case TokenKind::Symbol: break;
        }
        return format;
    }
};

} // namespace

SqlEditor::SqlEditor(QWidget *parent) : QPlainTextEdit(parent), m_highlighter(new SqlHighlighter(document()))
{
    setFont(theme::font(FontRole::Code));
    setTabChangesFocus(true);
    setTabStopDistance(4 * fontMetrics().horizontalAdvance(u' '));
    document()->setDocumentMargin(space::s);
    connect(document(), &QTextDocument::contentsChanged, this, [this] {
        if (editedText() == m_shown)
            return;
        m_sql = m_shown = editedText();
        emit typed();
    });
}

void SqlEditor::setSql(const QString &sql)
{
    if (sql == m_sql)
        return;
    const QSignalBlocker blocker(this);
    setPlainText(sql);
    m_shown = editedText();
    m_sql = sql;
}

void SqlEditor::insertName(const QString &spelling)
{
    const QChar before = document()->characterAt(textCursor().selectionStart() - 1);
    const bool isAfterWord = before.isLetterOrNumber() || before == u'_' || before == u'"' || before == u',';
    insertPlainText(isAfterWord ? u' ' + spelling : spelling);
    setFocus();
}

void SqlEditor::changeEvent(QEvent *event)
{
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        m_highlighter->rehighlight();
}

void SqlEditor::focusOutEvent(QFocusEvent *event)
{
    QPlainTextEdit::focusOutEvent(event);
    emit left();
}

void SqlEditor::keyPressEvent(QKeyEvent *event)
{
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) {
        QPlainTextEdit::keyPressEvent(event);
    } else if (event->modifiers() & Qt::ControlModifier) {
        event->ignore();
    } else if (!isReadOnly()) {
        static const QRegularExpression indentation("^\\s*");
        const QString line = textCursor().block().text().left(textCursor().positionInBlock());
        insertPlainText(u'\n' + indentation.match(line).captured());
        ensureCursorVisible();
    }
}

/// `toPlainText` would turn a no-break space in a literal into a blank.
QString SqlEditor::editedText() const
{
    return document()->toRawText().replace(QChar::ParagraphSeparator, u'\n');
}

} // namespace starwright
