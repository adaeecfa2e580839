#include "engine/sources/readahead.h"

#include <condition_variable>
#include <deque>
#include <future>
#include <thread>

namespace starwright {

namespace {

/// Rows that own their text.
class RowBatch
{
public:
    void append(std::span<const Value> row, qint64 line)
    {
        if (m_values.size() < m_valueCount + row.size())
            m_values.resize(m_valueCount + row.size());
        Value *into = m_values.data() + std::exchange(m_valueCount, m_valueCount + row.size());
        for (const Value &value : row) {
            __builtin_prefetch(reinterpret_cast<const char *>(into) + 1024, 1);
            if (const auto *text = std::get_if<std::string_view>(&value))
                into->emplace<std::string_view>(kept(*text));
            else if (const auto *integer = std::get_if<int64_t>(&value))
                into->emplace<int64_t>(*integer);
            else if (const auto *bytes = std::get_if<Bytes>(&value))
                into->emplace<Bytes>(kept(bytes->data));
            else
                *into = value;
            ++into;
        }
        m_lines.push_back(line);
    }

    void clear()
    {
        m_valueCount = 0;
        m_lines.clear();
        m_overflow.clear();
        m_textSize = 0;
    }

    bool isFull() const
    {
        return m_textSize >= textCapacity / 2 || m_valueCount + m_lines.size() >= valueCapacity;
    }
    size_t rowCount() const { return m_lines.size(); }
    std::span<const Value> row(size_t index, size_t width) const
    {
        return {m_values.data() + index * width, width};
    }
    qint64 line(size_t index) const { return m_lines[index]; }
    /// Another core wrote the batch, so the rows after this one are slow to come.
    void prefetch(size_t index, size_t width) const
    {
        constexpr size_t ahead = 16;
        constexpr size_t lineSize = 64;
        if (index + ahead >= rowCount())
            return;
        const auto *values = reinterpret_cast<const char *>(row(index + ahead, width).data());
        for (size_t i = 0; i < width * sizeof(Value); i += lineSize)
            __builtin_prefetch(values + i);
        const size_t textPerRow = m_textSize / rowCount() + 1;
        for (size_t i = (index + ahead) * textPerRow, end = std::min(i + textPerRow, textCapacity); i < end;
             i += lineSize)
            __builtin_prefetch(m_text.data() + i);
    }

    std::optional<double> fraction;
    bool isLast = false;
    /// What ended the read after these rows.
    std::exception_ptr failure;

private:
    static constexpr size_t textCapacity = 256 << 10;
    static constexpr size_t valueCapacity = 8 << 10;

    std::string_view kept(std::string_view text)
    {
        const size_t start = std::exchange(m_textSize, m_textSize + text.size());
        if (m_textSize > textCapacity)
            return m_overflow.emplace_back(text);
        char *copy = m_text.data() + start;
        __builtin_prefetch(copy + 1024, 1);
        return {copy, text.copy(copy, text.size())};
    }

    std::vector<Value> m_values;
    std::vector<qint64> m_lines;
    size_t m_valueCount = 0;
    std::vector<char> m_text = std::vector<char>(textCapacity);
    std::deque<std::string> m_overflow;
    size_t m_textSize = 0;
};

/// Hands batches from one thread to the other.
class BatchQueue
{
public:
    void put(RowBatch *batch)
    {
        {
            const std::scoped_lock lock(m_mutex);
            m_batches.push_back(batch);
        }
        m_arrival.notify_one();
    }

    /// Waits for a batch, and throws once the job is cancelled. `put(nullptr)` makes it look at once.
    RowBatch *take(const Job &job)
    {
        std::unique_lock lock(m_mutex);
        for (;;) {
            job.stopIfCancelled();
            if (!m_arrival.wait_for(lock, std::chrono::milliseconds(50),
                                    [this] { return !m_batches.empty(); }))
                continue;
            RowBatch *batch = m_batches.front();
            m_batches.pop_front();
            if (batch)
                return batch;
        }
    }

private:
    std::mutex m_mutex;
    std::condition_variable m_arrival;
    std::deque<RowBatch *> m_batches;
};

class ReadAhead final : public RowReader
{
public:
    ReadAhead(QList<PartOpener> parts, const Source &source, ValueRules rules, Job &job,
              std::shared_ptr<RowFilter> filter, Misfits misfits)
        : m_parts(std::move(parts)), m_source(source), m_rules(std::move(rules)), m_filter(std::move(filter)),
          m_misfits(misfits), m_width(source.columns.size() + (misfits == Misfits::Noted ? 1 : 0)), m_job(job)
    {
        for (size_t i = 1; i < m_batches.size(); ++i)
            m_empty.put(&m_batches[i]);
        start();
    }

