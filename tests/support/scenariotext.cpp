#include "tests/support/scenario.h"

#include <QFile>
#include <QRegularExpression>

namespace starwright {

QList<Directive> readScenario(const QString &path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return {{path, "unreadable"}};
    return parseScenario(path, QString::fromUtf8(file.readAll()));
}

QList<Directive> parseScenario(const QString &name, const QString &text)
{
    const qsizetype start = text.indexOf(QRegularExpression(R"(\S)"));
    const qsizetype margin = start - text.lastIndexOf(u'\n', start) - 1;
    QList<Directive> directives;
    int number = 0;
    for (const QString &indented : text.split(u'\n')) {
        const QString line = indented.mid(margin);
        ++number;
        if (line.trimmed().isEmpty() || line.startsWith(u'#'))
            continue;
        if (line.startsWith(u' ') && !directives.isEmpty())
            directives.last().body.append(line.trimmed());
        else if (line.startsWith("project "))
            directives += readScenario(STARWRIGHT_SOURCE_DIR "/tests/scenarios/projects/"
                                       + line.section(u' ', 1) + ".project");
        else
            directives.append({QString("%1:%2").arg(name).arg(number), line.section(u' ', 0, 0),
                               line.section(u' ', 1).trimmed()});
    }
    return directives;
}

QStringList cellsOf(const QString &line)
{
    static const QRegularExpression cell(R"re(\G\s*(?:"((?:[^"]|"")*)"|([^|]*?))\s*(\||$))re");
    QStringList cells;
    for (const QRegularExpressionMatch &match : cell.globalMatch(line)) {
        cells.append(match.captured(1).replace("\"\"", "\"") + match.captured(2));
        if (match.captured(3).isEmpty())
            break;
    }
    return cells;
}

} // namespace starwright
