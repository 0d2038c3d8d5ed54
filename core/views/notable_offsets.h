#pragma once

#include "core/base/types.h"

#include <cstdint>
#include <vector>

namespace offsetlab {

class World;

/// Close up, what a consumer is working on matters more than where the log starts.
enum class Scrutiny : std::uint8_t { Distant, Close };

/// The offsets of a log most worth room on a screen, in that order: those by the groups' bookmarks and the log's ends,
/// and those that a banner would name. Some may lie outside the log, or come twice.
std::vector<Offset> notableOffsets(const World& world, const std::vector<GroupId>& groups, TopicPartition partition,
                                   Scrutiny scrutiny);

} // namespace offsetlab
