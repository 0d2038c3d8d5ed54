// The actions that write to a log or delete from it.

#include "core/world/action_runner.h"
#include "core/world/refused_action.h"

namespace offsetlab {
namespace {

using Reason = Refusal::Reason;

std::optional<Payload> toPayload(const std::optional<std::string>& text)
{
    return text ? std::optional(Payload(*text)) : std::nullopt;
}

Broker::Ending endingOf(TransactionEnd end)
{
    return end == TransactionEnd::Commit ? Broker::Ending::Committed : Broker::Ending::Aborted;
}

} // namespace

void ActionRunner::carryOut(const action::Produce& produce)
{
    Producer& sender =
        produce.producer ? producerNamed(*produce.producer) : m_world.m_consoles[indexOf(topicNamed(produce.topic))];
    const Topic& topic = m_world.broker().topic(sender.topic());
    partitionsNamed(topic.name, produce.partition);
    const bool hasKeys = produce.key || !produce.keys.empty() || !sender.settings().keys.empty();
    require(hasKeys || !topic.settings.compacts(), Reason::NeedsKey, topic.name);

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
        const auto [place, hashedKey] = sender.send(m_context, request).value();
        const event::Produced first{place.partition,   {place.offset, place.offset}, hashedKey, produce.poison,
                                    produce.tombstone, produce.transaction};
        event::Produced& produced = landed.try_emplace(place.partition, first).first->second;
        produced.offsets.end = place.offset + 1;
        if (produced.hashedKey != hashedKey) {
            produced.hashedKey = {};
        }
    }
    for (auto& [partition, produced] : landed) {
        m_context.outbox.emplace_back(std::move(produced));
    }
    if (produce.transaction && produce.transaction != TransactionEnd::Open) {
        m_world.m_broker.endTransaction(*request.transaction, endingOf(*produce.transaction), m_context.now,
                                        m_context.outbox);
    }
}

void ActionRunner::carryOut(const action::DeleteRecords& request)
{
    const std::vector<TopicPartition> partitions = partitionsNamed(request.topic, request.partition);
    require(m_world.broker().topic(partitions.front().topic).settings.deletes(), Reason::CompactOnly, request.topic);
    const auto endOf = [this](TopicPartition partition) { return m_world.broker().log(partition).offsets().end; };
    for (const TopicPartition partition : partitions) {
        require(request.before <= endOf(partition), Reason::BeyondLogEnd,
                request.topic + "-" + std::to_string(number(partition.partition)),
                std::to_string(number(endOf(partition))));
    }
    for (const TopicPartition partition : partitions) {
        const Offset before = request.before == action::DeleteRecords::all ? endOf(partition) : request.before;
        m_context.outbox.emplace_back(event::Expired{partition, m_world.m_broker.deleteRecords(partition, before),
                                                     event::Expired::Limit::Request});
    }
}

void ActionRunner::carryOut(const action::EndTransaction& end)
{
    const TransactionalId id = topicNamed(end.topic);
    require(m_world.broker().transactions().isOpen(id), Reason::NoOpenTransaction, end.topic);
    m_world.m_broker.endTransaction(id, endingOf(end.transaction), m_context.now, m_context.outbox);
}

} // namespace offsetlab
