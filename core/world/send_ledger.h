#pragma once

#include "core/broker/partition_log.h"
#include "core/events/cluster_events.h"
#include "core/events/producer_events.h"

#include <map>

namespace offsetlab {

/// What became of the records that producers sent. One that was written once and acknowledged needs no entry.
class SendLedger {
public:
    enum class Told : std::uint8_t { NothingYet, Acknowledged, Failed };

    struct Write {
        LeaderEpoch epoch{};
        OffsetRange offsets;
        /// How many of them, from the first, the partition's log has now.
        std::int64_t kept = 0;

        OffsetRange inLog() const { return {offsets.begin, offsets.begin + kept}; }
        bool operator==(const Write&) const = default;
    };

    struct Entry {
        TopicPartition partition;
        Told told = Told::NothingYet;
        /// At least one, oldest first.
        std::vector<Write> writes;
        /// Of its first few records.
        std::vector<Payload> keys;

        /// How many of its records the log has at least this often.
        std::int64_t keptAtLeast(std::size_t times) const;
        std::int64_t acknowledgedLost() const
        {
            return told == Told::Acknowledged ? writes.front().offsets.size() - keptAtLeast(1) : 0;
        }
        bool operator==(const Entry&) const = default;
    };

    struct Totals {
        std::int64_t acknowledgedLost = 0;
        std::int64_t writtenTwice = 0;

        bool operator==(const Totals&) const = default;
    };

    /// Returns where the log has these records already.
    std::optional<OffsetRange> noteWritten(const event::BatchWritten& written);
    /// A real producer was told nothing as they were written.
    void noteUnanswered(TopicPartition partition, OffsetRange offsets) { m_unasked[partition].add(offsets); }
    /// Returns whether the log has them.
    bool noteTold(BatchName batch, Told told);
    /// `log` is the new leader's. Returns how many more acknowledged records are lost.
    std::int64_t noteElection(const event::LeaderChanged& change, const PartitionLog& log);
    /// Keeps only the totals of a topic whose offsets begin again.
    void closeTopic(TopicId topic);

    /// Those of a run that its producer was told are safe.
    RangeSet acknowledgedAmong(TopicPartition partition, const WrittenRun& run) const;
    /// The other offsets at which the log has this very record.
    std::vector<Offset> twinsOf(PartitionOffset record) const;
    Totals totalsOf(ProducerId producer) const;
    const std::map<BatchName, Entry>& entries() const { return *m_entries; }
    /// Sent with acks = 0.
    bool wasUnasked(PartitionOffset record) const
    {
        return m_unasked.contains(record.partition) && m_unasked.at(record.partition).contains(record.offset);
    }

    bool operator==(const SendLedger&) const = default;

private:
    RangeSet untrackedAmong(TopicPartition partition, const WrittenRun& run) const;
    std::int64_t lostIn(TopicPartition partition) const;

    CopyOnWrite<std::map<BatchName, Entry>> m_entries;
    std::map<TopicPartition, RangeSet> m_unasked;
    std::map<SenderId, Totals> m_closed;
    /// Records that are lost after all get entries under serials that no batch has.
    std::int64_t m_lateSerial = 0;
};

} // namespace offsetlab
