#include "core/client/handler.h"

#include "core/client/partitioner.h"

#include <algorithm>

namespace offsetlab {

Handler::Handler(const ConsumerIdentity& identity, ConsumerSettings settings)
    : m_consumer(identity.id)
    , m_group(identity.group)
    , m_settings(std::move(settings))
{
}

Millis Handler::timeFor(const ConsumerRecord& input) const
{
    // The extra goes by the record, so that it is as slow for whoever gets it.
    Millis time = m_settings.processing;
    if (m_settings.jitter > Millis{0}) {
        Random draw(number(input.record.offset) * mostPartitions + number(input.partition.partition), "jitter");
        time += Millis{draw.below(m_settings.jitter.count() + 1)};
    }
    // A retry, or an output that is read again, could otherwise go round for ever without the clock moving.
    return input.record.poison || !m_settings.output.empty() ? std::max(time, Millis{1}) : time;
}

std::optional<ClientException> Handler::finish(const ClientContext& context, const ConsumerRecord& input) const
{
    const Record& record = input.record;
    if (record.poison) {
        return ClientException::Serialization;
    }
    const bool inTransaction = m_settings.hasTransactionalEffects();
    RangeSet* seen = m_settings.idempotent && !inTransaction ? &context.database[{m_group, input.partition}] : nullptr;
    Effect effect = inTransaction ? Effect::Pending : Effect::Applied;
    if (seen != nullptr && seen->contains(record.offset)) {
        effect = Effect::Suppressed;
    } else if (const std::optional<ClientException> thrown = writeOutput(context, input)) {
        return thrown;
    } else if (seen != nullptr) {
        seen->add(record.offset);
    }
    context.outbox.emplace_back(event::Processed{.consumer = m_consumer,
                                                 .partition = input.partition,
                                                 .offset = record.offset,
                                                 .key = record.key,
                                                 .value = record.value,
                                                 .effect = effect,
                                                 .wrong = m_settings.bug && effect != Effect::Suppressed});
    return std::nullopt;
}

std::optional<ClientException> Handler::writeOutput(const ClientContext& context, const ConsumerRecord& input) const
{
    if (m_settings.output.empty()) {
        return std::nullopt;
    }
    const std::optional<TopicId> topic = context.broker.topicNamed(m_settings.output);
    if (!topic) {
        return ClientException::UnknownTopicOrPartition;
    }
    const Record& record = input.record;
    const std::int32_t count = context.broker.partitionCount(*topic);
    const PartitionId partition = record.key.isNull() ? PartitionId{number(input.partition.partition) % count}
                                                      : partitionForKey(record.key.bytes(), count);
    const auto written = context.broker.produce(
        {*topic, partition}, {.timestamp = context.now, .key = record.key, .value = record.value, .size = record.size},
        isTransactional() ? std::optional<TransactionalId>(m_consumer) : std::nullopt);
    if (written) {
        return std::nullopt;
    }
    return written.error() == ErrorCode::InvalidRecord ? ClientException::InvalidRecord
                                                       : ClientException::InvalidProducerEpoch;
}

} // namespace offsetlab
