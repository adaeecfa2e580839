#pragma once

#include "engine/failure.h"
#include "engine/values/value.h"
#include "model/source.h"

#include <span>

namespace starwright {

class FileRows;

/// The rows of one file, table or query, before they are given the Source's types.
class RawRows
{
public:
    virtual ~RawRows() = default;

    virtual QStringList headings() const = 0;
    /// Of rows from a server, the nearest type to that of a field. Their numbers have a decimal point.
    virtual std::optional<Type> serverType(int /*field*/) const { return {}; }
    /// Says before the first row that no other fields will be asked for.
    virtual void keepOnly(std::span<const int> /*fields*/) {}
    /// Moves to the next row; false after the last. A read that breaks off throws a `Failure`.
    virtual bool next() = 0;
    /// The values of some fields, which count from 0. They last until `next` is called again.
    virtual void copyValues(std::span<const int> fields, std::span<Value> values) const = 0;
    Value value(int field) const;
    /// The fields that hold the text of a workbook's error, such as `#DIV/0!`, which fits no type.
    virtual std::span<const int> errorFields() const { return {}; }
    virtual qint64 line() const = 0;
    /// The current row for a message, such as "line 7 of sales.csv".
    virtual QString place() const = 0;
    /// What is read, for a message.
    virtual QString name() const = 0;
    /// How much has been read, from 0 to 1, where that is known.
    virtual std::optional<double> fraction() const { return {}; }
    /// As a database table's definition spells it; empty where there is none.
    virtual QString declaredType(int /*field*/) const { return {}; }
    /// Null for a database, which has NULLs and types of its own.
    virtual FileRows *asFile() { return nullptr; }
    /// What separates the fields of a text file; 0 for anything else.
    virtual char delimiter() const { return 0; }
};

/// A failure to read a Source, which the setting `field` may put right.
Failure sourceFailure(const Source &source, const QString &field, const QString &reason,
                      const QString &details = {});
Failure changedWhileRead(const Source &source, const QString &name);
/// Whether it has a column whose values no message may show.
bool holdsPersonalData(const Source &source);
/// The `field` of a problem with a column's setting.
QString columnField(qsizetype column, const char *key);

} // namespace starwright
