#include "core/client/membership.h"

#include "core/client/assignor.h"

namespace offsetlab {
namespace {

std::map<TopicId, std::int32_t> countPartitions(const std::vector<Subscription>& members, const Connection& broker)
{
    std::map<TopicId, std::int32_t> partitionCounts;
    for (const Subscription& member : members) {
        for (const TopicId topic : member.topics) {
            partitionCounts[topic] = broker.partitionCount(topic);
        }
    }
    return partitionCounts;
}

} // namespace

Membership::Membership(JoinGroupRequest joinRequest, Millis heartbeatInterval, Millis metadataMaxAge)
    : m_joinRequest(std::move(joinRequest))
    , m_heartbeatInterval(heartbeatInterval)
    // The client never asks again sooner than retry.backoff.ms.
    , m_metadataMaxAge(std::clamp(metadataMaxAge, Millis{100}, longestRun))
    , m_credentials{.group = m_joinRequest.group}
{
}

std::optional<std::vector<TopicPartition>> Membership::advanceJoin(const ClientContext& context)
{
    Assignment assignment;
    while (true) {
        if (m_state == State::Joining) {
            const auto joined = context.broker.joinResponse(m_credentials);
            if (!joined) {
                return std::nullopt;
            }
            m_credentials.generation = joined->generation;
            m_sharedOut = countPartitions(joined->members, context.broker);
            assignment = assignByRange(joined->members, m_sharedOut);
            m_state = State::Syncing;
            heed(joined->error);
        } else if (m_state == State::Syncing) {
            auto synced = context.broker.syncGroup(m_credentials, assignment);
            if (!synced) {
                return std::nullopt;
            }
            if (synced->error == ErrorCode::None) {
                m_state = State::Stable;
                m_nextMetadataRefresh = context.now + m_metadataMaxAge;
                m_nextHeartbeat = context.now + m_heartbeatInterval;
                return std::move(synced->partitions);
            }
            heed(synced->error);
        } else {
            sendJoin(context);
        }
    }
}

void Membership::heartbeatIfDue(const ClientContext& context)
{
    if (nextHeartbeat() <= context.now) {
        m_nextHeartbeat = context.now + m_heartbeatInterval;
        heed(context.broker.heartbeat(m_credentials));
    }
}

bool Membership::refreshMetadataIfDue(const ClientContext& context)
{
    if (context.now < nextMetadataRefresh()) {
        return false;
    }
    m_nextMetadataRefresh = context.now + m_metadataMaxAge;
    const bool grown = std::ranges::any_of(
        m_sharedOut, [&](const auto& known) { return context.broker.partitionCount(known.first) > known.second; });
    if (grown) {
        m_state = State::RejoinNeeded;
    }
    return grown;
}

void Membership::leave(const ClientContext& context)
{
    context.broker.leaveGroup(m_credentials);
    forgetMemberId();
}

void Membership::heed(ErrorCode error)
{
    if (error == ErrorCode::RebalanceInProgress) {
        m_state = State::RejoinNeeded;
    } else if (error == ErrorCode::IllegalGeneration) {
        m_state = State::Unjoined;
    } else if (error == ErrorCode::UnknownMemberId) {
        forgetMemberId();
    }
}

void Membership::sendJoin(const ClientContext& context)
{
    m_joinRequest.member = m_credentials.member;
    m_credentials.member = context.broker.joinGroup(m_joinRequest);
    m_state = State::Joining;
}

void Membership::forgetMemberId()
{
    m_credentials = {.group = m_joinRequest.group};
    m_state = State::Unjoined;
}

} // namespace offsetlab
