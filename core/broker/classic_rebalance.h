#pragma once

#include "core/broker/group_metadata.h"
#include "core/protocol/requests.h"

#include <optional>
#include <string>

namespace offsetlab {

/// Rebalances under the classic protocol: everyone joins, the leader assigns, everyone syncs.
class ClassicRebalance {
public:
    MemberId join(const JoinGroupRequest& request, const GroupContext& context);
    std::optional<JoinGroupResponse> joinResponse(const GroupMetadata& group, const GroupMember& joiner) const;
    std::optional<SyncGroupResponse> sync(GroupMember& syncer, const Assignment& assignment,
                                          const GroupContext& context);

    /// Starts a rebalance unless one is being prepared, and ends its join phase if nobody is missing.
    void rebalance(RebalanceCause cause, const std::string& clientId, const GroupContext& context);
    void endJoinPhase(const GroupContext& context);
    Millis joinDeadline() const { return m_joinDeadline; }

    bool operator==(const ClassicRebalance&) const = default;

private:
    /// The wait for more members when a group leaves Empty.
    struct InitialDelay {
        Millis remaining{};
        bool sawNewcomer = false;
        bool operator==(const InitialDelay&) const = default;
    };

    void prepareRebalance(RebalanceCause cause, const std::string& clientId, const GroupContext& context);
    void completeJoin(const GroupContext& context);
    void adopt(const Assignment& assignment, const GroupContext& context);

    Millis m_joinDeadline = never;
    std::optional<InitialDelay> m_initialDelay;
};

} // namespace offsetlab
