#include "core/protocol/key_hash.h"
#include "core/world/actions.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace offsetlab {

namespace {

std::optional<Payload> toPayload(const std::optional<std::string>& text)
{
    return text ? std::optional(Payload(*text)) : std::nullopt;
}

Broker::Ending endingOf(TransactionEnd end)
{
    return end == TransactionEnd::Commit ? Broker::Ending::Committed : Broker::Ending::Aborted;
}

/// Where a key goes from a producer of the topic that has the other hash, if there is one and that differs.
std::optional<PartitionId> otherHomeOf(const World& world, const event::Produced& produced)
{
    for (const Producer& each : world.producers()) {
        const ProducerSettings& settings = each.settings();
        if (!each.isRemoved() && each.topic() == produced.partition.topic
            && Partitioner::hashes(produced.hashedKey, settings)) {
            const PartitionId home = partitionForKey(
                produced.hashedKey.bytes(), world.broker().topic(each.topic()).partitionCount(), settings.keyHash());
            if (home != produced.partition.partition) {
                return home;
            }
        }
    }
    return std::nullopt;
}

void carryOut(WorldEditor& editor, const action::Produce& produce)
{
    Producer& sender =
        produce.producer ? editor.producerNamed(*produce.producer) : editor.console(editor.topicNamed(produce.topic));
    const Topic& topic = editor.world().broker().topic(sender.topic());
    const BrokerSettings& broker = editor.world().broker().settings();
    // Sending brings a deleted topic back, with the broker's defaults.
    const bool bringsItBack = topic.isDeleted && broker.createsTopics && editor.world().broker().firstUp()
                              && produce.partition.value_or(PartitionId{0}) == PartitionId{0};
    if (!bringsItBack) {
        editor.partitionsNamed(topic.name, produce.partition);
    }
    const TopicSettings settings = bringsItBack ? broker.topicDefaults : topic.settings;
    const Millis skew = produce.skew.value_or(sender.settings().clockSkew);
    require(settings.acceptsSkew(skew), Refusal::Reason::BadTimestamp, topic.name,
            skew > Millis{0} ? "message.timestamp.after.max.ms" : "message.timestamp.before.max.ms");
    const bool hasKeys = produce.key || !produce.keys.empty() || !sender.settings().keys.empty();
    require(hasKeys || !settings.compacts(), Refusal::Reason::NeedsKey, topic.name);

    Producer::Request request{toPayload(produce.key),
                              produce.tombstone ? Payload() : toPayload(produce.value),
                              produce.partition,
                              produce.poison,
                              {},
                              static_cast<std::uint8_t>(produce.failures),
                              skew};
    if (produce.transaction) {
        editor.requireLeaders(
            bringsItBack ? std::vector<TopicPartition>() : editor.partitionsNamed(topic.name, produce.partition), true);
        // One that ends at once is another producer's, so that it can finish behind one that stays open.
        request.transaction =
            produce.transaction == TransactionEnd::Open ? TransactionalId(sender.topic()) : TransactionalId();
    }
    std::map<TopicPartition, event::Produced> landed;
    const std::int64_t count = produce.keys.empty() ? produce.count : std::ssize(produce.keys);
    for (std::int64_t i = 0; i < count; ++i) {
        if (!produce.keys.empty()) {
            request.key = Payload(produce.keys[static_cast<std::size_t>(i)]);
        }
        const std::optional<Producer::Receipt> receipt = sender.send(editor.asClient(), request);
        if (!receipt) {
            continue;
        }
        const auto& [place, hashedKey] = *receipt;
        const event::Produced first{place.partition,
                                    {place.offset, place.offset},
                                    hashedKey,
                                    produce.poison,
                                    produce.tombstone,
                                    produce.transaction,
                                    produce.failures,
                                    skew,
                                    settings.timestampType == TimestampType::LogAppendTime,
                                    sender.settings().keyHash()};
        event::Produced& produced = landed.try_emplace(place.partition, first).first->second;
        produced.offsets.end = place.offset + 1;
        if (produced.hashedKey != hashedKey) {
            produced.hashedKey = {};
        }
    }
    for (auto& [partition, produced] : landed) {
        produced.elsewhere = otherHomeOf(editor.world(), produced);
        editor.raise(std::move(produced));
    }
    if (produce.transaction && produce.transaction != TransactionEnd::Open) {
        editor.broker().endTransaction(*request.transaction, endingOf(*produce.transaction), editor.asBroker());
    }
}

void carryOut(WorldEditor& editor, const action::DeleteRecords& request)
{
    const std::vector<TopicPartition> partitions = editor.partitionsNamed(request.topic, request.partition);
    require(editor.world().broker().topic(partitions.front().topic).settings.deletes(), Refusal::Reason::CompactOnly,
            request.topic);
    editor.requireLeaders(partitions, false);
    const auto endOf = [&editor](TopicPartition partition) {
        return editor.world().broker().log(partition).highWatermark();
    };
    for (const TopicPartition partition : partitions) {
        require(request.before <= endOf(partition), Refusal::Reason::BeyondLogEnd,
                request.topic + "-" + std::to_string(number(partition.partition)),
                std::to_string(number(endOf(partition))));
    }
    for (const TopicPartition partition : partitions) {
        const Offset before = request.before == action::DeleteRecords::all ? endOf(partition) : request.before;
        editor.raise(event::Expired{partition, editor.broker().deleteRecords(partition, before),
                                    event::Expired::Limit::Request});
    }
}

void carryOut(WorldEditor& editor, const action::EndTransaction& end)
{
    const TransactionalId id = editor.topicNamed(end.topic);
    require(editor.world().broker().transactions().isOpen(id), Refusal::Reason::NoOpenTransaction, end.topic);
    editor.broker().endTransaction(id, endingOf(end.transaction), editor.asBroker());
}

void carryOut(WorldEditor& editor, const action::DeleteTopic& request)
{
    const TopicId topic = editor.liveTopicNamed(request.topic);
    editor.requireABroker();
    const World& world = editor.world();
    // A client may bring it back with the default number of partitions, and cannot be refused.
    editor.requireRoomToGrow(topic, world.broker().settings().topicDefaults.partitions);
    for (Group& group : editor.groups()) {
        std::erase_if(group.pendingMoves, [topic](const auto& move) { return move.first.topic == topic; });
    }
    editor.broker().deleteTopic(topic, editor.asBroker());
}

void carryOut(WorldEditor& editor, const action::CreateTopic& request)
{
    const TopicId topic = editor.topicNamed(request.topic);
    const Topic& deleted = editor.world().broker().topic(topic);
    require(deleted.isDeleted, Refusal::Reason::TopicExists, request.topic);
    editor.requireABroker();
    TopicSettings settings = deleted.settings;
    settings.partitions =
        request.partitions == action::CreateTopic::asBefore ? settings.partitions : request.partitions;
    editor.requireRoomToGrow(topic, settings.partitions);
    editor.broker().recreateTopic(topic, settings, editor.asBroker());
}

} // namespace

void perform(WorldEditor& editor, const Action& action, RecordActions /*family*/)
{
    RecordActions::visit(action, [&editor](const auto& kind) { carryOut(editor, kind); });
}

} // namespace offsetlab
