#include "engine/database/sqlite/keyjoiner.h"

#include "engine/database/sqlite/sqlitefunctions.h"

namespace starwright {

Value KeyJoiner::operator()(std::span<const Value> parts)
{
    m_text.clear();
    for (size_t i = 0; i < parts.size(); ++i) {
        if (i > 0)
            m_text += '|';
        if (std::holds_alternative<Null>(parts[i])) {
            if (m_joining == Joining::Key)
                return Null();
            m_text += "\\N";
            continue;
        }
        std::string_view text = spelling(parts[i], m_types[i], m_part);
        while (!text.empty()) {
            const size_t plain =
                std::ranges::find_if(text, [](char c) { return c == '|' || c == '\\'; }) - text.begin();
            m_text += text.substr(0, plain);
            if (plain < text.size())
                m_text.append({'\\', text[plain]});
            text.remove_prefix(std::min(plain + 1, text.size()));
        }
    }
    return m_text;
}

void addJoinFunction(sqlite3 *connection)
{
    struct Site
    {
        KeyJoiner join;
        std::vector<Value> parts;
    };
    const auto call = [](sqlite3_context *context, int count, sqlite3_value **arguments) {
        auto *site = static_cast<Site *>(sqlite3_get_auxdata(context, 0));
        std::unique_ptr<Site> added;
        if (!site) {
            QList<std::optional<Type>> types;
            for (const QString &type : count > 2 ? textOf(arguments[0]).split(u';') : QStringList())
                types.append(Type::parse(type));
            if (types.size() != count - 2 || types.isEmpty()) {
                sqlite3_result_error_code(context, SQLITE_MISUSE);
                return;
            }
            added = std::make_unique<Site>(KeyJoiner(types, Joining(sqlite3_value_int(arguments[1]))),
                                           std::vector<Value>(types.size()));
            site = added.get();
        }
        std::ranges::transform(arguments + 2, arguments + count, site->parts.begin(), valueOf);
        setResult(context, site->join(site->parts), SQLITE_TRANSIENT);
        if (added)
            sqlite3_set_auxdata(context, 0, added.release(),
                                [](void *old) { delete static_cast<Site *>(old); });
    };
    sqlite3_create_function(connection, "sw_join", -1, SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_DIRECTONLY,
                            nullptr, call, nullptr, nullptr);
}

QString joinCall(const QList<Expression> &parts, Joining joining)
{
    QStringList calls;
    for (qsizetype first = 0; first < parts.size(); first += mostSqliteArguments) {
        QStringList types;
        QStringList values;
        for (const Expression &part : parts.mid(first, mostSqliteArguments)) {
            types.append(part.type ? part.type->toString() : QString());
            values.append(part.text);
        }
        calls.append(sql("sw_join(%1, %2, %3)", literal(types.join(u';')), int(joining), commas(values)));
    }
    return u'(' + calls.join(" || '|' || ") + u')';
}

} // namespace starwright
