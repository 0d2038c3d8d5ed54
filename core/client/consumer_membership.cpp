#include "core/client/consumer_membership.h"

#include <utility>

namespace offsetlab {

ConsumerMembership::ConsumerMembership(const ConsumerIdentity& identity, const ConsumerSettings& settings)
    : m_request{.credentials = {.group = identity.group, .instanceId = settings.instanceIdOf(identity.name)},
                .clientId = identity.name,
                .topics = identity.topics,
                .rebalanceTimeout = settings.maxPollInterval,
                .assignor = settings.remoteAssignor}
{
}

std::optional<RebalanceStep> ConsumerMembership::advance(const ConsumerContext& context)
{
    if (!hasGeneration() && !m_request.owned.empty()) {
        m_request.owned.clear();
        return RebalanceStep{.owns = m_request.owned, .lost = true};
    }
    if (!hasGeneration()) {
        m_request.credentials.generation = ConsumerHeartbeatRequest::joinEpoch;
        return send(context) == ErrorCode::UnreleasedInstanceId
                   ? RebalanceStep{.failure = ClientException::UnreleasedInstanceId}
                   : RebalanceStep{};
    }
    if (m_request.owned != m_assignment) {
        m_request.owned = m_assignment;
        m_owesAcknowledgement = true;
        return RebalanceStep{.autoCommit = true, .owns = m_assignment, .assigned = true};
    }
    if (std::exchange(m_owesAcknowledgement, false)) {
        send(context);
        return RebalanceStep{};
    }
    return std::nullopt;
}

void ConsumerMembership::heartbeatIfDue(const ConsumerContext& context)
{
    if (nextHeartbeat() > context.now) {
        return;
    }
    if (context.broker.hasCoordinator(m_request.credentials.group)) {
        send(context);
    } else {
        m_nextHeartbeat = context.now + m_heartbeatInterval;
    }
}

void ConsumerMembership::leave(const ConsumerContext& context, MembershipOperation operation)
{
    const bool isStatic = m_request.credentials.instanceId.has_value();
    if (hasGeneration() && (isStatic || operation != MembershipOperation::RemainInGroup)) {
        const bool comesBack = isStatic && operation != MembershipOperation::LeaveGroup;
        m_request.credentials.generation =
            comesBack ? ConsumerHeartbeatRequest::pauseEpoch : ConsumerHeartbeatRequest::leaveEpoch;
        if (context.broker.hasCoordinator(m_request.credentials.group)) {
            context.broker.ask(m_request);
        }
        heed(ErrorCode::UnknownMemberId);
    }
}

void ConsumerMembership::heed(ErrorCode error)
{
    if (error == ErrorCode::UnknownMemberId) {
        m_request.credentials.member.clear();
        m_request.credentials.generation = noGeneration;
    }
}

ErrorCode ConsumerMembership::send(const ConsumerContext& context)
{
    ConsumerHeartbeatResponse response = context.broker.ask(m_request);
    if (response.error == ErrorCode::None) {
        m_request.credentials.member = std::move(response.member);
        m_request.credentials.generation = response.epoch;
        m_assignment = std::move(response.assignment);
        m_heartbeatInterval = response.heartbeatInterval;
        m_nextHeartbeat = context.now + m_heartbeatInterval;
    }
    heed(response.error);
    return response.error;
}

} // namespace offsetlab
