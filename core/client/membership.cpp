#include "core/client/membership.h"

#include "core/client/assignor.h"

namespace offsetlab {
namespace {

Assignment assignAsLeader(const std::vector<Subscription>& members, const Connection& broker)
{
    std::map<TopicId, std::int32_t> partitionCounts;
    for (const Subscription& member : members) {
        for (const TopicId topic : member.topics) {
            partitionCounts[topic] = broker.partitionCount(topic);
        }
    }
    return assignByRange(members, partitionCounts);
}

} // namespace

Membership::Membership(JoinGroupRequest joinRequest, Millis heartbeatInterval)
    : m_joinRequest(std::move(joinRequest))
    , m_heartbeatInterval(heartbeatInterval)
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
            assignment = assignAsLeader(joined->members, context.broker);
            m_state = State::Syncing;
            heed(joined->error);
        } else if (m_state == State::Syncing) {
            auto synced = context.broker.syncGroup(m_credentials, assignment);
            if (!synced) {
                return std::nullopt;
            }
            if (synced->error == ErrorCode::None) {
                m_state = State::Stable;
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
