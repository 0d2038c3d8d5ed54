#pragma once

#include "core/client/client_context.h"
#include "core/scenario/offset_actions.h"
#include "core/scenario/refusal.h"

#include <tl/expected.hpp>

namespace offsetlab {

/// Does what `kafka-consumer-groups --reset-offsets --execute` does: all of the partitions, or none.
tl::expected<void, Refusal::Reason> resetOffsets(const ClientContext& context, GroupId group,
                                                 std::span<const TopicPartition> partitions,
                                                 const action::ResetOffsets::Target& target);

} // namespace offsetlab
