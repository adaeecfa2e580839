#include "engine/scenarios/malformed.h"

#include "model/tr.h"

namespace starwright {

QString withNearestName(const QString &message, const Name &mistyped, const Names &candidates)
{
    const Name nearest = nearestName(mistyped, candidates);
    return nearest.isEmpty() ? message : message + u' ' + Tr::tr("Did you mean %1?").arg(nearest.text());
}

ScenarioRows rectangularRows(const Directive &directive)
{
    ScenarioRows stated = ScenarioRows::of(directive);
    for (const Name &name : directive.kind() == DirectiveKind::ExpectQuery ? Names() : stated.heading) {
        if (stated.heading.count(name) > 1)
            throw MalformedScenario(Tr::tr("The heading names %1 twice.").arg(name.text()),
                                    directive.bodyLines[0]);
    }
    for (qsizetype row = 0; row < stated.rows.size(); ++row) {
        if (stated.rows[row].size() != stated.heading.size()) {
            throw MalformedScenario(Tr::tr("This row has %n cell(s), and the heading has %1. Put a value "
                                           "that holds a bar in double quotes.",
                                           nullptr, int(stated.rows[row].size()))
                                        .arg(stated.heading.size()),
                                    directive.bodyLines[row + 1]);
        }
    }
    return stated;
}

} // namespace starwright
