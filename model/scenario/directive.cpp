#include "model/scenario/directive.h"

#include <QProcess>
#include <QRegularExpression>

namespace starwright {
namespace {

constexpr QStringView stepsOf = u"steps of ";

DirectiveKind kindOfExpectation(const Directive &directive)
{
    const QString word = directive.argument.section(u' ', 0, 0);
    if (directive.argument == "no warning")
        return DirectiveKind::ExpectNoWarning;
    if (directive.argument == "nothing to deploy")
        return DirectiveKind::ExpectDeployed;
    if (word == "error" || word == "refused" || word == "warning")
        return DirectiveKind::ExpectMessage;
    if (directive.argument.startsWith(stepsOf))
        return DirectiveKind::ExpectSteps;
    if (word == "SELECT")
        return DirectiveKind::ExpectQuery;
    return directive.body.isEmpty() ? DirectiveKind::ExpectCounts : DirectiveKind::ExpectRows;
}

QString withoutEscapes(const QString &text)
{
    QString plain;
    for (qsizetype index = 0; index < text.size(); ++index) {
        const bool isEscape = text[index] == u'\\' && index + 1 < text.size();
        const QChar character = text[isEscape ? ++index : index];
        const qsizetype place = isEscape ? QStringView(u"nrt").indexOf(character) : -1;
        plain += place < 0 ? character : QChar(u"\n\r\t"[place]);
    }
    return plain;
}

/// Reads a cell in quotes that starts at `position`, and moves to the bar or line end that follows it.
std::optional<QString> takeQuotedCell(const QString &line, qsizetype &position)
{
    const bool hasEscapes = QStringView(line).mid(position).startsWith(u"e\"");
    const qsizetype opening = position + (hasEscapes ? 1 : 0);
    if (opening >= line.size() || line[opening] != u'"')
        return {};
    qsizetype closing = line.indexOf(u'"', opening + 1);
    while (closing >= 0 && closing + 1 < line.size() && line[closing + 1] == u'"')
        closing = line.indexOf(u'"', closing + 2);
    if (closing < 0)
        return {};
    qsizetype end = closing + 1;
    while (end < line.size() && line[end].isSpace())
        ++end;
    if (end < line.size() && line[end] != u'|')
        return {};
    position = end;
    const QString text = line.mid(opening + 1, closing - opening - 1).replace("\"\"", "\"");
    return hasEscapes ? withoutEscapes(text) : text;
}

} // namespace

DirectiveKind Directive::kind() const
{
    static const QHash<QString, DirectiveKind> kinds = {
        {"project", DirectiveKind::Include},   {"settings", DirectiveKind::Settings},
        {"source", DirectiveKind::Definition}, {"transformation", DirectiveKind::Definition},
        {"table", DirectiveKind::Definition},  {"load", DirectiveKind::Definition},
        {"sql", DirectiveKind::Sql},           {"key", DirectiveKind::Key},
        {"given", DirectiveKind::Given},       {"run", DirectiveKind::Run},
        {"undo", DirectiveKind::Undo},
    };
    return verb == "expect" ? kindOfExpectation(*this) : kinds.value(verb, DirectiveKind::Unknown);
}

Name Directive::subject() const
{
    switch (kind()) {
    case DirectiveKind::Given:
    case DirectiveKind::ExpectRows: return argument;
    case DirectiveKind::ExpectSteps: return argument.mid(stepsOf.size());
    case DirectiveKind::ExpectCounts:
        return argument.left(std::max<qsizetype>(argument.lastIndexOf(": "), 0));
    default: return {};
    }
}

void Directive::setSubject(const Name &name)
{
    argument.replace(kind() == DirectiveKind::ExpectSteps ? stepsOf.size() : 0, subject().text().size(),
                     name.text());
}

QList<std::pair<QString, QString>> Directive::counts() const
{
    QList<std::pair<QString, QString>> stated;
    for (const QString &item : argument.section(": ", -1).split(u','))
        stated.append({item.simplified().section(u' ', 0, 0), item.simplified().section(u' ', 1)});
    return stated;
}

void Directive::setCounts(const QList<std::pair<QString, QString>> &stated)
{
    QStringList items;
    for (const auto &[label, number] : stated)
        items.append(label + u' ' + number);
    argument = (subject().isEmpty() ? QString() : subject().text() + ": ") + items.join(", ");
}

QStringList Directive::lines() const
{
    QStringList all = {argument.isEmpty() ? verb : verb + u' ' + argument};
    for (const QString &each : body)
        all.append("  " + each);
    return all;
}

QList<Directive> parseScenario(const QString &file, const QString &text)
{
    QList<Directive> directives;
    int number = 0;
    for (const QString &line : text.split(u'\n')) {
        ++number;
        const QString content = line.trimmed();
        if (content.isEmpty() || line.startsWith(u'#'))
            continue;
        if (line.front().isSpace() && !directives.isEmpty()) {
            directives.last().body.append(content);
            directives.last().bodyLines.append(number);
        } else {
            directives.append(
                {file, number, content.section(u' ', 0, 0), content.section(u' ', 1).trimmed()});
        }
    }
    return directives;
}

QString withDirectives(const QString &text, QList<Directive> changed)
{
    // From the end, so that the lines still to come keep their numbers.
    std::ranges::sort(changed, std::greater(), &Directive::line);
    QStringList all = text.split(u'\n');
    for (const Directive &directive : std::as_const(changed)) {
        const QList<int> places = QList<int>{directive.line} + directive.bodyLines;
        const QStringList lines = directive.lines();
        for (qsizetype index = places.size(); index < lines.size(); ++index)
            all.insert(places.last() + index - places.size(), lines[index]);
        for (qsizetype index = places.size() - 1; index >= 0; --index) {
            if (index < lines.size())
                all[places[index] - 1] = lines[index];
            else
                all.removeAt(places[index] - 1);
        }
    }
    return all.join(u'\n');
}

QStringList runWords(const QString &argument)
{
    return QProcess::splitCommand(argument);
}

QString runArgument(QStringList words)
{
    for (QString &word : words) {
        word.replace(u'"', R"(""")");
        if (std::ranges::any_of(word, [](QChar character) { return character.isSpace(); }))
            word = u'"' + word + u'"';
    }
    return words.join(u' ');
}

QList<qsizetype> placesOfNames(const QStringList &words)
{
    static const QStringList withValue = {"--from", "--to", "--synchronize-days", "--loop-increment"};
    QList<qsizetype> places;
    for (qsizetype index = 0; index < words.size(); ++index) {
        if (words[index] == "at")
            index += 2;
        else if (withValue.contains(words[index]))
            ++index;
        else if (!words[index].startsWith("--"))
            places.append(index);
    }
    return places;
}

ScenarioRow parseScenarioRow(const QString &line)
{
    ScenarioRow row;
    for (qsizetype position = 0; position <= line.size(); ++position) {
        while (position < line.size() && line[position].isSpace())
            ++position;
        if (const std::optional<QString> quoted = takeQuotedCell(line, position)) {
            row.append(quoted);
            continue;
        }
        const qsizetype bar = line.indexOf(u'|', position);
        const qsizetype end = bar < 0 ? line.size() : bar;
        const QString text = line.mid(position, end - position).trimmed();
        row.append(text == "NULL" ? ScenarioCell() : text);
        position = end;
    }
    return row;
}

QString writtenCell(const ScenarioCell &cell)
{
    if (!cell)
        return "NULL";
    QString text = *cell;
    const bool hasBreaks = text.contains(u'\n') || text.contains(u'\r') || text.contains(u'\t');
    if (!hasBreaks && !text.isEmpty() && text != "NULL" && text == text.trimmed() && !text.contains(u'|')
        && !text.startsWith(u'"') && !text.startsWith("e\""))
        return text;
    if (hasBreaks)
        text.replace(u'\\', "\\\\").replace(u'\n', "\\n").replace(u'\r', "\\r").replace(u'\t', "\\t");
    return (hasBreaks ? "e\"" : "\"") + text.replace(u'"', "\"\"") + u'"';
}

ScenarioRows ScenarioRows::of(const Directive &directive)
{
    ScenarioRows stated;
    if (directive.body.isEmpty())
        return stated;
    for (const ScenarioCell &cell : parseScenarioRow(directive.body.first()))
        stated.heading.append(cell.value_or("NULL"));
    for (const QString &line : directive.body.mid(1))
        stated.rows.append(parseScenarioRow(line));
    return stated;
}

QStringList ScenarioRows::body() const
{
    if (heading.isEmpty())
        return {};
    QList<QStringList> cells(rows.size() + 1);
    for (const Name &name : heading)
        cells[0].append(writtenCell(name.text()));
    for (qsizetype row = 0; row < rows.size(); ++row)
        std::ranges::transform(rows[row], std::back_inserter(cells[row + 1]), writtenCell);

    constexpr qsizetype widest = 40;
    QHash<qsizetype, qsizetype> widths;
    for (const QStringList &row : std::as_const(cells)) {
        for (qsizetype column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], std::min(row[column].size(), widest));
    }
    QStringList lines;
    for (QStringList &row : cells) {
        for (qsizetype column = 0; column + 1 < row.size(); ++column)
            row[column] = row[column].leftJustified(widths[column]);
        lines.append(row.join(" | "));
    }
    return lines;
}

} // namespace starwright
