#pragma once

#include "core/base/types.h"
#include "core/settings/commit_policy.h"
#include "core/settings/limits.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

// The initialisers here are the defaults, and are Kafka's wherever Kafka has the setting.
// Names, ranges and help are in settings_table.cpp.

namespace offsetlab {

inline constexpr Millis unlimitedTime{-1};
inline constexpr std::int64_t unlimitedBytes = -1;

/// From the closest to the widest.
enum class StageView : std::uint8_t { CloseUp, Logs, Map, BySize };
inline constexpr std::array<std::string_view, 4> stageViewNames{"close-up", "logs", "map", "auto"};

struct RunSettings {
    std::string title;
    std::string description;
    std::int64_t seed = 1;
    Millis tick{100};
    Millis duration = std::chrono::seconds{60};
    StageView view = StageView::BySize;

    bool operator==(const RunSettings&) const = default;
};

enum class CleanupPolicy : std::uint8_t { Delete, Compact, CompactAndDelete };
enum class TimestampType : std::uint8_t { CreateTime, LogAppendTime };

struct TopicSettings {
    std::int64_t partitions = 1;
    Millis retentionTime = std::chrono::days{7};
    std::int64_t retentionBytes = unlimitedBytes;
    Millis segmentTime = std::chrono::days{7};
    std::int64_t segmentBytes = 1'073'741'824;
    CleanupPolicy cleanupPolicy = CleanupPolicy::Delete;
    double minCleanableDirtyRatio = 0.5;
    Millis deleteRetention = std::chrono::days{1};
    Millis minCompactionLag{0};
    Millis maxCompactionLag = never;
    TimestampType timestampType = TimestampType::CreateTime;
    Millis mostAhead = std::chrono::hours{1};
    Millis mostBehind = never;
    std::int64_t replicationFactor = 1;
    std::int64_t minInSync = 1;
    bool electsUnclean = false;

    /// Kafka refuses the topic otherwise.
    bool compactionLagsFit() const { return minCompactionLag <= maxCompactionLag; }
    bool compacts() const { return cleanupPolicy != CleanupPolicy::Delete; }
    bool deletes() const { return cleanupPolicy != CleanupPolicy::Compact; }
    Millis rollTime() const { return compacts() ? std::min(segmentTime, maxCompactionLag) : segmentTime; }
    /// Whether it takes a record whose producer's clock is this far ahead.
    bool acceptsSkew(Millis skew) const
    {
        return timestampType == TimestampType::LogAppendTime || (skew <= mostAhead && -skew <= mostBehind);
    }

    bool operator==(const TopicSettings&) const = default;
};

struct BrokerSettings {
    Millis initialRebalanceDelay = std::chrono::seconds{3};
    Millis retentionCheckInterval = std::chrono::minutes{5};
    /// With 0, as many as the largest replication factor.
    std::int64_t count = 0;
    std::int64_t offsetsRetentionMinutes = 10'080;
    Millis offsetsRetentionCheckInterval = std::chrono::minutes{10};
    std::int64_t offsetsSegmentBytes = 104'857'600;
    Millis cleanerBackoff = std::chrono::seconds{15};
    Millis consumerSessionTimeout = std::chrono::seconds{45};
    Millis consumerHeartbeatInterval = std::chrono::seconds{5};
    Millis consumerAssignmentInterval = std::chrono::seconds{1};
    bool createsTopics = true;
    Millis replicaLagTime = std::chrono::seconds{30};
    Millis sessionTimeout = std::chrono::seconds{9};
    Millis heartbeatInterval = std::chrono::seconds{2};
    bool returnsLeaders = true;
    std::int64_t imbalanceCheckSeconds = 300;
    std::int64_t offsetsReplicationFactor = 3;
    Millis offsetsCommitTimeout = std::chrono::seconds{5};
    /// What a file's topics have where they do not say.
    TopicSettings topicDefaults;

