#include "engine/star/vocabulary.h"

#include "engine/relations/keynames.h"
#include "model/sql/lexer.h"

#include <QRegularExpression>

namespace starwright {
namespace {

/// In lower case, with single blanks between them.
QString wordsOfName(const Name &name)
{
    static const QRegularExpression gap(
        R"([^\p{L}\p{N}%]+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}))");
    return QString(name.text()).replace(u'%', " pct ").replace(gap, " ").simplified().toLower();
}

} // namespace

bool isNamedAs(NameSense sense, const Name &name)
{
    // In the order of `NameSense`.
    static const QList<QRegularExpression> patterns = {
        QRegularExpression(R"(\b(order|invoice|receipt|bill|sale|transaction|shipment|deliver(y|ie)|ticket|)"
                           R"(booking|purchase|head(er)?|basket|cart|claim|rental|quote|auftrag|rechnung|)"
                           R"(bestellung|beleg|commande|facture|pedido)(s|en)?$)"),
        QRegularExpression(
            R"((\b(id|key|sk|fk|code|no|nr|num|number|ref|line|pos|position|seq|sequence|sku|ean|)"
            R"(year|quarter|month|week|day|hour|date|time|zip|postcode|phone|status|type|flag|via|)"
            R"(by|to|version|lat|latitude|lon|lng|longitude)|(order|line|cust|customer|product|)"
            R"(item|user)(id|no|number)|nummer)$|^(id|is|has)\b)"),
        QRegularExpression(R"(price|preis|prix|precio|\bunit ?(cost|amount|value)|\b(hourly|daily) rate)"),
        QRegularExpression(R"(\b(list|cost|purchase|buy|msrp|retail|base|standard|original)\b)"),
        QRegularExpression(R"(quantit|\bqty\b|menge|anzahl|cantidad|^(units|pieces|hours|nights)( sold)?$)"),
        QRegularExpression(R"(discount(?!ed)|\bdisc\b|rebate|rabatt|remise|descuento)"),
        QRegularExpression(R"(\bpct\b|percent|prozent)"),
        QRegularExpression(R"(^(?!.*\b(unit|per|each)\b).*(total|amount|\bamt\b|extended|revenue|\bsales$|)"
                           R"(\bline price|betrag|gesamt|umsatz))"),
        QRegularExpression(
            R"(\b(pct|percent|percentage|rate|ratio|share|score|rating|rank|age|temperature|avg|)"
            R"(average|mean|median|^min|max|per|factor|index|stock|balance|level|on hand)\b)"),
        QRegularExpression(R"(birth|\bdob\b|hire|since|sign ?up|regist|join|launch|release|found|open|valid|)"
                           R"(expir|updat|modif|chang|load|delet|\b(last|first)\b)"),
        QRegularExpression(
            R"(dat(e|um)|da[yt]\b|\b(dt|on|at|tag|jour|fecha|from|until|since|ymd|yyyymmdd)\b|ed$)"),
    };
    return patterns[int(sense)].match(wordsOfName(name)).hasMatch();
}

bool isNamedAsLinesOf(const Name &lines, const Name &header)
{
    static const QRegularExpression ending("(line|detail|item|position|row)(s|en)?$");
    const QString stem = comparable(starSubjectOf(lines));
    const QString subject = comparable(starSubjectOf(header));
    const QString before = QString(stem).remove(ending);
    return before != stem && (subject == before || subject == before + u's');
}

QString starSubjectOf(const Name &source)
{
    static const QRegularExpression prefix("^(raw|src|stg|tbl|dim|fact|v)_(?=.)",
                                           QRegularExpression::CaseInsensitiveOption);
    const QString subject = source.local().remove(prefix).replace(u' ', u'_');
    return subject.left(1).toUpper() + subject.mid(1);
}

Name prefixedName(const QString &role, const Name &column)
{
    if (comparable(column).startsWith(comparable(role)))
        return column;
    const QString &text = column.text();
    if (text == text.toLower())
        return QString(wordsOfName(role).replace(u' ', u'_') + u'_' + text);
    return QString(role + (text.contains(u'_') || text == text.toUpper() ? "_" : "") + text);
}

QString qualifiedSpelling(const Name &input, const Name &column)
{
    return sqlSpelling(input.text()) + u'.' + sqlSpelling(column.text());
}

} // namespace starwright
