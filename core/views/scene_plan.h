#pragma once

#include "core/scenario/editing.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace offsetlab {

class World;

// The rules of building a scene in the window.

/// A topic, a producer or a group that is about to be added.
struct NewItem {
    Subject subject;
    /// The partitions of a topic, or the consumers of a group.
    std::int64_t count = 1;
    /// The one that a producer writes to, or those that a group reads.
    std::vector<std::string> topics;
    /// Of each partition of a topic.
    std::int64_t copies = 1;
    GroupType type = GroupType::Consumer;
};

struct AdditionOffer {
    /// With a name that the run uses at no time.
    NewItem suggested;
    std::int64_t largestCount = 1;
    /// The topics to choose from.
    std::vector<std::string> topics;
};
/// Nothing can be written or read without a topic, so a world that has none is offered one, whatever is `wanted`.
AdditionOffer offerToAdd(const Scenario& scenario, const World& world, Scope wanted);

/// With timings that suit a class. This and the next are none for what cannot be added or removed.
std::optional<Action> additionOf(const World& world, const NewItem& item);
std::optional<Action> removalOf(const Subject& subject);
/// None if the topic has as many as it can have.
std::optional<Action> onePartitionMore(const World& world, TopicId topic);
/// Gives a group a new topic to write to, and makes it commit in transactions.
std::vector<Action> outputTopicFor(const Scenario& scenario, const std::string& group);
/// A new retry topic, which the group reads too, and a new dead-letter topic.
std::vector<Action> retryTopicsFor(const Scenario& scenario, const World& world, GroupId group);

/// Whether its settings hold for the whole run, so that a change rewrites the scenario and is no action.
constexpr bool isSetFromTheStart(Scope scope)
{
    return scope == Scope::Run || scope == Scope::Broker;
}
/// Makes any other change from now on.
Action actionFor(const Tweak& tweak);

} // namespace offsetlab
