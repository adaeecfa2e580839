#include "model/validation.h"

#include "model/choices.h"
#include "model/rules/review.h"
#include "model/tr.h"

namespace starwright {

namespace {

/// What an object is called on SQLite, which has no schemas.
Name flatName(const Name &name)
{
    return name.schema() + u'_' + name.local();
}

/// Who claims which name, in the model and in the warehouse.
class NameClaims
{
public:
    explicit NameClaims(const Project &project)
    {
        for (const Source &source : project.sources)
            m_inModel[source.name].append(source.ref());
        for (const Transformation &transformation : project.transformations)
            claim(transformation.ref(), {transformation.name});
        for (const Table &table : project.tables)
            claim(table.ref(), table.allNames());
    }

    /// Why an object cannot have one of these names; empty if it can have them all.
    QString clash(const ObjectRef &object, const Names &names) const
    {
        for (const Name &name : names) {
            if (const std::optional<ObjectRef> other = rival(m_inModel.value(name), object)) {
                return Tr::tr("The name %1 is taken by the %2 %3. Choose another name.")
                    .arg(name.text(), labelOf(other->kind), other->name.text());
            }
            const std::optional<ObjectRef> other = rival(m_inWarehouse.value(flatName(name)), object);
            if (other && object.kind != ObjectKind::Source) {
                return Tr::tr("%1 and %2 would both need the name %3 on SQLite. Rename one of them.")
                    .arg(object.name.text(), other->name.text(), flatName(name).text());
            }
        }
        return {};
    }

private:
    void claim(const ObjectRef &object, const Names &names)
    {
        for (const Name &name : names) {
            m_inModel[name].append(object);
            m_inWarehouse[flatName(name)].append(object);
        }
    }

    static std::optional<ObjectRef> rival(const QList<ObjectRef> &claimants, const ObjectRef &object)
    {
        const auto found =
            std::ranges::find_if(claimants, [&](const ObjectRef &each) { return each != object; });
        return found == claimants.end() ? std::nullopt : std::optional(*found);
    }

    QHash<Name, QList<ObjectRef>> m_inModel;
    QHash<Name, QList<ObjectRef>> m_inWarehouse;
};

/// What is wrong with a name by itself; empty if nothing is.
QString spellingFault(const ObjectRef &object)
{
    const Name &name = object.name;
    if (name.text().trimmed().isEmpty())
        return Tr::tr("The %1 needs a name.").arg(labelOf(object.kind));
    if (name.text().contains(QChar(0)))
        return Tr::tr("A name cannot hold the NUL character. Take it out.");
    if (object.kind == ObjectKind::Load)
        return {};
    if (name.schema().trimmed().isEmpty() || name.local().trimmed().isEmpty())
        return Tr::tr("The name %1 must have the form Schema.Name, such as DWH.Customers.").arg(name.text());

    for (const char *prefix : {"sw_", "sqlite_"}) {
        if (object.kind != ObjectKind::Source
            && flatName(name).text().startsWith(prefix, Qt::CaseInsensitive)) {
            return Tr::tr("%1 would be %2 on SQLite, and names that start with %3 are reserved. Choose "
                          "another schema.")
                .arg(name.text(), flatName(name).text(), prefix);
        }
    }
    return {};
}

QString nameFault(const NameClaims &claims, const ObjectRef &object, const Names &claimed)
{
    const QString fault = spellingFault(object);
    return fault.isEmpty() && object.kind != ObjectKind::Load ? claims.clash(object, claimed) : fault;
}

class Validator
{
public:
    explicit Validator(const Project &project)
        : m_review(project), m_claims(project), m_cycles(cyclesOf(m_review.index()))
    {}

    const Problems &problems() const { return m_review.problems(); }

    void operator()(const Layout &) {}
    void operator()(const SavedTest &) {}

    void operator()(const Settings &settings)
    {
        m_review.begin(settings.ref());
        checkRules(m_review, settings);
    }

    template<class T>
    void operator()(const T &object)
    {
        m_review.begin(object.ref());
        Names claimed = {object.name};
        if constexpr (std::is_same_v<T, Table>)
            claimed = object.allNames();
        if (const QString fault = nameFault(m_claims, object.ref(), claimed); !fault.isEmpty())
            m_review.error("name", fault);

        checkRules(m_review, object);
        if constexpr (std::is_same_v<T, Transformation>)
            checkCycle("sql", object.name, {object.name});
        if constexpr (std::is_same_v<T, Load>)
            checkCycle("from", object.into, object.from + Names{object.deleteDetection.keysFrom});
    }

private:
    void checkCycle(const QString &field, const Name &node, const Names &inputs)
    {
        constexpr qsizetype mostNamed = 10;
        const Names cycle = m_cycles.value(node);
        const auto isOnCycle = [&](const Name &input) {
            const std::optional<ObjectRef> found = m_review.index().node(input);
            return found && std::binary_search(cycle.begin(), cycle.end(), found->name);
        };
        if (!cycle.isEmpty() && std::ranges::any_of(inputs, isOnCycle)) {
            m_review.error(
                field, Tr::tr("%1 reads its own output, in a cycle through %2. Remove one of these links.")
                           .arg(m_review.name(), listed(cycle.mid(0, mostNamed))));
        }
    }

    rules::Review m_review;
    NameClaims m_claims;
    QHash<Name, Names> m_cycles;
};

} // namespace

Problems validate(const Project &project)
{
    Validator validator(project);
    for (const Object &object : project.objects())
        std::visit(validator, object);
    return validator.problems();
}

Problems validate(const Project &project, const ObjectRef &object)
{
    Validator validator(project);
    if (const std::optional<Object> found = project.object(object))
        std::visit(validator, *found);
    return validator.problems();
}

Problems validateMapping(const Project &project, const Load &load, const Names &inputColumns)
{
    return rules::mappingProblems(load, project.table(load.into), inputColumns);
}

Problems validateInputs(const Project &project, const Load &load, const ColumnNamesOf &columnsOf)
{
    return rules::inputColumnProblems(project, load, columnsOf);
}

std::optional<Problem> validateNewName(const Project &project, const ObjectRef &object)
{
    if (object.kind == ObjectKind::Project)
        return {};
    QString fault = nameFault(NameClaims(project), object, {object.name});
    if (fault.isEmpty() && project.object(object)) {
        fault = Tr::tr("There is already a %1 named %2. Choose another name.")
                    .arg(labelOf(object.kind), object.name.text());
    }
    return fault.isEmpty() ? std::nullopt : std::optional(Problem{object, "name", fault});
}

} // namespace starwright
