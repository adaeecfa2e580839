#include "engine/secrets/keychain.h"

#include "model/tr.h"

#include <QThread>

#include <qt6keychain/keychain.h>

#include <future>

namespace starwright {
namespace {

using KeychainAnswer = Result<std::optional<QString>>;

constexpr auto keychainService = "Starwright";
constexpr std::chrono::seconds keychainPatience(60);

/// QtKeychain queues all jobs in one object, which needs an event loop that outlives every caller.
QObject *keychainThread()
{
    static QObject *const resident = [] {
        auto *thread = new QThread;
        auto *object = new QObject;
        object->moveToThread(thread);
        thread->start();
        return object;
    }();
    return resident;
}

KeychainAnswer answerOf(QKeychain::Job *job)
{
    if (job->error() != QKeychain::NoError && job->error() != QKeychain::EntryNotFound) {
        return Problem{.message = Tr::tr("The keychain cannot be used. It needs a desktop login with an "
                                         "unlocked keyring."),
                       .details = job->errorString()};
    }
    const auto *reading = qobject_cast<QKeychain::ReadPasswordJob *>(job);
    return reading && job->error() == QKeychain::NoError ? std::optional(reading->textData()) : std::nullopt;
}

KeychainAnswer askKeychain(const QString &name, const std::function<QKeychain::Job *()> &newJob)
{
    const auto promise = std::make_shared<std::promise<KeychainAnswer>>();
    std::future<KeychainAnswer> answer = promise->get_future();
    QMetaObject::invokeMethod(keychainThread(), [=] {
        QKeychain::Job *job = newJob();
        job->setKey(name);
        job->setInsecureFallback(false);
        QObject::connect(
            job, &QKeychain::Job::finished, job, [=] { promise->set_value(answerOf(job)); },
            Qt::SingleShotConnection);
        job->start();
    });
    if (answer.wait_for(keychainPatience) != std::future_status::ready)
        return Problem{.message = Tr::tr("The keychain did not answer. Unlock it, and try again.")};
    return answer.get();
}

Result<Done> withoutSecret(const KeychainAnswer &answer)
{
    return answer ? Result<Done>(Done()) : answer.problem();
}

} // namespace

Result<std::optional<QString>> readSecret(const QString &name)
{
    return askKeychain(name, [] { return new QKeychain::ReadPasswordJob(keychainService); });
}

Result<Done> storeSecret(const QString &name, const QString &value)
{
    return withoutSecret(askKeychain(name, [value] {
        auto *job = new QKeychain::WritePasswordJob(keychainService);
        job->setTextData(value);
        return job;
    }));
}

Result<Done> removeSecret(const QString &name)
{
    return withoutSecret(askKeychain(name, [] { return new QKeychain::DeletePasswordJob(keychainService); }));
}

} // namespace starwright
