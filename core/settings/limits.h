#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string_view>

namespace offsetlab {

// Everything here lies far above classroom use. The manual's page on limits lists them.

inline constexpr std::chrono::milliseconds longestRun = std::chrono::days{3650};
inline constexpr std::int64_t mostConsumersInGroup = 64;
inline constexpr std::int64_t mostPartitions = 256;
inline constexpr std::int64_t mostBrokers = 1000;
inline constexpr std::int64_t mostReplicas = 9;
/// Far beyond any log, and small enough that sums of offsets cannot overflow.
inline constexpr std::int64_t largestOffset = 1'000'000'000'000'000;
/// Between the declared starts and ends of a scene's logs.
inline constexpr std::int64_t mostRecordsAtStart = 1'000'000;

/// How many of each thing a scene has. Removed topics, producers and groups count, since they stay in the world.
struct SceneSize {
    struct Excess {
        std::string_view what;
        std::int64_t most = 0;
    };

    std::int64_t topics = 0;
    std::int64_t producers = 0;
    std::int64_t groups = 0;
    std::int64_t partitions = 0;
    std::int64_t consumers = 0;
    /// One for each group on each partition that it reads.
    std::int64_t bookmarks = 0;

    /// The first limit that it is past.
    std::optional<Excess> excess() const;
};

/// What a run can grow into. Nothing more happens in it from then on.
enum class RunLimit : std::uint8_t { StoredRecords, WorkAtOnce };

inline constexpr std::int64_t mostStoredRecords = 20'000'000;
/// Records written, events and rounds within one millisecond.
inline constexpr std::int64_t mostWorkAtOnce = 10'000'000;

} // namespace offsetlab
