#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace offsetlab {

/// When a figure is read: as a step or a challenge begins, or once it has played.
enum class Moment : std::uint8_t { Start, End };

/// One operand of a sum such as `log_end - 1`.
struct Term {
    /// What joins it to those before it: + - * or /.
    char sign = '+';
    /// A figure of the run, by name. Empty where it has a value already.
    std::string figure;
    double value = 0;
};
using Sum = std::vector<Term>;

/// Numbers in a lesson's or a challenge's text, and the figures of the run that they must equal.
struct Claim {
    /// As the student reads them: "six seconds", "0, 1 and 2".
    std::string words;
    /// A time is in milliseconds, and a size in bytes.
    std::vector<double> numbers;
    /// Empty for a number that the text has left unmarked.
    Sum sum;
    /// Where the numbers are a run of offsets from `sum`: the offset after their last.
    std::optional<Sum> end;
    /// It is marked as saying nothing about the scene, like the 1 of "offset + 1".
    bool isGeneral = false;
    /// When its text is on screen.
    Moment moment{};
    std::uint32_t line = 0;
};

} // namespace offsetlab
