#pragma once

#include "core/base/copy_on_write.h"
#include "core/protocol/packed_run.h"

#include <map>
#include <optional>

namespace offsetlab {

/// One file of a partition's log: the unit that retention deletes. Compaction can leave gaps in it, or nothing at all.
/// Each copy unpacks what it reads for itself, so one copy is for one thread.
class Segment {
public:
    /// `time` stands in for its timestamps for as long as it has no record.
    Segment(OffsetRange offsets, Millis time);

    void append(Record record);
    /// Nothing may be appended afterwards.
    void roll();
    /// Gives back the memory that reading took. References to its records do not outlive this.
    void dropUnpacked() { m_unpacked.runs.reset(); }
    std::size_t unpackedRuns() const { return m_unpacked.runs ? m_unpacked.runs->size() : 0; }

    OffsetRange offsets() const { return m_offsets; }
    std::int64_t bytes() const { return m_bytes; }
    Millis firstTimestamp() const { return m_firstTimestamp; }
    Millis largestTimestamp() const { return m_largestTimestamp; }

    std::size_t size() const { return m_size; }
    const Record& at(std::size_t index) const;
    /// The packed run that holds a record, or null; and the record's index in its run.
    std::pair<const PackedRun*, std::size_t> placeOf(std::size_t index) const
    {
        return {index / runLength < m_closed->size() ? &(*m_closed)[index / runLength] : nullptr, index % runLength};
    }
    /// The index of the first record at or after `offset`, or size().
    std::size_t indexFrom(Offset offset) const;
    /// The same for a time. Timestamps may be out of order, so later records can be older.
    std::size_t indexFrom(Millis time, Offset notBefore) const;

    const std::vector<PackedRun>& packedRuns() const { return *m_closed; }
    /// Roughly what a copy keeps in memory, shared or not.
    std::size_t memory() const;

    bool operator==(const Segment&) const = default;

private:
    static constexpr std::size_t runLength = PackedRun::longest;

    /// The records after the last full run. A copy starts packed, since most are checkpoints that are never read.
    class OpenRun {
    public:
        OpenRun() = default;
        OpenRun(const OpenRun& other);
        OpenRun(OpenRun&&) = default;
        OpenRun& operator=(const OpenRun& other) { return *this = OpenRun(other); }
        OpenRun& operator=(OpenRun&&) = default;
        ~OpenRun() = default;

        const std::vector<Record>& records() const { return unpacked(); }
        std::vector<Record>& records() { return unpacked(); }
        std::size_t memory() const { return m_packed ? m_packed->sharedBytes() : m_records.size() * sizeof(Record); }

        bool operator==(const OpenRun& other) const { return records() == other.records(); }

    private:
        std::vector<Record>& unpacked() const;

        mutable std::optional<PackedRun> m_packed;
        mutable std::vector<Record> m_records;
    };

    /// The full runs that have been read, by index. It is no part of the value, and a copy starts empty.
    struct Unpacked {
        Unpacked() = default;
        Unpacked(const Unpacked& /*other*/) { }
        Unpacked(Unpacked&&) = default;
        Unpacked& operator=(const Unpacked& other) { return *this = Unpacked(other); }
        Unpacked& operator=(Unpacked&&) = default;
        ~Unpacked() = default;

        bool operator==(const Unpacked& /*other*/) const { return true; }

        std::unique_ptr<std::map<std::size_t, std::vector<Record>>> runs;
    };

    /// Past the last full run, those of the open one.
    const std::vector<Record>& recordsOf(std::size_t run) const;
    void closeRun();
    template <typename Value>
    std::size_t firstWithAtLeast(Value Record::* field, Value value) const;

    // Full runs are shared, which keeps copies of the world cheap. Only a rolled segment's last one can be shorter.
    CopyOnWrite<std::vector<PackedRun>> m_closed;
    OpenRun m_open;
    mutable Unpacked m_unpacked;
    std::size_t m_size = 0;
    OffsetRange m_offsets;
    Millis m_firstTimestamp;
    Millis m_largestTimestamp;
    std::int64_t m_bytes = 0;
    bool m_isInTimeOrder = true;
};

/// For whenever there come to be `count` runs or segments. Readers leave unpacked records at any distance from the end,
/// so each is tidied again once its age has doubled.
template <typename Tidy>
void tidyByAge(std::size_t count, const Tidy& tidy)
{
    for (std::size_t age = 1; age <= count; age *= 2) {
        tidy(count - age);
    }
}

} // namespace offsetlab
