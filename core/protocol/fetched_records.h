#pragma once

#include "core/base/short_list.h"
#include "core/protocol/packed_run.h"

#include <bitset>

namespace offsetlab {

/// The records of one fetch. It shares the log's packed runs, so many groups can fetch one backlog without a copy each.
class FetchedRecords {
public:
    /// How far a reader has got.
    struct Cursor {
        std::size_t part = 0;
        std::size_t index = 0;

        bool operator==(const Cursor&) const = default;
    };

    /// Records are added in log order, and those of packed runs first. `record` is the one at `index`.
    void add(const PackedRun& run, std::size_t index, const Record& record);
    void add(const Record& record);
    /// Packs the rest, if that is worth it. Nothing may be added afterwards.
    void seal();

    /// None at the end.
    std::optional<Record> next(Cursor& cursor) const;

    bool empty() const { return m_size == 0; }
    std::size_t size() const { return m_size; }
    std::int64_t bytes() const { return m_bytes; }
    /// The offset after the last record.
    Offset endOffset() const { return m_endOffset; }

    bool operator==(const FetchedRecords&) const = default;

private:
    struct Part {
        PackedRun run;
        std::bitset<PackedRun::longest> included;

        bool operator==(const Part&) const = default;
    };

    void count(const Record& record);

    std::vector<Part> m_parts;
    ShortList<Record> m_loose;
    std::size_t m_size = 0;
    std::int64_t m_bytes = 0;
    Offset m_endOffset{};
};

} // namespace offsetlab
