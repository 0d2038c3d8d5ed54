#pragma once

#include "core/protocol/record.h"

#include <span>
#include <vector>

namespace offsetlab {

/// Neighbouring records that no longer change, in a form so small that an hour of checkpoints can hold on to them.
/// Copies share that form. Each unpacks it for itself when first read, so one copy is for one thread.
class PackedRun {
public:
    static constexpr std::size_t longest = 128;
    /// Fewer records are cheaper to copy than to pack.
    static constexpr std::size_t shortest = 16;

    /// From 1 to `longest` records, in log order.
    explicit PackedRun(std::span<const Record> records);

    const std::vector<Record>& records() const;
    /// Gives back the memory that reading took. References to its records do not outlive this.
    void dropUnpacked() { m_unpacked.records.reset(); }
    bool isUnpacked() const { return m_unpacked.records != nullptr; }
    std::size_t size() const { return m_packed->entries.size(); }
    /// These two do not unpack it.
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

    /// A copy starts empty.
    struct Unpacked {
        Unpacked() = default;
        Unpacked(const Unpacked& /*other*/) { }
        Unpacked(Unpacked&&) = default;
        Unpacked& operator=(const Unpacked& other) { return *this = Unpacked(other); }
        Unpacked& operator=(Unpacked&&) = default;
        ~Unpacked() = default;

        std::unique_ptr<const std::vector<Record>> records;
    };

    static Packed pack(std::span<const Record> records);
    std::vector<Record> unpack() const;

    Shared<Packed> m_packed;
    mutable Unpacked m_unpacked;
};

/// For whenever runs or segments gain one more. Readers leave unpacked records at any distance from the end, so each
/// part is tidied again once its age has doubled.
template <typename Parts>
void dropUnpackedByAge(Parts& parts)
{
    for (std::size_t age = 1; age <= parts.size(); age *= 2) {
        parts[parts.size() - age].dropUnpacked();
    }
}

} // namespace offsetlab
