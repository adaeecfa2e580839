#pragma once

#include "engine/sql/warehousetables.h"

#include <QSet>
#include <map>

namespace starwright {

/// An object's rows, as something to select from.
struct Input
{
    Name name;
    QString relation;
    /// Where `isTyped` is false, a type only says how to read a value that is in that type's stored form.
    ResultColumns columns;
    bool isTyped = true;
    /// Whether it has the column `sw_line` too: the line of the file, or the position in the table.
    bool hasLines = false;
    /// Whether its values are worked out each time they are asked for.
    bool isComputed = false;
    /// Whether it is made from any column of the type timestamptz.
    bool readsMoments = false;
    /// Whether personal data may come as tokens already, which then stay as they are.
    bool readsTokens = false;
    /// Whether it has the column `sw_misfits` too, as `Misfits::Noted` gives it.
    bool notesMisfits = false;
};

enum class Scans { One, Many };

/// Turns the names of the diagram into SQL. All users' SQL passes through it, and must be valid by the
/// model's rules. It reads each Source at most once.
class Resolver
{
public:
    Resolver(const Project &project, Database &database, WarehouseTables &tables)
        : m_project(project), m_database(database), m_tables(tables)
    {}

    /// Reads no Source. A fault in SQL is thrown as a problem of the Transformation that has it.
    ResultColumns columns(const Name &node);
    /// What to select an object's rows from. It neither reads a Source nor tries the SQL.
    QString relation(const Name &node);
    /// Copies the Sources behind the object to scratch space, unless that was done before.
    Input open(const Name &node, Job &job);
    /// Reads a Source for one Load alone. `filter` may be null. For one scan, its rows need
    /// no copy.
    Input openAlone(const Source &source, const std::shared_ptr<RowFilter> &filter, Scans scans, Job &job,
                    Misfits misfits = Misfits::Fail);
    /// A statement of a Manual load or a condition, in which `table` stands for the Table that is written. It
    /// reads no Source. `inScope` are columns that it may name beside those of the objects that it names.
    QString statement(const QString &text, const Name &written, const QString &table,
                      const Names &inScope = {});
    /// Works a Transformation's rows out once, and keeps them in scratch space.
    Input frozen(Input input);

    /// From now on, reads only so many rows of each Source.
    void sample(qint64 rows) { m_sampleSize = rows; }
    /// Whether sampling left any row out.
    bool isSampled() const { return m_isSampled; }

private:
    struct Spool
    {
        QString table;
        bool isFilled = false;
        std::optional<Problem> failure;
    };

    /// Each is null unless the object is such a Transformation: a Calendar, or one that has SQL.
    const Transformation *calendar(const Name &node) const;
    const Transformation *query(const Name &node) const;
    Columns storedColumnsOf(const Name &node) const;
    /// Of a Source or Calendar.
    Spool &spoolOf(const Name &node);
    void fill(const Transformation &days, Job &job);
    void fill(const Source &source, Job &job);
    std::unique_ptr<RowReader> reader(const Source &source, const std::shared_ptr<RowFilter> &filter,
                                      Job &job, Misfits misfits = Misfits::Fail);
    QString storedRelation(const Name &node);
    /// The Transformations that one reads, each after those it reads, and last itself.
    void collect(const Transformation &transformation, QList<const Transformation *> &order, int depth) const;
    QString inlined(const Transformation &transformation, QSet<Name> &spellings);
    ResultColumns describe(const Transformation &transformation);

    const Project &m_project;
    Database &m_database;
    WarehouseTables &m_tables;
    std::map<Name, Spool> m_spools;
    QHash<Name, ResultColumns> m_described;
    std::optional<qint64> m_sampleSize;
    bool m_isSampled = false;
};

} // namespace starwright
