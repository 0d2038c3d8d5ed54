#include "core/client/poll_loop.h"

#include <algorithm>
#include <utility>

namespace offsetlab {
namespace {

/// A handler that takes no time could otherwise report a whole log at once.
constexpr std::size_t mostEventsInRun = 100'000;

} // namespace

PollLoop::PollLoop(const ConsumerIdentity& identity, const ConsumerSettings& settings)
    : m_hasWorkers(settings.hasWorkers())
    , m_client(identity, settings)
    , m_work(m_hasWorkers ? settings.workers : 1)
{
}

Millis PollLoop::nextDue() const
{
    Millis due =
        std::min({m_client.nextDue(m_isCutOff), m_isCutOff ? never : m_work.nextDue(), m_thawAt, m_backsOffUntil});
    for (const auto& [partition, time] : m_retriesDue) {
        due = std::min(due, time);
    }
    return due;
}

WakeUp PollLoop::run(const ConsumerContext& context, PendingMoves& moves)
{
    if (!std::exchange(m_started, true) && context.settings.commitPolicy().isTransactional) {
        context.broker.ask(InitProducerIdRequest{context.identity.id, context.settings.transactionTimeout});
    }
    m_thawAt = m_thawAt <= context.now ? never : m_thawAt;
    m_backsOffUntil = m_backsOffUntil <= context.now ? never : m_backsOffUntil;
    resumeDueRetries(context);
    m_client.runHeartbeatThread(context);
    if (!m_client.commitsInFlight().empty() && !m_client.takeLateReplies(context)) {
        onCommitFailed(context);
    }
    if (!context.settings.commitPolicy().isByHand) {
        while (!m_failure && step(context, moves)) {
            if (context.outbox.size() >= mostEventsInRun) {
                return {.due = context.now};
            }
        }
    } else if (!isBusy() && enterPoll(context, moves)) {
        // Polling with its partitions paused keeps a by-hand consumer in the group between steps.
        pollPaused(context);
    }
    if (awaitsCommit()) {
        m_client.leavePoll(context);
    }
    return {.due = nextDue(),
            .awaited = isBusy() && !hasWorkers() ? PartitionMask() : m_client.fetcher().assignmentMask(),
            .awaitsBroker = !m_client.membership().isStable() || m_awaitsRejoin || !moves.empty()
                            || !m_client.commitsInFlight().empty()};
}

void PollLoop::applyMoves(const ConsumerContext& context, PendingMoves& moves)
{
    if (!canApply(context, moves) || isBusy() || (!m_transactionStart.empty() && !commitTransaction(context))) {
        return;
    }
    const GroupId group = m_client.membership().credentials().group;
    for (auto move = moves.begin(); move != moves.end();) {
        const TopicPartition partition = move->first;
        if (!m_client.fetcher().isAssigned(partition) || !context.broker.leaderOf(partition)) {
            ++move;
            continue;
        }
        // Retention may have passed the target while the move waited.
        const OffsetRange log = context.broker.ask(ListOffsetsRequest{partition});
        const PartitionOffset to{partition, std::clamp(move->second, log.begin, log.end)};
        const std::optional<Offset> next = nextToProcess(partition);
        const std::optional<Offset> from = next ? next : context.broker.committed(group, partition);
        // Kafka's bookmark is all that a person can move, and such an application does not go by it.
        if (!context.settings.offsetsInDatabase) {
            reposition(partition, to.offset);
        }
        // This partition alone: the other positions may be ahead of what is processed.
        if (!m_client.commit(context, {&to, 1})) {
            dropWhatIsHeld();
            return;
        }
        context.outbox.emplace_back(
            event::BookmarkMoved{group, {{partition, from, to.offset, move->second}}, context.identity.id});
        move = moves.erase(move);
    }
}

void PollLoop::seek(const ConsumerContext& context, TopicPartition partition, Offset offset)
{
    context.outbox.emplace_back(event::Sought{context.identity.id, partition, nextToProcess(partition), offset});
    reposition(partition, offset);
}

void PollLoop::freeze(const ConsumerContext& context, Millis duration)
{
    const Millis hadUntil = isFrozen() ? m_thawAt : context.now;
    m_thawAt = std::max(hadUntil, context.now + duration);
    m_work.delay(m_thawAt - hadUntil);
    if (!hasWorkers()) {
        m_client.leavePoll(context);
    }
    const Millis deadline = m_client.pollDeadline();
    const Millis backAt = m_work.inHand().empty() ? m_thawAt : m_work.nextDue();
    context.outbox.emplace_back(event::Frozen{
        context.identity.id, m_thawAt, deadline <= backAt ? std::optional(deadline) : std::nullopt, hasWorkers()});
}

bool PollLoop::close(const ConsumerContext& context, MembershipOperation operation)
{
    if (context.settings.commitPolicy().isTransactional) {
        context.broker.ask(AbortTransactionRequest{context.identity.id});
    }
    return m_client.close(context, listener(context),
                          operation == MembershipOperation::Default ? context.settings.onClose : operation);
}

void PollLoop::pollByHand(const ConsumerContext& context, PendingMoves& moves)
{
    const bool gotRecords = enterPoll(context, moves) && takeBatch(context);
    if (!gotRecords && !m_failure) {
        context.outbox.emplace_back(event::Polled{context.identity.id});
    }
}

void PollLoop::processByHand(const ConsumerContext& context, std::int64_t count)
{
    for (; count > 0 && !waiting().empty() && !m_failure; --count) {
        finishRecord(context, m_work.takeNext());
    }
}

std::optional<ConsumerRecord> PollLoop::inHand() const
{
    return m_work.inHand().empty() ? std::nullopt : std::optional(m_work.inHand().front().input);
}

std::optional<Offset> PollLoop::nextToProcess(TopicPartition partition) const
{
    const std::optional<Offset> first = m_work.firstWaiting(partition);
    return first ? first : m_client.fetcher().position(partition);
}

std::int64_t PollLoop::failuresAt(PartitionOffset record) const
{
    const auto last = m_attempts.find(record.partition);
    return last != m_attempts.end() && last->second.first == record.offset ? last->second.second : 0;
}

/// Does the next thing that it can, and returns whether there was one.
bool PollLoop::step(const ConsumerContext& context, PendingMoves& moves)
{
    m_isCutOff = isCutOff(context);
    if (m_isCutOff) {
        return false;
    }
    if (const std::optional<ConsumerRecord> done = m_work.takeFinished(context.now)) {
        finishRecord(context, *done);
        return true;
    }
    if (awaitsCommit()) {
        return false;
    }
    applyMoves(context, moves);
    if (putsOffRetry(context)) {
        return true;
    }
    // A move that still waits does so for the workers, who must not be given more.
    if (!isFrozen() && !canApply(context, moves) && m_work.startNext(context.now, context.settings)) {
        return true;
    }
    if (isBusy() && !hasWorkers()) {
        return false;
    }
    return commitFinishedBatch(context) || (!isDone() && pollUntilRecords(context, moves));
}

bool PollLoop::isCutOff(const ConsumerContext& context) const
{
    if (!context.broker.hasHadFailures()) {
        return false;
    }
    if (context.settings.commitPolicy().isTransactional && !context.broker.takesCommits(context.identity.group)) {
        return true;
    }
    return std::ranges::any_of(m_work.inHand(), [&context](const WorkQueue::Job& job) {
        return job.doneAt <= context.now && waitsToWrite(context, job.input);
    });
}

void PollLoop::acknowledge(const ConsumerContext& context, PartitionOffset record, AcknowledgeType type)
{
    if (context.settings.isShare && context.settings.acknowledgement == Acknowledgement::Explicit) {
        m_client.acknowledge(context, record, type);
    }
}

bool PollLoop::canApply(const ConsumerContext& context, const PendingMoves& moves) const
{
    return !moves.empty() && !context.settings.assignsItself()
           && std::ranges::any_of(moves,
                                  [&](const auto& move) {
                                      return m_client.fetcher().isAssigned(move.first)
                                             && context.broker.leaderOf(move.first);
                                  })
           && context.broker.takesCommits(context.identity.group) && m_client.membership().isStable();
}

// Moves are applied where a rebalance listener would run: after the assignment and before any fetch.
bool PollLoop::enterPoll(const ConsumerContext& context, PendingMoves& moves)
{
    auto active = m_client.ensureActiveGroup(context, listener(context));
    if (active.value_or(false) && !moves.empty()) {
        applyMoves(context, moves);
        active = m_client.ensureActiveGroup(context, listener(context));
    }
    if (!active) {
        m_failure = active.error();
    }
    return active.value_or(false);
}

bool PollLoop::pollUntilRecords(const ConsumerContext& context, PendingMoves& moves)
{
    const Membership& membership = m_client.membership();
    while (enterPoll(context, moves)) {
        if (waitsToCommit(context) || m_finishing || holdsBack(context)) {
            pollPaused(context);
        } else if (takeBatch(context)) {
            commitBeforeProcessing(context);
            return true;
        }
        // A refused auto-commit tells a waiting poll to rejoin, and no timer is left to remind it.
        if (m_failure || membership.isStable() || membership.isJoining()
            || !context.broker.hasCoordinator(context.identity.group)) {
            break;
        }
    }
    return false;
}

bool PollLoop::takeBatch(const ConsumerContext& context)
{
    if (const auto outcome = m_client.poll(context, m_batch); !outcome) {
        m_failure = outcome.error();
    }
    if (m_batch.empty()) {
        return false;
    }
    ++m_batches;
    auto& [consumer, records] = std::get<event::Polled>(context.outbox.emplace_back(std::in_place_type<event::Polled>));
    consumer = context.identity.id;
    for (ConsumerRecord& each : m_batch) {
        if (records.empty() || records.back().partition != each.partition) {
            records.emplace_back().partition = each.partition;
        }
        records.back().offsets.add(each.record.offset);
        each.batch = m_batches;
        m_work.add(std::move(each));
    }
    m_batch.clear();
    if (context.settings.commitPolicy().application == CommitPolicy::Application::AfterBatch) {
        m_owedCommits.push_back(
            {m_batches, hasWorkers() ? m_client.fetcher().positions() : std::vector<PartitionOffset>()});
    }
    return true;
}

void PollLoop::pollPaused(const ConsumerContext& context)
{
    if (const auto outcome = m_client.pollPaused(context); !outcome) {
        m_failure = outcome.error();
    }
}

void PollLoop::finishRecord(const ConsumerContext& context, const ConsumerRecord& input)
{
    const PartitionOffset done{input.partition, input.record.offset};
    if (context.settings.commitPolicy().isTransactional) {
        m_transactionStart.try_emplace(done.partition, done.offset);
    }
    const std::optional<ClientException> thrown = process(context, input);
    if (thrown == ClientException::InvalidProducerEpoch) {
        // The transaction has timed out. Its commit is refused too, which takes the loop back to where it began.
        commitTransaction(context);
    } else if (!thrown || forward(context, input)) {
        commitAfterRecord(context, done);
        acknowledge(context, done, AcknowledgeType::Accept);
    } else {
        handleError(context, {*thrown, done.partition, done.offset, true});
    }
}

void PollLoop::handleError(const ConsumerContext& context, const ConsumerFailure& failure)
{
    const OnError response = context.settings.onError;
    if (response == OnError::Close || response == OnError::Crash) {
        m_failure = failure;
        return;
    }
    auto& [offset, attempts] = m_attempts[failure.partition];
    attempts = std::exchange(offset, *failure.offset) == failure.offset ? attempts + 1 : 1;
    context.outbox.emplace_back(event::HandlerFailed{context.identity.id, failure, response, attempts});
    if (context.settings.isShare) {
        acknowledge(context, {failure.partition, offset},
                    response == OnError::Retry ? AcknowledgeType::Release : AcknowledgeType::Reject);
    } else if (response == OnError::Retry && m_client.fetcher().isAssigned(failure.partition)) {
        // Another worker may have gone back further.
        reposition(failure.partition,
                   hasWorkers() ? std::min(offset, nextToProcess(failure.partition).value_or(offset)) : offset);
    }
}

void PollLoop::reposition(TopicPartition partition, Offset offset)
{
    m_work.drop(partition);
    forget(partition);
    m_client.seek(partition, offset);
}

} // namespace offsetlab
