#pragma once

#include "tests/support/warehousetest.h"

namespace starwright {

/// A piece of work on a small star. The large run has more rows than its memory holds.
enum class Chore { FirstRun, Run, LargeRun, Deploy, Undo };

/// What the work says of itself.
struct ChoreClaim
{
    bool succeeded = false;
    /// The transactions that it says are committed, counted as `OrdealTest::m_stages` does.
    qsizetype committed = 0;
    /// Whether it leaves open if the next one is.
    bool isOpen = false;
    QString errors;
};

/// With their names.
QList<std::pair<const char *, Chore>> smallChores();
ChoreClaim performChore(Chore chore, const Project &project, Job &job);

/// The base of a test that disturbs the same piece of work again and again, and judges what is left.
class OrdealTest : public WarehouseTest
{
protected:
    /// `./dev soak` takes every moment, and `./dev test` a sample.
    static bool isSoaking();
    /// A random point in each of so many equal parts of a span. The soak's seed decides them.
    static QList<qint64> spread(qint64 span, qint64 count);

    ChoreClaim perform(Chore chore) const;
    /// Builds the project, and the warehouse as it is before the work.
    void prepare(Chore chore);
    /// Puts the warehouse back to that.
    void rewind();
    /// A digest of the names of all tables and views, and of their rows but for the process ids.
    QByteArray state() const;
    /// Which promise is broken, if any. It does the work again, undisturbed. A killed process has no claim.
    QString brokenPromise(const std::optional<ChoreClaim> &claim);

    Chore m_chore = Chore::Run;
    Project m_project;
    /// The state before the work, and after each of its transactions.
    QByteArrayList m_stages;

private:
    void giveNight(int night);
    void copyWarehouse(const QString &fromSuffix, const QString &toSuffix);
    QStringList files() const;

    QStringList m_files;
};

} // namespace starwright

Q_DECLARE_METATYPE(starwright::Chore)

#define VERIFY_PROMISES(claim, moment)                                                                       \
    do {                                                                                                     \
        const QString broken = brokenPromise(claim);                                                         \
        QVERIFY2(broken.isEmpty(), qPrintable(sql("At %1: %2", moment, broken)));                            \
    } while (false)
