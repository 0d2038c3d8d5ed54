#include "core/views/condition.h"

#include "core/world/world.h"

#include <algorithm>

namespace offsetlab {

namespace {

ConsumerCondition conditionWhileDown(const Consumer& consumer)
{
    using enum ConsumerCondition::Kind;
    switch (consumer.exit) {
    case Consumer::Exit::NeverStarted: return {NeverStarted};
    case Consumer::Exit::Stopped: return {Stopped};
    case Consumer::Exit::Crashed: return {Crashed};
    case Consumer::Exit::Failed: break;
    }
    return {Failed, consumer.failure->exception};
}

ConsumerCondition conditionWhileIdle(const GroupCoordinator& coordinator)
{
    using enum ConsumerCondition::Kind;
    if (coordinator.state() != GroupState::Stable) {
        return {AwaitingHandover};
    }
    const auto hasSeveral = [](const auto& member) { return member.assignment.size() > 1; };
    return {std::ranges::any_of(coordinator.members(), hasSeveral) ? DealtNothing : NoPartitionLeft};
}

} // namespace

ConsumerCondition conditionOf(const World& world, ConsumerId consumer, const ConsumerStatus& status)
{
    using enum ConsumerCondition::Kind;
    using Doing = ConsumerStatus::Activity;
    const Consumer& subject = world.consumer(consumer);
    switch (status.activity) {
    case Doing::Down: return conditionWhileDown(subject);
    case Doing::Joining: return {Joining};
    case Doing::Evicted: return {Evicted};
    case Doing::Surplus:
        return std::ranges::all_of(subject.identity.topics,
                                   [&world](TopicId each) { return world.broker().topic(each).isDeleted; })
                   ? ConsumerCondition{NoTopic}
                   : conditionWhileIdle(world.broker().coordinator(subject.identity.group));
    case Doing::Frozen: return {.kind = Frozen, .frozenFor = subject.process->thawTime() - world.now()};
    case Doing::Waiting:
    case Doing::Processing: break;
    }
    if (subject.nextCommitMode || status.isRejoining) {
        return {subject.nextCommitMode ? FinishingBatch : Rejoining};
    }
    if (subject.process->awaitsCommit()) {
        return {AwaitingReply};
    }
    std::vector<TopicPartition> paused = status.partitions;
    std::erase_if(paused,
                  [&subject](TopicPartition each) { return !subject.process->client().fetcher().isPaused(each); });
    if (!paused.empty() && !status.inHand) {
        return {.kind = Paused, .paused = paused};
    }
    if (subject.process->hasWorkers()) {
        return {subject.process->isHeldBack() ? HeldBack : FeedingWorkers};
    }
    if (subject.settings.commitPolicy().isByHand) {
        return {ByHand};
    }
    const std::int64_t failures = status.inHand ? subject.process->failuresAt(*status.inHand) : 0;
    return {.kind = failures > 0 ? Retrying : Reading, .attempt = failures + 1};
}

} // namespace offsetlab
