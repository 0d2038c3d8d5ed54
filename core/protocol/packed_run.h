#pragma once

#include "core/protocol/record.h"

#include <span>
#include <vector>

namespace offsetlab {

/// Neighbouring records that no longer change, in a form so small that an hour of checkpoints can hold on to them.
/// Copies share that form.
class PackedRun {
public:
    static constexpr std::size_t longest = 128;
    /// Fewer records are cheaper to copy than to pack.
    static constexpr std::size_t shortest = 16;

    /// From 1 to `longest` records, in log order.
    explicit PackedRun(std::span<const Record> records);

    std::vector<Record> unpack() const;
    std::size_t size() const { return m_packed->entries.size(); }
    Record at(std::size_t index) const;
    const Record& last() const { return m_packed->models.back(); }

    /// The memory that copies share, and an address that is the same for all that do.
    std::size_t sharedBytes() const;
    const void* identity() const { return &*m_packed; }

    bool operator==(const PackedRun& other) const;

private:
    /// A record as a later copy of one of the models.
    struct Entry {
        std::uint8_t model = 0;
        std::uint8_t offsetsLater = 0;
        std::uint16_t millisLater = 0;
    };

    struct Packed {
        std::vector<Record> models;
        std::vector<Entry> entries;
    };

    static Packed pack(std::span<const Record> records);

    Shared<Packed> m_packed;
};

} // namespace offsetlab
