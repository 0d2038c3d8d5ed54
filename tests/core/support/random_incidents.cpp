#include "tests/core/support/random_extras.h"

namespace offsetlab::test {

using namespace std::chrono_literals;

namespace {

void addIncidents(ConsumerSettings& consumer, const std::vector<TopicSpec>& topics, Dice& dice)
{
    using enum MembershipOperation;
    consumer.commit = dice.pick({consumer.commit, consumer.commit, CommitMode::Async, CommitMode::AsyncRetry});
    consumer.client = dice.pick({ClientLibrary::Java, ClientLibrary::Java, ClientLibrary::Librdkafka});
    if (consumer.protocol == GroupProtocol::Consumer) {
        consumer.assignors = defaultsFor(consumer).assignors;
    }
    consumer.assign = dice.pick({"no", "no", "no", "no", "all", "0,2"});
    consumer.onClose = dice.pick({Default, Default, LeaveGroup, RemainInGroup});
    consumer.instanceId = dice.oneIn(6) ? "twin" : "";
    consumer.offsetsInDatabase = dice.oneIn(4);
    consumer.requestTimeout = dice.pick({0ms, 2000ms, 30'000ms});
    consumer.pauseAbove = dice.pick({1, 5, 10'000});
    consumer.mayCreateTopics = dice.oneIn(2);
    consumer.metadataMaxAge = dice.pick({4000ms, consumer.metadataMaxAge});
    if (dice.oneIn(2)) {
        consumer.retryTopics = {topics.back().name};
        consumer.retryDelay = dice.pick({0ms, 2500ms});
    }
    consumer.deadLetterTopic = dice.oneIn(4) ? dice.anyOf(topics).name : "";
}

void addIncidents(TopicSpec& topic, Dice& dice)
{
    topic.settings.timestampType = dice.oneIn(4) ? TimestampType::LogAppendTime : TimestampType::CreateTime;
    topic.settings.maxCompactionLag = dice.pick({never, 6000ms});
    if (dice.oneIn(3)) {
        const Offset start{dice.pick<std::int64_t>({7, 5'000'000'123})};
        topic.logs = {{start, start + dice.between(0, 9)}};
    }
}

} // namespace

Action incidentAction(const Targets& targets, Dice& dice)
{
    const auto& [topic, group, consumer] = targets;
    const Subject who = dice.oneIn(2) ? Subject{Scope::Group, group} : Subject{Scope::Consumer, consumer};
    switch (dice.between(0, 14)) {
    case 0: return action::Subscribe{who, {{topic}}};
    case 1: return action::Subscribe{who, {.pattern = dice.pick({".*", ".*", "nothing"})}};
    case 2: return action::Pause{consumer, topic};
    case 3: return action::Resume{consumer, topic, dice.oneIn(2) ? std::optional(PartitionId{0}) : std::nullopt};
    case 4: return action::DelayReply{consumer, dice.pick({300ms, 4000ms})};
    case 5: return action::LoseReply{consumer};
    case 6: return action::DeleteOffsets{group, topic};
    case 7: return action::DeleteGroup{group};
    case 8: return action::DeleteTopic{topic};
    case 9:
    case 10: return action::CreateTopic{topic, dice.between(0, 3)};
    case 11:
        return action::Produce{
            .topic = topic, .key = "a", .skew = dice.pick({-7'200'000ms, -3000ms, 20'000ms, 7'200'000ms})};
    case 12: return action::Set{Scope::Consumer, consumer, {{"assign", dice.pick<std::string>({"no", "all"})}}};
    default: return action::Produce{.topic = topic, .count = 2, .key = "a", .failures = dice.between(1, 2)};
    }
}

Scenario withIncidents(Scenario scenario)
{
    Dice dice(scenario.run.seed, "incidents");
    scenario.broker.createsTopics = dice.oneIn(2);
    for (TopicSpec& topic : scenario.topics) {
        addIncidents(topic, dice);
    }
    for (ProducerSpec& producer : scenario.producers) {
        producer.settings.client = dice.pick({ClientLibrary::Java, ClientLibrary::Librdkafka});
        producer.settings.clockSkew = dice.pick({0ms, 0ms, 0ms, -5000ms, 9000ms});
    }
    for (GroupSpec& group : scenario.groups) {
        addIncidents(group.consumer, scenario.topics, dice);
        if (const TopicSpec topic = dice.anyOf(scenario.topics); !topic.logs.empty()) {
            group.bookmarks = {{topic.name, PartitionId{0}, topic.logs.front().begin + dice.between(0, 4),
                                dice.oneIn(2) ? std::optional(1) : std::nullopt}};
        }
    }
    for (int count = 0; count < 14; ++count) {
        const GroupSpec group = dice.anyOf(scenario.groups);
        const Targets targets{dice.anyOf(scenario.topics).name, group.name,
                              consumerName(group.name, dice.between(1, group.settings.consumers), group.consumerNames)};
        scenario.actions.push_back({500ms * dice.between(0, 180), dice.oneIn(2), incidentAction(targets, dice)});
        if (const TimedAction last = scenario.actions.back();
            std::holds_alternative<action::DeleteTopic>(last.action)) {
            scenario.actions.push_back(
                {last.at + dice.pick({0ms, 500ms, 9000ms}), true, action::CreateTopic{targets.topic}});
        }
    }
    return scenario;
}

} // namespace offsetlab::test
