#include "core/client/work_queue.h"

#include <algorithm>

namespace offsetlab {

WorkQueue::WorkQueue(std::int64_t hands)
    : m_hands(hands)
{
}

bool WorkQueue::startNext(Millis now, const ConsumerSettings& settings)
{
    if (m_waiting.empty() || std::ssize(m_inHand) == m_hands) {
        return false;
    }
    const Millis doneAt = now + processingTime(settings, m_waiting.front());
    m_inHand.push_back({takeNext(), doneAt});
    return true;
}

std::optional<ConsumerRecord> WorkQueue::takeFinished(Millis now)
{
    const auto done = std::ranges::find_if(m_inHand, [now](const Job& each) { return each.doneAt <= now; });
    if (done == m_inHand.end()) {
        return std::nullopt;
    }
    std::optional<ConsumerRecord> record = std::move(done->input);
    m_inHand.erase(done);
    return record;
}

ConsumerRecord WorkQueue::takeNext()
{
    ConsumerRecord record = std::move(m_waiting.front());
    m_waiting.pop_front();
    return record;
}

void WorkQueue::drop(TopicPartition partition)
{
    std::erase_if(m_waiting, [partition](const ConsumerRecord& each) { return each.partition == partition; });
}

void WorkQueue::delay(Millis time)
{
    for (Job& each : m_inHand) {
        each.doneAt += time;
    }
}

Millis WorkQueue::nextDue() const
{
    return m_inHand.empty() ? never : std::ranges::min_element(m_inHand, {}, &Job::doneAt)->doneAt;
}

RangeSet WorkQueue::offsets(TopicPartition partition) const
{
    RangeSet offsets;
    for (const Job& each : m_inHand) {
        if (each.input.partition == partition) {
            offsets.add(each.input.record.offset);
        }
    }
    for (const ConsumerRecord& each : m_waiting) {
        if (each.partition == partition) {
            offsets.add(each.record.offset);
        }
    }
    return offsets;
}

std::optional<Offset> WorkQueue::firstWaiting(TopicPartition partition) const
{
    const auto first = std::ranges::find(m_waiting, partition, &ConsumerRecord::partition);
    return first == m_waiting.end() ? std::nullopt : std::optional(first->record.offset);
}

// Both lists are in the order of polling.
bool WorkQueue::holdsUpTo(std::int64_t batch) const
{
    return (!m_inHand.empty() && m_inHand.front().input.batch <= batch)
           || (!m_waiting.empty() && m_waiting.front().batch <= batch);
}

} // namespace offsetlab
