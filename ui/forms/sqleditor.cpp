#include "ui/forms/sqleditor.h"

#include "model/sql/lexer.h"
#include "ui/theme/theme.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QStringListModel>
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

QList<QTextEdit::ExtraSelection> colouredAsFaults(QList<QTextEdit::ExtraSelection> marks)
{
    for (QTextEdit::ExtraSelection &mark : marks) {
        mark.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        mark.format.setUnderlineColor(theme::color(Token::Danger));
        mark.format.setBackground(theme::tint(Token::Danger));
    }
    return marks;
}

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

void SqlEditor::setCompletions(Completions completions)
{
    m_completions = std::move(completions);
    m_offered = new QStringListModel(this);
    m_completer = new QCompleter(m_offered, this);
    m_completer->setWidget(this);
    m_completer->setCaseSensitivity(Qt::CaseInsensitive);
    m_completer->setFilterMode(Qt::MatchContains);
    m_completer->popup()->setFont(font());
    connect(m_completer, qOverload<const QString &>(&QCompleter::activated), this, &SqlEditor::complete);
}

void SqlEditor::markFaults(const QList<SqlSpan> &places)
{
    QList<QTextEdit::ExtraSelection> marks;
    for (const SqlSpan &place : places) {
        // The document holds a CR LF as one character.
        const auto position = [this](qsizetype offset) {
            return int(offset - QStringView(m_sql).left(offset).count(u"\r\n"));
        };
        QTextEdit::ExtraSelection mark{QTextCursor(document()), {}};
        mark.cursor.setPosition(position(place.start));
        mark.cursor.setPosition(position(place.start + place.length), QTextCursor::KeepAnchor);
        marks.append(mark);
    }
    setExtraSelections(colouredAsFaults(marks));
}

bool SqlEditor::isCompleting() const
{
    return m_completer && m_completer->popup()->isVisible();
}

void SqlEditor::offerCompletions(qsizetype leastTyped)
{
    const QString text = editedText();
    const qsizetype position = textCursor().position();
    const QList<SqlToken> tokens = tokenize(text.left(position));
    const SqlToken last = tokens.isEmpty() || tokens.last().end() < position ? SqlToken() : tokens.last();
    const bool isInName =
        last.kind == TokenKind::Word || (last.kind == TokenKind::QuotedName && !last.isClosed);
    const QString word = isInName ? last.value : QString();
    m_wordStart = isInName ? last.start : position;
    const bool followsDot = m_wordStart > 0 && text[m_wordStart - 1] == u'.';
    const bool isWanted =
        (isInName || last.kind == TokenKind::Symbol) && (followsDot || word.size() >= leastTyped);
    m_offered->setStringList(isWanted ? m_completions(text, m_wordStart) : QStringList());
    m_completer->setCompletionPrefix(word);
    if (m_completer->completionCount() == 0 || m_completer->currentCompletion() == word) {
        m_completer->popup()->hide();
        return;
    }
    QRect place = cursorRect();
    place.setWidth(m_completer->popup()->sizeHintForColumn(0) + theme::scaled(space::xxl));
    m_completer->complete(place);
}

void SqlEditor::complete(const QString &spelling)
{
    m_completer->popup()->hide();
    QTextCursor cursor = textCursor();
    cursor.setPosition(int(m_wordStart), QTextCursor::KeepAnchor);
    cursor.insertText(spelling);
    setTextCursor(cursor);
}

bool SqlEditor::focusNextPrevChild(bool next)
{
    if (!isCompleting())
        return QPlainTextEdit::focusNextPrevChild(next);
    const QModelIndex chosen = m_completer->popup()->currentIndex();
    complete(chosen.isValid() ? chosen.data().toString() : m_completer->currentCompletion());
    return true;
}

void SqlEditor::changeEvent(QEvent *event)
{
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        m_highlighter->rehighlight();
        setExtraSelections(colouredAsFaults(extraSelections()));
    }
}

void SqlEditor::focusOutEvent(QFocusEvent *event)
{
    QPlainTextEdit::focusOutEvent(event);
    emit left();
}

void SqlEditor::keyPressEvent(QKeyEvent *event)
{
    const bool completes = m_completer && !isReadOnly();
    if (completes && event->key() == Qt::Key_Space && event->modifiers() & Qt::ControlModifier) {
        offerCompletions(0);
    } else if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) {
        const QString before = m_shown;
        const int position = textCursor().position();
        QPlainTextEdit::keyPressEvent(event);
        if (completes && m_shown != before && (isCompleting() || m_shown.size() == before.size() + 1))
            offerCompletions(2);
        else if (isCompleting() && textCursor().position() != position)
            m_completer->popup()->hide();
    } else if (isCompleting() && m_completer->popup()->currentIndex().isValid()) {
        complete(m_completer->popup()->currentIndex().data().toString());
    } else if (event->modifiers() & Qt::ControlModifier) {
        event->ignore();
    } else if (!isReadOnly()) {
        if (isCompleting())
            m_completer->popup()->hide();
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
