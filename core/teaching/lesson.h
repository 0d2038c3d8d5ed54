#pragma once

#include "core/events/cue.h"
#include "core/scenario/scenario.h"
#include "core/teaching/claim.h"
#include "core/teaching/control.h"

namespace offsetlab {

/// A part of the window that a step points at.
struct Spot {
    enum class Kind : std::uint8_t {
        Topic,
        Partition,
        Records,
        Earliest,
        Latest,
        Track,
        Bookmark,
        Position,
        Lag,
        Producer,
        Group,
        Counters,
        Consumer,
        Panel,
        Banner
    };
    static constexpr std::array<std::string_view, 15> kindNames{
        "topic", "partition", "records", "earliest", "latest",   "track", "bookmark", "position",
        "lag",   "producer",  "group",   "counters", "consumer", "panel", "banner"};

    Kind kind{};
    /// Of the producer, group or consumer.
    std::string name;
    std::string topic;
    /// Every partition of the topic when left out.
    std::optional<PartitionId> partition;
    OffsetRange offsets;
    /// As if it had been clicked, too.
    bool select = false;

    bool isInLane() const { return kind >= Kind::Partition && kind <= Kind::Lag; }
    bool operator==(const Spot&) const = default;
};

/// A mark on the logs that can give the answer to a prediction away.
enum class Spoiler : std::uint8_t { Earliest, Latest, Countdowns, Hatching };
inline constexpr std::array<std::string_view, 4> spoilerNames{"earliest", "latest", "countdowns", "hatching"};
using Spoilers = std::set<Spoiler>;

struct Answer {
    std::string text;
    /// What the question's field would be if this were right.
    ReportValue value;
    /// Why it is right, or why it is tempting.
    std::string why;
};

/// A prediction of what one field of the report will be at the end of its step.
struct Question {
    std::string text;
    Expectation address;
    std::string field;
    /// It asks how much the field will grow during the step.
    bool ofChange = false;
    std::vector<Answer> answers;
    /// The answer that the file says is right, and the line that says so.
    std::size_t stated = 0;
    std::uint32_t line = 0;
};

/// The parts of a step take place in the order in which they are listed. Its texts are Markdown.
struct Step {
    struct Until {
        Cue::Kind cue{};
        /// Anybody's, if empty.
        std::string subject;
    };

    /// The actions that set a fresh scene, which is on screen as soon as the text is.
    std::vector<Action> opening;
    std::string title;
    std::string text;
    WindowParts windowParts;
    /// Left out of the picture until it plays.
    Spoilers withheld;
    std::vector<Spot> spots;
    std::optional<Question> question;
    /// What the student does.
    std::vector<Action> tasks;
    /// What the lesson does.
    std::vector<Action> actions;
    std::optional<Until> until;
    Millis play{0};
    /// None to leave it to the length of the play.
    std::optional<double> speed;
    std::string then;
    std::vector<Spot> thenSpots;
    std::vector<Expectation> expectations;
    std::vector<Claim> claims;
    std::uint32_t line = 0;

    /// Whether there is anything to it but reading.
    bool unfolds() const
    {
        return question || !tasks.empty() || !actions.empty() || until || play > Millis{0} || !then.empty();
    }
};

struct Lesson {
    std::int64_t minutes = 0;
    /// The step whose end is the lesson's picture.
    std::size_t picture = 0;
    /// Each number in its texts is among the claims of its steps.
    bool isChecked = false;
    std::vector<Step> steps;
};

} // namespace offsetlab
