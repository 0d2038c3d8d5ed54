#pragma once

#include <cstdint>

// What real clients may ask for. The manual's page on them lists these.
namespace offsetlab {

inline constexpr std::int64_t largestRequest = 4'000'000;
/// The records of one request, once they are decompressed.
inline constexpr std::int64_t largestExpansion = 16'000'000;
inline constexpr std::int64_t mostRecordsInRequest = 100'000;
/// Topics, partitions, groups and the like, in all the lists of one request.
inline constexpr std::int64_t mostEntriesInRequest = 20'000;
inline constexpr std::int64_t largestReply = 32'000'000;
inline constexpr std::int64_t mostConnections = 256;
/// A run keeps all that they have sent, even what retention has deleted.
inline constexpr std::int64_t mostJournalBytes = 400'000'000;
/// In the logs at one time. Each takes some 200 bytes of memory besides its own.
inline constexpr std::int64_t mostRecordsForClients = 4'000'000;
/// A consumer that has gone stays in the world, so that old events can still name it.
inline constexpr std::int64_t mostConsumersEver = 10'000;
/// Each has a port of its own.
inline constexpr std::int64_t mostBrokersListening = 32;

} // namespace offsetlab
