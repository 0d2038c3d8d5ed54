#include "tests/core/support/random_extras.h"

namespace offsetlab::test {

using namespace std::chrono_literals;

void addExtras(BrokerSettings& broker, Dice& dice)
{
    broker.count = dice.between(1, 3);
    broker.offsetsRetentionMinutes = 1;
    broker.offsetsRetentionCheckInterval = dice.pick({2000ms, 7000ms, 600'000ms});
    broker.offsetsSegmentBytes = dice.pick<std::int64_t>({600, 5000, 1'000'000});
    broker.cleanerBackoff = dice.pick({900ms, 5000ms});
    broker.consumerSessionTimeout = dice.pick({6000ms, 10'000ms});
    broker.consumerHeartbeatInterval = dice.pick({500ms, 2000ms});
}

void addExtras(TopicSettings& topic, Dice& dice)
{
    using enum CleanupPolicy;
    topic.cleanupPolicy = dice.pick({Delete, Delete, Compact, CompactAndDelete});
    topic.minCleanableDirtyRatio = dice.pick({0.0, 0.1, 0.5});
    topic.deleteRetention = dice.pick({0ms, 3000ms, 86'400'000ms});
    topic.minCompactionLag = dice.pick({0ms, 0ms, 4000ms});
}

void addExtras(ConsumerSettings& consumer, const std::string& topic, Dice& dice)
{
    using enum CommitMode;
    // An output that is read again goes round as fast as it is processed.
    consumer.processing = std::max<Millis>(consumer.processing, 40ms);
    consumer.commit =
        dice.pick({consumer.commit, consumer.commit, consumer.commit, AutoTimer, OffByOne, Transactional});
    if (dice.oneIn(6)) {
        consumer.autoOffsetReset = ResetPolicy::ByDuration;
        consumer.resetDuration = dice.pick({0ms, 1500ms, 90'000ms});
    }
    consumer.isolation = dice.pick({IsolationLevel::ReadUncommitted, IsolationLevel::ReadCommitted});
    rebalanceBy(dice.between(0, waysToRebalance - 1), consumer);
    consumer.transactionTimeout = dice.pick({1000ms, 60'000ms});
    consumer.isStatic = dice.oneIn(4);
    consumer.commitOnRevoke = dice.oneIn(3);
    consumer.workers = dice.pick({0, 0, 0, 1, 3});
    consumer.jitter = dice.pick({0ms, 0ms, 300ms});
    consumer.onError = idAt<OnError>(indexOf(dice.between(0, 3)));
    consumer.idempotent = dice.oneIn(4);
    consumer.bug = dice.oneIn(4);
    consumer.effect = dice.pick({"handled", "emailed"});
    consumer.output = dice.oneIn(consumer.commit == Transactional ? 1 : 5) ? topic : "";
}

Action extraAction(const Targets& targets, Dice& dice)
{
    using enum TransactionEnd;
    const auto& [topic, group, consumer] = targets;
    const std::string key = dice.pick({"a", "b", "z"});
    switch (dice.between(0, 9)) {
    case 0:
    case 1: return action::Freeze{consumer, dice.pick({0ms, 700ms, 5000ms, 15'000ms})};
    case 2:
        return action::DeleteRecords{topic, dice.oneIn(2) ? std::optional(PartitionId{0}) : std::nullopt,
                                     dice.oneIn(3) ? action::DeleteRecords::all : Offset{dice.between(0, 40)}};
    case 3: return action::EndTransaction{topic, dice.pick({Commit, Abort})};
    case 4: return action::Produce{.topic = topic, .key = key, .poison = true};
    case 5: return action::Produce{.topic = topic, .key = key, .tombstone = true};
    case 6:
        return action::ResetOffsets{group, topic, std::nullopt,
                                    action::ResetOffsets::ByDuration{Millis{dice.between(0, 30'000)}}};
    default:
        return action::Produce{
            .topic = topic, .keys = {key, "c", "d"}, .transaction = dice.pick({Commit, Abort, Open, Open})};
    }
}

void rebalanceBy(std::int64_t way, ConsumerSettings& consumer)
{
    constexpr std::int64_t classicWays = 4;
    if (way < classicWays) {
        consumer.assignors = way == 0 ? ConsumerSettings().assignors : AssignorList{static_cast<Assignor>(way)};
    } else {
        consumer.protocol = GroupProtocol::Consumer;
        consumer.remoteAssignor = static_cast<RemoteAssignor>(way - classicWays);
    }
}

} // namespace offsetlab::test
