#pragma once

#include "core/client/classic_membership.h"
#include "core/client/consumer_membership.h"

#include <variant>

namespace offsetlab {

/// A consumer's place in its group, under whichever protocol it speaks.
class Membership {
public:
    Membership(const ConsumerIdentity& identity, const ConsumerSettings& settings)
        : m_side(settings.protocol == GroupProtocol::Classic ? Side(ClassicMembership(identity, settings))
                                                             : ConsumerMembership(identity, settings))
    {
    }

    /// Takes a rebalance one step on. None if it is stable, or must wait for the coordinator.
    std::optional<RebalanceStep> advance(const ConsumerContext& context)
    {
        return std::visit([&](auto& side) { return side.advance(context); }, m_side);
    }
    void heartbeatIfDue(const ConsumerContext& context)
    {
        std::visit([&](auto& side) { side.heartbeatIfDue(context); }, m_side);
    }
    /// Returns whether it has found new partitions, and will rejoin for them.
    bool refreshMetadataIfDue(const ConsumerContext& context)
    {
        return std::visit([&](auto& side) { return side.refreshMetadataIfDue(context); }, m_side);
    }
    void leave(const ConsumerContext& context, MembershipOperation operation)
    {
        std::visit([&](auto& side) { side.leave(context, operation); }, m_side);
    }
    /// Acts on the coordinator's answer to a commit.
    void heed(ErrorCode error)
    {
        std::visit([&](auto& side) { side.heed(error); }, m_side);
    }

    /// Whether it may commit. It may know by now that a rebalance has begun.
    bool hasGeneration() const
    {
        return std::visit([](const auto& side) { return side.hasGeneration(); }, m_side);
    }
    bool isStable() const
    {
        return std::visit([](const auto& side) { return side.isStable(); }, m_side);
    }
    /// Whether it is waiting for the coordinator to answer a join.
    bool isJoining() const
    {
        return std::visit([](const auto& side) { return side.isJoining(); }, m_side);
    }
    const GroupCredentials& credentials() const
    {
        return *std::visit([](const auto& side) { return &side.credentials(); }, m_side);
    }
    Millis nextHeartbeat() const
    {
        return std::visit([](const auto& side) { return side.nextHeartbeat(); }, m_side);
    }
    /// When it may next bring added partitions to light, or `never`.
    Millis nextMetadataRefresh() const
    {
        return std::visit([](const auto& side) { return side.nextMetadataRefresh(); }, m_side);
    }

    /// When it finds that a poll is overdue. It must be sending heartbeats.
    Millis whenItNotices(Millis deadline) const
    {
        return std::visit([deadline](const auto& side) { return side.whenItNotices(deadline); }, m_side);
    }

    bool operator==(const Membership&) const = default;

private:
    using Side = std::variant<ClassicMembership, ConsumerMembership>;

    Side m_side;
};

} // namespace offsetlab
