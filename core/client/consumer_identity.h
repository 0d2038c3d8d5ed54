#pragma once

#include "core/base/types.h"

#include <string>
#include <vector>

namespace offsetlab {

struct ConsumerIdentity {
    ConsumerId id{};
    /// Also its client.id, which decides the order of assignment; and its group.instance.id if it is static and has no
    /// other.
    std::string name;
    GroupId group{};
    std::vector<TopicId> topics;

    bool operator==(const ConsumerIdentity&) const = default;
};

} // namespace offsetlab
