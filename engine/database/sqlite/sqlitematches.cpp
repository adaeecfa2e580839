#include "engine/database/sqlite/sqlitematches.h"

#include <array>
#include <memory>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

namespace starwright {
namespace {

struct CompiledPattern
{
    std::unique_ptr<pcre2_code, decltype(&pcre2_code_free)> code{nullptr, pcre2_code_free};
    std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> match{
        pcre2_match_data_create(1, nullptr), pcre2_match_data_free};
};

void failWithPatternError(sqlite3_context *context, int code)
{
    std::array<char, 256> words{};
    pcre2_get_error_message(code, reinterpret_cast<PCRE2_UCHAR *>(words.data()), words.size());
    sqlite3_result_error(context, words.data(), -1);
}

void searchPattern(sqlite3_context *context, const CompiledPattern &pattern, sqlite3_value *value)
{
    const unsigned char *text = sqlite3_value_text(value);
    const int found =
        pcre2_match(pattern.code.get(), text, sqlite3_value_bytes(value), 0, 0, pattern.match.get(), nullptr);
    if (found < PCRE2_ERROR_NOMATCH)
        failWithPatternError(context, found);
    else
        sqlite3_result_int(context, found >= 0);
}

void matchFunction(sqlite3_context *context, int, sqlite3_value **arguments)
{
    if (sqlite3_value_type(arguments[0]) == SQLITE_NULL || sqlite3_value_type(arguments[1]) == SQLITE_NULL)
        return;
    if (const auto *known = static_cast<CompiledPattern *>(sqlite3_get_auxdata(context, 1))) {
        searchPattern(context, *known, arguments[0]);
        return;
    }
    auto pattern = std::make_unique<CompiledPattern>();
    int error = 0;
    PCRE2_SIZE offset = 0;
    pattern->code.reset(pcre2_compile(sqlite3_value_text(arguments[1]), PCRE2_ZERO_TERMINATED,
                                      PCRE2_UTF | PCRE2_DOTALL | PCRE2_DOLLAR_ENDONLY, &error, &offset,
                                      nullptr));
    if (!pattern->code) {
        failWithPatternError(context, error);
        return;
    }
    pcre2_jit_compile(pattern->code.get(), PCRE2_JIT_COMPLETE);
    searchPattern(context, *pattern, arguments[0]);
    sqlite3_set_auxdata(context, 1, pattern.release(),
                        [](void *old) { delete static_cast<CompiledPattern *>(old); });
}

} // namespace

void addMatchFunction(sqlite3 *connection)
{
    sqlite3_create_function(connection, "sw_matches", 2,
                            SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_DIRECTONLY, nullptr, matchFunction,
                            nullptr, nullptr);
}

} // namespace starwright
