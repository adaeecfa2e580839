#include "engine/sources/columntally.h"

#include "engine/sources/shownvalue.h"
#include "engine/values/decimal.h"
#include "engine/values/moment.h"

#include <bit>

namespace starwright {

namespace {

constexpr qsizetype mostHistogramBars = 12;
constexpr qsizetype talliedCharacters = 60;

/// The same in every run, so that estimates are too. It is the last step of SplitMix64.
uint64_t scrambled(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

std::optional<std::string_view> bytesOfValue(const Value &value)
{
    if (const auto *text = std::get_if<std::string_view>(&value))
        return *text;
    const auto *bytes = std::get_if<Bytes>(&value);
    return bytes ? std::optional(bytes->data) : std::nullopt;
}

uint64_t hashOfValue(const Value &value)
{
    if (const auto bytes = bytesOfValue(value))
        return std::hash<std::string_view>()(*bytes) | 1;
    const auto *integer = std::get_if<int64_t>(&value);
    return scrambled((integer ? uint64_t(*integer) : std::bit_cast<uint64_t>(std::get<double>(value))) + 1)
           | 1;
}

/// Where a number or a time lies on its axis.
double positionOfValue(const Value &value, Type type)
{
    if (const auto *text = std::get_if<std::string_view>(&value)) {
        return type.isTemporal()
                   ? double(parseIsoMoment(*text).value_or(Moment()).time.time_since_epoch().count())
                   : Decimal::parse(*text).value_or(Decimal()).toDouble();
    }
    const auto *integer = std::get_if<int64_t>(&value);
    return integer ? double(*integer) : std::get<double>(value);
}

} // namespace

void ColumnTally::Kept::assign(const Value &value)
{
    constexpr size_t keptBytes = 4 * (talliedCharacters + 1);
    fixed = value;
    if (const auto bytes = bytesOfValue(value))
        text = bytes->substr(0, keptBytes);
}

Value ColumnTally::Kept::view() const
{
    if (std::holds_alternative<Bytes>(fixed))
        return Bytes{text};
    return std::holds_alternative<std::string_view>(fixed) ? std::string_view(text) : fixed;
}

ColumnTally::ColumnTally(const Column &column, size_t capacity)
    : m_name(column.name), m_type(column.type), m_capacity(capacity)
{}

uint64_t ColumnTally::add(const Value &value)
{
    const uint64_t hash = hashOfValue(value);
    ++m_count;
    if (m_sample.empty()) {
        Counted &counted = m_exact[hash];
        if (counted.rows++ > 0)
            return hash;
        counted.value.assign(value);
        if (m_exact.size() > m_capacity)
            startSampling();
    } else {
        sample(value, hash);
    }
    if (m_count == 1 || isLess(value, m_smallest.view()))
        m_smallest.assign(value);
    if (m_count == 1 || isLess(m_largest.view(), value))
        m_largest.assign(value);
    return hash;
}

bool ColumnTally::isLess(const Value &left, const Value &right) const
{
    if (const auto *integer = std::get_if<int64_t>(&left))
        return *integer < std::get<int64_t>(right);
    if (m_type.kind == TypeKind::Decimal || m_type.kind == TypeKind::Real)
        return positionOfValue(left, m_type) < positionOfValue(right, m_type);
    return bytesOfValue(left) < bytesOfValue(right);
}

/// The sample starts with each value in proportion to its rows so far.
void ColumnTally::startSampling()
{
    std::vector<std::pair<uint64_t, const Counted *>> inOrder;
    for (const auto &[hash, counted] : m_exact) {
        m_hashes.insert(hash);
        inOrder.emplace_back(hash, &counted);
    }
    std::ranges::sort(inOrder);
    qint64 rows = 0;
    for (const auto &[hash, counted] : inOrder) {
        rows += counted->rows;
        m_sample.resize(size_t(rows * qint64(m_capacity) / m_count), {hash, counted->value});
    }
    m_exact = {};
}

void ColumnTally::sample(const Value &value, uint64_t hash)
{
    if (std::countl_zero(hash) >= m_shift && m_hashes.insert(hash).second
        && m_hashes.size() > 2 * m_capacity) {
        ++m_shift;
        absl::erase_if(m_hashes, [this](uint64_t one) { return std::countl_zero(one) < m_shift; });
    }
    if (const size_t slot = scrambled(m_count) % uint64_t(m_count); slot < m_sample.size()) {
        m_sample[slot].first = hash;
        m_sample[slot].second.assign(value);
    }
}

std::vector<ColumnTally::Counted> ColumnTally::countedSample() const
{
    std::vector<Counted> values;
    absl::flat_hash_map<uint64_t, size_t> places;
    for (const auto &[hash, counted] : m_exact)
        values.push_back(counted);
    for (const auto &[hash, value] : m_sample) {
        const auto [place, isNew] = places.try_emplace(hash, values.size());
        if (isNew)
            values.push_back({value});
        ++values[place->second].rows;
    }
    std::ranges::sort(values, [this](const Counted &a, const Counted &b) {
        return isLess(a.value.view(), b.value.view());
    });
    return values;
}

/// `values` are in order.
QList<ColumnSummary::Bar> ColumnTally::ranges(const std::vector<Counted> &values) const
{
    // Halves, since the whole span of a real column may not fit a double.
    const auto position = [this](const Kept &value) { return positionOfValue(value.view(), m_type) / 2; };
    const double low = position(m_smallest);
    const double span = position(m_largest) - low;
    QList<ColumnSummary::Bar> bars(mostHistogramBars);
    for (const Counted &counted : values) {
        const double share = span > 0 ? (position(counted.value) - low) / span : 0;
        ColumnSummary::Bar &bar = bars[std::min(qsizetype(share * mostHistogramBars), mostHistogramBars - 1)];
        bar.last = shown(counted.value);
        bar.first = bar.rows == 0 ? bar.last : bar.first;
        bar.rows += counted.rows;
    }
    return bars;
}

ColumnSummary ColumnTally::summary() const
{
    ColumnSummary summary{.name = m_name, .type = m_type, .isDistinctEstimated = !m_sample.empty()};
    if (m_count == 0)
        return summary;
    summary.distinct = std::min(qint64(m_exact.size()) + (qint64(m_hashes.size()) << m_shift), m_count);
    summary.smallest = shown(m_smallest);
    summary.largest = shown(m_largest);

    std::vector<Counted> values = countedSample();
    if ((m_type.isNumber() || m_type.isTemporal()) && std::ssize(values) > mostHistogramBars) {
        summary.histogram = ranges(values);
    } else {
        // A value that a sample holds only a few times may be there by chance.
        constexpr qint64 fewestInSample = 5;
        std::ranges::stable_sort(values, std::greater(), &Counted::rows);
        for (const Counted &counted : values) {
            if (summary.histogram.size() < mostHistogramBars
                && (m_sample.empty() || counted.rows >= fewestInSample))
                summary.histogram.append({shown(counted.value), shown(counted.value), counted.rows});
        }
    }
    for (ColumnSummary::Bar &bar : summary.histogram)
        bar.rows = m_sample.empty() ? bar.rows : bar.rows * m_count / qint64(m_sample.size());
    return summary;
}

QString ColumnTally::shown(const Kept &value) const
{
    return shownValue(value.view(), m_type, talliedCharacters);
}

} // namespace starwright
