#include "engine/sources/writtennumber.h"

#include "engine/values/ascii.h"

#include <array>

namespace starwright {

namespace {

/// Takes the sign off either end. True for a negative number.
bool takeWrittenSign(std::string_view &text)
{
    if (takePrefix(text, "-") || takePrefix(text, "\u2212"))
        return true;
    if (takePrefix(text, "+"))
        return false;
    if ((text.ends_with(')') && takePrefix(text, "(")) || text.ends_with('-')) {
        text.remove_suffix(1);
        return true;
    }
    return false;
}

constexpr std::array<std::string_view, 10> currencySigns{"R$", "$",   "€",   "£",   "¥",
                                                         "₹",  "CHF", "EUR", "GBP", "USD"};

bool takeCurrency(std::string_view &text)
{
    if (text.empty() || (isDigit(text.front()) && isDigit(text.back())))
        return false;
    for (const std::string_view sign : currencySigns) {
        const bool isInFront = text.starts_with(sign);
        if (!isInFront && !text.ends_with(sign))
            continue;
        std::string_view rest =
            isInFront ? text.substr(sign.size()) : text.substr(0, text.size() - sign.size());
        const size_t size = rest.size();
        for (const std::string_view blank : {" ", "\u00A0", "\u202F"}) {
            while (isInFront ? rest.starts_with(blank) : rest.ends_with(blank))
                rest = rest.substr(isInFront ? blank.size() : 0, rest.size() - blank.size());
        }
        // EUR100 is more likely a code than an amount.
        if (rest.size() == size && sign.back() >= 'A' && sign.back() <= 'Z')
            return false;
        text = rest;
        return true;
    }
    return false;
}

std::string_view thousandsMarkAt(std::string_view text, DecimalMark mark)
{
    const std::array<std::string_view, 6> marks{
        mark == DecimalMark::Point ? "," : ".", " ", "'", "\u2019", "\u00A0", "\u202F"};
    const auto *found =
        std::ranges::find_if(marks, [&](std::string_view one) { return text.starts_with(one); });
    return found == marks.end() ? std::string_view() : *found;
}

} // namespace

std::optional<std::string_view> plainNumber(std::string_view text, DecimalMark mark, std::string &buffer)
{
    buffer.clear();
    const bool hasOuterCurrency = takeCurrency(text);
    if (takeWrittenSign(text))
        buffer += '-';
    if (!hasOuterCurrency)
        takeCurrency(text);
    const std::string_view firstGroup = takeDigits(text);
    buffer += firstGroup;
    if (!text.empty() && !firstGroup.empty() && firstGroup.size() <= 3 && firstGroup.front() != '0') {
        const std::string_view thousandsMark = thousandsMarkAt(text, mark);
        while (!thousandsMark.empty() && takePrefix(text, thousandsMark)) {
            const std::string_view group = takeDigits(text);
            if (group.size() != 3)
                return {};
            buffer += group;
        }
    }

    std::string_view decimals;
    if (text.starts_with(char(mark))) {
        text.remove_prefix(1);
        decimals = takeDigits(text);
        buffer += '.';
        buffer += decimals;
    }
    if (firstGroup.empty() && decimals.empty())
        return {};

    if (takePrefix(text, "e") || takePrefix(text, "E")) {
        buffer += !takePrefix(text, "+") && takePrefix(text, "-") ? "e-" : "e";
        const std::string_view exponent = takeDigits(text);
        if (exponent.empty())
            return {};
        buffer += exponent;
    }
    return text.empty() ? std::optional<std::string_view>(buffer) : std::nullopt;
}

std::string_view currencyOf(std::string_view number)
{
    if (std::ranges::all_of(number, [](char c) { return c >= '(' && c <= '9'; }))
        return {};
    const auto *found = std::ranges::find_if(currencySigns, [number](std::string_view sign) {
        return number.find(sign) != std::string_view::npos;
    });
    return found == currencySigns.end() ? std::string_view() : *found;
}

bool MarkEvidence::note(std::string_view text)
{
    std::string buffer;
    const bool readsWithPoint = plainNumber(text, DecimalMark::Point, buffer).has_value();
    const bool readsWithComma = plainNumber(text, DecimalMark::Comma, buffer).has_value();
    if (readsWithPoint && readsWithComma) {
        hasOpenPoint |= text.find('.') != std::string_view::npos;
        hasOpenComma |= text.find(',') != std::string_view::npos;
    } else {
        showsPoint |= readsWithPoint;
        showsComma |= readsWithComma;
    }
    return readsWithPoint || readsWithComma;
}

void MarkEvidence::add(const MarkEvidence &other)
{
    showsPoint |= other.showsPoint;
    showsComma |= other.showsComma;
    hasOpenPoint |= other.hasOpenPoint;
    hasOpenComma |= other.hasOpenComma;
}

std::optional<DecimalMark> MarkEvidence::shownMark() const
{
    if (showsPoint == showsComma)
        return {};
    return showsPoint ? DecimalMark::Point : DecimalMark::Comma;
}

std::optional<DecimalMark> settledMark(const MarkEvidence &column, const MarkEvidence &file, char delimiter)
{
    if (column.showsPoint || column.showsComma)
        return column.shownMark();
    if (!column.hasOpenPoint && !column.hasOpenComma)
        return DecimalMark::Point;
    if (file.showsComma)
        return file.shownMark();
    // Semicolons are what spreadsheets write where the point sets off thousands.
    if ((column.hasOpenPoint && delimiter == ';') || (column.hasOpenComma && !file.showsPoint))
        return {};
    return DecimalMark::Point;
}

} // namespace starwright
