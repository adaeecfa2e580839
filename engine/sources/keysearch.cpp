#include "engine/sources/keysearch.h"

#include <QRegularExpression>

#include <absl/hash/hash.h>

namespace starwright {

constexpr size_t mostKeyHashes = 8 << 20;

KeySearch::KeySearch(const Columns &columns) : m_names(namesOf(columns))
{
    static const QRegularExpression keyName(
        R"((?i:(^|[ _-])(id|key|code|no|nr|number|sku)\.?$)|[a-z](I[Dd]|Key|Code|No|Number)$)");
    std::vector<size_t> eligible;
    for (size_t i = 0; i < size_t(columns.size()); ++i) {
        const Type type = columns[qsizetype(i)].type;
        if (type.kind == TypeKind::Text || type.kind == TypeKind::Integer || type.isTemporal())
            eligible.push_back(i);
    }
    const auto addSingles = [&](const auto &isWanted) {
        for (const size_t column : eligible) {
            if (isWanted(column, keyName.match(m_names[qsizetype(column)].text()).hasMatch()))
                m_candidates.push_back({column});
        }
    };
    // A key stands at the front or is named as one. Any other column may be unique by chance.
    addSingles([](size_t column, bool isNamed) { return isNamed || column == 0; });
    const auto firstPair = std::ssize(m_candidates);
    constexpr size_t pairedColumns = 4;
    for (size_t second = 1; second < std::min(eligible.size(), pairedColumns); ++second) {
        for (size_t first = 0; first < second; ++first)
            m_candidates.push_back({eligible[first], eligible[second]});
    }
    const auto afterFirstPair = std::min(firstPair + 1, std::ssize(m_candidates));
    const auto afterPairs = std::ssize(m_candidates);
    addSingles([](size_t column, bool isNamed) { return !isNamed && column != 0; });
    std::rotate(m_candidates.begin() + afterFirstPair, m_candidates.begin() + afterPairs, m_candidates.end());
}

void KeySearch::add(std::span<const uint64_t> hashes)
{
    if (++m_rowCount > mostKeyHashes)
        return;
    for (Candidate &candidate : m_candidates) {
        const uint64_t first = hashes[candidate.first];
        const uint64_t second = hashes[candidate.second.value_or(candidate.first)];
        candidate.hasNull |= first == 0 || second == 0;
        candidate.hashes.push_back(absl::HashOf(first, second));
    }
    // Most candidates fail early, and sorting late would cost more than their memory is worth.
    constexpr size_t lastCheck = 1 << 16;
    if (m_rowCount == m_nextCheck && m_rowCount <= lastCheck) {
        m_nextCheck *= 4;
        std::erase_if(m_candidates, std::mem_fn(&Candidate::isRefuted));
    }
    if (m_candidates.size() * m_rowCount > mostKeyHashes)
        m_candidates.pop_back();
}

Names KeySearch::result()
{
    const auto isUnique = [&](size_t column) {
        return std::ranges::any_of(m_candidates, [column](Candidate &one) {
            return one.first == column && !one.second && !one.isRefuted();
        });
    };
    for (Candidate &candidate : m_candidates) {
        if (m_rowCount == 0 || candidate.isRefuted())
            continue;
        const Name &first = m_names[qsizetype(candidate.first)];
        if (!candidate.second)
            return {first};
        const Name &second = m_names[qsizetype(*candidate.second)];
        return isUnique(*candidate.second) ? Names{second} : Names{first, second};
    }
    return {};
}

bool KeySearch::Candidate::isRefuted()
{
    if (hasNull)
        return true;
    std::ranges::sort(hashes);
    return std::ranges::adjacent_find(hashes) != hashes.end();
}

} // namespace starwright