    bool operator==(const BrokerSettings&) const = default;
};

enum class ClientLibrary : std::uint8_t { Java, Librdkafka };
/// The last two are librdkafka's names.
enum class PartitionerKind : std::uint8_t { Default, RoundRobin, Murmur2Random, ConsistentRandom };
enum class KeyHash : std::uint8_t { Murmur2, Crc32 };
enum class Acks : std::uint8_t { None, Leader, All };

struct ProducerSettings {
    double rate = 1;
    std::vector<std::string> keys;
    std::vector<std::string> values;
    std::int64_t size = 100;
    PartitionerKind partitioner = PartitionerKind::Default;
    std::int64_t batchSize = 16'384;
    bool ignoreKeys = false;
    ClientLibrary client = ClientLibrary::Java;
    Millis clockSkew{0};
    Acks acks = Acks::All;
    bool wantsIdempotence = true;
    std::int64_t retries = 2'147'483'647;
    Millis retryBackoff{100};
    Millis longestRetryBackoff = std::chrono::seconds{1};
    Millis requestTimeout = std::chrono::seconds{30};
    Millis deliveryTimeout = std::chrono::minutes{2};
    std::int64_t mostInFlight = batchesRemembered;
    Millis linger = unnoticedLinger;
    bool resends = false;

    /// How many of a producer's batches a partition remembers, and so how many may be in flight under idempotence.
    static constexpr std::int64_t batchesRemembered = 5;
    /// Kafka's default. Like the time on the network, it is left out.
    static constexpr Millis unnoticedLinger{5};

    /// Kafka's client switches it off without a word where it cannot work.
    bool isIdempotent() const { return wantsIdempotence && acks == Acks::All && retries > 0; }
    bool lingers() const { return linger > unnoticedLinger; }
    bool hashesKeys() const { return partitioner != PartitionerKind::RoundRobin && !ignoreKeys; }
    KeyHash keyHash() const
    {
        const bool isItsOwn = client == ClientLibrary::Librdkafka && partitioner == PartitionerKind::Default;
        return isItsOwn || partitioner == PartitionerKind::ConsistentRandom ? KeyHash::Crc32 : KeyHash::Murmur2;
    }

    bool operator==(const ProducerSettings&) const = default;
};

enum class ResetPolicy : std::uint8_t { Earliest, Latest, None, ByDuration };
enum class GroupType : std::uint8_t { Consumer, Share };

struct GroupSettings {
    std::int64_t consumers = 1;
    bool running = true;
    GroupType type = GroupType::Consumer;
    ResetPolicy shareReset = ResetPolicy::Latest;
    Millis lockDuration = std::chrono::seconds{30};
    std::int64_t deliveryLimit = 5;
    std::int64_t mostLocks = 2000;
    Millis shareSessionTimeout = std::chrono::seconds{45};
    Millis shareHeartbeatInterval = std::chrono::seconds{5};

    bool operator==(const GroupSettings&) const = default;
};

enum class Acknowledgement : std::uint8_t { Implicit, Explicit };
enum class AcquireMode : std::uint8_t { BatchOptimized, RecordLimit };
enum class OnError : std::uint8_t { Skip, Retry, Close, Crash };
/// Kafka's GroupMembershipOperation. By default a static member closes without leaving, and any other leaves.
enum class MembershipOperation : std::uint8_t { Default, LeaveGroup, RemainInGroup };
enum class IsolationLevel : std::uint8_t { ReadUncommitted, ReadCommitted };
enum class GroupProtocol : std::uint8_t { Classic, Consumer };
enum class Assignor : std::uint8_t { Range, RoundRobin, Sticky, CooperativeSticky };

/// In order of preference.
using AssignorList = std::vector<Assignor>;

/// One eager assignor in its list makes a member eager, whichever one the group chooses.
inline bool isCooperative(const AssignorList& assignors)
{
    return assignors == AssignorList{Assignor::CooperativeSticky};
}

enum class RemoteAssignor : std::uint8_t { Uniform, Range };

/// How a member takes part in a rebalance: giving up everything, or only what moves; or as the broker tells it.
enum class RebalanceStyle : std::uint8_t { Eager, Cooperative, ByBroker };

struct ConsumerSettings {
    Millis processing{100};
    CommitMode commit = CommitMode::Auto;
    ResetPolicy autoOffsetReset = ResetPolicy::Latest;
    Millis autoCommitInterval = std::chrono::seconds{5};
    std::int64_t maxPollRecords = 500;
    std::int64_t maxPartitionFetchBytes = 1'048'576;
    Millis maxPollInterval = std::chrono::minutes{5};
    Millis sessionTimeout = std::chrono::seconds{45};
    Millis heartbeatInterval = std::chrono::seconds{3};
    Millis metadataMaxAge = std::chrono::minutes{5};
    /// How far back ResetPolicy::ByDuration goes.
    Millis resetDuration{0};
    IsolationLevel isolation = IsolationLevel::ReadUncommitted;
    GroupProtocol protocol = GroupProtocol::Classic;
    AssignorList assignors{Assignor::Range, Assignor::CooperativeSticky};
    RemoteAssignor remoteAssignor = RemoteAssignor::Uniform;
    Millis transactionTimeout = std::chrono::seconds{60};
    bool isStatic = false;
    bool commitOnRevoke = false;
    std::int64_t workers = 0;
    Millis jitter{0};
    OnError onError = OnError::Skip;
    bool idempotent = false;
    bool bug = false;
    std::string effect = "handled";
    /// The topic that the handler writes to; empty for none.
    std::string output;
    /// Empty for none.
    std::string instanceId;
    ClientLibrary client = ClientLibrary::Java;
    /// "no", "all", or partitions with commas between.
    std::string assign = "no";
    MembershipOperation onClose = MembershipOperation::Default;
    bool offsetsInDatabase = false;
    std::vector<std::string> retryTopics;
    Millis retryDelay{0};
    /// Empty for none.
    std::string deadLetterTopic;
    std::int64_t pauseAbove = 10'000;
    Millis requestTimeout = std::chrono::seconds{30};
    bool mayCreateTopics = true;
    Acknowledgement acknowledgement = Acknowledgement::Implicit;
    AcquireMode acquireMode = AcquireMode::BatchOptimized;
    /// No setting of its own: it follows from the type of its group.
    bool isShare = false;

