#pragma once

#include "core/events/event.h"
#include "core/scenario/action.h"

#include <span>

// What becomes of the records that an event has put in a group's way, found by playing a copy of the world ahead.

namespace offsetlab {

class World;

/// The scenario's actions that are still to come, in running order.
using ActionsAhead = std::span<const TimedAction>;

/// How a group fares if nobody interferes.
struct Prospect {
    enum class Deleter : std::uint8_t { Retention, Compaction, Request };

    /// It processes every one of them that is not among those below.
    bool isCertain = false;
    /// Of those to be processed again, and of those that it had missed: the ones deleted before it gets there.
    std::int64_t repeatsDeleted = 0;
    std::int64_t missedDeleted = 0;
    /// What takes the last of those.
    Deleter deleter = Deleter::Retention;
    /// None of its consumers is running or due to start, so this supposes that they start now.
    bool needsStart = false;

    std::int64_t deleted() const { return repeatsDeleted + missedDeleted; }
};

/// `world` must be at the moment of the event. None for an event that sends a group over no record again.
std::optional<Prospect> prospectOf(const World& world, ActionsAhead ahead, const EventBody& event);

/// Why an action would be refused now, if it would.
std::optional<Refusal> refusalOf(const World& world, const Action& action);

/// What dropping a bookmark leads to, once any wait is over.
struct DropProspect {
    event::BookmarkMoved moved;
    std::optional<Prospect> prospect;
};

/// None if the move would still be waiting at the end of a bounded look ahead.
std::optional<DropProspect> prospectOfDrop(const World& world, ActionsAhead ahead, GroupId group,
                                           PartitionOffset target);

} // namespace offsetlab
