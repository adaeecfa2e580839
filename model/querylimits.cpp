#include "model/querylimits.h"

#include "model/tr.h"

namespace starwright {
namespace {

struct LimitSetting
{
    Name name;
    int QueryLimits::*value;
    int least;
    int most;
    QString purpose;
};

QList<LimitSetting> limitSettings()
{
    return {
        {"memory_mb", &QueryLimits::memoryMb, 16, 65'536, Tr::tr("Memory for caches, sorting and look-ups")},
        {"threads", &QueryLimits::threads, 1, 8, Tr::tr("Threads that the database may sort and scan with")},
        {"lock_wait_seconds", &QueryLimits::lockWaitSeconds, 1, 86'400,
         Tr::tr("How long to wait for another program's lock")},
    };
}

QueryLimits presetLimits(Preset preset)
{
    switch (preset) {
    case Preset::Turbo: return {.memoryMb = 1024, .threads = 4};
    case Preset::Eco: return {.memoryMb = 64, .threads = 1};
    default: return {};
    }
}

} // namespace

Result<QueryLimits> queryLimits(const QuerySettings &settings)
{
    QueryLimits limits = presetLimits(settings.preset);
    const QList<LimitSetting> known = limitSettings();
    Names stated;
    int number = 0;
    for (const QString &whole : settings.text.split(u'\n')) {
        ++number;
        const auto refuse = [&](const QString &reason) {
            return Problem{
                .field = "querySettings.text",
                .message =
                    Tr::tr("Invalid query settings in line %1: %2").arg(QString::number(number), reason)};
        };
        const QString line = whole.section(u'#', 0, 0).trimmed();
        if (line.isEmpty())
            continue;
        if (!line.contains(u'='))
            return refuse(Tr::tr("write each setting as name = value."));
        const Name name = line.section(u'=', 0, 0).trimmed();
        const LimitSetting *setting = findNamed(known, name);
        if (!setting)
            return refuse(
                Tr::tr("there is no setting “%1”. There are %2.").arg(name.text(), listed(namesOf(known))));
        if (stated.contains(name))
            return refuse(Tr::tr("%1 is set twice.").arg(name.text()));
        stated.append(name);
        const int value = line.section(u'=', 1).toInt();
        if (value < setting->least || value > setting->most) {
            return refuse(
                Tr::tr("%1 takes a whole number from %2 to %3.")
                    .arg(name.text(), QString::number(setting->least), QString::number(setting->most)));
        }
        limits.*setting->value = value;
    }
    return limits;
}

QString presetText(Preset preset)
{
    QString text;
    for (const LimitSetting &setting : limitSettings())
        text += QString("# %1\n%2 = %3\n")
                    .arg(setting.purpose, setting.name.text(),
                         QString::number(presetLimits(preset).*setting.value));
    return text;
}

} // namespace starwright
