// When the application pauses its partitions. It goes on polling meanwhile, which keeps it in its group.
#include "core/client/handler.h"
#include "core/client/poll_loop.h"

namespace offsetlab {

using PauseCause = event::Paused::Cause;

void PollLoop::setPaused(const ConsumerContext& context, const std::vector<TopicPartition>& partitions, bool paused)
{
    for (const TopicPartition partition : partitions) {
        m_retriesDue.erase(partition);
        paused ? m_client.pause(partition) : m_client.resume(partition);
    }
    context.outbox.emplace_back(
        event::Paused{context.identity.id, paused ? PauseCause::Asked : PauseCause::Resumed, partitions});
}

/// Returns whether the next record is a retry that is not due, and has been put back.
bool PollLoop::putsOffRetry(const ConsumerContext& context)
{
    if (context.settings.retryDelay == Millis{0} || waiting().empty()
        || !isFromRetryTopic(context, waiting().front())) {
        return false;
    }
    const PartitionOffset next{waiting().front().partition, waiting().front().record.offset};
    const Millis due = waiting().front().record.timestamp + context.settings.retryDelay;
    if (due <= context.now || !m_client.fetcher().isAssigned(next.partition)) {
        return false;
    }
    reposition(next.partition, next.offset);
    m_client.pause(next.partition);
    m_retriesDue[next.partition] = due;
    context.outbox.emplace_back(
        event::Paused{context.identity.id, PauseCause::RetryDelay, {next.partition}, due - context.now});
    return true;
}

void PollLoop::resumeDueRetries(const ConsumerContext& context)
{
    std::erase_if(m_retriesDue, [&](const auto& each) {
        if (each.second <= context.now) {
            m_client.resume(each.first);
        }
        return each.second <= context.now;
    });
}

bool PollLoop::holdsBack(const ConsumerContext& context)
{
    m_isHeldBack = std::ssize(waiting()) >= context.settings.pauseAbove;
    if (m_isHeldBack && !std::exchange(m_wasEverHeldBack, true)) {
        context.outbox.emplace_back(event::Paused{
            context.identity.id, PauseCause::BackPressure, m_client.fetcher().assignment(), {}, std::ssize(waiting())});
    }
    return m_isHeldBack;
}

} // namespace offsetlab
