#include "core/client/handler.h"

#include "core/base/random.h"
#include "core/protocol/key_hash.h"
#include "core/settings/limits.h"

#include <algorithm>

namespace offsetlab {

namespace {

TopicPartition homeOfCopy(const ConsumerContext& context, TopicId topic, const ConsumerRecord& input)
{
    const Payload& key = input.record.key;
    const std::int32_t count = context.broker.partitionCount(topic);
    return {topic, key.isNull() ? PartitionId{number(input.partition.partition) % count}
                                : partitionForKey(key.bytes(), count,
                                                  defaultsOf<ProducerSettings>(context.settings.client).keyHash())};
}

bool isUnwritable(const ConsumerContext& context, const std::string& name, const ConsumerRecord& input)
{
    const std::optional<TopicId> topic = name.empty() ? std::nullopt : context.broker.topicNamed(name);
    return topic && context.broker.partitionCount(*topic) > 0
           && !takesWrites(context.broker.readinessOf(homeOfCopy(context, *topic, input)));
}

/// Under the key of `input`, with its value.
tl::expected<PartitionOffset, ClientException> writeCopy(const ConsumerContext& context, const std::string& name,
                                                         const ConsumerRecord& input, Record copy = {})
{
    const std::optional<TopicId> topic = context.broker.topicNamed(name);
    if (!topic || (context.broker.partitionCount(*topic) == 0 && !context.broker.ask(MetadataRequest{*topic}))) {
        return tl::make_unexpected(ClientException::UnknownTopicOrPartition);
    }
    const Record& record = input.record;
    const TopicPartition partition = homeOfCopy(context, *topic, input);
    if (!takesWrites(context.broker.readinessOf(partition))) {
        return tl::make_unexpected(ClientException::Timeout);
    }
    std::tie(copy.timestamp, copy.key, copy.value, copy.size) =
        std::tie(context.now, record.key, record.value, record.size);
    const auto written = context.broker.ask(ProduceRequest{partition, std::move(copy),
                                                           context.settings.commitPolicy().isTransactional
                                                               ? std::optional<TransactionalId>(context.identity.id)
                                                               : std::nullopt});
    if (written) {
        return PartitionOffset{partition, *written};
    }
    return tl::make_unexpected(written.error() == ErrorCode::InvalidRecord ? ClientException::InvalidRecord
                                                                           : ClientException::InvalidProducerEpoch);
}

std::optional<ClientException> writeOutput(const ConsumerContext& context, const ConsumerRecord& input)
{
    if (context.settings.output.empty()) {
        return std::nullopt;
    }
    const auto written = writeCopy(context, context.settings.output, input);
    return written ? std::nullopt : std::optional(written.error());
}

std::int64_t failuresLeft(const ConsumerContext& context, const ConsumerRecord& input)
{
    const auto past =
        context.database.failures->find({{context.identity.group, input.partition}, input.life, input.record.offset});
    return input.record.failures - (past == context.database.failures->end() ? 0 : past->second);
}

/// The record's topic in the list of retry topics, or its end.
auto stageOf(const ConsumerContext& context, const ConsumerRecord& input)
{
    return std::ranges::find(context.settings.retryTopics, input.partition.topic,
                             [&context](const std::string& name) { return context.broker.topicNamed(name); });
}

/// Where a record goes if it fails.
const std::string& nextStopOf(const ConsumerContext& context, const ConsumerRecord& input)
{
    const std::vector<std::string>& stages = context.settings.retryTopics;
    const auto stage = stageOf(context, input);
    const auto next = stage == stages.end() ? stages.begin() : std::next(stage);
    return next == stages.end() ? context.settings.deadLetterTopic : *next;
}

void storeOffsetAfter(const ConsumerContext& context, const ConsumerRecord& input)
{
    if (context.settings.offsetsInDatabase) {
        context.database.offsets[{context.identity.group, input.partition}] = input.record.offset + 1;
    }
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
    return input.record.poison || input.record.failures > 0 || !settings.output.empty() ? std::max(time, Millis{1})
                                                                                        : time;
}

std::optional<ClientException> process(const ConsumerContext& context, const ConsumerRecord& input)
{
    const Record& record = input.record;
    if (record.poison) {
        return ClientException::Serialization;
    }
    if (record.failures > 0 && failuresLeft(context, input) > 0) {
        ++context.database.failures.edit()[{{context.identity.group, input.partition}, input.life, record.offset}];
        return ClientException::ServiceUnavailable;
    }
    const bool inTransaction = context.settings.hasTransactionalEffects();
    RangeSet* seen = context.settings.idempotent && !inTransaction
                         ? &context.database.seen[{context.identity.group, input.partition}]
                         : nullptr;
    Effect effect = inTransaction ? Effect::Pending : Effect::Applied;
    if (seen != nullptr && seen->contains(record.offset)) {
        effect = Effect::Suppressed;
    } else if (const std::optional<ClientException> thrown = writeOutput(context, input)) {
        return thrown;
    } else if (seen != nullptr) {
        seen->add(record.offset);
    }
    storeOffsetAfter(context, input);
    context.outbox.emplace_back(event::Processed{.consumer = context.identity.id,
                                                 .partition = input.partition,
                                                 .offset = record.offset,
                                                 .key = record.key,
                                                 .value = record.value,
                                                 .effect = effect,
                                                 .wrong = context.settings.bug && effect != Effect::Suppressed,
                                                 .life = input.life,
                                                 .epoch = input.epoch});
    if (isFromRetryTopic(context, input)) {
        context.outbox.emplace_back(
            event::Retried{context.identity.id, {input.partition, record.offset}, record.key, record.value});
    }
    return std::nullopt;
}

bool forward(const ConsumerContext& context, const ConsumerRecord& input)
{
    const ConsumerSettings& settings = context.settings;
    const std::string& next = nextStopOf(context, input);
    const bool isDead = &next == &settings.deadLetterTopic;
    if (context.broker.topicNamed(settings.deadLetterTopic) == input.partition.topic) {
        return false;
    }
    const auto written =
        writeCopy(context, next, input,
                  {.poison = input.record.poison, .failures = static_cast<std::uint8_t>(failuresLeft(context, input))});
    if (written) {
        storeOffsetAfter(context, input);
        context.outbox.emplace_back(event::Forwarded{
            context.identity.id, {input.partition, input.record.offset}, *written, isDead, input.life, input.epoch});
    }
    return written.has_value();
}

bool waitsToWrite(const ConsumerContext& context, const ConsumerRecord& input)
{
    const bool fails = input.record.poison || (input.record.failures > 0 && failuresLeft(context, input) > 0);
    return isUnwritable(context, fails ? nextStopOf(context, input) : context.settings.output, input);
}

bool isFromRetryTopic(const ConsumerContext& context, const ConsumerRecord& input)
{
    return !context.settings.retryTopics.empty() && stageOf(context, input) != context.settings.retryTopics.end();
}

} // namespace offsetlab
