#include "ui/savedtests/testplays.h"

#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/document/drafts.h"

namespace starwright {

TestPlays::TestPlays(Document &document) : m_document(document), m_model(document.projectInForce())
{
    connect(&document, &Document::changed, this, &TestPlays::forgetOutdated);
    connect(&document, &Document::environmentChanged, this, &TestPlays::forgetOutdated);
}

bool TestPlays::isOnServer() const
{
    return wantsServer && m_model.settings.warehouse().driver == Driver::Odbc;
}

void TestPlays::play(const Names &tests, BackgroundJob::Start when)
{
    m_queue = tests;
    for (const Name &name : tests)
        m_played.remove(name);
    playNext(when);
}

void TestPlays::cancel()
{
    play({});
}

void TestPlays::playNext(BackgroundJob::Start when)
{
    m_queue.removeIf([this](const Name &name) { return !findNamed(m_model.tests, name); });
    if (m_queue.isEmpty()) {
        m_job.discard();
    } else {
        const SavedTest test = *findNamed(m_model.tests, m_queue.first());
        m_job.start([project = m_model, test, onServer = isOnServer()](
                        Job &job) { return playSavedTest(project, test, {.onServer = onServer}, job); },
                    [this, test](const SavedTestResult &result) {
                        m_played.insert(m_queue.takeFirst(), {test, result});
                        playNext(BackgroundJob::Start::Now);
                    },
                    when);
    }
    emit changed();
}

void TestPlays::forgetOutdated()
{
    const Project before = std::exchange(m_model, m_document.projectInForce());
    if (m_played.isEmpty() && m_queue.isEmpty()) {
        if (before.tests != m_model.tests)
            emit changed();
        return;
    }
    const bool isAlike = loadsAlike(before, m_model)
                         && std::ranges::equal(before.loads, m_model.loads, {}, &Load::draft, &Load::draft);
    if (isAlike && before.tests == m_model.tests)
        return;
    m_played.removeIf(
        [&](const auto &entry) { return !isAlike || !m_model.tests.contains(entry.value().test); });
    playNext(BackgroundJob::Start::AfterPause);
}

const SavedTestResult *TestPlays::resultOf(const Name &test) const
{
    const auto found = m_played.constFind(test);
    return found == m_played.cend() ? nullptr : &found->result;
}

Look TestPlays::verdictOf(const Name &test) const
{
    if (isWaitingFor(test))
        return m_queue.first() == test ? lookOf(Status::Running)
                                       : Look{Token::Muted, "clock", Tr::tr("Waiting")};
    const SavedTestResult *result = resultOf(test);
    if (!result)
        return {Token::Muted, "circle", Tr::tr("Not run")};
    if (result->status == Status::Refused)
        return {Token::Warning, lookOf(Severity::Warning).iconName, Tr::tr("Cannot run")};
    Look look = lookOf(result->status);
    if (result->status == Status::Succeeded)
        look.label = Tr::tr("Passed");
    return look;
}

} // namespace starwright
