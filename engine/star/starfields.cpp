#include "engine/star/starfields.h"

#include "engine/relations/keynames.h"
#include "engine/star/starobjects.h"
#include "engine/star/vocabulary.h"
#include "model/tr.h"

#include <QLocale>

namespace starwright {
namespace {

const QList<StarUse> numberUses = {StarUse::Sum,       StarUse::Average,   StarUse::Minimum, StarUse::Maximum,
                                   StarUse::Dimension, StarUse::Attribute, StarUse::LeftOut};

/// A column, and the link that leads to its Source.
struct ReachedColumn
{
    qsizetype link = -1;
    ColumnSurvey values;
};

bool isUnitPrice(const Name &name)
{
    return isNamedAs(NameSense::UnitPrice, name) && !isNamedAs(NameSense::Total, name);
}

DiscountKind likelyDiscountKind(const ColumnSurvey &discount)
{
    if (isNamedAs(NameSense::Total, discount.name))
        return DiscountKind::OfRow;
    const bool isWhole = discount.type.kind == TypeKind::Integer;
    if (discount.greatest <= 1 && discount.least >= -1 && !(isWhole && discount.greatest > 0))
        return DiscountKind::Fraction;
    if (isNamedAs(NameSense::Percentage, discount.name))
        return DiscountKind::Percent;
    if (isNamedAs(NameSense::Ratio, discount.name)
        && discount.name.text().contains("unit", Qt::CaseInsensitive))
        return DiscountKind::OfUnit;
    return discount.greatest <= 100 && (isWhole || isNamedAs(NameSense::Ratio, discount.name))
               ? DiscountKind::Percent
               : DiscountKind::OfRow;
}

QString rangeText(const ColumnSurvey &column)
{
    const QLocale locale;
    if (column.least == column.greatest)
        return column.filled == 0 ? Tr::tr("Always empty")
                                  : Tr::tr("Always %1").arg(locale.toString(column.least, 'g', 15));
    return Tr::tr("From %1 to %2")
        .arg(locale.toString(column.least, 'g', 15), locale.toString(column.greatest, 'g', 15));
}

class FieldProposer
{
public:
    FieldProposer(const StarSurvey &survey, const StarChoices &choices, StarPlan &plan)
        : m_survey(survey), m_choices(choices), m_plan(plan)
    {}

    void addAmount();
    void addColumnsAt(qsizetype link);
    void chooseDay();

private:
    void add(StarField field);
    bool isKey(qsizetype link, const Name &column) const;
    bool isAlwaysReached(qsizetype link) const;
    std::optional<StarEvidence> missedRelation(const Name &source, const Name &column) const;
    void judgeNumber(StarField &field, const ColumnSurvey &column) const;
    void judgeText(StarField &field, const ColumnSurvey &column) const;
    std::optional<ReachedColumn> numberAt(qsizetype link,
                                          const std::function<bool(const Name &)> &fits) const;
    std::optional<ReachedColumn> priceAt(qsizetype link) const;
    std::optional<ReachedColumn> findDiscount() const;
    QString spelled(const ReachedColumn &column) const;
    void takeOff(const ReachedColumn &discount, const ReachedColumn &price, const ReachedColumn &quantity,
                 StarField &amount);

