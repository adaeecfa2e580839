#include "engine/sources/readahead.h"

#include <condition_variable>
#include <deque>
#include <future>
#include <memory_resource>
#include <thread>

namespace starwright {

namespace {

/// Rows that own their text.
class RowBatch
{
public:
    void append(std::span<const Value> row, qint64 line)
    {
        for (const Value &value : row) {
            if (const auto *text = std::get_if<std::string_view>(&value))
                m_values.emplace_back(kept(*text));
            else if (const auto *bytes = std::get_if<Bytes>(&value))
                m_values.emplace_back(Bytes{kept(bytes->data)});
            else
                m_values.push_back(value);
        }
        m_lines.push_back(line);
    }

    void clear()
    {
        m_values.clear();
        m_lines.clear();
        m_text.release();
        m_textSize = 0;
    }

    bool isFull() const
    {
        return m_textSize >= textCapacity / 2 || m_values.size() + m_lines.size() >= valueCapacity;
    }
    size_t rowCount() const { return m_lines.size(); }
    std::span<const Value> row(size_t index, size_t width) const
    {
        return {m_values.data() + index * width, width};
    }
    qint64 line(size_t index) const { return m_lines[index]; }

    std::optional<double> fraction;
    bool isLast = false;
    /// What ended the read after these rows.
    std::exception_ptr failure;

private:
    static constexpr size_t textCapacity = 512 << 10;
    static constexpr size_t valueCapacity = 16 << 10;

    std::string_view kept(std::string_view text)
    {
        if (text.empty())
            return "";
        auto *copy = static_cast<char *>(m_text.allocate(text.size(), 1));
        m_textSize += text.size();
        return {copy, text.copy(copy, text.size())};
    }

    std::vector<Value> m_values;
    std::vector<qint64> m_lines;
    std::vector<char> m_firstBlock = std::vector<char>(textCapacity);
    std::pmr::monotonic_buffer_resource m_text{m_firstBlock.data(), m_firstBlock.size()};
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

    bool next() override { return ++m_index < m_rowCount || nextBatch(); }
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
    std::array<RowBatch, 4> m_batches;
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
