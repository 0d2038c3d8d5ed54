#pragma once

#include "core/base/shared.h"
#include "core/events/cue.h"
#include "core/teaching/claim.h"
#include "core/teaching/control.h"
#include "core/teaching/question.h"
#include "core/teaching/skill.h"

#include <map>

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

/// The parts of a step take place in the order in which they are listed. Its texts are Markdown.
struct Step {
    struct Until {
        Cue::Kind cue{};
        /// Anybody's, if empty.
        std::string subject;
    };

    struct Later {
        Millis delay{};
        Action action;
    };

    struct Practice {
        /// The name of a skill, or of one kind of question.
        std::string wanted;
        /// Empty for that of the kind.
        std::string title;
        /// The kind that has been drawn.
        std::string_view kind;
    };

    /// With this, the rest is generated.
    std::optional<Practice> practice;
    /// For this step alone. The lesson's own waits meanwhile.
    Shared<Scenario> scene;
    /// The actions that set a fresh scene, which is on screen as soon as the text is.
    std::vector<Action> opening;
    std::string title;
    std::string text;
    WindowParts windowParts;
    /// Left out of the picture until it plays.
    Spoilers withheld;
    std::vector<Spot> spots;
    std::optional<Question> question;
    /// With one, the tasks, the actions and the play are only one way to reach it.
    std::optional<Aim> aim;
    /// Its question tests what has been taught, where the others lead up to it.
    bool isUnaided = false;
    /// What its question or goal counts for in a class report.
    std::optional<Skill> skill;
    /// What the student does.
    std::vector<Action> tasks;
    /// What the lesson does.
    std::vector<Action> actions;
    std::vector<Later> later;
    std::optional<Until> until;
    Millis play{0};
    /// None to leave it to the length of the play.
    std::optional<double> speed;
    std::string then;
    std::vector<Spot> thenSpots;
    /// Playing it opens the crash sweep, on the scene that the lesson declares.
    bool sweeps = false;
    /// For the student to type into the terminal.
    std::string command;
    /// For the teacher alone.
    std::string notes;
    std::vector<Expectation> expectations;
    std::vector<Claim> claims;
    std::uint32_t line = 0;

    /// Whether there is anything to it but reading.
    bool unfolds() const
    {
        return asks() || !tasks.empty() || !actions.empty() || until || play > Millis{0} || !then.empty() || sweeps;
    }
    bool asks() const { return question || aim; }
    bool beginsAfresh() const { return scene || !opening.empty(); }
    /// Those that it withholds; and those that could answer its question, unless it points at them.
    Spoilers spoilers() const;
};

struct Lesson {
    std::int64_t minutes = 0;
    /// The step whose end is the lesson's picture.
    std::size_t picture = 0;
    /// Each number in its texts is among the claims of its steps.
    bool isChecked = false;
    std::vector<Step> steps;
    /// The name of the challenge that it leads to; empty for none.
    std::string challenge;
    /// What brings the scene to life once it has ended.
    std::vector<Action> freePlay;
};

/// How far a student has got with a lesson. Each is more than the one before.
enum class Standing : std::uint8_t { NotStarted, Started, Seen, Answered, Right };
inline constexpr std::array<std::string_view, 5> standingNames{"not started", "started", "seen", "answered", "right"};

/// `answers` has, by its number from 1, whether each step that has been answered was got right. It is right when its
/// unaided questions are, or where it has none, when all its questions and goals are.
Standing standingIn(const Lesson& lesson, bool isBegun, bool isSeenToTheEnd, const std::map<int, bool>& answers);

} // namespace offsetlab
