#include "core/client/kafka_consumer.h"

namespace offsetlab {

KafkaConsumer::KafkaConsumer(const ConsumerIdentity& identity, const ConsumerSettings& settings)
    : m_id(identity.id)
    , m_settings(settings)
    , m_membership({.group = identity.group,
                    .clientId = identity.name,
                    .topics = identity.topics,
                    .sessionTimeout = settings.sessionTimeout,
                    .rebalanceTimeout = settings.maxPollInterval},
                   settings.heartbeatInterval, settings.metadataMaxAge)
    , m_fetcher(identity.id, identity.group, settings)
{
}

void KafkaConsumer::runHeartbeatThread(const ClientContext& context)
{
    if (pollDeadline() <= context.now) {
        context.outbox.emplace_back(event::PollIntervalExceeded{m_id, m_settings.maxPollInterval});
        m_membership.leave(context);
    }
    m_membership.heartbeatIfDue(context);
    if (m_membership.refreshMetadataIfDue(context)) {
        context.outbox.emplace_back(event::PartitionsFound{m_id});
    }
}

bool KafkaConsumer::ensureActiveGroup(const ClientContext& context)
{
    m_pollDeadline = never;
    if (m_membership.isStable()) {
        return true;
    }
    // An eager member gives up everything before it rejoins, even what it will get back.
    autoCommit(context, Trigger::Rebalance);
    m_fetcher.assign({});
    const auto assignment = m_membership.advanceJoin(context);
    if (assignment) {
        m_fetcher.assign(*assignment);
        restartAutoCommitTimer(context.now);
    }
    return assignment.has_value();
}

PollResult KafkaConsumer::poll(const ClientContext& context)
{
    // Committing before new records are collected is what makes auto-commit safe for a loop that finishes each batch.
    if (autoCommitTime() <= context.now) {
        restartAutoCommitTimer(context.now);
        autoCommit(context, Trigger::Interval);
    }
    PollResult batch = m_fetcher.resolvePositions(context).and_then([&] { return m_fetcher.nextBatch(context); });
    if (batch && !batch->empty()) {
        m_pollDeadline = context.now + m_settings.maxPollInterval;
    }
    return batch;
}

tl::expected<void, ConsumerFailure> KafkaConsumer::pollPaused(const ClientContext& context)
{
    return m_fetcher.resolvePositions(context);
}

bool KafkaConsumer::commitSync(const ClientContext& context)
{
    return commit(context, m_fetcher.positions(), Trigger::Application);
}

bool KafkaConsumer::commitSync(const ClientContext& context, PartitionOffset offset)
{
    return commit(context, {&offset, 1}, Trigger::Application);
}

bool KafkaConsumer::close(const ClientContext& context)
{
    const bool committed = autoCommit(context, Trigger::Close);
    m_membership.leave(context);
    return committed;
}

Millis KafkaConsumer::nextDue() const
{
    const bool insidePoll = m_pollDeadline == never;
    return std::min({m_membership.nextHeartbeat(), m_membership.nextMetadataRefresh(),
                     insidePoll ? autoCommitTime() : pollDeadline()});
}

bool KafkaConsumer::commit(const ClientContext& context, std::span<const PartitionOffset> offsets, Trigger trigger)
{
    const GroupCredentials& credentials = m_membership.credentials();
    event::Committed committed{m_id, trigger};
    for (const PartitionOffset& each : offsets) {
        if (context.broker.fetchOffset(credentials.group, each.partition) != each.offset) {
            committed.moved.push_back(each);
        }
    }
    if (!offsets.empty()) {
        // A client that knows it is out of the group fails without asking.
        const ErrorCode error = m_membership.hasGeneration() ? context.broker.commitOffsets(credentials, offsets)
                                                             : ErrorCode::IllegalGeneration;
        if (error != ErrorCode::None) {
            m_membership.heed(error);
            context.outbox.emplace_back(event::CommitRefused{m_id, ClientException::CommitFailed});
            return false;
        }
    }
    context.outbox.emplace_back(std::move(committed));
    return true;
}

bool KafkaConsumer::autoCommit(const ClientContext& context, Trigger trigger)
{
    if (m_settings.commit != CommitMode::Auto) {
        return false;
    }
    const std::vector<PartitionOffset> positions = m_fetcher.positions();
    return !positions.empty() && commit(context, positions, trigger);
}

void KafkaConsumer::restartAutoCommitTimer(Millis now)
{
    if (m_settings.commit == CommitMode::Auto) {
        // Kafka allows an interval of 0, but a waiting poll must let the clock move.
        m_nextAutoCommit = now + std::max(m_settings.autoCommitInterval, Millis{1});
    }
}

} // namespace offsetlab
