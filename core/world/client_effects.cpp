#include "core/world/actions.h"

namespace offsetlab {

namespace {

void carryOut(WorldEditor& editor, const action::Subscribe& subscribe)
{
    const bool isOfGroup = subscribe.who.scope == Scope::Group;
    Group& group =
        isOfGroup ? editor.groupNamed(subscribe.who.name) : editor.groupOf(editor.consumerNamed(subscribe.who.name));
    for (const std::string& name : subscribe.interest.topics) {
        editor.topicNamed(name);
    }
    const World& world = editor.world();
    const std::vector<TopicId> topics = world.topicsOf(subscribe.interest);
    editor.requireRoomToFollow(group.id, topics);

    std::vector<TopicId> wanted = group.topics;
    std::erase_if(wanted, [&](TopicId each) { return !world.isWanted(group.id, each); });
    for (const TopicId topic : topics) {
        editor.follow(group, topic);
    }
    if (isOfGroup) {
        std::tie(group.subscription, group.pattern) = std::tie(topics, subscribe.interest.pattern);
    }
    for (const ConsumerId id : group.consumers) {
        if (Consumer& consumer = editor.consumer(id);
            !consumer.real && (isOfGroup || consumer.identity.name == subscribe.who.name)) {
            std::tie(consumer.identity.topics, consumer.identity.pattern) =
                std::tie(topics, subscribe.interest.pattern);
            if (consumer.process) {
                consumer.process->resubscribe(editor.as(consumer));
            }
        }
    }
    const auto hasBookmark = [&](TopicPartition each) {
        return world.broker().coordinator(group.id).committed(each).has_value();
    };
    std::erase_if(wanted, [&](TopicId each) {
        return world.isWanted(group.id, each) || std::ranges::none_of(world.partitionsOf(each), hasBookmark);
    });
    editor.raise(event::Subscribed{subscribe.who, subscribe.interest, group.id, wanted});
}

template <typename PauseOrResume>
void setPaused(WorldEditor& editor, const PauseOrResume& request, bool paused)
{
    Consumer& consumer = editor.runningWithPositions(request.consumer, request.verb);
    std::vector<TopicPartition> partitions = editor.partitionsNamed(request.topic, request.partition);
    std::erase_if(partitions,
                  [&consumer](TopicPartition each) { return !consumer.process->client().fetcher().isAssigned(each); });
    require(!partitions.empty(), Refusal::Reason::NotAssigned, request.consumer,
            request.topic + (request.partition ? "-" + std::to_string(number(*request.partition)) : ""));
    consumer.process->setPaused(editor.as(consumer), partitions, paused);
}

void carryOut(WorldEditor& editor, const action::Pause& pause)
{
    setPaused(editor, pause, true);
}

void carryOut(WorldEditor& editor, const action::Resume& resume)
{
    setPaused(editor, resume, false);
}

void holdReply(WorldEditor& editor, const Consumer& consumer, Millis delay)
{
    require(!consumer.settings.isShare, Refusal::Reason::NotForShareGroups, "commit");
    editor.network().delayCommitReply(consumer.identity.id, delay);
    editor.raise(event::ReplyHeld{consumer.identity.id, delay, consumer.settings.requestTimeout});
}

void carryOut(WorldEditor& editor, const action::DelayReply& delay)
{
    holdReply(editor, editor.consumerNamed(delay.consumer), delay.duration);
}

void carryOut(WorldEditor& editor, const action::LoseReply& lose)
{
    holdReply(editor, editor.consumerNamed(lose.consumer), never);
}

} // namespace

void perform(WorldEditor& editor, const Action& action, ClientActions /*family*/)
{
    ClientActions::visit(action, [&editor](const auto& kind) { carryOut(editor, kind); });
}

} // namespace offsetlab
