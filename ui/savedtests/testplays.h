#pragma once

#include "engine/scenarios/savedtests.h"
#include "ui/document/backgroundjob.h"
#include "ui/theme/looks.h"

namespace starwright {

class Document;

/// Plays a document's saved tests one after another, off the window's thread, and keeps their results.
class TestPlays : public QObject
{
    Q_OBJECT

public:
    explicit TestPlays(Document &document);

    void play(const Names &tests, BackgroundJob::Start when = BackgroundJob::Start::Now);
    void cancel();
    bool isBusy() const { return !m_queue.isEmpty(); }
    bool isWaitingFor(const Name &test) const { return m_queue.contains(test); }
    /// Null unless it was played since it, or the model, last changed.
    const SavedTestResult *resultOf(const Name &test) const;
    Look verdictOf(const Name &test) const;

    /// It counts only while the warehouse is on a server.
    bool wantsServer = false;
    bool isOnServer() const;

signals:
    void changed();

private:
    void playNext(BackgroundJob::Start when);
    void forgetOutdated();

    struct Played
    {
        SavedTest test;
        SavedTestResult result;
    };

    Document &m_document;
    BackgroundJob m_job;
    Names m_queue;
    /// The model that the results hold for.
    Project m_model;
    QHash<Name, Played> m_played;
};

} // namespace starwright
