#pragma once

#include "core/gateway/fields.h"

// Kafka's record batches, in format 2. `start` is the date that time 0 of the run stands for, counted from 1970.
namespace offsetlab::gateway {

struct Batch {
    Error error = Error::None;
    std::vector<Record> records;
    std::optional<BatchSequence> sequence;
};

/// What is left for the other batches of a request.
struct Allowance {
    std::int64_t bytes = largestExpansion;
    std::int64_t records = mostRecordsInRequest;
};

Batch readBatch(std::string_view bytes, Millis start, Allowance& allowance);
/// Uncompressed. They cover the offsets up to `fetched.next`, so that a client gets past markers and aborted records.
std::string writeBatches(const FetchResponse& fetched, Offset from, Millis start, TimestampType type);
/// A real record keeps the date that it came with, though the run's clock may have stood still since.
Millis dateOf(const Record& record, Millis start);
std::uint32_t crc32c(std::string_view bytes);

} // namespace offsetlab::gateway
