#include "engine/database/sqlite/sqlitedigests.h"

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

void giveHex(sqlite3_context *context, QByteArrayView digest)
{
    const QByteArray hex = QByteArray::fromRawData(digest.data(), digest.size()).toHex();
    sqlite3_result_text(context, hex.constData(), int(hex.size()), SQLITE_TRANSIENT);
}

void giveKey(sqlite3_context *context, QByteArrayView digest)
{
    sqlite3_result_int64(context, qFromBigEndian<qint64>(digest.data()) & std::numeric_limits<qint64>::max());
}

template<auto give, class Hasher>
void addHashFunction(sqlite3 *connection, const char *name, std::unique_ptr<Hasher> hasher)
{
    const auto call = [](sqlite3_context *context, int, sqlite3_value **arguments) {
        const unsigned char *text = sqlite3_value_text(arguments[0]);
        if (!text)
            return;
        const QByteArrayView digest =
            static_cast<Hasher *>(sqlite3_user_data(context))->of(text, sqlite3_value_bytes(arguments[0]));
        if (digest.isEmpty())
            sqlite3_result_error(context, "OpenSSL does not offer this hash", -1);
        else
            give(context, digest);
    };
    sqlite3_create_function_v2(connection, name, 1, SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_DIRECTONLY,
                               hasher.release(), call, nullptr, nullptr,
                               [](void *old) { delete static_cast<Hasher *>(old); });
}

} // namespace

void addDigestFunctions(sqlite3 *connection)
{
    addHashFunction<giveKey>(connection, "sw_hash_key", std::make_unique<Digest>("SHA256"));
    addHashFunction<giveHex>(connection, "sw_sha256", std::make_unique<Digest>("SHA256"));
    addHashFunction<giveHex>(connection, "sw_md5", std::make_unique<Digest>("MD5"));
}

void addTokenFunction(sqlite3 *connection, const QByteArray &key)
{
    addHashFunction<giveHex>(connection, "sw_token", std::make_unique<KeyedDigest>(key));
}

} // namespace starwright
