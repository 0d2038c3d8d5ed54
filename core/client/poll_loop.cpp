#include "core/client/poll_loop.h"

#include <algorithm>

namespace offsetlab {

PollLoop::PollLoop(const ConsumerIdentity& identity, const ConsumerSettings& settings)
    : m_id(identity.id)
    , m_mode(settings.commit)
    , m_processing(settings.processing)
    , m_client(identity, settings)
{
}

void PollLoop::run(const ClientContext& context, PendingMoves& moves)
{
    m_client.runHeartbeatThread(context);
    if (m_mode == CommitMode::ByHand) {
        pollInBackground(context, moves);
        return;
    }
    while (true) {
        if (m_inHand) {
            if (context.now < m_doneAt) {
                return;
            }
            finishRecord(context);
            applyMoves(context, moves);
        } else if (!m_waiting.empty()) {
            m_inHand = std::move(m_waiting.front());
            m_waiting.pop_front();
            m_doneAt = context.now + m_processing;
        } else if (std::exchange(m_owesBatchCommit, false)) {
            m_client.commitSync(context);
        } else if (!pollUntilRecords(context, moves)) {
            return;
        } else if (m_mode == CommitMode::BeforeProcessing && !m_client.commitSync(context)) {
            m_waiting.clear();
        }
    }
}

void PollLoop::applyMoves(const ClientContext& context, PendingMoves& moves)
{
    const GroupId group = m_client.membership().credentials().group;
    for (auto move = moves.begin(); move != moves.end() && !m_inHand && m_client.membership().isStable();) {
        const TopicPartition partition = move->first;
        if (!m_client.fetcher().isAssigned(partition)) {
            ++move;
            continue;
        }
        // Retention may have passed the target while the move waited.
        const OffsetRange log = context.broker.listOffsets(partition);
        const Offset to = std::clamp(move->second, log.begin, log.end);
        const std::optional<Offset> next = nextToProcess(partition);
        const std::optional<Offset> from = next ? next : context.broker.fetchOffset(group, partition);
        reposition(partition, to);
        // This partition alone: the other positions may be ahead of what is processed.
        if (!m_client.commitSync(context, {partition, to})) {
            m_waiting.clear();
            return;
        }
        context.outbox.emplace_back(event::BookmarkMoved{group, partition, from, to, m_id});
        move = moves.erase(move);
    }
}

void PollLoop::seek(const ClientContext& context, TopicPartition partition, Offset offset)
{
    context.outbox.emplace_back(event::Sought{m_id, partition, nextToProcess(partition), offset});
    reposition(partition, offset);
}

void PollLoop::pollByHand(const ClientContext& context, PendingMoves& moves)
{
    pollInBackground(context, moves);
    if (m_failure) {
        return;
    }
    const bool gotRecords = m_client.membership().isStable() && takeBatch(context);
    if (!gotRecords && !m_failure) {
        context.outbox.emplace_back(event::Polled{m_id});
    }
}

void PollLoop::processByHand(const ClientContext& context, std::int64_t count)
{
    for (; count > 0 && !m_waiting.empty(); --count) {
        context.outbox.emplace_back(
            event::Processed{m_id, m_waiting.front().partition, m_waiting.front().record.offset});
        m_waiting.pop_front();
    }
}

RangeSet PollLoop::polled(TopicPartition partition) const
{
    RangeSet offsets;
    if (m_inHand && m_inHand->partition == partition) {
        offsets.add(m_inHand->record.offset);
    }
    for (const ConsumerRecord& each : m_waiting) {
        if (each.partition == partition) {
            offsets.add(each.record.offset);
        }
    }
    return offsets;
}

std::optional<Offset> PollLoop::nextToProcess(TopicPartition partition) const
{
    const auto first = std::ranges::find(m_waiting, partition, &ConsumerRecord::partition);
    return first == m_waiting.end() ? m_client.fetcher().position(partition) : first->record.offset;
}

// Moves are applied where a rebalance listener would run: after the assignment and before any fetch.
bool PollLoop::enterPoll(const ClientContext& context, PendingMoves& moves)
{
    if (!m_client.ensureActiveGroup(context)) {
        return false;
    }
    applyMoves(context, moves);
    return m_client.ensureActiveGroup(context);
}

bool PollLoop::pollUntilRecords(const ClientContext& context, PendingMoves& moves)
{
    while (enterPoll(context, moves)) {
        if (takeBatch(context)) {
            return true;
        }
        // A refused auto-commit tells a waiting poll to rejoin, and no timer is left to remind it.
        if (m_failure || m_client.membership().isStable()) {
            break;
        }
    }
    return false;
}

bool PollLoop::takeBatch(const ClientContext& context)
{
    PollResult batch = m_client.poll(context);
    if (!batch) {
        m_failure = batch.error();
    }
    if (!batch || batch->empty()) {
        return false;
    }
    event::Polled polledEvent{m_id};
    for (ConsumerRecord& each : *batch) {
        if (polledEvent.records.empty() || polledEvent.records.back().partition != each.partition) {
            polledEvent.records.push_back({each.partition});
        }
        polledEvent.records.back().offsets.add(each.record.offset);
        m_waiting.push_back(std::move(each));
    }
    context.outbox.emplace_back(std::move(polledEvent));
    m_owesBatchCommit = m_mode == CommitMode::AfterBatch;
    return true;
}

// A by-hand consumer keeps polling with its partitions paused, which keeps it in the group between steps.
void PollLoop::pollInBackground(const ClientContext& context, PendingMoves& moves)
{
    if (!m_client.membership().isStable()) {
        // Its partitions are about to be revoked, and their records with them.
        m_waiting.clear();
    }
    if (enterPoll(context, moves)) {
        if (const auto outcome = m_client.pollPaused(context); !outcome) {
            m_failure = outcome.error();
        }
    }
}

void PollLoop::finishRecord(const ClientContext& context)
{
    const PartitionOffset done{m_inHand->partition, m_inHand->record.offset};
    m_inHand.reset();
    m_doneAt = never;
    context.outbox.emplace_back(event::Processed{m_id, done.partition, done.offset});
    if (m_mode == CommitMode::AfterRecord && !m_client.commitSync(context, {done.partition, done.offset + 1})) {
        m_waiting.clear();
    }
}

void PollLoop::reposition(TopicPartition partition, Offset offset)
{
    std::erase_if(m_waiting, [partition](const ConsumerRecord& each) { return each.partition == partition; });
    m_client.seek(partition, offset);
}

} // namespace offsetlab
