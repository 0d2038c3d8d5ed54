#pragma once

#include "core/base/types.h"

#include <optional>
#include <vector>

// What Kafka can know of real consumers.
namespace offsetlab {

class World;

struct RealStatus {
    enum class Standing : std::uint8_t {
        Joining,
        Member,
        /// Still a member, though its connection has closed.
        Silent,
        Left,
        Expired,
    };

    Standing standing{};
    /// Where its next fetch would begin, on each partition that it owns and has fetched from.
    std::vector<PartitionOffset> fetched;
};

bool isReal(const World& world, ConsumerId consumer);
/// None for a simulated consumer.
std::optional<RealStatus> realStatusOf(const World& world, ConsumerId consumer);
/// From then on, not all that the group has done is known.
bool hasHadRealClients(const World& world, GroupId group);
/// It has no simulated consumer, so nothing of what it has done is known.
bool isWhollyReal(const World& world, GroupId group);
std::vector<ConsumerId> simulatedConsumersOf(const World& world, GroupId group);

} // namespace offsetlab
