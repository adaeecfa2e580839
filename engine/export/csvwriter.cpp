#include "engine/export/rowwriter.h"
#include "engine/export/spreadsheets.h"
#include "engine/values/decimal.h"

#include <QIODevice>

#include <csv.h>

namespace starwright {
namespace {

class CsvWriter final : public RowWriter
{
public:
    CsvWriter(QIODevice &file, Columns columns, ExportTarget target)
        : m_file(file), m_columns(std::move(columns)), m_target(std::move(target))
    {
        for (const Column &column : m_columns) {
            append(column.name.text().toStdString(), {});
            m_pending += ',';
        }
        m_pending.back() = '\n';
    }

    void add(std::span<const RowSet::Text> row) override
    {
        constexpr size_t batchBytes = 256 * 1024UL;
        for (size_t i = 0; i < row.size(); ++i) {
            if (row[i])
                append(*row[i], m_columns[qsizetype(i)].type);
            m_pending += ',';
        }
        m_pending.back() = '\n';
        if (m_pending.size() > batchBytes)
            finish();
    }

    void finish() override
    {
        if (m_file.write(m_pending.data(), qint64(m_pending.size())) < 0)
            throw writeFailure(m_target.path, m_file.errorString());
        m_pending.clear();
    }

private:
    void append(std::string_view text, Type type)
    {
        if (!m_target.isRaw && startsLikeFormula(text) && !(type.isNumber() && Decimal::parse(text))) {
            m_guarded.assign(1, '\'').append(text);
            text = m_guarded;
        }
        // A spreadsheet may split at a semicolon or tab, and find a formula after it.
        const auto needsQuotes = [](char c) { return c == ',' || c == '"' || c == ';' || uchar(c) < ' '; };
        if (!text.empty() && text.front() != ' ' && text.back() != ' '
            && std::ranges::none_of(text, needsQuotes)) {
            m_pending += text;
            if (type.kind == TypeKind::TimestampTz)
                m_pending += 'Z';
            return;
        }
        const size_t start = m_pending.size();
        const size_t room = 2 * text.size() + 2;
        m_pending.resize(start + room);
        m_pending.resize(start
                         + csv_write(&m_pending[start], room, text.empty() ? "" : text.data(), text.size()));
    }

    QIODevice &m_file;
    const Columns m_columns;
    const ExportTarget m_target;
    std::string m_pending;
    std::string m_guarded;
};

} // namespace

std::unique_ptr<RowWriter> csvWriter(QIODevice &file, const Columns &columns, const ExportTarget &target)
{
    return std::make_unique<CsvWriter>(file, columns, target);
}

} // namespace starwright
