#include "engine/rows/resulttypes.h"

#include "engine/values/decimal.h"
#include "engine/values/moment.h"

namespace starwright {
namespace {

/// What a computed column's values have in common.
class TypeEvidence
{
public:
    TypeEvidence(std::optional<Type> stated, bool textIsNumber)
        : m_stated(stated), m_textIsNumber(textIsNumber)
    {}

    void note(const Value &value)
    {
        if (std::holds_alternative<Null>(value))
            return;
        if (m_stated && !Conversion{m_stated, *m_stated}(value, m_buffer))
            m_stated.reset();
        const auto *text = std::get_if<std::string_view>(&value);
        if (std::holds_alternative<Bytes>(value))
            m_kinds |= Binary;
        else if (!text || m_textIsNumber)
            noteNumber(value);
        else if (!parseIsoMoment(*text))
            m_kinds |= Text;
        else
            m_kinds |= text->size() == 10 ? Date : Time;
    }

    Type type(bool isAmongMoments) const
    {
        constexpr int mostScale = 9;
        if (m_stated)
            return *m_stated;
        if (m_kinds == Integer)
            return {TypeKind::Integer};
        if ((m_kinds | Integer) == (Fraction | Integer)) {
            if (m_scale > mostScale || m_wholeDigits + m_scale > Type::maxPrecision - 4)
                return {TypeKind::Real};
            const int scale = std::max(m_scale, 2);
            return Type::decimal(std::min(std::max(m_wholeDigits + 2, 10) + scale, Type::maxPrecision),
                                 scale);
        }
        if (m_kinds == Date || m_kinds == Binary)
            return {m_kinds == Date ? TypeKind::Date : TypeKind::Binary};
        if ((m_kinds | Date) == (Time | Date))
            return {isAmongMoments ? TypeKind::TimestampTz : TypeKind::Timestamp};
        return {};
    }

private:
    enum Kind { Integer = 1, Fraction = 2, Date = 4, Time = 8, Text = 16, Binary = 32 };

    void noteNumber(const Value &value)
    {
        std::optional<Decimal> number = Decimal::of(value);
        m_kinds |= std::holds_alternative<int64_t>(value) ? Integer : Fraction;
        // Arithmetic on doubles leaves noise in the last of their 15 digits.
        if (number && number->decimals() > 9 && std::holds_alternative<double>(value))
            number->round(std::max(13 - number->wholeDigits(), 10));
        m_scale = std::max(m_scale, number ? number->decimals() : Type::maxPrecision);
        m_wholeDigits = std::max(m_wholeDigits, number ? number->wholeDigits() : 0);
    }

    std::optional<Type> m_stated;
    bool m_textIsNumber;
    int m_kinds = 0;
    int m_scale = 0;
    int m_wholeDigits = 0;
    std::string m_buffer;
};

} // namespace

Columns inferredColumns(Workspace &space, const Input &input, qint64 rows)
{
    Columns columns;
    QList<qsizetype> open;
    QStringList values;
    std::vector<TypeEvidence> evidence;
    for (const ResultColumn &column : input.columns) {
        const bool hasAnyScale = column.type == Type::decimal(0, 0);
        if (!input.isTyped || hasAnyScale) {
            open.append(columns.size());
            values.append(space.dialect.quoted(column.name));
            evidence.emplace_back(hasAnyScale ? std::nullopt : column.type, hasAnyScale);
        }
        columns.append({column.name, column.type.value_or(Type())});
    }
    if (open.isEmpty())
        return columns;
    space.database.query(sql("SELECT %1 FROM %2 AS t LIMIT %3", commas(values), input.relation, rows),
                         [&](std::span<const Value> row) {
                             for (size_t i = 0; i < row.size(); ++i)
                                 evidence[i].note(row[i]);
                         });
    for (qsizetype i = 0; i < open.size(); ++i)
        columns[open[i]].type = evidence[i].type(input.readsMoments);
    return columns;
}

} // namespace starwright
