#include "core/client/kafka_consumer.h"

#include "core/protocol/partition_sets.h"

namespace offsetlab {
namespace {

ConsumerSettings forFetching(ConsumerSettings settings)
{
    settings.maxPollRecords = settings.commit == CommitMode::AutoTimer ? 1 : settings.maxPollRecords;
    return settings;
}

ClientException exceptionFor(ErrorCode commitError)
{
    switch (commitError) {
    case ErrorCode::RebalanceInProgress: return ClientException::RebalanceInProgress;
    case ErrorCode::InvalidProducerEpoch: return ClientException::InvalidProducerEpoch;
    default: return ClientException::CommitFailed;
    }
}

} // namespace

KafkaConsumer::KafkaConsumer(const ConsumerIdentity& identity, const ConsumerSettings& settings)
    : m_id(identity.id)
    , m_settings(settings)
    , m_membership(identity, settings)
    , m_fetcher(identity.id, identity.group, forFetching(settings))
{
}

void KafkaConsumer::runHeartbeatThread(const ClientContext& context)
{
    if (pollDeadline() <= context.now) {
        leaveForNotPolling(context);
    }
    m_membership.heartbeatIfDue(context);
    if (m_membership.refreshMetadataIfDue(context)) {
        context.outbox.emplace_back(event::PartitionsFound{m_id});
    }
    if (hasCommitTimer() && (m_nextAutoCommit == never || m_nextAutoCommit <= context.now)) {
        restartAutoCommitTimer(context.now);
        if (!m_membership.isJoining()) {
            autoCommit(context, Trigger::Timer);
        }
    }
}

tl::expected<bool, ConsumerFailure> KafkaConsumer::ensureActiveGroup(const ClientContext& context,
                                                                     const RebalanceListener& listener)
{
    m_pollDeadline = never;
    // Under the consumer protocol a poll auto-commits before it notices that the member has left.
    if (m_settings.protocol == GroupProtocol::Consumer && !m_membership.hasGeneration()
        && m_nextAutoCommit <= context.now) {
        restartAutoCommitTimer(context.now);
        autoCommit(context, Trigger::Interval);
    }
    while (const std::optional<RebalanceStep> step = m_membership.advance(context)) {
        if (step->failure) {
            return tl::make_unexpected(ConsumerFailure{*step->failure});
        }
        take(context, *step, listener);
    }
    return m_membership.isStable() || !m_fetcher.assignment().empty();
}

tl::expected<void, ConsumerFailure> KafkaConsumer::poll(const ClientContext& context, Batch& batch)
{
    auto outcome = commitAndFindPositions(context).and_then([&] { return m_fetcher.fill(context, batch); });
    if (!batch.empty()) {
        m_pollDeadline = context.now + m_settings.maxPollInterval;
        m_lastBatchSize = std::ssize(batch);
        if (hasCommitTimer()) {
            m_handedOver.insert(batch.front().partition);
        }
    }
    return outcome;
}

tl::expected<void, ConsumerFailure> KafkaConsumer::pollPaused(const ClientContext& context)
{
    return commitAndFindPositions(context).and_then([&] { return m_fetcher.resetWhatIsOutOfRange(context); });
}

// Committing before new records are collected is what makes auto-commit safe for a loop that finishes each batch.
tl::expected<void, ConsumerFailure> KafkaConsumer::commitAndFindPositions(const ClientContext& context)
{
    if (autoCommitTime() <= context.now) {
        restartAutoCommitTimer(context.now);
        autoCommit(context, Trigger::Interval);
    }
    return m_fetcher.resolvePositions(context);
}

void KafkaConsumer::leavePoll(Millis now)
{
    if (m_pollDeadline == never) {
        m_pollDeadline = now + m_settings.maxPollInterval;
        m_lastBatchSize = 0;
    }
}

bool KafkaConsumer::commitSync(const ClientContext& context)
{
    return commit(context, m_fetcher.positions());
}

bool KafkaConsumer::commit(const ClientContext& context, std::span<const PartitionOffset> offsets, Trigger trigger)
{
    event::Committed committed{m_id, trigger};
    for (const PartitionOffset& each : offsets) {
        const std::optional<Offset> before =
            context.broker.fetchOffset(m_membership.credentials().group, each.partition);
        if (before != each.offset) {
            committed.moved.push_back(each);
            committed.onlyAdvances = committed.onlyAdvances && before && before < each.offset;
            committed.isFirst = committed.isFirst || !before;
        }
        // The first commit after a seek also goes back, but on purpose.
        if (before > each.offset && trigger == Trigger::Application && m_settings.workers > 1
            && !m_sought.contains(each.partition)) {
            committed.overwritten = {each.partition, *before};
        }
        m_sought.erase(each.partition);
    }
    if (const ErrorCode error = send(context, offsets, trigger); error != ErrorCode::None) {
        if (m_membership.hasGeneration()) {
            m_membership.heed(error);
        }
        context.outbox.emplace_back(event::CommitRefused{m_id, exceptionFor(error), {offsets.begin(), offsets.end()}});
        return false;
    }
    context.outbox.emplace_back(std::move(committed));
    // Under the consumer protocol, a commit wakes the thread that watches for an overdue poll.
    if (m_settings.protocol == GroupProtocol::Consumer && trigger == Trigger::Application
        && m_pollDeadline <= context.now && m_membership.hasGeneration()) {
        leaveForNotPolling(context);
    }
    return true;
}

void KafkaConsumer::seek(TopicPartition partition, Offset offset)
{
    m_handedOver.erase(partition);
    m_sought.insert(partition);
    m_fetcher.seek(partition, offset);
}

bool KafkaConsumer::close(const ClientContext& context, const RebalanceListener& listener, MembershipOperation operation)
{
    const bool committed = autoCommit(context, Trigger::Close);
    listener(m_fetcher.assignment(), !m_membership.hasGeneration());
    m_membership.leave(context, operation);
    return committed;
}

Millis KafkaConsumer::nextDue() const
{
    const bool insidePoll = m_pollDeadline == never;
    return std::min({m_membership.nextHeartbeat(), m_membership.nextMetadataRefresh(),
                     insidePoll || hasCommitTimer() ? autoCommitTime() : never,
                     insidePoll ? m_fetcher.nextRetry() : pollDeadline()});
}

Millis KafkaConsumer::pollDeadline() const
{
    return m_membership.nextHeartbeat() == never || m_pollDeadline == never
               ? never
               : m_membership.whenItNotices(m_pollDeadline);
}

void KafkaConsumer::leaveForNotPolling(const ClientContext& context)
{
    context.outbox.emplace_back(
        event::PollIntervalExceeded{m_id, m_settings.maxPollInterval, m_lastBatchSize, m_settings.isStaticMember()});
    m_membership.leave(context, MembershipOperation::Default);
}

void KafkaConsumer::take(const ClientContext& context, const RebalanceStep& step, const RebalanceListener& listener)
{
    const std::vector<TopicPartition> revoked =
        step.owns ? except(m_fetcher.assignment(), *step.owns) : std::vector<TopicPartition>();
    // The Java client does not auto-commit before a cooperative revocation; librdkafka does.
    if (step.autoCommit || (hasCommitTimer() && !revoked.empty() && !step.lost)) {
        autoCommit(context, Trigger::Rebalance);
    }
    if (!revoked.empty()) {
        listener(revoked, step.lost);
        std::erase_if(m_handedOver,
                      [&revoked](TopicPartition each) { return std::ranges::binary_search(revoked, each); });
        context.outbox.emplace_back(event::Revoked{m_id, revoked, except(m_fetcher.assignment(), revoked),
                                                   m_settings.rebalanceStyle(), step.lost});
    }
    if (step.owns) {
        m_fetcher.assign(*step.owns);
    }
    if (step.assigned && m_settings.commit == CommitMode::Auto) {
        restartAutoCommitTimer(context.now);
    }
}

ErrorCode KafkaConsumer::send(const ClientContext& context, std::span<const PartitionOffset> offsets, Trigger trigger)
{
    const GroupCredentials& credentials = m_membership.credentials();
    if (trigger == Trigger::Transaction && !credentials.member.empty()) {
        return context.broker.commitTransaction(m_id, credentials, offsets);
    }
    if (offsets.empty() && trigger != Trigger::Transaction) {
        return ErrorCode::None;
    }
    // A classic client that knows it is out of the group, or on its way back in, fails without asking. The other kind
    // asks as an outsider would, which an empty group allows.
    if (!m_membership.hasGeneration()
        && (m_settings.protocol == GroupProtocol::Classic || trigger == Trigger::Transaction)) {
        return m_membership.isJoining() ? ErrorCode::RebalanceInProgress : ErrorCode::IllegalGeneration;
    }
    return context.broker.commitOffsets(credentials, offsets);
}

bool KafkaConsumer::autoCommit(const ClientContext& context, Trigger trigger)
{
    if (!isAutomatic(m_settings.commit)) {
        return false;
    }
    std::vector<PartitionOffset> positions = m_fetcher.positions();
    if (hasCommitTimer()) {
        std::erase_if(positions, [&](const PartitionOffset& each) {
            return !m_handedOver.contains(each.partition)
                   || context.broker.fetchOffset(m_membership.credentials().group, each.partition) == each.offset;
        });
    }
    return !positions.empty() && commit(context, positions, trigger);
}

void KafkaConsumer::restartAutoCommitTimer(Millis now)
{
    // Kafka allows an interval of 0, but a waiting poll must let the clock move.
    m_nextAutoCommit = now + std::max(m_settings.autoCommitInterval, Millis{1});
}

} // namespace offsetlab
