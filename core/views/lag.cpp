#include "core/views/lag.h"

#include "core/world/ownership.h"

namespace offsetlab {
namespace {

std::int64_t secondsBehind(const PartitionLog& log, Offset from, Millis now)
{
    const Record* oldest = log.findFrom(from);
    while (oldest != nullptr && oldest->isMarker()) {
        oldest = log.findFrom(oldest->offset + 1);
    }
    return oldest == nullptr || oldest->offset >= log.highWatermark()
               ? 0
               : std::max(now - oldest->timestamp, Millis{0}) / std::chrono::seconds{1};
}

std::optional<std::int64_t> lagBehind(const World& world, GroupId group, TopicPartition partition, LagMeasure measure,
                                      const Consumer* reader, std::optional<Offset> committed)
{
    const PartitionLog& log = world.broker().log(partition);
    if (reader != nullptr && measure == LagMeasure::Position) {
        if (const std::optional<Offset> position = reader->process->client().fetcher().position(partition)) {
            return log.readable(reader->settings.isolation).end - *position;
        }
    }
    if (!committed) {
        return std::nullopt;
    }
    if (measure == LagMeasure::Seconds) {
        return secondsBehind(log, *committed, world.now());
    }
    const SharePartition* shared = world.broker().sharePartition(group, partition);
    return log.highWatermark() - *committed - (shared != nullptr ? shared->finished().count() : 0);
}

bool needsReader(const World& world, GroupId group, TopicPartition partition)
{
    return !isInactive(world.broker().coordinator(group).state()) && world.ledger().page(group, partition).origin()
           && world.broker().has(partition) && world.isWanted(group, partition.topic)
           && realOwnerOf(world, group, partition) == nullptr;
}

} // namespace

std::optional<std::int64_t> lag(const World& world, GroupId group, TopicPartition partition, LagMeasure measure)
{
    return lagBehind(world, group, partition, measure,
                     measure == LagMeasure::Position ? readerOf(world, group, partition) : nullptr,
                     world.broker().coordinator(group).committed(partition));
}

std::vector<PartitionLag> lagsOf(const World& world, GroupId group)
{
    std::vector<const Consumer*> members;
    for (const ConsumerId id : world.group(group).consumers) {
        if (const Consumer& consumer = world.consumer(id); consumer.process && isEntitled(world, consumer)) {
            members.push_back(&consumer);
        }
    }
    const std::vector<TopicPartition> partitions = world.partitionsOf(group);
    std::vector<PartitionLag> lags;
    lags.reserve(partitions.size());
    for (const TopicPartition partition : partitions) {
        const auto found = std::ranges::find_if(members, [partition](const Consumer* each) {
            return each->process->client().fetcher().isAssigned(partition);
        });
        const Consumer* reader = found == members.end() ? nullptr : *found;
        const std::optional<Offset> committed = world.broker().coordinator(group).committed(partition);
        PartitionLag& row = lags.emplace_back(PartitionLag{
            .partition = partition, .isStalled = reader == nullptr && needsReader(world, group, partition)});
        for (const LagMeasure measure : lagMeasures) {
            row.measures.at(indexOf(measure)) = lagBehind(world, group, partition, measure, reader, committed);
        }
    }
    return lags;
}

bool isStalled(const World& world, GroupId group, TopicPartition partition)
{
    return needsReader(world, group, partition) && readerOf(world, group, partition) == nullptr;
}

HollowLag& HollowLag::operator+=(const HollowLag& other)
{
    deleted += other.deleted;
    gaps += other.gaps;
    markers += other.markers;
    aborted += other.aborted;
    behindOpenTransaction += other.behindOpenTransaction;
    return *this;
}

HollowLag hollowLag(const World& world, GroupId group, PartitionOffset place)
{
    const auto [partition, from] = place;
    const PartitionLog& log = world.broker().log(partition);
    const IsolationLevel isolation = world.group(group).settings.isolation;
    const OffsetRange ahead{from, log.readable(isolation).end};
    return {.deleted = OffsetRange{from, log.offsets().begin}.size(),
            .gaps = log.gaps().countWithin(ahead),
            .markers = log.markers().countWithin(ahead),
            .aborted = isolation == IsolationLevel::ReadCommitted ? log.aborted().countWithin(ahead) : 0,
            .behindOpenTransaction = OffsetRange{std::max(from, ahead.end), log.highWatermark()}.size()};
}

HollowLag hollowLag(const World& world, GroupId group, TopicPartition partition)
{
    const std::optional<Offset> committed = world.broker().coordinator(group).committed(partition);
    return committed ? hollowLag(world, group, {partition, *committed}) : HollowLag();
}

HollowLag hollowLag(const World& world, GroupId group)
{
    HollowLag total;
    for (const TopicPartition partition : world.partitionsOf(group)) {
        total += hollowLag(world, group, partition);
    }
    return total;
}

std::int64_t phantomLag(const World& world, GroupId group)
{
    std::int64_t total = 0;
    for (const TopicPartition partition : world.partitionsOf(group)) {
        total += world.isWanted(group, partition.topic) ? 0 : lag(world, group, partition).value_or(0);
    }
    return total;
}

std::int64_t uncommittedLag(const World& world, GroupId group)
{
    std::int64_t total = 0;
    for (const TopicPartition partition : world.partitionsOf(group)) {
        if (const std::optional<Offset> committed = world.broker().coordinator(group).committed(partition)) {
            // A record that waits to be replayed is still to be done.
            const PartitionLedger& ledger = world.ledger().page(group, partition);
            total += ledger.processed().within({*committed, farEnd}).without(ledger.replayAsked()).count();
        }
    }
    return total;
}

} // namespace offsetlab
