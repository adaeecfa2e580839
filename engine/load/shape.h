#pragma once

#include "engine/database/dialect.h"
#include "model/project.h"

namespace starwright {

struct Workspace;

/// A column of the input, with the type that its values are given. That is unknown only for a computed column
/// on SQLite which no column of the Table takes.
struct TypedInput
{
    Name name;
    std::optional<Type> type;
    /// Whether the typed value then gives way to its token.
    bool isPersonal = false;
};

/// What turns values of the input into the key of a Dimension's row or version.
struct Reference
{
    const Table *dimension = nullptr;
    bool isToHistory = false;
    QString sourceSystem;
    Orphans orphans = Orphans::Unknown;
    /// With the types of the Dimension's Source ID.
    QList<TypedInput> inputs;
    /// The Dimension's column that holds its whole Source ID, or null.
    const Column *keyColumn = nullptr;
    /// Empty for the current version.
    std::optional<TypedInput> asOf;
    /// Staged columns: the Source ID if no member has it, and the moment that `asOf` stands for.
    QString unmatched;
    QString moment;
};

/// What a vault's hash key is made from: a hub's business key, or a link's own value.
struct KeyPart
{
    /// Null for a link's own value.
    const Table *hub = nullptr;
    QList<TypedInput> inputs;
    /// If it is not, an empty business key stands for the hub's unknown member.
    bool isRequired = true;
};

/// A column of the Table that a Load fills.
struct Field
{
    enum class Origin { Input, SnapshotDay, SourceId, Reference, HubKey, LinkKey, DeleteFlag };

    Origin origin = Origin::Input;
    /// With the type that is stored.
    Column column;
    /// Its names in the stage and the Delta. They are numbered, since users' names can be anything.
    QString staged;
    QString old;
    /// Whether the input's rows are matched to the table's by it.
    bool isKey = false;
    /// One of these three, as its origin needs.
    TypedInput input;
    std::optional<Reference> reference;
    QList<KeyPart> parts;
};

/// The columns by which a historized input dates its versions. Each but the first may be empty.
struct Validity
{
    Name begins;
    Name ends;
    Name isCurrent;
    Name isDeleted;
    Name versionKey;
};

/// A column that a Load's conditions name: the Table's, typed but in clear, or else the input's.
struct NamedValue
{
    Name name;
    TypedInput input;
    std::optional<Type> type;
};

/// Which of a key's versions a Load takes.
enum class Versions {
    /// The input has one row a key.
    One,
    /// The Scd step picks it.
    Current,
    /// A multi-version load.
    All,
};

/// How a Load's input becomes its Table's rows.
struct Shape
{
    QList<Field> fields;
    /// Of a Dimension or Fact, and of a Full load that keeps each key's latest row.
    QList<TypedInput> sourceId;
    /// The column that a window or watermark limits. It is staged as `sw_range`.
    std::optional<TypedInput> range;
    /// The column that holds a Dimension's mapped keys.
    Name mappedKey;
    /// Whether new rows' surrogate keys are staged, as `sw_key`, rather than counted.
    bool stagesKeys = false;

    Versions versions = Versions::One;
    /// Unless that is `One`. Where a version begins is staged as `sw_from`.
    Validity validity;
    /// The columns of each input, where a multi-version load has several. Its place is staged as `sw_input`.
    QList<Names> partColumns;
    Deduplication deduplication;
    QList<TypedInput> latestBy;
    QList<NamedValue> named;
    Names personal;

    QList<Field> keys() const;
    QList<Field> references() const;
    const Field *field(const Name &column) const;
    /// The columns of the input that are used, each once.
    Names inputs() const;
};

/// For a Load that is valid and whose mapping fits its input.
Shape shapeOf(Workspace &space, const Load &load);
/// The columns of the input by which a Load matches rows: its Source ID, or a historized input's version key.
Names matchingInputs(const Load &load, const Names &inputColumns);
/// The column of the Table that takes a column of the input as it is, or null.
const Column *columnTaking(const Table &table, const Load &load, const Name &input);
/// The columns of the input that a field is made from.
QList<TypedInput> inputsOf(const Field &field);

QStringList stagedNames(const QList<Field> &fields, const QString &prefix = {});

} // namespace starwright
