#include "core/views/consumer_memory.h"

#include "core/views/history.h"
#include "core/world/world.h"

#include <ranges>
#include <variant>

namespace offsetlab {

ConsumerMemory memoryOf(const World& world, ConsumerId consumer)
{
    const Consumer& subject = world.consumer(consumer);
    if (!subject.process) {
        return {.hasCrashed = subject.exit == Consumer::Exit::Crashed,
                .thrown = subject.failure ? std::optional(subject.failure->exception) : std::nullopt,
                .endedInHandler = subject.endedInHandler};
    }
    const PollLoop& loop = *subject.process;
    ConsumerMemory memory{.isRunning = true,
                          .isFrozen = loop.isFrozen(),
                          .isPolling = !loop.isBusy() || subject.settings.hasWorkers(),
                          .isJoining = loop.client().membership().isJoining()};
    for (const WorkQueue::Job& job : loop.work().inHand()) {
        memory.inHand.push_back({job.input.partition, job.input.record.offset});
    }
    return memory;
}

LoopStep latestStep(const World& world, const History& history, ConsumerId consumer)
{
    constexpr Millis afterglow{300};
    const bool byHand = world.consumer(consumer).settings.commitPolicy().isByHand;
    const auto isIts = [consumer](const auto* body) { return body != nullptr && body->consumer == consumer; };
    const auto& events = history.events(Importance::Routine).events();
    for (const Event& each : std::views::reverse(events)) {
        if (!byHand && world.now() - each.at >= afterglow) {
            break;
        }
        if (isIts(std::get_if<event::Committed>(&each.body))) {
            return LoopStep::Commit;
        }
        if (byHand && isIts(std::get_if<event::Processed>(&each.body))) {
            return LoopStep::Handle;
        }
        if (byHand && isIts(std::get_if<event::Polled>(&each.body))) {
            return LoopStep::Poll;
        }
    }
    return LoopStep::None;
}

} // namespace offsetlab
