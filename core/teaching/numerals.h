#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace offsetlab {

/// A number in English prose, in digits or spelt out.
struct Numeral {
    std::string_view word;
    /// Times its unit, if one follows: a time is in milliseconds, and a size in bytes.
    double value = 0;
    /// "one" is mostly a pronoun, so it is sure to be a count only before a word such as "record".
    bool isCertain = true;
};

/// Digits within a name, as in P0, billing-1 or "lesson 8", are none.
std::vector<Numeral> numeralsIn(std::string_view prose);
/// "1,000", "2.5" or "500ms"; none for any other word.
std::optional<double> valueOfDigits(std::string_view word);

} // namespace offsetlab
