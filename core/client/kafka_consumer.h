#pragma once

#include "core/client/fetcher.h"
#include "core/client/membership.h"

namespace offsetlab {

struct ConsumerIdentity {
    ConsumerId id{};
    /// Also its client.id, which decides the order of assignment.
    std::string name;
    GroupId group{};
    std::vector<TopicId> topics;

    bool operator==(const ConsumerIdentity&) const = default;
};

/// The client library, after Kafka's Java consumer with the eager protocol. The application around it is a PollLoop.
class KafkaConsumer {
public:
    KafkaConsumer(const ConsumerIdentity& identity, const ConsumerSettings& settings);

    /// The background thread: heartbeats, and leaving the group if the application has stopped polling.
    void runHeartbeatThread(const ClientContext& context);

    /// The first part of a poll. False while a rebalance keeps the caller waiting.
    bool ensureActiveGroup(const ClientContext& context);
    /// The rest of a poll. An empty batch means that the caller is still waiting inside it.
    PollResult poll(const ClientContext& context);
    /// The rest of a poll with every partition paused: finds the positions and returns nothing.
    tl::expected<void, ConsumerFailure> pollPaused(const ClientContext& context);

    /// Commits every position. False if it was refused.
    bool commitSync(const ClientContext& context);
    bool commitSync(const ClientContext& context, PartitionOffset offset);
    void seek(TopicPartition partition, Offset offset) { m_fetcher.seek(partition, offset); }
    /// Returns whether an auto-commit went through.
    bool close(const ClientContext& context);

    Millis nextDue() const;
    /// When the next poll, or one that is waiting, will auto-commit; or `never`.
    Millis autoCommitTime() const { return m_membership.isStable() ? m_nextAutoCommit : never; }
    /// When it leaves the group unless the application polls; `never` during a poll.
    Millis pollDeadline() const { return m_membership.hasGeneration() ? m_pollDeadline : never; }

    const Membership& membership() const { return m_membership; }
    const Fetcher& fetcher() const { return m_fetcher; }

    bool operator==(const KafkaConsumer&) const = default;

private:
    using Trigger = event::Committed::Trigger;

    bool commit(const ClientContext& context, std::span<const PartitionOffset> offsets, Trigger trigger);
    bool autoCommit(const ClientContext& context, Trigger trigger);
    void restartAutoCommitTimer(Millis now);

    ConsumerId m_id;
    ConsumerSettings m_settings;
    Membership m_membership;
    Fetcher m_fetcher;
    Millis m_nextAutoCommit = never;
    Millis m_pollDeadline = never;
};

} // namespace offsetlab
