#include "app/commands/junit.h"

#include "app/commands/terminal.h"
#include "model/tr.h"

#include <QSaveFile>
#include <QXmlStreamWriter>

namespace starwright::commands {

namespace {

/// XML cannot hold control characters, nor the last two code points of the basic plane.
QString junitText(const QString &line)
{
    return visible(line)
        .replace(QChar(0xfffe), QChar::ReplacementCharacter)
        .replace(QChar(0xffff), QChar::ReplacementCharacter);
}

void writeTestCase(QXmlStreamWriter &xml, const QString &suite, const SavedTestResult &result)
{
    xml.writeStartElement("testcase");
    xml.writeAttribute("name", junitText(result.name.text()));
    xml.writeAttribute("classname", junitText(suite));
    xml.writeAttribute("file", junitText(SavedTest{result.name}.path()));
    xml.writeAttribute("time", QString::number(result.seconds, 'f', 3));
    if (result.status == Status::Cancelled) {
        xml.writeEmptyElement("skipped");
    } else if (!result.findings.isEmpty()) {
        QStringList lines;
        for (const ScenarioFinding &finding : result.findings) {
            QStringList own = finding.lines();
            own.first().prepend(finding.place() + ": ");
            std::ranges::transform(own, std::back_inserter(lines), junitText);
        }
        xml.writeStartElement(result.status == Status::Failed ? "failure" : "error");
        xml.writeAttribute("message", lines.first());
        xml.writeCharacters(lines.join(u'\n'));
        xml.writeEndElement();
    }
    xml.writeEndElement();
}

} // namespace

Result<> writeJunit(const QString &path, const QString &suite, const QList<SavedTestResult> &results)
{
    QByteArray text;
    QXmlStreamWriter xml(&text);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("testsuites");
    xml.writeStartElement("testsuite");
    xml.writeAttribute("name", junitText(suite));
    xml.writeAttribute("tests", QString::number(results.size()));
    for (const auto &[name, status] :
         {std::pair{"failures", Status::Failed}, {"errors", Status::Refused}, {"skipped", Status::Cancelled}})
        xml.writeAttribute(name,
                           QString::number(std::ranges::count(results, status, &SavedTestResult::status)));
    double seconds = 0;
    for (const SavedTestResult &result : results)
        seconds += result.seconds;
    xml.writeAttribute("time", QString::number(seconds, 'f', 3));
    for (const SavedTestResult &result : results)
        writeTestCase(xml, suite, result);
    xml.writeEndDocument();

    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(text) != text.size() || !file.commit())
        return Problem{.message = Tr::tr("%1 could not be written: %2.").arg(path, file.errorString())};
    return Done();
}

} // namespace starwright::commands
