#include "model/vault.h"

namespace starwright {

HashAlgorithm hashAlgorithmOf(const Project &project, const Table &table)
{
    const Table *parent = project.parentOf(table);
    return parent ? parent->hash : table.hash;
}

QString unknownHashKey(HashAlgorithm algorithm)
{
    return QString(algorithm == HashAlgorithm::Md5 ? 32 : 64, u'0');
}

Columns businessKeyOf(const Project &project, const Table &table)
{
    const Table *owner = table.isHubOrLink() ? &table : project.parentOf(table);
    Columns key;
    for (const Column &column : owner ? owner->columns : Columns()) {
        const Table *hub = column.isReference() ? project.table(column.references) : nullptr;
        key += hub ? hub->columns : Columns{column};
    }
    return key;
}

bool readsOnlyVault(const Project &project, const Load &load)
{
    return !load.from.isEmpty() && std::ranges::all_of(load.from, [&](const Name &input) {
        const Table *table = project.table(input);
        return table && table->isVault();
    });
}

} // namespace starwright
