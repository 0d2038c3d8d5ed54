#include "core/teaching/numerals.h"

#include "core/files/quantities.h"

#include <algorithm>
#include <array>
#include <map>
#include <string>

namespace offsetlab {

namespace {

bool isDecimalDigit(char each)
{
    return each >= '0' && each <= '9';
}

bool isWordLetter(char each)
{
    return (each >= 'a' && each <= 'z') || (each >= 'A' && each <= 'Z') || each == '_';
}

/// Whether the character at `index` carries on a word: c-2, 2.5 and 1,000 are one each.
bool continuesWord(std::string_view prose, std::size_t index)
{
    const char each = prose[index];
    if (isDecimalDigit(each) || isWordLetter(each)) {
        return true;
    }
    if (index == 0 || index + 1 == prose.size() || !isDecimalDigit(prose[index + 1])) {
        return false;
    }
    return each == '-' ? isWordLetter(prose[index - 1])
                       : (each == '.' || each == ',') && isDecimalDigit(prose[index - 1]);
}

std::vector<std::string_view> wordsOfProse(std::string_view prose)
{
    std::vector<std::string_view> words;
    for (std::size_t index = 0; index < prose.size(); ++index) {
        const std::size_t start = index;
        while (index < prose.size() && continuesWord(prose, index)) {
            ++index;
        }
        if (index > start) {
            words.push_back(prose.substr(start, index - start));
        }
    }
    return words;
}

std::string uncapitalised(std::string_view word)
{
    std::string lower(word);
    std::ranges::transform(lower, lower.begin(), [](char each) {
        return each >= 'A' && each <= 'Z' ? static_cast<char>(each - 'A' + 'a') : each;
    });
    return lower;
}

using NamedValues = std::map<std::string_view, double>;

std::optional<double> valueNamed(const NamedValues& values, std::string_view word)
{
    const auto found = values.find(uncapitalised(word));
    return found == values.end() ? std::nullopt : std::optional(found->second);
}

std::optional<double> sizeOfUnit(std::string_view word)
{
    static const NamedValues units{
        {"ms", 1},        {"s", 1e3},       {"second", 1e3},   {"seconds", 1e3}, {"m", 6e4},   {"minute", 6e4},
        {"minutes", 6e4}, {"h", 36e5},      {"hour", 36e5},    {"hours", 36e5},  {"d", 864e5}, {"day", 864e5},
        {"days", 864e5},  {"week", 6048e5}, {"weeks", 6048e5}, {"kb", 1e3},      {"mb", 1e6},  {"gib", 1 << 30}};
    return valueNamed(units, word);
}

std::optional<double> valueSpeltOut(std::string_view word)
{
    // "first" and "second" are left out: they order things far more often than they count them.
    static const NamedValues names{
        {"zero", 0},      {"one", 1},       {"two", 2},       {"three", 3},    {"four", 4},      {"five", 5},
        {"six", 6},       {"seven", 7},     {"eight", 8},     {"nine", 9},     {"ten", 10},      {"eleven", 11},
        {"twelve", 12},   {"thirteen", 13}, {"fourteen", 14}, {"fifteen", 15}, {"sixteen", 16},  {"seventeen", 17},
        {"eighteen", 18}, {"nineteen", 19}, {"twenty", 20},   {"thirty", 30},  {"forty", 40},    {"fifty", 50},
        {"sixty", 60},    {"seventy", 70},  {"eighty", 80},   {"ninety", 90},  {"hundred", 100}, {"thousand", 1e3},
        {"million", 1e6}, {"dozen", 12},    {"half", 0.5},    {"third", 3},    {"fourth", 4},    {"fifth", 5},
        {"sixth", 6},     {"seventh", 7},   {"eighth", 8},    {"ninth", 9},    {"tenth", 10},    {"eleventh", 11},
        {"twelfth", 12}};
    return valueNamed(names, word);
}

bool isCountedThing(std::string_view word)
{
    constexpr std::array<std::string_view, 6> things{"record", "order", "consumer", "duplicate", "charge", "more"};
    return sizeOfUnit(word) || std::ranges::count(things, word) > 0;
}

} // namespace

std::optional<double> valueOfDigits(std::string_view word)
{
    if (word.empty() || !isDecimalDigit(word.front())) {
        return std::nullopt;
    }
    const auto digits = static_cast<std::size_t>(std::ranges::find_if(word, isWordLetter) - word.begin());
    std::string plain(word.substr(0, digits));
    std::erase(plain, ',');
    constexpr std::string_view figures = "0123456789";
    const std::size_t point = plain.find_first_not_of(figures);
    const bool hasFraction = point != std::string::npos && plain[point] == '.';
    const std::size_t end = hasFraction ? plain.find_first_not_of(figures, point + 1) : point;
    return parseDecimal(plain.substr(0, end)).value_or(0) * sizeOfUnit(word.substr(digits)).value_or(1);
}

std::vector<Numeral> numeralsIn(std::string_view prose)
{
    const std::vector<std::string_view> words = wordsOfProse(prose);
    std::vector<Numeral> numerals;
    for (std::size_t index = 0; index < words.size(); ++index) {
        const std::string_view word = words[index];
        const std::optional<double> value = isDecimalDigit(word.front()) ? valueOfDigits(word) : valueSpeltOut(word);
        if (!value || (index > 0 && uncapitalised(words[index - 1]) == "lesson")) {
            continue;
        }
        // Only a space may lie between them: "the last one's" and "the last one. Order" count nothing.
        const bool isFollowed = index + 1 < words.size() && words[index + 1].data() == word.data() + word.size() + 1
                                && *(words[index + 1].data() - 1) == ' ';
        const std::string_view next = isFollowed ? words[index + 1] : std::string_view();
        numerals.push_back(
            {word, *value * sizeOfUnit(next).value_or(1), uncapitalised(word) != "one" || isCountedThing(next)});
    }
    return numerals;
}

} // namespace offsetlab
