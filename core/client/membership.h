#pragma once

#include "core/client/classic_membership.h"
#include "core/client/consumer_membership.h"
#include "core/client/manual_assignment.h"

#include <variant>

namespace offsetlab {

/// A consumer's place in its group, under whichever protocol it speaks; or its lack of one.
class Membership {
public:
    Membership(const ConsumerIdentity& identity, const ConsumerSettings& settings)
        : m_side(sideFor(identity, settings))
    {
    }

    /// Takes a rebalance one step on. None if it is stable, or must wait for the coordinator.
    std::optional<RebalanceStep> advance(const ConsumerContext& context)
    {
        if (!context.settings.assignsItself() && !context.broker.hasCoordinator(context.identity.group)) {
            return std::nullopt;
        }
        return std::visit([&](auto& side) { return side.advance(context); }, m_side);
    }
    void heartbeatIfDue(const ConsumerContext& context)
    {
        std::visit([&](auto& side) { side.heartbeatIfDue(context); }, m_side);
    }
    /// It takes effect at the next poll, or under the consumer protocol with the next heartbeat.
    void subscribe(const std::vector<TopicId>& topics)
    {
        std::visit([&](auto& side) { side.subscribe(topics); }, m_side);
    }
    void refreshMetadataIfDue(const ConsumerContext& context)
    {
        std::visit([&](auto& side) { side.refreshMetadataIfDue(context); }, m_side);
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
    bool isFenced() const
    {
        const auto* classic = std::get_if<ClassicMembership>(&m_side);
        return classic != nullptr && classic->isFenced();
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
    const std::vector<TopicId>& topics() const
    {
        return *std::visit([](const auto& side) { return &side.topics(); }, m_side);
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
    using Side = std::variant<ClassicMembership, ConsumerMembership, ManualAssignment>;

    static Side sideFor(const ConsumerIdentity& identity, const ConsumerSettings& settings)
    {
        if (settings.assignsItself()) {
            return ManualAssignment(identity);
        }
        return settings.protocol == GroupProtocol::Classic && !settings.isShare
                   ? Side(ClassicMembership(identity, settings))
                   : ConsumerMembership(identity, settings);
    }

    Side m_side;
};

} // namespace offsetlab
