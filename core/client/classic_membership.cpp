#include "core/client/classic_membership.h"

#include "core/protocol/assignor.h"
#include "core/protocol/partition_sets.h"
#include "core/settings/limits.h"

#include <utility>

namespace offsetlab {
namespace {

/// Kafka's retry.backoff.max.ms.
constexpr Millis whileATopicIsMissing = std::chrono::seconds{1};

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
    : m_topics(identity.topics)
    , m_joinRequest{.group = identity.group,
                    .clientId = identity.name,
                    .topics = identity.topics,
                    .sessionTimeout = settings.sessionTimeout,
                    .rebalanceTimeout = settings.maxPollInterval,
                    .instanceId = settings.instanceIdOf(identity.name),
                    .assignors = settings.assignors}
    , m_credentials{.group = identity.group, .instanceId = m_joinRequest.instanceId}
{
}

std::optional<RebalanceStep> ClassicMembership::advance(const ConsumerContext& context)
{
    switch (m_state) {
    case State::Unjoined: return m_prepared && m_owned.empty() ? sendJoin(context) : prepare();
    case State::RejoinNeeded: return m_prepared ? sendJoin(context) : prepare();
    case State::Joining: return awaitJoin(context);
    case State::Syncing: return awaitSync(context, {});
    case State::Fenced: return RebalanceStep{.failure = ClientException::FencedInstanceId};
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
    if (!context.broker.hasCoordinator(m_credentials.group)) {
        return;
    }
    // While it waits for its assignment, the answer to that says what it needs to know.
    if (const ErrorCode error = context.broker.ask(HeartbeatRequest{m_credentials}); m_state != State::Syncing) {
        heed(error);
    }
}

void ClassicMembership::subscribe(const std::vector<TopicId>& topics)
{
    if (std::exchange(m_topics, topics) != topics && isStable()) {
        m_state = State::RejoinNeeded;
    }
}

void ClassicMembership::refreshMetadataIfDue(const ConsumerContext& context)
{
    if (nextMetadataRefresh() == never) {
        return;
    }
    const auto countNow = [&context](const auto& known) { return context.broker.partitionCount(known.first); };
    // A fetch that finds its topic gone has the metadata refreshed at once.
    const bool isPrompted =
        std::exchange(m_topicChangesSeen, context.broker.topicChanges()) != context.broker.topicChanges()
        && std::ranges::count(m_sharedOut, 0, countNow) > 0;
    if (context.now < nextMetadataRefresh() && !isPrompted) {
        return;
    }
    scheduleMetadataRefresh(context);
    const auto changed =
        std::ranges::find_if(m_sharedOut, [&](const auto& known) { return countNow(known) != known.second; });
    if (changed != m_sharedOut.end()) {
        using enum event::MetadataChanged::Finding;
        const auto ifThere = changed->second == 0 || countNow(*changed) < changed->second ? TopicBack : MorePartitions;
        context.outbox.emplace_back(
            event::MetadataChanged{context.identity.id, countNow(*changed) == 0 ? TopicGone : ifThere, changed->first});
        m_state = State::RejoinNeeded;
    }
}

void ClassicMembership::scheduleMetadataRefresh(const ConsumerContext& context)
{
    const Millis interval = metadataInterval(context.settings);
    const bool missesATopic = std::ranges::count(m_sharedOut, 0, &TopicSizes::value_type::second) > 0;
    m_nextMetadataRefresh = context.now + (missesATopic ? std::min(interval, whileATopicIsMissing) : interval);
}

void ClassicMembership::leave(const ConsumerContext& context, MembershipOperation operation)
{
    if (m_awaited) {
        context.broker.withdraw(*std::exchange(m_awaited, std::nullopt));
    }
    const bool tells = operation == MembershipOperation::LeaveGroup
                       || (operation == MembershipOperation::Default && !m_joinRequest.instanceId);
    if (tells && context.broker.hasCoordinator(m_credentials.group)) {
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
    } else if (error == ErrorCode::FencedInstanceId) {
        m_state = State::Fenced;
    }
}

// An eager member gives up everything before it rejoins, even what it will get back.
RebalanceStep ClassicMembership::prepare()
{
    const bool lost = m_state == State::Unjoined;
    if (lost || !isCooperative(m_joinRequest.assignors)) {
        m_owned.clear();
    }
    std::erase_if(m_owned, [this](TopicPartition each) { return !std::ranges::binary_search(m_topics, each.topic); });
    return {.autoCommit = !std::exchange(m_prepared, true), .owns = m_owned, .lost = lost};
}

RebalanceStep ClassicMembership::sendJoin(const ConsumerContext& context)
{
    m_joinRequest.member = m_credentials.member;
    m_joinRequest.topics = m_topics;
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
    m_topicChangesSeen = context.broker.topicChanges();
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
    // A static member that returns with another subscription is offered its old partitions, and turns them down.
    if (!std::ranges::all_of(synced->partitions, [this](TopicPartition each) {
            return std::ranges::binary_search(m_joinRequest.topics, each.topic);
        })) {
        m_state = State::RejoinNeeded;
        return RebalanceStep{};
    }
    // What a cooperative member gives up here has no owner until a second round, which it asks for.
    m_state = except(m_owned, synced->partitions).empty() && m_topics == m_joinRequest.topics ? State::Stable
                                                                                              : State::RejoinNeeded;
    m_prepared = false;
    m_owned = synced->partitions;
    if (m_assignor == Assignor::Sticky) {
        m_joinRequest.remembered = m_owned;
    }
    m_joinRequest.ownedIn = m_credentials.generation;
    scheduleMetadataRefresh(context);
    m_nextHeartbeat = context.now + context.settings.heartbeatInterval;
    return RebalanceStep{.owns = m_owned, .assigned = true};
}

void ClassicMembership::forgetMemberId()
{
    m_credentials = {.group = m_joinRequest.group, .instanceId = m_joinRequest.instanceId};
    m_state = State::Unjoined;
}

} // namespace offsetlab
