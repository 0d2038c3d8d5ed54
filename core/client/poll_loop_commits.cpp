// When the application commits, and what it does if that is refused.

#include "core/client/poll_loop.h"

#include <algorithm>
#include <utility>

namespace offsetlab {

using Trigger = KafkaConsumer::Trigger;

void PollLoop::commitBeforeProcessing(const ConsumerContext& context)
{
    if (context.settings.commitPolicy().application == CommitPolicy::Application::AfterPoll
        && !m_client.commitSync(context)) {
        onCommitFailed(context);
    }
}

void PollLoop::commitAfterRecord(const ConsumerContext& context, PartitionOffset done)
{
    const CommitPolicy policy = context.settings.commitPolicy();
    done.offset = done.offset + (policy.isOffByOne ? 0 : 1);
    if (policy.application == CommitPolicy::Application::AfterRecord && !m_client.commit(context, {&done, 1})) {
        onCommitFailed(context);
    }
}

void PollLoop::onCommitFailed(const ConsumerContext& context)
{
    // No rebalance will put things right for it, so it notes the failure and reads on.
    if (context.settings.assignsItself()) {
        return;
    }
    const CommitPolicy policy = context.settings.commitPolicy();
    // What a person has polled stays in their hands.
    if (!policy.isByHand) {
        dropWhatIsHeld();
    }
    m_awaitsRejoin = m_awaitsRejoin || policy.application == CommitPolicy::Application::AfterPoll;
}

// Requests take no time here, so without the back-off a refusal that no rebalance ends would stop the clock.
bool PollLoop::waitsToCommit(const ConsumerContext& context)
{
    constexpr Millis retryBackoff{100};
    if (m_awaitsRejoin && m_client.membership().isStable()) {
        m_awaitsRejoin = false;
        if (std::exchange(m_triedAgainAt, context.now) == context.now) {
            m_backsOffUntil = context.now + retryBackoff;
        }
    }
    return m_awaitsRejoin || m_backsOffUntil != never;
}

/// Returns whether there was one.
bool PollLoop::commitFinishedBatch(const ConsumerContext& context)
{
    if (m_owedCommits.empty() || m_work.holdsUpTo(m_owedCommits.front().batch)) {
        return false;
    }
    const OwedCommit owed = std::move(m_owedCommits.front());
    m_owedCommits.erase(m_owedCommits.begin());
    if (context.settings.commitPolicy().isTransactional) {
        commitTransaction(context);
        return true;
    }
    const bool isAsync = context.settings.commitPolicy().isAsync;
    const Trigger trigger = isAsync ? Trigger::Async : Trigger::Application;
    if (isAsync) {
        m_client.invokeCallbacks(context);
    }
    const bool succeeded = hasWorkers() ? m_client.commit(context, owed.positions, trigger)
                                        : m_client.commitPositions(context, m_client.fetcher().positions(), trigger);
    if (!succeeded && !isAsync) {
        onCommitFailed(context);
    }
    return true;
}

// It commits what is processed, which at the end of a batch is every position.
bool PollLoop::commitTransaction(const ConsumerContext& context)
{
    std::vector<PartitionOffset> offsets = m_client.fetcher().positions();
    for (auto& [partition, offset] : offsets) {
        offset = *nextToProcess(partition);
    }
    const std::map<TopicPartition, Offset> start = std::exchange(m_transactionStart, {});
    if (m_client.commit(context, offsets, Trigger::Transaction)) {
        return true;
    }
    context.broker.ask(AbortTransactionRequest{context.identity.id});
    dropWhatIsHeld();
    for (const auto& [partition, offset] : start) {
        reposition(partition, offset);
    }
    m_awaitsRejoin = true;
    return false;
}

KafkaConsumer::RebalanceListener PollLoop::listener(const ConsumerContext& context)
{
    return [this, &context](const std::vector<TopicPartition>& partitions, bool lost) {
        onRevoked(context, partitions, lost);
    };
}

// Without a listener of the application's, workers go on with records of partitions that have gone.
void PollLoop::onRevoked(const ConsumerContext& context, const std::vector<TopicPartition>& partitions, bool lost)
{
    const bool listens = context.settings.commitOnRevoke && !context.settings.commitPolicy().isTransactional
                         && !context.settings.assignsItself();
    std::vector<PartitionOffset> processed;
    for (const TopicPartition partition : partitions) {
        RangeSet unfinished = polled(partition);
        if (m_failure && m_failure->inHandler && m_failure->partition == partition) {
            unfinished.add(*m_failure->offset);
        }
        if (const auto next = unfinished.empty() ? nextToProcess(partition) : unfinished.ranges().front().begin) {
            processed.push_back({partition, *next});
        }
        if (listens || context.settings.commitPolicy().isByHand) {
            m_work.drop(partition);
        }
        forget(partition);
    }
    if (listens && !lost && !processed.empty()) {
        m_client.commit(context, processed, Trigger::Revocation);
    }
}

/// Keeps a commit that is owed from undoing a seek, or from passing what was dropped.
void PollLoop::forget(TopicPartition partition)
{
    for (OwedCommit& owed : m_owedCommits) {
        std::erase_if(owed.positions, [partition](const PartitionOffset& each) { return each.partition == partition; });
    }
}

// A partition that stays with it through a cooperative rebalance keeps its position, so that must go back too.
void PollLoop::dropWhatIsHeld()
{
    while (!waiting().empty()) {
        const PartitionOffset first{waiting().front().partition, waiting().front().record.offset};
        m_work.drop(first.partition);
        if (m_client.fetcher().isAssigned(first.partition)) {
            m_client.seek(first.partition, first.offset);
        }
    }
    m_owedCommits.clear();
}

} // namespace offsetlab
