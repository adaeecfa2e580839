#include "engine/values/conversion.h"
#include "tests/support/valuetext.h"

#include <QTest>

using namespace starwright;
using namespace std::string_view_literals;

namespace {

constexpr auto misfit = "misfit";

QString converted(const Value &value, const char *to, Conversion conversion = {})
{
    conversion.to = *Type::parse(to);
    std::string buffer;
    const auto stored = conversion(value, buffer);
    return stored ? valueText(*stored) : misfit;
}

QString spelled(const Value &value, const char *type = "")
{
    std::string buffer;
    return QString::fromUtf8(spelling(value, Type::parse(type), buffer));
}

const ValueRules berlin{QTimeZone("Europe/Berlin")};
const ValueRules exact{.decimals = DecimalForm::Text};

} // namespace

class ConversionTest : public QObject
{
    Q_OBJECT

private slots:
    void nullFitsEveryType()
    {
        for (const char *type :
             {"text", "integer", "decimal(5,2)", "real", "boolean", "date", "timestamp", "binary"})
            QCOMPARE(converted(Null(), type), "NULL");
    }

    void integersAreWholeAndInRange()
    {
        QCOMPARE(converted(" +42 "sv, "integer"), "42");
        QCOMPARE(converted("1.20e2"sv, "integer"), "120");
        QCOMPARE(converted(3.0, "integer"), "3");
        QCOMPARE(converted(1234567890123456.0, "integer"), "1234567890123456");
        QCOMPARE(converted("-9223372036854775808.0"sv, "integer"), "-9223372036854775808");
        for (const auto text : {"9223372036854775808"sv, "81000000000000000001"sv, "2.6"sv, "12abc"sv,
                                "1,5"sv, ""sv, "-"sv, "1e"sv, "+-1"sv, "1e9999"sv}) {
            QCOMPARE(converted(text, "integer"), misfit);
        }
        QCOMPARE(converted(2.6, "integer", {.loss = Loss::Rounding}), misfit);
        QCOMPARE(converted(0x1p63, "integer"), misfit);
    }

    void decimalsKeepTheirDigitsOrDoNotFit()
    {
        QCOMPARE(converted("19.990"sv, "decimal(4,2)"), "19.99d");
        QCOMPARE(converted("19.991"sv, "decimal(5,2)"), misfit);
        QCOMPARE(converted(int64_t(100), "decimal(4,2)"), misfit);
        QCOMPARE(converted(100.0, "decimal(4,2)"), misfit);
        QCOMPARE(converted(0.1 + 0.2, "decimal(4,2)"), "0.3d");
        QCOMPARE(converted(-0.0, "decimal(4,2)"), "0d");
        QCOMPARE(converted("1e30"sv, "decimal(38,2)"), "1e+30d");
        QCOMPARE(converted("7654321098765.43"sv, "decimal(20,2)"), "7654321098765.43d");
        QCOMPARE(converted("87654321098765.43"sv, "decimal(20,2)"), misfit);
        QCOMPARE(converted(1234567890123456.0, "decimal(20,2)"), misfit);
        QCOMPARE(converted("87654321098765.43"sv, "decimal(20,2)", {.rules = exact}), "'87654321098765.43'");
        QCOMPARE(converted("-5e-2"sv, "decimal(5,3)", {.rules = exact}), "'-0.050'");
    }

    void roundingIsHalfAwayFromZero()
    {
        const Conversion rounding{.loss = Loss::Rounding};
        // Each of these doubles lies just below the half.
        QCOMPARE(converted(1.005, "decimal(5,2)", rounding), "1.01d");
        QCOMPARE(converted(-2.675, "decimal(5,2)", rounding), "-2.68d");
        QCOMPARE(converted("0.005"sv, "decimal(5,2)", rounding), "0.01d");
        QCOMPARE(converted("-0.0009"sv, "decimal(5,2)", rounding), "0d");
        QCOMPARE(converted("1.204"sv, "decimal(5,2)", rounding), "1.2d");
        QCOMPARE(converted("99.995"sv, "decimal(5,2)", rounding), "100d");
        QCOMPARE(converted("999.995"sv, "decimal(5,2)", rounding), misfit);
        const std::string endless = "0." + std::string(100, '6');
        QCOMPARE(converted(std::string_view(endless), "decimal(5,2)", rounding), "0.67d");
    }

    void surplusDecimalsAreNoticed()
    {
        QVERIFY(hasMoreDecimals(1.005, 2));
        QVERIFY(hasMoreDecimals("1e-3"sv, 2));
        QVERIFY(!hasMoreDecimals(0.1 + 0.2, 2));
        QVERIFY(!hasMoreDecimals("1.500"sv, 1));
        QVERIFY(!hasMoreDecimals(Null(), 0));
    }

    void realsAreFiniteAndKeepIntegersExact()
    {
        QCOMPARE(converted(0.1 + 0.2, "real"), "0.30000000000000004d");
        QCOMPARE(converted("+1.5E3"sv, "real"), "1500d");
        QCOMPARE(converted(int64_t(9007199254740993), "real"), misfit);
        for (const auto text : {"NaN"sv, "inf"sv, "1e999"sv, "0x10"sv, ""sv})
            QCOMPARE(converted(text, "real"), misfit);
    }

