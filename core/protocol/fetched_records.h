#pragma once

#include "core/base/short_list.h"
#include "core/protocol/packed_run.h"

#include <bitset>
#include <memory>

namespace offsetlab {

/// The records of one fetch. It shares the log's packed runs, so many groups can fetch one backlog without a copy each.
/// Copies share all of it, so it is cheap to pass along, and is not to be copied until it is sealed.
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

    bool empty() const { return m_contents == nullptr; }
    std::size_t size() const { return empty() ? 0 : m_contents->size; }
    std::int64_t bytes() const { return empty() ? 0 : m_contents->bytes; }
    /// The offset after the last record, if there is one.
    Offset endOffset() const { return m_contents->endOffset; }

    bool operator==(const FetchedRecords& other) const;

private:
    struct Part {
        PackedRun run;
        std::bitset<PackedRun::longest> included;

        bool operator==(const Part&) const = default;
    };

    struct Contents {
        std::vector<Part> parts;
        ShortList<Record> loose;
        std::size_t size = 0;
        std::int64_t bytes = 0;
        Offset endOffset{};

        bool operator==(const Contents&) const = default;
    };

    Contents& count(const Record& record);

    std::shared_ptr<Contents> m_contents;
};

} // namespace offsetlab
