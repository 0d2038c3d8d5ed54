#pragma once

#include "core/client/handler.h"

#include <deque>

namespace offsetlab {

/// The records that a process has polled and not yet processed: those in hand, and those waiting their turn.
class WorkQueue {
public:
    struct Job {
        ConsumerRecord input;
        Millis doneAt{};

        bool operator==(const Job&) const = default;
    };

    /// `hands` is how many records can be worked on at once.
    explicit WorkQueue(std::int64_t hands);

    void add(ConsumerRecord&& record) { m_waiting.push_back(std::move(record)); }
    /// Takes the next record in hand, if there is one and a hand is free.
    bool startNext(Millis now, const ConsumerSettings& settings);
    std::optional<ConsumerRecord> takeFinished(Millis now);
    /// There must be one waiting.
    ConsumerRecord takeNext();
    /// Leaves what is in hand.
    void drop(TopicPartition partition);
    void delay(Millis time);

    Millis nextDue() const;
    const std::vector<Job>& inHand() const { return m_inHand; }
    const std::deque<ConsumerRecord>& waiting() const { return m_waiting; }
    RangeSet offsets(TopicPartition partition) const;
    std::optional<Offset> firstWaiting(TopicPartition partition) const;
    /// Whether any record of this batch, or of an earlier one, is left.
    bool holdsUpTo(std::int64_t batch) const;

    bool operator==(const WorkQueue&) const = default;

private:
    std::int64_t m_hands;
    std::vector<Job> m_inHand;
    std::deque<ConsumerRecord> m_waiting;
};

} // namespace offsetlab