    void booleansAreZeroOrOne()
    {
        QCOMPARE(converted("TRUE"sv, "boolean"), "1");
        QCOMPARE(converted(0.0, "boolean"), "0");
        QCOMPARE(converted(int64_t(2), "boolean"), misfit);
        QCOMPARE(converted("maybe"sv, "boolean"), misfit);
    }

    void datesExistAndHaveNoTime()
    {
        QCOMPARE(converted("2024-02-29"sv, "date"), "'2024-02-29'");
        QCOMPARE(converted("1996-07-04 00:00:00.000"sv, "date"), "'1996-07-04'");
        for (const auto text :
             {"2025-02-29"sv, "2026-3-4"sv, "0000-01-01"sv, "03/04/2026"sv, "2026-03-04 00:00:01"sv})
            QCOMPARE(converted(text, "date"), misfit);
        QCOMPARE(converted(int64_t(46085), "date"), misfit);
    }

    void dayIsTakenInTheProjectsZone()
    {
        const Conversion toDay{.loss = Loss::TimeOfDay, .rules = berlin};
        QCOMPARE(converted("2026-03-03T23:30:00Z"sv, "date", toDay), "'2026-03-04'");
        QCOMPARE(converted("2026-03-03 23:30:00"sv, "date", toDay), "'2026-03-03'");
        QCOMPARE(converted("2026-03-03 23:30:00"sv, "date",
                           {Type{TypeKind::TimestampTz}, {}, Loss::TimeOfDay, berlin}),
                 "'2026-03-04'");
    }

    void timestampsKeepMicroseconds()
    {
        QCOMPARE(converted("1969-12-31T10:00:00.7"sv, "timestamp"), "'1969-12-31 10:00:00.700000'");
        QCOMPARE(converted("2026-03-01 10:00:00.1234560"sv, "timestamp"), "'2026-03-01 10:00:00.123456'");
        QCOMPARE(converted("2026-03-01 10:00:00.1234567"sv, "timestamp"), misfit);
        QCOMPARE(converted("2026-03-01 24:00"sv, "timestamp"), misfit);
        QCOMPARE(converted("9999-12-31"sv, "timestamp"), "'9999-12-31 00:00:00'");
        QCOMPARE(converted("9999-12-31 23:00-05"sv, "timestamptz"), misfit);
    }

    void clockChangesAreFollowed()
    {
        const Conversion inBerlin{.rules = berlin};
        QCOMPARE(converted("2026-07-01 12:00+0530"sv, "timestamp", inBerlin), "'2026-07-01 08:30:00'");
        QCOMPARE(converted("2026-03-29 01:59"sv, "timestamptz", inBerlin), "'2026-03-29 00:59:00'");
        QCOMPARE(converted("2026-03-29 02:30"sv, "timestamptz", inBerlin), misfit);
        QCOMPARE(converted("2026-03-29 03:00"sv, "timestamptz", inBerlin), "'2026-03-29 01:00:00'");
        QCOMPARE(converted("2026-10-25 02:30"sv, "timestamptz", inBerlin), "'2026-10-25 01:30:00'");
        QCOMPARE(converted("2026-10-25 02:30"sv, "timestamptz"), "'2026-10-25 02:30:00'");
    }

    void textIsValidUtf8()
    {
        QCOMPARE(converted(" Zoë "sv, "text"), "' Zoë '");
        QCOMPARE(converted(int64_t(1), "text", {.from = Type{TypeKind::Boolean}}), "'true'");
        QCOMPARE(converted("Zo\xEB"sv, "text"), misfit);
        QCOMPARE(converted("a\0b"sv, "text"), misfit);
        QCOMPARE(converted(Bytes{"a"}, "text"), misfit);
    }

    void binaryIsBytesOrHexadecimal()
    {
        QCOMPARE(converted("\\x00fF"sv, "binary"), "x00ff");
        QCOMPARE(converted("0g"sv, "binary"), misfit);
        QCOMPARE(converted(int64_t(1), "binary"), misfit);
    }

    void equalNumbersAreSpelledAlike()
    {
        QCOMPARE(spelled(1.5, "decimal(5,2)"), "1.5");
        QCOMPARE(spelled("1.50"sv, "decimal(5,2)"), "1.5");
        QCOMPARE(spelled("1.50"sv, "text"), "1.50");
        QCOMPARE(spelled(100.0), "100");
        QCOMPARE(spelled(0.1 + 0.2), "0.3");
        QCOMPARE(spelled(0.1 + 0.2, "real"), "0.30000000000000004");
        QCOMPARE(spelled(1e21, "real"), "1000000000000000000000");
        QCOMPARE(spelled(-1e-7, "real"), "-0.0000001");
        QCOMPARE(spelled(std::numeric_limits<int64_t>::min()), "-9223372036854775808");
    }
};

QTEST_GUILESS_MAIN(ConversionTest)
#include "conversion_test.moc"
