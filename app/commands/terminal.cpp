#include "app/commands/terminal.h"

#include <cstdio>
#include <cwchar>
#include <sys/ioctl.h>
#include <unistd.h>

namespace starwright::commands {

namespace {

bool steersTerminal(QChar character)
{
    const bool reordersText = (character >= u'\u202a' && character <= u'\u202e')
                              || (character >= u'\u2066' && character <= u'\u2069');
    return character.category() == QChar::Other_Control || reordersText;
}

qsizetype cellsTakenBy(const QString &text)
{
    const std::wstring wide = text.toStdWString();
    const int cells = wcswidth(wide.c_str(), wide.size());
    return cells < 0 ? text.size() : cells;
}

void writeTo(std::FILE *stream, const QString &text)
{
    std::fputs(text.toLocal8Bit().constData(), stream);
    std::fflush(stream);
}

} // namespace

QString visible(const QString &text)
{
    QString shown;
    for (const QChar character : text) {
        if (character == u'\n')
            shown += "\\n";
        else if (character == u'\t')
            shown += "\\t";
        else if (steersTerminal(character))
            shown += QString("\\u%1").arg(uint(character.unicode()), 4, 16, QChar(u'0'));
        else
            shown += character;
    }
    return shown;
}

QStringList visibleLines(const QString &text, const QString &indent)
{
    QStringList lines = text.split(u'\n', Qt::SkipEmptyParts);
    for (QString &line : lines)
        line = indent + visible(line.replace(u'\t', "    "));
    return lines;
}

void printOutput(const QString &line)
{
    writeTo(stdout, visible(line) + u'\n');
}

void printError(const QString &line)
{
    writeTo(stderr, visible(line) + u'\n');
}

QStringList alignedRows(const QList<QStringList> &rows, qsizetype firstNumber)
{
    QList<qsizetype> widths;
    for (const QStringList &row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (qsizetype column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], cellsTakenBy(visible(row[column])));
    }

    QStringList lines;
    for (const QStringList &row : rows) {
        QStringList cells;
        for (qsizetype column = 0; column < row.size(); ++column) {
            const QString cell = visible(row[column]);
            const QString padding(widths[column] - cellsTakenBy(cell), u' ');
            cells.append(column < firstNumber ? cell + padding : padding + cell);
        }
        QString line = cells.join("  ");
        while (line.endsWith(u' '))
            line.chop(1);
        lines.append(line);
    }
    return lines;
}

QStringList wrapped(const QString &text, qsizetype width)
{
    QStringList lines;
    for (const QString &word : text.split(u' ', Qt::SkipEmptyParts)) {
        if (lines.isEmpty() || lines.last().size() + word.size() >= width)
            lines.append(word);
        else
            lines.last() += u' ' + word;
    }
    return lines;
}

void showStatusLine(const QString &text)
{
    if (!isatty(STDERR_FILENO) || qgetenv("TERM") == "dumb")
        return;

    // A line that wraps could not be replaced.
    constexpr int usualWidth = 80;
    winsize size{};
    const int width =
        ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : usualWidth;
    QString line = visible(text).left(width);
    while (cellsTakenBy(line) >= width)
        line.chop(1);
    writeTo(stderr, u'\r' + line + "\x1b[K");
}

} // namespace starwright::commands
