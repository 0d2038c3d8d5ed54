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

void carryOut(WorldEditor& editor, const action::Produce& produce)
{
    Producer& sender =
        produce.producer ? editor.producerNamed(*produce.producer) : editor.console(editor.topicNamed(produce.topic));
    const Topic& topic = editor.world().broker().topic(sender.topic());
    editor.partitionsNamed(topic.name, produce.partition);
    const bool hasKeys = produce.key || !produce.keys.empty() || !sender.settings().keys.empty();
    require(hasKeys || !topic.settings.compacts(), Refusal::Reason::NeedsKey, topic.name);

    Producer::Request request{toPayload(produce.key), produce.tombstone ? Payload() : toPayload(produce.value),
                              produce.partition, produce.poison};
    if (produce.transaction) {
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
        const auto [place, hashedKey] = sender.send(editor.asClient(), request).value();
        const event::Produced first{place.partition,   {place.offset, place.offset}, hashedKey, produce.poison,
                                    produce.tombstone, produce.transaction};
        event::Produced& produced = landed.try_emplace(place.partition, first).first->second;
        produced.offsets.end = place.offset + 1;
        if (produced.hashedKey != hashedKey) {
            produced.hashedKey = {};
        }
    }
    for (auto& [partition, produced] : landed) {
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
    const auto endOf = [&editor](TopicPartition partition) {
        return editor.world().broker().log(partition).offsets().end;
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

} // namespace

void perform(WorldEditor& editor, const Action& action, RecordActions /*family*/)
{
    RecordActions::visit(action, [&editor](const auto& kind) { carryOut(editor, kind); });
}

} // namespace offsetlab
