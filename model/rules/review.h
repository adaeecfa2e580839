#pragma once

#include "model/projectindex.h"
#include "model/validation.h"

namespace starwright::rules {

/// Collects the problems of one object after another.
class Review
{
public:
    explicit Review(const Project &project) : m_index(project) {}

    const ProjectIndex &index() const { return m_index; }
    const Project &project() const { return m_index.project(); }
    const Problems &problems() const { return m_problems; }

    /// Makes this the object that the following problems are about.
    void begin(const ObjectRef &object) { m_object = object; }
    const ObjectRef &object() const { return m_object; }
    const QString &name() const { return m_object.name.text(); }

    void error(const QString &field, const QString &message);
    void warning(const QString &field, const QString &message);
    void add(const Problems &problems) { m_problems += problems; }
    /// An error about a name that the project lacks, with the nearest one that it has.
    void unknownNode(const QString &field, const QString &message, const Name &wanted);

private:
    ProjectIndex m_index;
    ObjectRef m_object;
    Problems m_problems;
};

/// `message`, followed by the candidate that was probably meant or else by `advice`.
QString withSuggestion(const QString &message, const Name &wanted, const Names &candidates,
                       const QString &advice);
/// The field of a column, such as `columns[2].type`.
QString columnField(qsizetype index, const char *key);
QString mappingField(const Name &column);
/// The positions of the names that an earlier one repeats.
QList<qsizetype> repeatsIn(const Names &names);

void checkRules(Review &review, const Settings &settings);
void checkRules(Review &review, const Source &source);
void checkRules(Review &review, const Transformation &transformation);
void checkRules(Review &review, const Table &table);
void checkRules(Review &review, const Load &load);
void checkCondition(Review &review, const QString &field, const QString &what, const QString &condition);
/// Of a Regular, Union or Calendar Transformation.
void checkGenerated(Review &review, const Transformation &transformation);
void checkManualSql(Review &review, const Load &load);
void checkLookups(Review &review, const Load &load, const Table &table);
void checkVaultTable(Review &review, const Table &table);
void checkVaultLoad(Review &review, const Load &load, const Table &table);
void checkPersonalData(Review &review, const Table &table);
void checkPersonalData(Review &review, const Load &load, const Table &table);
void checkSteps(Review &review, const Load &load);
/// Whether the steps that are switched on suit the Load's pattern and Table.
void checkStepsFit(Review &review, const Load &load, const Table &table);
Problems mappingProblems(const Load &load, const Table *table, const Names &inputColumns);
Problems inputColumnProblems(const Project &project, const Load &load, const ColumnNamesOf &columnsOf);

} // namespace starwright::rules
