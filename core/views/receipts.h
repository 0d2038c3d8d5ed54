#pragma once

#include "core/base/range_set.h"
#include "core/protocol/record.h"
#include "core/views/fate.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace offsetlab {

class History;

/// What one run of a handler has left in the world.
struct Receipt {
    enum class Kind : std::uint8_t { Done, Again, Replayed, Pending, Undone, Ignored, Wrong, PutRight };

    PartitionOffset place;
    Kind kind = Kind::Done;
    /// Both are null where the run and its record are too long gone.
    Payload key;
    Payload value;

    bool operator==(const Receipt&) const = default;
};

/// A group's last few, oldest first. The first gives way to a recent one that is out of the ordinary.
std::vector<Receipt> latestReceipts(const History& history, GroupId group, std::size_t most);

/// All that the world has of one record.
struct ReceiptSlot {
    Offset offset{};
    Fate fate = Fate::Unread;
    std::int64_t runs = 0;
    /// Of the first run, and of the last if there were several.
    std::vector<Receipt> receipts;
};

/// One for each of `offsets` that is below the log's end.
std::vector<ReceiptSlot> receiptSlots(const World& world, const History& history, GroupId group,
                                      TopicPartition partition, const RangeSet& offsets);

enum class Mishap : std::uint8_t { Repeat, Loss };

std::optional<Mishap> mishapOf(Fate fate);
/// The last such record of one partition, or else of the partition where it is nearest to the end. None once it is so
/// long gone that only the totals remember it.
std::optional<PartitionOffset> latestMishap(const World& world, GroupId group, Mishap kind,
                                            std::optional<TopicPartition> partition = {});

} // namespace offsetlab