    const StarSurvey &m_survey;
    const StarChoices &m_choices;
    StarPlan &m_plan;
};

void FieldProposer::add(StarField field)
{
    if (const StarUse chosen = m_choices.uses.value(field.path, field.use); field.offered.contains(chosen))
        field.use = chosen;
    const Names taken = namesOf(m_plan.fields) + ownColumnNames();
    if (taken.contains(field.name))
        field.name = prefixedName(m_plan.aliasAt(field.link).text(), field.name);
    field.name = m_choices.names.value(field.path, unusedName(field.name, taken));
    m_plan.fields.append(field);
}

bool FieldProposer::isKey(qsizetype link, const Name &column) const
{
    const Name &source = m_plan.sourceAt(link);
    const SourceKey &key = *findNamed(m_survey.found.keys, source);
    // An amount may be unique by chance, and is no key for that.
    const bool isAmount = isNamedAs(NameSense::Total, column) || isNamedAs(NameSense::Quantity, column)
                          || isNamedAs(NameSense::UnitPrice, column);
    return (key.columns.contains(column) && !isAmount) || isNamedAs(NameSense::Identifier, column)
           || std::ranges::any_of(m_survey.found.relations, [&](const SourceRelation &each) {
                  return each.from == source && each.columns.contains(column);
              });
}

bool FieldProposer::isAlwaysReached(qsizetype link) const
{
    if (link < 0)
        return true;
    const StarLink &step = m_plan.links[link];
    return step.relation.matched == findNamed(m_survey.found.keys, step.relation.from)->rows
           && isAlwaysReached(step.parent);
}

/// Why a column that is called after another Source does not lead there, if that is for repeated keys.
std::optional<StarEvidence> FieldProposer::missedRelation(const Name &source, const Name &column) const
{
    if (std::ranges::any_of(m_survey.found.relations, [&](const SourceRelation &each) {
            return each.from == source && each.columns.contains(column);
        }))
        return {};
    for (const SourceKey &other : m_survey.found.keys) {
        if (other.name == source || !hintsAt(column, other.name.local()))
            continue;
        for (const ColumnSurvey &key : m_survey.columns.value(other.name)) {
            const bool isCounted = key.distinct != ColumnSurvey::mostCounted + 1;
            if ((key.name == "id" || comparable(key.name) == comparable(column)) && isCounted
                && key.distinct < other.rows) {
                return StarEvidence{Tr::tr("%1 is not unique, so a join would multiply rows")
                                        .arg(other.name.local() + u'.' + key.name.text()),
                                    true};
            }
        }
    }
    return {};
}

void FieldProposer::judgeNumber(StarField &field, const ColumnSurvey &column) const
{
    const bool isDiscount = isNamedAs(NameSense::Discount, column.name);
    field.offered = numberUses;
    field.use = StarUse::Average;
    if (isKey(field.link, column.name)) {
        field.use = StarUse::Attribute;
        field.evidence = {Tr::tr("It identifies something, so it is not added up")};
    } else if (field.link >= 0) {
        field.offered = {StarUse::Minimum, StarUse::Maximum, StarUse::Attribute, StarUse::LeftOut};
        field.use = StarUse::LeftOut;
        field.evidence = {Tr::tr("It belongs to %1: a sum would count it once for each line")
                              .arg(m_plan.sourceAt(field.link).local())};
    } else if (isUnitPrice(column.name)) {
        field.evidence = {Tr::tr("A price for one unit, whose sum means nothing")};
    } else if (isDiscount ? m_plan.discount.value_or(likelyDiscountKind(column)) != DiscountKind::OfRow
                          : isNamedAs(NameSense::Ratio, column.name)) {
        field.evidence = {Tr::tr("%1: a rate or level, whose sum means nothing").arg(rangeText(column))};
    } else if (!column.repeatsWith.isEmpty() && !isNamedAs(NameSense::Quantity, column.name)) {
        field.use = StarUse::Attribute;
        field.evidence = {Tr::tr("The same on all lines of one %1: a sum would count it once for each")
                              .arg(column.repeatsWith.text()),
                          true};
    } else {
        field.use = StarUse::Sum;
        field.evidence = {rangeText(column)};
    }
}

void FieldProposer::judgeText(StarField &field, const ColumnSurvey &column) const
{
    constexpr qint64 fewValues = 50;
    constexpr qint64 fewValuesOfHeader = 12;
    const bool repeats = column.distinct > 1 && column.distinct * 2 <= column.filled;
    const bool isInGrain = field.link < 0 && m_plan.grain.columns.contains(column.name);
    field.offered = {StarUse::Dimension, StarUse::Attribute, StarUse::LeftOut};
    field.use = field.link < 0 || column.distinct <= fewValues || isKey(field.link, column.name)
                    ? StarUse::Attribute
                    : StarUse::LeftOut;
    if (repeats && column.distinct <= (field.link < 0 ? fewValues : fewValuesOfHeader)
        && !(isInGrain && isNamedAs(NameSense::Identifier, column.name)))
        field.use = StarUse::Dimension;
    const qint64 counted = std::min(column.distinct, ColumnSurvey::mostCounted);
    field.evidence = {(counted < column.distinct ? Tr::tr("More than %1 different values in %2")
                                                 : Tr::tr("%1 different values in %2"))
                          .arg(QLocale().toString(counted), QLocale().toString(column.filled))};
}

void FieldProposer::addColumnsAt(qsizetype link)
{
    Names covered = link < 0 ? Names() : m_plan.links[link].key;
    for (const StarLink &child : std::as_const(m_plan.links)) {
        if (child.parent == link && child.role == StarRole::Dimension)
            covered += child.relation.columns;
    }
    const qint64 rows = findNamed(m_survey.found.keys, m_plan.sourceAt(link))->rows;
    for (const ColumnSurvey &column : m_survey.columns.value(m_plan.sourceAt(link))) {
        if (covered.contains(column.name) && !column.type.isTemporal())
            continue;
        StarField field{.path = (link < 0 ? QString() : m_plan.links[link].path) + u'\r' + column.name.text(),
                        .link = link,
                        .column = column.name,
                        .name = column.name,
                        .type = column.type,
                        .use = column.type.kind == TypeKind::Binary ? StarUse::LeftOut : StarUse::Attribute,
                        .offered = {StarUse::Attribute, StarUse::LeftOut},
                        .hasTimeOfDay = column.hasTimeOfDay,
                        .isComplete = column.filled == rows && isAlwaysReached(link)};
        if (m_plan.isPersonal(m_plan.sourceAt(link), column.name)) {
            // Left out, a part of the grain would stand in the Source ID in clear.
            if (link < 0 && m_plan.grain.columns.contains(column.name))
                field.offered = {field.use};
            field.evidence.text = Tr::tr("Personal data elsewhere in the project, so it is kept as a token");
        } else if (column.type.isNumber() && !column.isDayNumber) {
            judgeNumber(field, column);
        } else if (column.type.kind == TypeKind::Text) {
            judgeText(field, column);
        } else if (column.isDate()) {
            field.use = StarUse::Date;
            field.offered.prepend(StarUse::Date);
            const QString range = Tr::tr("From %1 to %2").arg(column.firstDay, column.lastDay);
            field.evidence.text =
                column.filled == rows ? range
                : column.filled == 0
                    ? Tr::tr("Always empty")
                    : Tr::tr("%1, and %2 empty").arg(range, QLocale().toString(rows - column.filled));
        }
        field.evidence = missedRelation(m_plan.sourceAt(link), column.name).value_or(field.evidence);
        add(field);
    }
}

std::optional<ReachedColumn> FieldProposer::numberAt(qsizetype link,
                                                     const std::function<bool(const Name &)> &fits) const
{
    for (const ColumnSurvey &column : m_survey.columns.value(m_plan.sourceAt(link))) {
        if (column.type.isNumber() && !column.isDayNumber && fits(column.name) && !isKey(link, column.name)
            && !m_plan.isPersonal(m_plan.sourceAt(link), column.name))
            return ReachedColumn{link, column};
    }
    return {};
}

std::optional<ReachedColumn> FieldProposer::priceAt(qsizetype link) const
{
    const auto charged = numberAt(link, [](const Name &name) {
        return isUnitPrice(name) && !isNamedAs(NameSense::OtherPrice, name)
               && !isNamedAs(NameSense::Discount, name);
    });
    return charged ? charged : numberAt(link, isUnitPrice);
}

std::optional<ReachedColumn> FieldProposer::findDiscount() const
{
    const auto isDiscount = [](const Name &name) { return isNamedAs(NameSense::Discount, name); };
    // A header's rate holds for each of its lines, but its amount does not.
    const auto isRate = [](const ReachedColumn &discount) {
        return likelyDiscountKind(discount.values) != DiscountKind::OfRow;
    };
    if (auto own = numberAt(-1, isDiscount); own && (own->values.repeatsWith.isEmpty() || isRate(*own)))
        return own;
    for (qsizetype link = 0; link < m_plan.links.size(); ++link) {
        if (auto found = numberAt(link, isDiscount);
            found && m_plan.links[link].role == StarRole::Header && isRate(*found))
            return found;
    }
    return {};
}

QString FieldProposer::spelled(const ReachedColumn &column) const
{
    return qualifiedSpelling(m_plan.aliasAt(column.link), column.values.name);
}

void FieldProposer::takeOff(const ReachedColumn &discount, const ReachedColumn &price,
                            const ReachedColumn &quantity, StarField &amount)
{
    const DiscountKind likely = likelyDiscountKind(discount.values);
    m_plan.discount = m_choices.discount.value_or(likely);
    if (m_plan.discount == DiscountKind::Ignored)
        return;
    // Some systems book a discount as a negative number.
    const bool isNegative = discount.values.least < 0 && discount.values.greatest <= 0;
    const QString less = (isNegative ? "+ coalesce(" : "- coalesce(") + spelled(discount) + ", 0)";
    const int scale = discount.values.scale.value_or(Type::maxPrecision);
    QString reading;
    if (m_plan.discount == DiscountKind::Fraction) {
        amount.expression += " * (1 " + less + u')';
        amount.type.scale += scale;
        reading = Tr::tr("%1, less %2 as a fraction");
    } else if (m_plan.discount == DiscountKind::Percent) {
        amount.expression += " * (100 " + less + ") / 100";
        amount.type.scale += scale + 2;
        reading = Tr::tr("%1, less %2 in per cent");
    } else if (m_plan.discount == DiscountKind::OfRow) {
        amount.expression += u' ' + less;
        amount.type.scale = std::max(amount.type.scale, scale);
        reading = Tr::tr("%1, less %2 as an amount");
    } else {
        amount.expression = u'(' + spelled(price) + u' ' + less + ") * " + spelled(quantity);
        amount.type.scale = std::max(amount.type.scale, scale + quantity.values.scale.value_or(0));
        reading = Tr::tr("%1, less %2 for each unit");
    }
    amount.evidence.text = reading.arg(amount.evidence.text, discount.values.name.text());
    const bool isSettled = m_choices.discount || likely == DiscountKind::Fraction
                           || isNamedAs(NameSense::Percentage, discount.values.name)
                           || isNamedAs(NameSense::Total, discount.values.name);
    amount.evidence.isDoubtful |= !isSettled;
}

void FieldProposer::addAmount()
{
    const auto quantity = numberAt(-1, [](const Name &name) {
        return isNamedAs(NameSense::Quantity, name) && !isNamedAs(NameSense::Ratio, name);
    });
    std::optional<ReachedColumn> price = priceAt(-1);
    const bool hasTotal = bool(numberAt(-1, [](const Name &name) {
        return isNamedAs(NameSense::Total, name) && !isNamedAs(NameSense::Discount, name);
    }));
    for (qsizetype link = 0; !price && !hasTotal && link < m_plan.links.size(); ++link) {
        if (m_plan.links[link].parent < 0 && m_plan.links[link].role == StarRole::Dimension)
            price = priceAt(link);
    }
    if (!quantity || !price)
        return;

    const Name &priceName = price->values.name;
    const QString product = priceName.text() + " × " + quantity->values.name.text();
    StarField amount{
        .path = "\r",
        .expression = spelled(*price) + " * " + spelled(*quantity),
        .name = priceName.text() == priceName.text().toLower() ? "amount" : "Amount",
        .type = Type::decimal(0, price->values.scale.value_or(Type::maxPrecision)
                                     + quantity->values.scale.value_or(Type::maxPrecision)),
        .use = StarUse::Sum,
        .offered = {StarUse::Sum, StarUse::Average, StarUse::Minimum, StarUse::Maximum, StarUse::LeftOut},
        .evidence = {price->link < 0 ? product
                                     : Tr::tr("%1, at the price that %2 has at each run")
                                           .arg(product, m_plan.sourceAt(price->link).local()),
                     price->link >= 0}};
    if (findNamed(m_survey.columns.value(m_plan.events), amount.name))
        amount.name = prefixedName("Computed", amount.name);
    if (const auto discount = findDiscount())
        takeOff(*discount, *price, *quantity, amount);
    // With more decimals, SQLite's fifteen digits would leave too few before the point.
    constexpr int mostDecimals = 8;
    constexpr int wholeDigits = 14;
    amount.type = amount.type.scale > mostDecimals
                      ? Type{TypeKind::Real}
                      : Type::decimal(wholeDigits + amount.type.scale, amount.type.scale);
    add(amount);
    if (m_plan.fields.last().use != StarUse::LeftOut)
        m_plan.priceLink = price->link;
}

void FieldProposer::chooseDay()
{
    std::tuple<bool, bool, bool> best;
    for (qsizetype index = 0; index < m_plan.fields.size(); ++index) {
        const StarField &field = m_plan.fields[index];
        // A row without its snapshot day would fail the Load.
        if (field.use != StarUse::Date || !field.isComplete)
            continue;
        const std::tuple rank(m_choices.day == field.path,
                              field.link < 0 && m_plan.grain.columns.contains(field.column),
                              !isNamedAs(NameSense::SideDate, field.column));
        if (m_plan.day < 0 || rank > best) {
            m_plan.day = index;
            best = rank;
        }
    }
    if (m_choices.day == QString())
        m_plan.day = -1;
}

} // namespace

void proposeStarFields(const StarSurvey &survey, const StarChoices &choices, StarPlan &plan)
{
    FieldProposer proposer(survey, choices, plan);
    proposer.addAmount();
    proposer.addColumnsAt(-1);
    for (qsizetype link = 0; link < plan.links.size(); ++link) {
        if (plan.links[link].role == StarRole::Header)
            proposer.addColumnsAt(link);
    }
    proposer.chooseDay();
}

} // namespace starwright
