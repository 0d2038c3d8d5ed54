#include "core/client/classic_membership.h"

#include "core/protocol/assignor.h"
#include "core/protocol/partition_sets.h"
#include "core/settings/limits.h"

#include <utility>

namespace offsetlab {
namespace {

/// The client never asks again sooner than retry.backoff.ms.
Millis metadataMaxAge(const ConsumerSettings& settings)
{
    return std::clamp(settings.metadataMaxAge, Millis{100}, longestRun);
}

std::vector<TopicId> topicsOf(const std::vector<Subscription>& members)
{
    std::vector<TopicId> topics;
    for (const Subscription& member : members) {
        topics.insert(topics.end(), member.topics.begin(), member.topics.end());
    }
    return topics;
}

} // namespace

ClassicMembership::ClassicMembership(const ConsumerIdentity& identity, const ConsumerSettings& settings)
    : m_joinRequest{.group = identity.group,
                    .clientId = identity.name,
                    .topics = identity.topics,
                    .sessionTimeout = settings.sessionTimeout,
                    .rebalanceTimeout = settings.maxPollInterval,
                    .instanceId = settings.instanceIdOf(identity.name),
                    .assignors = settings.assignors}

    , m_credentials{.group = identity.group}
{
}

std::optional<RebalanceStep> ClassicMembership::advance(const ConsumerContext& context)
{
    switch (m_state) {
    case State::Unjoined: return m_prepared && m_owned.empty() ? sendJoin(context) : prepare();
    case State::RejoinNeeded: return m_prepared ? sendJoin(context) : prepare();
    case State::Joining: return awaitJoin(context);
    case State::Syncing: return awaitSync(context, {});
    case State::Stable: break;
    }
    return std::nullopt;
}

void ClassicMembership::heartbeatIfDue(const ConsumerContext& context)
{
    if (nextHeartbeat() > context.now) {
        return;
    }
    m_nextHeartbeat = context.now + context.settings.heartbeatInterval;
    // While it waits for its assignment, the answer to that says what it needs to know.
    if (const ErrorCode error = context.broker.ask(HeartbeatRequest{m_credentials}); m_state != State::Syncing) {
        heed(error);
    }
}

bool ClassicMembership::refreshMetadataIfDue(const ConsumerContext& context)
{
    if (context.now < nextMetadataRefresh()) {
        return false;
    }
    m_nextMetadataRefresh = context.now + metadataMaxAge(context.settings);
    const bool grown = std::ranges::any_of(
        m_sharedOut, [&](const auto& known) { return context.broker.partitionCount(known.first) > known.second; });
    if (grown) {
        m_state = State::RejoinNeeded;
    }
    return grown;
}

void ClassicMembership::leave(const ConsumerContext& context, MembershipOperation operation)
{
    if (m_awaited) {
        context.broker.withdraw(*std::exchange(m_awaited, std::nullopt));
    }
    if (!m_joinRequest.instanceId || operation == MembershipOperation::LeaveGroup) {
        context.broker.ask(LeaveGroupRequest{m_credentials});
    }
    forgetMemberId();
}

void ClassicMembership::heed(ErrorCode error)
{
    if (error == ErrorCode::RebalanceInProgress) {
        m_state = State::RejoinNeeded;
    } else if (error == ErrorCode::IllegalGeneration) {
        m_state = State::Unjoined;
    } else if (error == ErrorCode::UnknownMemberId) {
        forgetMemberId();
    }
}

// An eager member gives up everything before it rejoins, even what it will get back.
RebalanceStep ClassicMembership::prepare()
{
    const bool lost = m_state == State::Unjoined;
    if (lost || !isCooperative(m_joinRequest.assignors)) {
        m_owned.clear();
    }
    return {.autoCommit = !std::exchange(m_prepared, true), .owns = m_owned, .lost = lost};
}

RebalanceStep ClassicMembership::sendJoin(const ConsumerContext& context)
{
    m_joinRequest.member = m_credentials.member;
    m_joinRequest.owned = m_owned;
    const auto joined = context.broker.ask(m_joinRequest);
    if (joined) {
        m_credentials.member = *joined;
        m_state = State::Joining;
    } else if (joined.error() == ErrorCode::InconsistentGroupProtocol) {
        return {.failure = ClientException::InconsistentGroupProtocol};
    } else {
        heed(joined.error());
    }
    return {};
}

template <typename Request>
std::optional<typename Request::Reply> ClassicMembership::await(const ConsumerContext& context, Request request)
{
    const CorrelationId id = m_awaited ? *m_awaited : context.broker.post(std::move(request));
    auto reply = context.broker.take<Request>(id);
    m_awaited = reply ? std::nullopt : std::optional(id);
    return reply;
}

std::optional<RebalanceStep> ClassicMembership::awaitJoin(const ConsumerContext& context)
{
    const auto joined = await(context, JoinResultRequest{m_credentials});
    if (!joined) {
        return std::nullopt;
    }
    if (joined->error != ErrorCode::None) {
        heed(joined->error);
        return RebalanceStep{};
    }
    m_credentials.generation = joined->generation;
    m_assignor = joined->assignor;
    m_sharedOut = context.broker.metadata(topicsOf(joined->members));
    m_state = State::Syncing;
    m_nextHeartbeat = context.now + context.settings.heartbeatInterval;
    return awaitSync(context, assign(joined->assignor, joined->members, m_sharedOut));
}

std::optional<RebalanceStep> ClassicMembership::awaitSync(const ConsumerContext& context, const Assignment& assignment)
{
    const auto synced = await(context, SyncGroupRequest{m_credentials, assignment});
    if (!synced) {
        return std::nullopt;
    }
    if (synced->error != ErrorCode::None) {
        heed(synced->error);
        return RebalanceStep{};
    }
    // What a cooperative member gives up here has no owner until a second round, which it asks for.
    m_state = except(m_owned, synced->partitions).empty() ? State::Stable : State::RejoinNeeded;
    m_prepared = false;
    m_owned = synced->partitions;
    if (m_assignor == Assignor::Sticky) {
        m_joinRequest.remembered = m_owned;
    }
    m_joinRequest.ownedIn = m_credentials.generation;
    m_nextMetadataRefresh = context.now + metadataMaxAge(context.settings);
    m_nextHeartbeat = context.now + context.settings.heartbeatInterval;
    return RebalanceStep{.owns = m_owned, .assigned = true};
}

void ClassicMembership::forgetMemberId()
{
    m_credentials = {.group = m_joinRequest.group};
    m_state = State::Unjoined;
}

} // namespace offsetlab
