#pragma once

#include "core/events/costs.h"
#include "core/scenario/refusal.h"
#include "ui/text/words.h"

#include <cstdint>
#include <optional>
#include <span>

namespace offsetlab {

struct Event;
struct TimedAction;
enum class MoveWait : std::uint8_t;

/// How strong a claim an event has on the banner.
enum class Weight : std::uint8_t { Unsaid, Background, Matter, Turning };

/// The one place where events become sentences, for the banner, the list and the terminal alike.
/// It takes only names from the world, so an old event reads as it did when it was new.
class Narrator {
    Q_DECLARE_TR_FUNCTIONS(Narrator)

public:
    explicit Narrator(const World& world);

    /// What lies ahead is worded as a condition, since any moment may be the one at which this is read.
    Sentence tell(const Event& event) const;
    /// For an event that has only just happened, this plays ahead and says what will come of it.
    Sentence tellAsNews(const Event& event, std::span<const TimedAction> ahead) const;
    /// The group that an event concerns, if it concerns just one.
    std::optional<GroupId> groupOf(const Event& event) const;
    static Weight weightOf(const Event& event);

    static QString explain(const Refusal& refusal);
    static Sentence nothingComing();
    static Sentence logsFull(std::int64_t limit);
    static Sentence halted(RunLimit limit);
    /// With `lostItsPlace`, the run had to be given up.
    static Sentence outOfMemory(bool lostItsPlace);

    /// What a drop would cost, and the real call behind it.
    Sentence preview(GroupId group, PartitionOffset target, std::span<const TimedAction> ahead) const;
    static QString whyWaiting(MoveWait reason);
    /// "replay 5 records", for a cell of a table.
    static QString effectOf(const MoveCost& cost);

private:
    const World& m_world;
};

} // namespace offsetlab
