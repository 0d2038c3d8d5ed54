#include "core/client/producer.h"

#include <cmath>
#include <utility>

namespace offsetlab {
namespace {

constexpr std::int64_t creditPerRecord = 1'000'000'000'000;

std::vector<Payload> toPayloads(const std::vector<std::string>& texts)
{
    return {texts.begin(), texts.end()};
}

} // namespace

Producer::Producer(std::optional<ProducerId> id, const ProducerSpec& spec, TopicId topic, std::int64_t seed, Millis now)
    : m_id(id)
    , m_name(spec.name)
    , m_topic(topic)
    , m_keyDraws(seed, "keys of " + firstName(spec))
    , m_partitioner(Random(seed, "partitions of " + firstName(spec)))
    , m_sender(SenderId{id ? number(*id) : -1 - number(topic)})
{
    configure(spec.settings, now);
}

Millis Producer::nextDue() const
{
    if (m_credit >= creditPerRecord) {
        return m_accruedUntil;
    }
    if (m_creditPerMilli == 0) {
        return m_sender.nextDue();
    }
    return std::min(m_sender.nextDue(),
                    m_accruedUntil + Millis{(creditPerRecord - m_credit + m_creditPerMilli - 1) / m_creditPerMilli});
}

void Producer::run(const ClientContext& context)
{
    accrue(context.now);
    for (; m_credit >= creditPerRecord; m_credit -= creditPerRecord) {
        send(context, {});
    }
    if (!m_sender.isIdle()) {
        m_sender.run(context, m_settings);
    }
}

std::optional<Producer::Receipt> Producer::send(const ClientContext& context, const Request& request)
{
    const Payload key = request.key ? *request.key : drawKey();
    if (context.broker.partitionCount(m_topic) == 0 && !context.broker.ask(MetadataRequest{m_topic})) {
        noteOutcome(context, ErrorCode::UnknownTopicOrPartition);
        return std::nullopt;
    }
    const PartitionId chosen =
        request.partition ? *request.partition
                          : m_partitioner.choose(key, context.broker.partitionCount(m_topic), m_settings, context.now);
    const TopicPartition partition{m_topic, chosen};
    Record record{.timestamp = context.now + request.skew.value_or(m_settings.clockSkew),
                  .key = key,
                  .value = request.value ? *request.value : nextValue(key),
                  .size = static_cast<std::int32_t>(m_settings.size),
                  .producer = m_id,
                  .poison = request.poison,
                  .failures = request.failures};
    if (!request.transaction && !goesAtOnce(context, partition)) {
        m_sender.add(context, m_settings, partition, std::move(record));
        return std::nullopt;
    }
    const auto offset = context.broker.ask(ProduceRequest{partition, std::move(record), request.transaction});
    noteOutcome(context, offset ? ErrorCode::None : offset.error());
    if (!offset) {
        return std::nullopt;
    }
    const bool hashed = !request.partition && Partitioner::hashes(key, m_settings);
    return Receipt{{partition, *offset}, hashed ? key : Payload()};
}

void Producer::configure(const ProducerSettings& settings, Millis now)
{
    accrue(now);
    m_settings = settings;
    m_creditPerMilli = std::llround(settings.rate * static_cast<double>(creditPerRecord) / 1000);
    m_keys = toPayloads(settings.keys);
    // A null value would be a tombstone, so a record with nothing to say has an empty one.
    m_values = toPayloads(settings.values.empty() ? std::vector<std::string>{""} : settings.values);
}

void Producer::remove(Millis now)
{
    configure({.rate = 0}, now);
    m_credit = 0;
    m_sender.abandon();
    m_removed = true;
}

// Nearly always nothing can go wrong, and then a record needs no batch.
bool Producer::goesAtOnce(const ClientContext& context, TopicPartition partition) const
{
    if (!m_sender.isIdle() || m_sender.willLoseReply() || m_settings.lingers() || m_settings.acks == Acks::None) {
        return false;
    }
    const Readiness readiness = context.broker.readinessOf(partition);
    return m_settings.acks == Acks::Leader ? readiness != Readiness::Unled : readiness == Readiness::Steady;
}

void Producer::accrue(Millis now)
{
    m_credit += (now - m_accruedUntil).count() * m_creditPerMilli;
    m_accruedUntil = now;
}

void Producer::noteOutcome(const ClientContext& context, ErrorCode error)
{
    using enum event::RecordRejected::Cause;
    m_sender.noteSentAtOnce(error == ErrorCode::None);
    if (!std::exchange(m_rejected, error != ErrorCode::None) && m_rejected && m_id) {
        const auto ifThere = error == ErrorCode::InvalidTimestamp ? BadTimestamp : NoKey;
        context.outbox.emplace_back(
            event::RecordRejected{*m_id, error == ErrorCode::UnknownTopicOrPartition ? NoTopic : ifThere});
    }
}

Payload Producer::drawKey()
{
    return m_keys.empty() ? Payload() : m_keys[m_keyDraws.below(m_keys.size())];
}

Payload Producer::nextValue(const Payload& key)
{
    if (m_values.size() == 1) {
        return m_values.front();
    }
    std::size_t& sent = m_valuesSentByKey[std::string(key.bytes())];
    return m_values[sent++ % m_values.size()];
}

} // namespace offsetlab
