#include "model/sql/generated.h"
#include "model/tr.h"
#include "ui/forms/fieldeditor.h"
#include "ui/forms/fields.h"
#include "ui/forms/objectforms.h"
#include "ui/forms/sqleditor.h"

namespace starwright {

namespace {

/// What a Regular or Union Transformation stands for.
class GeneratedSqlView : public FieldEditor
{
public:
    GeneratedSqlView()
    {
        m_sql->setReadOnly(true);
        fillWith(m_sql);
    }

    void present(const Object &object, const FormContext &) override
    {
        m_sql->setSql(selectOf(std::get<Transformation>(object)));
    }
    void store(Object &) const override {}

private:
    SqlEditor *m_sql = new SqlEditor;
};

auto isOfType(TransformationType type)
{
    return [type](const Transformation &transformation) { return transformation.type == type; };
}

bool hasGeneratedSql(const Transformation &transformation)
{
    return transformation.type == TransformationType::Regular
           || transformation.type == TransformationType::Union;
}

template<auto member, class Value>
field::Derived<Transformation, Value> ofCalendar()
{
    return {[](const Transformation &of) { return of.calendar.*member; },
            [](Transformation &of, const Value &value) { of.calendar.*member = value; }};
}

QString calendarGrowthHint(const Transformation &transformation)
{
    QStringList columns;
    for (const CoveredColumn &covered : transformation.calendar.covers)
        columns.append(covered.from.text() + u'.' + covered.column.text());
    return columns.isEmpty() ? QString()
                             : Tr::tr("It also grows with the dates in %1.").arg(columns.join(", "));
}

} // namespace

QList<FormPage> transformationForms()
{
    using namespace field;
    const auto isCalendar = isOfType(TransformationType::Calendar);
    const Form form = {
        text(Tr::tr("Name"), "name", &Transformation::name),
        paragraph(Tr::tr("Description"), "description", &Transformation::description),
        sql(Tr::tr("SQL"), "sql", &Transformation::sql).shownIf(isOfType(TransformationType::Manual)),
        toggle(Tr::tr("Rows"), "distinct", &Transformation::isDistinct, Tr::tr("Merge equal rows"))
            .shownIf(hasGeneratedSql),
        Of<Transformation>{custom<GeneratedSqlView>(Tr::tr("Generated SQL"), "generated")}
            .shownIf(hasGeneratedSql)
            .hinted(Tr::tr("Choose Edit to change its inputs and columns.")),
        day(Tr::tr("First day"), "calendar.first", ofCalendar<&Calendar::first, QDate>()).shownIf(isCalendar),
        day(Tr::tr("Last day"), "calendar.last", ofCalendar<&Calendar::last, QDate>())
            .shownIf(isCalendar)
            .hinting(calendarGrowthHint),
        number(Tr::tr("First month of the fiscal year"), "calendar.fiscalStartMonth",
               ofCalendar<&Calendar::fiscalStartMonth, int>(), 1, 12)
            .shownIf(isCalendar),
        text(Tr::tr("Language"), "calendar.language", ofCalendar<&Calendar::language, QString>())
            .shownIf(isCalendar)
            .hinted(Tr::tr("A code such as en or de, for the names of days and months.")),
    };
    return {{Tr::tr("Configuration"), form}};
}

} // namespace starwright
