#include "core/views/held_records.h"

#include "core/world/world.h"

#include <algorithm>

namespace offsetlab {
namespace {

/// In order, for as long as `visit` returns true.
template <typename Visit>
void forEachPolled(const World& world, const Consumer& consumer, const Visit& visit)
{
    if (!consumer.process) {
        return;
    }
    for (const auto& [input, doneAt] : consumer.process->work().inHand()) {
        const auto takes = static_cast<double>(std::max(processingTime(consumer.settings, input), Millis{1}).count());
        const double done = std::clamp(1 - static_cast<double>((doneAt - world.now()).count()) / takes, 0.0, 1.0);
        if (!visit(input, HeldRecord::State::InHand, done)) {
            return;
        }
    }
    for (const ConsumerRecord& input : consumer.process->work().waiting()) {
        if (!visit(input, HeldRecord::State::Waiting, 0.0)) {
            return;
        }
    }
}

} // namespace

std::vector<HeldRecord> nextRecordsOf(const World& world, ConsumerId consumer, std::size_t most)
{
    std::vector<HeldRecord> held;
    forEachPolled(world, world.consumer(consumer),
                  [&](const ConsumerRecord& input, HeldRecord::State state, double done) {
                      held.push_back({consumer, input.partition, input.record, state, done});
                      return held.size() < most;
                  });
    return held;
}

std::vector<HeldRecord> heldRecords(const World& world, GroupId group, TopicPartition partition,
                                    const RangeSet& offsets)
{
    std::vector<HeldRecord> held;
    const RangeSet deleted = offsets.within({Offset{0}, world.broker().log(partition).offsets().begin});
    for (const ConsumerId id : world.group(group).consumers) {
        const Consumer& consumer = world.consumer(id);
        forEachPolled(world, consumer, [&](const ConsumerRecord& input, HeldRecord::State state, double done) {
            if (input.partition == partition && offsets.contains(input.record.offset)) {
                held.push_back({id, partition, input.record, state, done});
            }
            return true;
        });
        const RangeSet ahead =
            consumer.process ? deleted.within(consumer.process->client().fetcher().buffered(partition)) : RangeSet();
        for (const OffsetRange range : ahead.ranges()) {
            for (Offset offset = range.begin; offset < range.end; offset = offset + 1) {
                held.push_back({id, partition, {.offset = offset}, HeldRecord::State::FetchedAhead});
            }
        }
    }
    return held;
}

} // namespace offsetlab
