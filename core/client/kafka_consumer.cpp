#include "core/client/kafka_consumer.h"

#include "core/protocol/partition_sets.h"

namespace offsetlab {
namespace {

ClientException exceptionFor(const CommitCall& call, ErrorCode error)
{
    switch (error) {
    case ErrorCode::RebalanceInProgress: return ClientException::RebalanceInProgress;
    case ErrorCode::CoordinatorNotAvailable:
    case ErrorCode::RequestTimedOut:
        return call.isCommitAsync() ? ClientException::RetriableCommitFailed : ClientException::Timeout;
    case ErrorCode::InvalidProducerEpoch: return ClientException::InvalidProducerEpoch;
    case ErrorCode::FencedInstanceId: return ClientException::FencedInstanceId;
    case ErrorCode::UnknownTopicOrPartition: return ClientException::UnknownTopicOrPartition;
    default: return ClientException::CommitFailed;
    }
}

} // namespace

KafkaConsumer::KafkaConsumer(const ConsumerIdentity& identity, const ConsumerSettings& settings)
    : m_hasCommitTimer(settings.commitPolicy().library == CommitPolicy::Library::OnTimer)
    , m_membership(identity, settings)
{
}

void KafkaConsumer::runHeartbeatThread(const ConsumerContext& context)
{
    if (pollDeadline() <= context.now) {
        leaveForNotPolling(context);
    }
    m_membership.heartbeatIfDue(context);
    m_membership.refreshMetadataIfDue(context);
    matchPatternIfDue(context);
    if (std::exchange(m_topicChangesSeen, context.broker.topicChanges()) != context.broker.topicChanges()) {
        watchTopics(context);
    }
    if (m_hasCommitTimer && (m_nextAutoCommit == never || m_nextAutoCommit <= context.now)) {
        restartAutoCommitTimer(context);
        if (!m_membership.isJoining()) {
            autoCommit(context, Trigger::Timer);
        }
    }
}

void KafkaConsumer::watchTopics(const ConsumerContext& context)
{
    // That protocol assigns by topic id, so it cannot take a new topic for the old one.
    if (context.settings.protocol == GroupProtocol::Consumer && !context.settings.assignsItself()) {
        m_fetcher.forgetDeletedTopics(context);
    }
    if (context.settings.mayCreateTopics && context.identity.pattern.empty()) {
        for (const TopicId topic : m_membership.topics()) {
            if (context.broker.partitionCount(topic) == 0) {
                context.broker.ask(MetadataRequest{topic});
            }
        }
    }
}

void KafkaConsumer::matchPatternIfDue(const ConsumerContext& context)
{
    if (context.identity.pattern.empty() || context.settings.assignsItself()) {
        m_nextPatternMatch = never;
    } else if (m_nextPatternMatch == never || m_nextPatternMatch <= context.now) {
        m_nextPatternMatch = context.now + metadataInterval(context.settings);
        for (const TopicId topic : context.identity.topics) {
            if (!std::ranges::binary_search(m_membership.topics(), topic)) {
                context.outbox.emplace_back(
                    event::MetadataChanged{context.identity.id, event::MetadataChanged::Finding::TopicMatches, topic});
            }
        }
        m_membership.subscribe(context.identity.topics);
    }
}

tl::expected<bool, ConsumerFailure> KafkaConsumer::ensureActiveGroup(const ConsumerContext& context,
                                                                     const RebalanceListener& listener)
{
    m_pollDeadline = never;
    invokeCallbacks(context);
    // Under the consumer protocol a poll auto-commits before it notices that the member has left.
    if (context.settings.protocol == GroupProtocol::Consumer && !m_membership.hasGeneration()
        && m_nextAutoCommit <= context.now) {
        restartAutoCommitTimer(context);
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

tl::expected<void, ConsumerFailure> KafkaConsumer::poll(const ConsumerContext& context, Batch& batch)
{
    tl::expected<void, ConsumerFailure> outcome;
    if (context.settings.isShare) {
        m_shares.fill(context, m_fetcher.assignment(), batch);
    } else {
        outcome = commitAndFindPositions(context).and_then([&] { return m_fetcher.fill(context, batch); });
    }
    if (!batch.empty()) {
        m_pollDeadline = context.now + context.settings.maxPollInterval;
        m_lastBatchSize = std::ssize(batch);
        if (m_hasCommitTimer) {
            m_handedOver.insert(batch.front().partition);
        }
    }
    return outcome;
}

tl::expected<void, ConsumerFailure> KafkaConsumer::pollPaused(const ConsumerContext& context)
{
    if (context.settings.isShare) {
        return {};
    }
    return commitAndFindPositions(context).and_then([&] { return m_fetcher.resetWhatIsOutOfRange(context); });
}

// Committing before new records are collected is what makes auto-commit safe for a loop that finishes each batch.
tl::expected<void, ConsumerFailure> KafkaConsumer::commitAndFindPositions(const ConsumerContext& context)
{
    if (autoCommitTime() <= context.now) {
        restartAutoCommitTimer(context);
        autoCommit(context, Trigger::Interval);
    }
    return m_fetcher.resolvePositions(context);
}

void KafkaConsumer::leavePoll(const ConsumerContext& context)
{
    if (m_pollDeadline == never) {
        m_pollDeadline = context.now + context.settings.maxPollInterval;
        m_lastBatchSize = 0;
    }
}

bool KafkaConsumer::commitSync(const ConsumerContext& context)
{
    return commitPositions(context, m_fetcher.positions(), Trigger::Application);
}

bool KafkaConsumer::commit(const ConsumerContext& context, std::span<const PartitionOffset> offsets, Trigger trigger)
{
    return commit(context, {{m_membership.credentials(), {offsets.begin(), offsets.end()}}, trigger});
}

bool KafkaConsumer::commitPositions(const ConsumerContext& context, std::vector<PartitionOffset> positions,
                                    Trigger trigger)
{
    CommitCall call{{m_membership.credentials(), std::move(positions)}, trigger};
    call.request.epochs.reserve(call.request.offsets.size());
    for (const PartitionOffset& each : call.request.offsets) {
        call.request.epochs.push_back(m_fetcher.epochOf(each.partition));
    }
    return commit(context, call);
}

bool KafkaConsumer::commit(const ConsumerContext& context, const CommitCall& call)
{
    const std::optional<OffsetCommitResponse> reply = send(context, call);
    return !reply || conclude(context, call, *reply);
}

bool KafkaConsumer::takeLateReplies(const ConsumerContext& context)
{
    bool succeeded = true;
    while (const auto ended = m_commits.takeEnded(context)) {
        succeeded = (conclude(context, ended->first, ended->second) || !ended->first.isSynchronous()) && succeeded;
    }
    return succeeded;
}

void KafkaConsumer::invokeCallbacks(const ConsumerContext& context)
{
    // Without a coordinator a retry would fail at once, over and over.
    if (!m_retries.empty() && context.broker.hasCoordinator(context.identity.group)) {
        for (const std::vector<PartitionOffset>& offsets : std::exchange(m_retries, {})) {
            commit(context, offsets, Trigger::Retry);
        }
    }
}

void KafkaConsumer::seek(TopicPartition partition, Offset offset)
{
    m_handedOver.erase(partition);
    m_sought.insert(partition);
    m_fetcher.seek(partition, offset);
}

bool KafkaConsumer::close(const ConsumerContext& context, const RebalanceListener& listener,
                          MembershipOperation operation)
{
    const bool committed = autoCommit(context, Trigger::Close);
    listener(m_fetcher.assignment(), !m_membership.hasGeneration());
    m_membership.leave(context, operation);
    return committed;
}

Millis KafkaConsumer::nextDue(bool isBlocked) const
{
    const bool insidePoll = m_pollDeadline == never && !isBlocked;
    return std::min({m_membership.nextHeartbeat(), m_membership.nextMetadataRefresh(), m_commits.nextTimeout(),
                     m_nextPatternMatch, insidePoll || m_hasCommitTimer ? autoCommitTime() : never,
                     insidePoll ? m_fetcher.nextRetry() : pollDeadline()});
}

Millis KafkaConsumer::pollDeadline() const
{
    return m_membership.nextHeartbeat() == never || m_pollDeadline == never
               ? never
               : m_membership.whenItNotices(m_pollDeadline);
}

void KafkaConsumer::leaveForNotPolling(const ConsumerContext& context)
{
    context.outbox.emplace_back(event::PollIntervalExceeded{context.identity.id, context.settings.maxPollInterval,
                                                            m_lastBatchSize, context.settings.isStaticMember()});
    m_membership.leave(context, MembershipOperation::Default);
}

void KafkaConsumer::take(const ConsumerContext& context, const RebalanceStep& step, const RebalanceListener& listener)
{
    const std::vector<TopicPartition> revoked =
        step.owns ? except(m_fetcher.assignment(), *step.owns) : std::vector<TopicPartition>();
    // The Java client does not auto-commit before a cooperative revocation; librdkafka does.
    if (step.autoCommit || (m_hasCommitTimer && !revoked.empty() && !step.lost)) {
        autoCommit(context, Trigger::Rebalance);
    }
    if (!revoked.empty() && !context.settings.isShare) {
        listener(revoked, step.lost);
        std::erase_if(m_handedOver,
                      [&revoked](TopicPartition each) { return std::ranges::binary_search(revoked, each); });
        // In librdkafka a pause belongs to the partition, and holds if that comes back.
        const bool keepsPauses = context.settings.client == ClientLibrary::Librdkafka;
        context.outbox.emplace_back(
            event::Revoked{.consumer = context.identity.id,
                           .partitions = revoked,
                           .kept = except(m_fetcher.assignment(), revoked),
                           .style = context.settings.rebalanceStyle(),
                           .lost = step.lost,
                           .unpaused = keepsPauses ? std::vector<TopicPartition>() : m_fetcher.forgetPauses(revoked)});
    }
    if (step.owns) {
        m_fetcher.assign(*step.owns);
    }
    if (step.assigned && context.settings.commitPolicy().library == CommitPolicy::Library::InPoll) {
        restartAutoCommitTimer(context);
    }
}

std::optional<OffsetCommitResponse> KafkaConsumer::send(const ConsumerContext& context, const CommitCall& call)
{
    const bool inTransaction = call.trigger == Trigger::Transaction;
    if (inTransaction && (!call.request.credentials.member.empty() || context.settings.assignsItself())) {
        return context.broker.ask(CommitTransactionRequest{context.identity.id, call.request});
    }
    if (call.request.offsets.empty() && !inTransaction) {
        return OffsetCommitResponse();
    }
    // A classic client that knows it is out of the group, or on its way back in, fails without asking. The other kind
    // asks as an outsider would, which an empty group allows.
    if (!m_membership.hasGeneration() && !m_membership.isFenced()
        && (context.settings.protocol == GroupProtocol::Classic || inTransaction)) {
        return {{m_membership.isJoining() ? ErrorCode::RebalanceInProgress : ErrorCode::IllegalGeneration}};
    }
    return m_commits.send(context, call);
}

bool KafkaConsumer::conclude(const ConsumerContext& context, const CommitCall& call, const OffsetCommitResponse& reply)
{
    const std::vector<PartitionOffset>& offsets = call.request.offsets;
    event::Committed committed{context.identity.id, call.trigger};
    for (std::size_t index = 0; index < offsets.size(); ++index) {
        const PartitionOffset& each = offsets[index];
        // The first commit after a seek also goes back, but on purpose.
        const bool followsSeek = m_sought.erase(each.partition) > 0;
        const std::optional<Offset> before = reply.error == ErrorCode::None ? reply.replaced[index] : each.offset;
        if (before != each.offset) {
            committed.moved.push_back(each);
            committed.onlyAdvances = committed.onlyAdvances && before && before < each.offset;
            committed.isFirst = committed.isFirst || !before;
        }
        const bool isWorkers = call.trigger == Trigger::Application && context.settings.workers > 1;
        const bool isOutsiders = context.settings.assignsItself() && call.trigger != Trigger::Transaction;
        if (before > each.offset && (call.trigger == Trigger::Retry || isWorkers || isOutsiders) && !followsSeek) {
            committed.overwritten = {each.partition, *before};
        }
    }
    if (reply.error != ErrorCode::None) {
        // A late refusal may be about a generation that has passed.
        if (m_membership.hasGeneration() && call.request.credentials == m_membership.credentials()) {
            m_membership.heed(reply.error);
        }
        const ClientException exception = exceptionFor(call, reply.error);
        const bool retries =
            exception == ClientException::RetriableCommitFailed && context.settings.commitPolicy().retries;
        if (retries) {
            m_retries.push_back(offsets);
        }
        context.outbox.emplace_back(event::CommitRefused{
            context.identity.id, exception, offsets,
            context.settings.assignsItself() && reply.error == ErrorCode::UnknownMemberId, retries});
        return false;
    }
    context.outbox.emplace_back(std::move(committed));
    // Under the consumer protocol, a commit wakes the thread that watches for an overdue poll.
    if (context.settings.protocol == GroupProtocol::Consumer && call.trigger == Trigger::Application
        && m_pollDeadline <= context.now && m_membership.nextHeartbeat() != never) {
        leaveForNotPolling(context);
    }
    return true;
}

bool KafkaConsumer::autoCommit(const ConsumerContext& context, Trigger trigger)
{
    if (!context.settings.commitPolicy().isAutomatic() || !context.broker.hasCoordinator(context.identity.group)) {
        return false;
    }
    std::vector<PartitionOffset> positions = m_fetcher.positions();
    if (m_hasCommitTimer) {
        std::erase_if(positions, [&](const PartitionOffset& each) {
            return !m_handedOver.contains(each.partition)
                   || context.broker.committed(context.identity.group, each.partition) == each.offset;
        });
    }
    return !positions.empty() && commitPositions(context, std::move(positions), trigger);
}

void KafkaConsumer::restartAutoCommitTimer(const ConsumerContext& context)
{
    // Kafka allows an interval of 0, but a waiting poll must let the clock move.
    m_nextAutoCommit = context.now + std::max(context.settings.autoCommitInterval, Millis{1});
}

} // namespace offsetlab