    /// It takes its partitions with assign(), and so joins no group.
    bool assignsItself() const { return assign != "no"; }
    bool pollsOneAtATime() const
    {
        return client == ClientLibrary::Librdkafka || commitPolicy().library == CommitPolicy::Library::OnTimer;
    }
    const CommitPolicy& commitPolicy() const { return commitPolicies[indexOf(commit)]; }
    /// A transaction has no room for workers, and by hand there is no loop to hand anything over.
    bool hasWorkers() const { return workers > 0 && !commitPolicy().isTransactional && !commitPolicy().isByHand; }
    bool isStaticMember() const { return (isStatic || !instanceId.empty()) && !assignsItself(); }
    /// The group.instance.id of a consumer with this name.
    std::optional<std::string> instanceIdOf(const std::string& name) const
    {
        return isStaticMember() ? std::optional(instanceId.empty() ? name : instanceId) : std::nullopt;
    }

    /// A transaction covers Kafka's own topics, and nothing else that a handler does.
    bool hasTransactionalEffects() const { return commitPolicy().isTransactional && !output.empty(); }

    RebalanceStyle rebalanceStyle() const
    {
        if (protocol == GroupProtocol::Consumer || isShare) {
            return RebalanceStyle::ByBroker;
        }
        return isCooperative(assignors) ? RebalanceStyle::Cooperative : RebalanceStyle::Eager;
    }

    bool operator==(const ConsumerSettings&) const = default;
};

template <typename Settings>
Settings defaultsOf(ClientLibrary client);

template <>
inline ProducerSettings defaultsOf(ClientLibrary client)
{
    return client == ClientLibrary::Java ? ProducerSettings()
                                         : ProducerSettings{.batchSize = 1'000'000,
                                                            .client = client,
                                                            .wantsIdempotence = false,
                                                            .deliveryTimeout = std::chrono::minutes{5},
                                                            .mostInFlight = 1'000'000};
}

template <>
inline ConsumerSettings defaultsOf(ClientLibrary client)
{
    return client == ClientLibrary::Java ? ConsumerSettings()
                                         : ConsumerSettings{.commit = CommitMode::AutoTimer,
                                                            .isolation = IsolationLevel::ReadCommitted,
                                                            .assignors = {Assignor::Range, Assignor::RoundRobin},
                                                            .client = client,
                                                            .mayCreateTopics = false};
}

/// What each setting is if a file leaves it out. That of `client` itself is always Java.
template <typename Settings>
Settings defaultsFor(const Settings& settings)
{
    Settings defaults;
    if constexpr (requires { settings.client; }) {
        defaults = defaultsOf<Settings>(settings.client);
        defaults.client = ClientLibrary::Java;
    }
    return defaults;
}

} // namespace offsetlab
