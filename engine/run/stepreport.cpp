#include "engine/run/stepreport.h"

#include "model/tr.h"

namespace starwright {

QList<ChainStep> allChainSteps()
{
    QList<ChainStep> steps;
    for (int step = 0; step <= int(ChainStep::Result); ++step)
        steps.append(ChainStep(step));
    return steps;
}

QString labelOf(ChainStep step)
{
    switch (step) {
    case ChainStep::Source: return Tr::tr("Source");
    case ChainStep::Deduplication: return Tr::tr("Deduplication");
    case ChainStep::ChecksBefore: return Tr::tr("Data quality, before");
    case ChainStep::DeleteDetection: return Tr::tr("Delete detection");
    case ChainStep::Scd: return Tr::tr("Scd");
    case ChainStep::Versioning: return Tr::tr("Versioning");
    case ChainStep::RowCondensing: return Tr::tr("Row condensing");
    case ChainStep::Hashing: return Tr::tr("Hashing");
    case ChainStep::Lookup: return Tr::tr("Lookup");
    case ChainStep::DuplicateCheck: return Tr::tr("Duplicate check");
    case ChainStep::Delta: return Tr::tr("Delta");
    case ChainStep::Guards: return Tr::tr("Guards");
    case ChainStep::FinalLoader: return Tr::tr("Final loader");
    case ChainStep::ChecksAfter: return Tr::tr("Data quality, after");
    case ChainStep::Result: return Tr::tr("Result");
    }
    Q_UNREACHABLE();
}

} // namespace starwright
