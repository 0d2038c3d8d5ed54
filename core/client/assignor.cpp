#include "core/client/assignor.h"

#include <algorithm>
#include <tuple>

namespace offsetlab {
namespace {

// Static members come first. Ids compare as strings, so billing-10 comes before billing-2.
bool dealtEarlier(const Subscription& left, const Subscription& right)
{
    return std::forward_as_tuple(!left.instanceId, left.instanceId, left.member)
           < std::forward_as_tuple(!right.instanceId, right.instanceId, right.member);
}

} // namespace

Assignment assignByRange(std::vector<Subscription> members, const std::map<TopicId, std::int32_t>& partitionCounts)
{
    std::ranges::sort(members, dealtEarlier);
    Assignment assignment;
    std::map<TopicId, std::vector<MemberId>> subscribers;
    for (const Subscription& each : members) {
        assignment.try_emplace(each.member);
        for (const TopicId topic : each.topics) {
            subscribers[topic].push_back(each.member);
        }
    }
    for (const auto& [topic, partitions] : partitionCounts) {
        auto membersLeft = static_cast<std::int32_t>(subscribers[topic].size());
        std::int32_t next = 0;
        for (const MemberId& member : subscribers[topic]) {
            const std::int32_t end = next + (partitions - next + membersLeft - 1) / membersLeft;
            for (; next < end; ++next) {
                assignment[member].push_back({topic, PartitionId{next}});
            }
            --membersLeft;
        }
    }
    return assignment;
}

} // namespace offsetlab
