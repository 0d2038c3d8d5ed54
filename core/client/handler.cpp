#include "core/client/handler.h"

#include "core/base/random.h"
#include "core/protocol/key_hash.h"
#include "core/settings/limits.h"

#include <algorithm>

namespace offsetlab {

namespace {

std::optional<ClientException> writeOutput(const ConsumerContext& context, const ConsumerRecord& input)
{
    if (context.settings.output.empty()) {
        return std::nullopt;
    }
    const std::optional<TopicId> topic = context.broker.topicNamed(context.settings.output);
    if (!topic) {
        return ClientException::UnknownTopicOrPartition;
    }
    const Record& record = input.record;
    const std::int32_t count = context.broker.partitionCount(*topic);
    const PartitionId partition = record.key.isNull() ? PartitionId{number(input.partition.partition) % count}
                                                      : partitionForKey(record.key.bytes(), count);
    const auto written = context.broker.ask(ProduceRequest{
        {*topic, partition},
        {.timestamp = context.now, .key = record.key, .value = record.value, .size = record.size},
        context.settings.commitPolicy().isTransactional ? std::optional<TransactionalId>(context.identity.id)
                                                        : std::nullopt});
    if (written) {
        return std::nullopt;
    }
    return written.error() == ErrorCode::InvalidRecord ? ClientException::InvalidRecord
                                                       : ClientException::InvalidProducerEpoch;
}

} // namespace

Millis processingTime(const ConsumerSettings& settings, const ConsumerRecord& input)
{
    // The extra goes by the record, so that it is as slow for whoever gets it.
    Millis time = settings.processing;
    if (settings.jitter > Millis{0}) {
        Random draw(number(input.record.offset) * mostPartitions + number(input.partition.partition), "jitter");
        time += Millis{draw.below(settings.jitter.count() + 1)};
    }
    // A retry, or an output that is read again, could otherwise go round for ever without the clock moving.
    return input.record.poison || !settings.output.empty() ? std::max(time, Millis{1}) : time;
}

std::optional<ClientException> process(const ConsumerContext& context, const ConsumerRecord& input)
{
    const Record& record = input.record;
    if (record.poison) {
        return ClientException::Serialization;
    }
    const bool inTransaction = context.settings.hasTransactionalEffects();
    RangeSet* seen = context.settings.idempotent && !inTransaction
                         ? &context.database[{context.identity.group, input.partition}]
                         : nullptr;
    Effect effect = inTransaction ? Effect::Pending : Effect::Applied;
    if (seen != nullptr && seen->contains(record.offset)) {
        effect = Effect::Suppressed;
    } else if (const std::optional<ClientException> thrown = writeOutput(context, input)) {
        return thrown;
    } else if (seen != nullptr) {
        seen->add(record.offset);
    }
    context.outbox.emplace_back(event::Processed{.consumer = context.identity.id,
                                                 .partition = input.partition,
                                                 .offset = record.offset,
                                                 .key = record.key,
                                                 .value = record.value,
                                                 .effect = effect,
                                                 .wrong = context.settings.bug && effect != Effect::Suppressed});
    return std::nullopt;
}

} // namespace offsetlab