    ~ReadAhead() override
    {
        m_reading.cancel();
        m_empty.put(nullptr);
        m_thread.join();
    }

    Q_DISABLE_COPY_MOVE(ReadAhead)

    bool next() override
    {
        if (++m_index >= m_rowCount)
            return nextBatch();
        m_current->prefetch(m_index, m_width);
        return true;
    }
    std::span<const Value> row() const override { return m_current->row(m_index, m_width); }
    std::span<const Value> laterRow() const override
    {
        constexpr size_t ahead = 6;
        return m_current->row(std::min(m_index + ahead, m_rowCount - 1), m_width);
    }
    qint64 line() const override { return m_current->line(m_index); }

private:
    bool nextBatch()
    {
        do {
            if (m_current->failure)
                std::rethrow_exception(m_current->failure);
            if (m_current->isLast)
                return false;
            m_empty.put(std::exchange(m_current, m_filled.take(m_job)));
            m_index = 0;
            m_rowCount = m_current->rowCount();
            m_rowsTaken += qint64(m_rowCount);
            m_job.reportRows(m_rowsTaken, m_current->fraction);
        } while (m_rowCount == 0);
        return true;
    }

    std::unique_ptr<TypedRows> openPart(qsizetype part) const
    {
        return std::make_unique<TypedRows>([this, part] { return m_parts[part](m_reading); }, m_source,
                                           m_rules, m_filter.get(), m_misfits);
    }

    /// The thread that reads also opens, since an ODBC driver may tie a connection to its first thread. That
    /// may wait for a server or a lock, which a cancel must end.
    void start()
    {
        std::promise<void> promise;
        std::future<void> opening = promise.get_future();
        m_thread = std::jthread([this, opened = std::move(promise)]() mutable {
            std::unique_ptr<TypedRows> first;
            try {
                first = openPart(0);
            } catch (...) {
                opened.set_exception(std::current_exception());
                return;
            }
            opened.set_value();
            read(std::move(first));
        });
        while (opening.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
            if (m_job.isCancelled())
                m_reading.cancel();
        }
        opening.get();
    }

    void read(std::unique_ptr<TypedRows> rows)
    {
        RowBatch *batch = nullptr;
        try {
            batch = emptyBatch();
            for (qsizetype part = 0; part < m_parts.size(); ++part) {
                if (part > 0)
                    rows = openPart(part);
                while (rows->next()) {
                    batch->append(rows->row(), rows->raw().line());
                    if (!batch->isFull())
                        continue;
                    if (const auto fraction = rows->raw().fraction())
                        batch->fraction = (double(part) + *fraction) / double(m_parts.size());
                    m_filled.put(std::exchange(batch, nullptr));
                    batch = emptyBatch();
                }
            }
            batch->fraction = rows->raw().fraction();
        } catch (...) {
            // Without a batch, it was the reader's end that stopped the wait for one.
            if (!batch)
                return;
            batch->failure = std::current_exception();
        }
        // The file is closed by the time the caller learns of the end.
        rows.reset();
        batch->isLast = true;
        m_filled.put(batch);
    }

    RowBatch *emptyBatch()
    {
        RowBatch *batch = m_empty.take(m_reading);
        batch->clear();
        return batch;
    }

    const QList<PartOpener> m_parts;
    const Source m_source;
    const ValueRules m_rules;
    const std::shared_ptr<RowFilter> m_filter;
    const Misfits m_misfits;
    const size_t m_width;
    Job &m_job;
    Job m_reading;
    std::array<RowBatch, 8> m_batches;
    BatchQueue m_empty;
    BatchQueue m_filled;
    std::jthread m_thread;

    RowBatch *m_current = m_batches.data();
    size_t m_index = 0;
    size_t m_rowCount = 0;
    qint64 m_rowsTaken = 0;
};

} // namespace

std::unique_ptr<RowReader> readAhead(QList<PartOpener> parts, const Source &source, const ValueRules &rules,
                                     Job &job, const std::shared_ptr<RowFilter> &filter, Misfits misfits)
{
    return std::make_unique<ReadAhead>(std::move(parts), source, rules, job, filter, misfits);
}

} // namespace starwright
