#include "core/views/tool_plans.h"

#include "core/base/overloaded.h"
#include "core/protocol/key_hash.h"
#include "core/views/real_clients.h"
#include "core/world/world.h"

#include <optional>
#include <variant>

namespace offsetlab {

namespace {

/// The first event of this kind that an action raises, or its refusal, if there is either.
template <typename Body>
std::optional<Event> tryOut(const World& world, const Action& action)
{
    std::optional<Event> outcome;
    World(world).apply(action, [&outcome](Event&& event) {
        if (!outcome
            && (std::holds_alternative<Body>(event.body) || std::holds_alternative<event::Refused>(event.body))) {
            outcome = std::move(event);
        }
    });
    return outcome;
}

PlannedReset::Caveat caveatOf(const action::ResetOffsets::Target& target, const BookmarkMove& move, Offset logEnd)
{
    using Reset = action::ResetOffsets;
    using enum PlannedReset::Caveat;
    const PlannedReset::Caveat byOffset = move.asked != move.to ? KeptWithinLog : None;
    const PlannedReset::Caveat byTime = move.to == logEnd ? NothingThatRecent : None;
    return std::visit(Overloaded{
                          [](Reset::ToEarliest) { return None; },
                          [](Reset::ToLatest) { return None; },
                          [&](Offset) { return byOffset; },
                          [&](Reset::ShiftBy) { return byOffset; },
                          [&](Millis) { return byTime; },
                          [&](Reset::ByDuration) { return byTime; },
                      },
                      target);
}

} // namespace

tl::expected<std::vector<PlannedReset>, Refusal> planReset(const World& world, const action::ResetOffsets& reset)
{
    const Event outcome = tryOut<event::BookmarkMoved>(world, reset).value();
    if (const auto* refused = std::get_if<event::Refused>(&outcome.body)) {
        return tl::make_unexpected(refused->refusal);
    }
    std::vector<PlannedReset> plan;
    for (const BookmarkMove& move : std::get<event::BookmarkMoved>(outcome.body).moves) {
        plan.push_back({move, caveatOf(reset.target, move, world.broker().log(move.partition).highWatermark())});
    }
    return plan;
}

GroupSwitch switchOf(const World& world, GroupId group)
{
    GroupSwitch actions;
    for (const ConsumerId id : simulatedConsumersOf(world, group)) {
        if (const Consumer& consumer = world.consumer(id); consumer.process) {
            actions.stop.emplace_back(action::Stop{consumer.identity.name});
        } else {
            actions.start.emplace_back(action::Start{consumer.identity.name});
        }
    }
    if (!actions.stop.empty()) {
        actions.start.clear();
    }
    return actions;
}

DeletionPlan planDeletion(const World& world, const action::DeleteRecords& request)
{
    const Event outcome = tryOut<event::Expired>(world, request).value();
    const auto* expired = std::get_if<event::Expired>(&outcome.body);
    return {expired != nullptr ? expired->offsets : OffsetRange(), outcome};
}

tl::expected<std::optional<PartitionOffset>, Refusal> planSend(const World& world, const action::Produce& produce)
{
    const std::optional<Event> outcome = tryOut<event::Produced>(world, produce);
    if (!outcome) {
        return std::optional<PartitionOffset>();
    }
    if (const auto* refused = std::get_if<event::Refused>(&outcome->body)) {
        return tl::make_unexpected(refused->refusal);
    }
    const auto& produced = std::get<event::Produced>(outcome->body);
    return PartitionOffset{produced.partition, produced.offsets.begin};
}

KeySum sumFor(const World& world, TopicId topic, std::string_view key, KeyHash hash)
{
    const auto partitions = static_cast<std::int32_t>(world.broker().topic(topic).partitions.size());
    return {hashOf(key, hash), partitions, partitionForKey(key, partitions, hash)};
}

} // namespace offsetlab
