#pragma once

#include "core/client/fetcher.h"

#include <optional>

namespace offsetlab {

// The application's own work on one record: its effect on the world, and what it writes to an output topic.

Millis processingTime(const ConsumerSettings& settings, const ConsumerRecord& input);
/// Called when that time is up. Returns what the handler threw, if it did.
std::optional<ClientException> process(const ConsumerContext& context, const ConsumerRecord& input);
/// Writes a record that has failed to its next retry topic, or the dead-letter topic. False if it has nowhere to go.
bool forward(const ConsumerContext& context, const ConsumerRecord& input);
/// Whether what it must write for this record has no broker to take it now.
bool waitsToWrite(const ConsumerContext& context, const ConsumerRecord& input);
bool isFromRetryTopic(const ConsumerContext& context, const ConsumerRecord& input);

} // namespace offsetlab
