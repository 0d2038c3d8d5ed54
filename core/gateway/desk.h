#pragma once

#include "core/gateway/fields.h"
#include "core/protocol/calls.h"
#include "core/timeline/timeline.h"
#include "core/world/world.h"

#include <deque>

namespace offsetlab::gateway {

/// The client at the other end of one connection.
struct Peer {
    BrokerId broker{};
    std::string clientId;
    bool hasProduced = false;
    bool mustReconnect = false;
    /// The member that has last spoken on it.
    std::optional<call::HangUp> member;
};

/// What the simulated coordinator has no use for, and a real member needs back or does not say again.
struct MemberNotes {
    GroupId group{};
    /// Under the classic protocol: each assignor's name, and what the member has for it.
    std::vector<std::pair<std::string, std::string>> protocols;

    // Under the consumer protocol.
    std::vector<std::string> topics;
    std::string pattern;
    /// Of the scene's topics so far, which match it.
    std::vector<bool> matches;
    Millis rebalanceTimeout{};
    RemoteAssignor assignor{};
    std::optional<std::vector<TopicPartition>> told;
};

/// What every request is served with: the run, and the translation between Kafka's names and the simulator's ids.
class Desk {
public:
    Desk(Timeline& timeline, std::uint64_t salt);

    const World& world() const { return m_timeline.world(); }
    const Broker& cluster() const { return world().broker(); }
    Millis now() const { return world().now(); }

    void beginRequest() { m_attempts = 0; }
    /// A call that gets a bare error gets that as its `Reply`.
    template <typename Reply>
    tl::expected<Reply, Error> ask(const Call& call)
    {
        CallReply reply = send(call);
        if (const auto* error = std::get_if<ErrorCode>(&reply.value)) {
            return tl::make_unexpected(errorFor(*error));
        }
        return std::get<Reply>(std::move(reply.value));
    }
    Error tell(const Call& call) { return errorFor(std::get<ErrorCode>(send(call).value)); }
    /// For what is no request, and so cannot be objected to.
    void note(const Call& call);
    void complain(const Complaint& complaint);
    void setStartDate(Millis date);
    /// Carries out an action as a gesture, unless it would be refused. That leaves no trace in the run.
    std::optional<Refusal> attempt(const Action& action);

    std::optional<TopicId> topicNamed(std::string_view name) const;
    std::optional<TopicPartition> partitionNamed(std::string_view topic, std::int32_t index) const;
    /// Only on the broker that leads it, and under the epoch that the client knows, if it knows one.
    tl::expected<TopicPartition, Error> ledBy(const Peer& peer, std::string_view topic, std::int32_t index,
                                              std::int32_t epoch = -1) const;
    std::vector<TopicId> topicsNamed(const std::vector<std::string>& names) const;
    Uuid uuidOf(TopicId topic) const;
    std::optional<TopicId> topicWith(Uuid id) const;
    /// Without those that Kafka no longer has.
    std::map<TopicId, std::vector<PartitionId>> byTopic(const std::vector<TopicPartition>& partitions) const;

    std::optional<BrokerId> coordinatorOf(const std::string& group) const;
    /// A consumer group, on the broker that coordinates it.
    tl::expected<GroupId, Error> groupAt(const Peer& peer, const std::string& name) const;
    /// The same, but one that the scene lacks is added to it.
    tl::expected<GroupId, Error> ensureGroup(const Peer& peer, const std::string& name, std::vector<TopicId> topics);

    MemberId issueMemberId(const std::string& stem);
    /// Whether it was issued, and has not been used yet.
    bool redeem(const MemberId& member) { return std::erase(m_issued, member) > 0; }
    const MemberNotes* notesOf(const MemberId& member) const;
    void keepNotes(const MemberId& member, MemberNotes notes);
    std::int64_t newProducerId() { return m_nextProducer++; }

    /// The date that time 0 stands for, counted from 1970.
    Millis startDate{};
    /// Some real records may have come under another start, so that their dates do not follow from their times.
    bool hasOlderDates = false;
    std::map<BrokerId, std::uint16_t> ports;
    /// The text that came with a commit. It holds for as long as that offset does.
    std::map<std::pair<GroupId, TopicPartition>, std::pair<Offset, std::string>> commitMetadata;
    std::vector<Complaint> complaints;

private:
    CallReply send(const Call& call);

    Timeline& m_timeline;
    std::uint64_t m_salt;
    Random m_dice;
    std::int64_t m_nextProducer;
    std::int64_t m_attempts = 0;
    std::deque<MemberId> m_issued;
    std::map<MemberId, MemberNotes> m_notes;
};

} // namespace offsetlab::gateway
