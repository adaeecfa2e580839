#include "engine/database/sqlite/sqlitedigests.h"

#include "engine/database/sqlite/sqlitefunctions.h"

#include <QtEndian>

#include <array>
#include <memory>
#include <openssl/core_names.h>
#include <openssl/evp.h>

namespace starwright {
namespace {

/// Finding an algorithm costs more than a short text's digest, so each function keeps its own.
class Digest
{
public:
    explicit Digest(const char *algorithm)
        : m_algorithm(EVP_MD_fetch(nullptr, algorithm, nullptr), EVP_MD_free)
    {}

    /// Empty if the library refuses.
    QByteArrayView of(const unsigned char *data, size_t size)
    {
        unsigned length = 0;
        const bool isDone = EVP_DigestInit_ex2(m_state.get(), m_algorithm.get(), nullptr)
                            && EVP_DigestUpdate(m_state.get(), data, size)
                            && EVP_DigestFinal_ex(m_state.get(), m_result.data(), &length);
        return {m_result.data(), isDone ? length : 0};
    }

private:
    std::unique_ptr<EVP_MD, decltype(&EVP_MD_free)> m_algorithm;
    std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> m_state{EVP_MD_CTX_new(), EVP_MD_CTX_free};
    std::array<unsigned char, EVP_MAX_MD_SIZE> m_result{};
};

class KeyedDigest
{
public:
    explicit KeyedDigest(const QByteArray &key)
    {
        std::string digest = "SHA256";
        const std::array parameters = {
            OSSL_PARAM_construct_utf8_string(OSSL_MAC_PARAM_DIGEST, digest.data(), 0),
            OSSL_PARAM_construct_end()};
        m_isKeyed = m_state
                    && EVP_MAC_init(m_state.get(), reinterpret_cast<const unsigned char *>(key.constData()),
                                    key.size(), parameters.data());
    }

    QByteArrayView of(const unsigned char *data, size_t size)
    {
        size_t length = 0;
        const bool isDone = m_isKeyed && EVP_MAC_init(m_state.get(), nullptr, 0, nullptr)
                            && EVP_MAC_update(m_state.get(), data, size)
                            && EVP_MAC_final(m_state.get(), m_result.data(), &length, m_result.size());
        return {m_result.data(), isDone ? qsizetype(length) : 0};
    }

private:
    std::unique_ptr<EVP_MAC, decltype(&EVP_MAC_free)> m_algorithm{EVP_MAC_fetch(nullptr, "HMAC", nullptr),
                                                                  EVP_MAC_free};
    std::unique_ptr<EVP_MAC_CTX, decltype(&EVP_MAC_CTX_free)> m_state{
        m_algorithm ? EVP_MAC_CTX_new(m_algorithm.get()) : nullptr, EVP_MAC_CTX_free};
    std::array<unsigned char, EVP_MAX_MD_SIZE> m_result{};
    bool m_isKeyed = false;
};

template<class Hasher>
TextHash hashWith(const std::shared_ptr<Hasher> &hasher, bool givesNumber)
{
    return [hasher, givesNumber, hex = std::string()](std::string_view text) mutable -> std::optional<Value> {
        const QByteArrayView digest =
            hasher->of(reinterpret_cast<const unsigned char *>(text.data()), text.size());
        if (digest.isEmpty())
            return {};
        if (givesNumber)
            return int64_t(qFromBigEndian<qint64>(digest.data()) & std::numeric_limits<qint64>::max());
        return spelling(Bytes{{digest.data(), size_t(digest.size())}}, {}, hex);
    };
}

void addHashFunction(sqlite3 *connection, const char *name, RowRecipe::Hash::Function function,
                     const QByteArray &key = {})
{
    // OpenSSL takes milliseconds to start, which most runs can do without.
    struct Lazy
    {
        std::function<TextHash()> make;
        TextHash hash;
    };
    const auto call = [](sqlite3_context *context, int, sqlite3_value **arguments) {
        const auto *text = reinterpret_cast<const char *>(sqlite3_value_text(arguments[0]));
        if (!text)
            return;
        Lazy &lazy = *static_cast<Lazy *>(sqlite3_user_data(context));
        if (!lazy.hash)
            lazy.hash = lazy.make();
        if (const std::optional<Value> result = lazy.hash({text, size_t(sqlite3_value_bytes(arguments[0]))}))
            setResult(context, *result, SQLITE_TRANSIENT);
        else
            sqlite3_result_error(context, "OpenSSL does not offer this hash", -1);
    };
    sqlite3_create_function_v2(connection, name, 1, SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_DIRECTONLY,
                               new Lazy{[function, key] { return textHash(function, key); }}, call, nullptr,
                               nullptr, [](void *old) { delete static_cast<Lazy *>(old); });
}

} // namespace

TextHash textHash(RowRecipe::Hash::Function function, const QByteArray &key)
{
    if (function == RowRecipe::Hash::Token)
        return hashWith(std::make_shared<KeyedDigest>(key), false);
    return hashWith(std::make_shared<Digest>(function == RowRecipe::Hash::Md5 ? "MD5" : "SHA256"),
                    function == RowRecipe::Hash::HashKey);
}

void addDigestFunctions(sqlite3 *connection)
{
    addHashFunction(connection, "sw_hash_key", RowRecipe::Hash::HashKey);
    addHashFunction(connection, "sw_sha256", RowRecipe::Hash::Sha256);
    addHashFunction(connection, "sw_md5", RowRecipe::Hash::Md5);
}

void addTokenFunction(sqlite3 *connection, const QByteArray &key)
{
    addHashFunction(connection, "sw_token", RowRecipe::Hash::Token, key);
}

} // namespace starwright
