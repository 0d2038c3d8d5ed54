#include "core/views/trips.h"

#include "core/views/history.h"
#include "core/world/world.h"

#include <algorithm>
#include <utility>

namespace offsetlab {
namespace {

Trip pollOf(const World& world, TopicPartition partition, OffsetRange span, std::optional<ConsumerId> consumer)
{
    const Record* first = world.broker().log(partition).find(span.begin);
    return {Trip::Kind::Poll, partition, span, {}, consumer, first != nullptr ? first->key : Payload()};
}

void addTripsOf(const Event& event, const World& world, std::vector<Trip>& trips)
{
    using enum Trip::Kind;
    if (const auto* polled = std::get_if<event::Polled>(&event.body)) {
        for (const auto& [partition, offsets] : polled->records) {
            const OffsetRange span{offsets.ranges().front().begin, offsets.ranges().back().end};
            trips.push_back(pollOf(world, partition, span, polled->consumer));
        }
    } else if (const auto* run = std::get_if<event::Processed>(&event.body)) {
        trips.push_back({Process, run->partition, {run->offset, run->offset + 1}, {}, run->consumer, run->key});
    } else if (const auto* committed = std::get_if<event::Committed>(&event.body)) {
        for (const auto& [partition, offset] : committed->moved) {
            trips.push_back({Commit, partition, {offset, offset}, {}, committed->consumer});
        }
    } else if (const auto* fetched = std::get_if<event::RealFetched>(&event.body);
               fetched != nullptr && !fetched->missed) {
        trips.push_back(pollOf(world, fetched->partition, fetched->offsets, fetched->consumer));
    } else if (const auto* real = std::get_if<event::RealCommitted>(&event.body)) {
        for (const auto& [partition, from, to] : real->moves) {
            trips.push_back({real->consumer ? Commit : Move, partition, {to, to}, {}, real->consumer});
        }
    } else if (const auto* revoked = std::get_if<event::Revoked>(&event.body)) {
        for (const TopicPartition partition : revoked->partitions) {
            trips.push_back({Revoke, partition, {}, {}, revoked->consumer});
        }
    } else if (const auto* moved = std::get_if<event::BookmarkMoved>(&event.body)) {
        for (const BookmarkMove& move : moved->moves) {
            trips.push_back({Move, move.partition, {move.to, move.to}});
        }
    }
}

} // namespace

std::vector<Trip> TripWatcher::look(const World& world, const History& history)
{
    std::vector<Trip> trips;
    // A producer's steady flow raises no events.
    for (const TopicId topic : world.topicIds()) {
        for (const TopicPartition partition : world.partitionsOf(topic)) {
            const PartitionLog& log = world.broker().log(partition);
            const Offset end = log.offsets().end;
            const Offset seen = std::exchange(m_logEnds.try_emplace(partition, end).first->second, end);
            if (const Record* newest = seen < end ? log.find(end - 1) : nullptr;
                newest != nullptr && newest->producer) {
                trips.push_back({Trip::Kind::Produce, partition, {end - 1, end}, newest->producer, {}, newest->key});
            }
        }
    }
    const EventLog& log = history.events(Importance::Routine);
    for (std::int64_t next = std::max(m_nextEvent.value_or(log.nextNumber()), log.firstNumber());
         next < log.nextNumber(); ++next) {
        addTripsOf(log.at(next), world, trips);
    }
    m_nextEvent = log.nextNumber();
    std::erase_if(trips, [&world](const Trip& trip) { return !world.broker().has(trip.partition); });
    return trips;
}

} // namespace offsetlab
