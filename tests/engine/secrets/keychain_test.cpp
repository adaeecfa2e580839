#include "engine/secrets/keychain.h"
#include "tests/support/testkeyring.h"

#include <QTest>

#include <future>

using namespace starwright;

class KeychainTest : public QObject
{
    Q_OBJECT

private slots:
    void withoutAKeychainNothingIsKept()
    {
        const Result<Done> stored = storeSecret("shop", "tiger");
        QVERIFY(!stored);
        QVERIFY(stored.problem().message.contains("desktop login"));
        QVERIFY(!readSecret("shop"));
    }

    void secretIsKeptUntilRemoved()
    {
        if (!startTestKeyring())
            QSKIP("gnome-keyring is not installed.");
        QCOMPARE(*readSecret("shop"), std::nullopt);
        QVERIFY(storeSecret("shop", "first"));
        QVERIFY(storeSecret("shop", "a;b}c é"));
        QVERIFY(storeSecret("crm", "other"));
        QCOMPARE(*std::async(std::launch::async, readSecret, "shop").get(), QString("a;b}c é"));

        QVERIFY(removeSecret("shop"));
        QVERIFY(removeSecret("shop"));
        QCOMPARE(*readSecret("shop"), std::nullopt);
        QCOMPARE(*readSecret("crm"), QString("other"));
    }
};

QTEST_GUILESS_MAIN(KeychainTest)
#include "keychain_test.moc"
