#pragma once

#include "core/base/range_set.h"
#include "core/scenario/scenario.h"

#include <array>
#include <set>

namespace offsetlab {

/// What a student answers, and what the simulation does: nothing, a number, a name, or some records.
using Reply = std::variant<std::monostate, std::int64_t, std::string, RangeSet>;

Reply asReply(const ReportValue& value);
/// As a file has it.
std::string asInFile(const Reply& reply);
/// "4", "4 and 5", "4 to 7" or "none".
std::string inWords(const Reply& reply);

/// A field of the report at some address, as a step leaves it.
struct Reading {
    /// Not in the report: the lowest offset that is processed during the step.
    static constexpr std::string_view resumedAt = "resumed_at";

    Expectation address;
    std::string field;
    /// It is how much the field grows during the step.
    bool ofChange = false;

    /// A place in a log.
    bool isOffset() const;
    /// A count of records, which could be told one by one.
    bool isOfRecords() const;
    bool isName() const { return field == "owner" || field == "state"; }

    bool operator==(const Reading&) const = default;
};

/// A mark on the stage that can give the answer to a prediction away.
enum class Spoiler : std::uint8_t { Earliest, Latest, Countdowns, Hatching, Position, Lag };
inline constexpr std::array<std::string_view, 6> spoilerNames{"earliest", "latest",   "countdowns",
                                                              "hatching", "position", "lag"};
using Spoilers = std::set<Spoiler>;

/// It goes by the field alone, so that a mark's absence tells nothing either.
Spoilers spoilersOf(const Reading& reading);

enum class Asking : std::uint8_t { Choice, Number, Pin, Pick };
inline constexpr std::array<std::string_view, 4> askingNames{"choice", "number", "pin", "pick"};

struct Answer {
    std::string text;
    /// What the reading would be if this were right. In a question about a concept, its place among the answers.
    Reply value;
    /// Why it is right, or why it is tempting.
    std::string why;
    /// The mistaken belief that leads to it, in a line.
    std::string misconception;

    bool operator==(const Answer&) const = default;
};

/// A prediction of how its step will end, or a question about a concept.
struct Question {
    std::string text;
    Asking asking = Asking::Choice;
    /// None for a concept, where the file's word stands.
    std::optional<Reading> reading;
    /// Those to choose from. Asked in another way, they are the ones that have an explanation.
    std::vector<Answer> answers;
    /// The answer that the file says is right, and the line that says so.
    std::optional<std::size_t> stated;
    std::uint32_t line = 0;

    bool isOnStage() const { return asking == Asking::Pin || asking == Asking::Pick; }
    /// Null if it lists none with that value.
    const Answer* answerWith(const Reply& value) const;
    /// The text of the answer with that value, or else the value itself.
    std::string wordsFor(const Reply& value) const;
};

/// Bounds on a reading.
struct Condition {
    Reading reading;
    std::optional<std::int64_t> least;
    std::optional<std::int64_t> most;

    bool isMetBy(const Reply& value) const;
    bool operator==(const Condition&) const = default;
};

/// What a step asks the student to bring about, in any way that they like.
struct Aim {
    std::string text;
    std::vector<Condition> conditions;
    std::vector<std::string> hints;
    std::uint32_t line = 0;
};

} // namespace offsetlab
