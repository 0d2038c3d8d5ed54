#pragma once

#include "core/settings/settings.h"

#include <functional>
#include <numeric>

// How topics, producers and groups are declared: at the start of a scenario, or by an action during the run.
// `formerly` is the name that a renamed one first had. Its random draws go by that, so a rename changes no record.
namespace offsetlab {

enum class Scope : std::uint8_t { Topic, Producer, Group, Consumer, Broker, Run };

/// Something that has settings. The broker and the run have no name.
struct Subject {
    Scope scope = Scope::Run;
    std::string name;

    bool operator==(const Subject&) const = default;
};

struct TopicSpec {
    std::string name;
    TopicSettings settings;
    std::string formerly;
    /// From where to where its first partitions' logs reach when it is made. The others are empty, at 0.
    std::vector<OffsetRange> logs;

    bool operator==(const TopicSpec&) const = default;
};

inline std::int64_t recordsIn(const std::vector<OffsetRange>& logs)
{
    return std::transform_reduce(logs.begin(), logs.end(), std::int64_t{0}, std::plus{},
                                 std::mem_fn(&OffsetRange::size));
}

/// Without a count, as many as the largest replication factor.
inline std::int64_t brokersFor(const BrokerSettings& settings, const std::vector<TopicSpec>& topics)
{
    std::int64_t most = settings.topicDefaults.replicationFactor;
    for (const TopicSpec& topic : topics) {
        most = std::max(most, topic.settings.replicationFactor);
    }
    return settings.count > 0 ? settings.count : most;
}

struct ProducerSpec {
    std::string name;
    std::string topic;
    ProducerSettings settings;
    std::string formerly;

    bool operator==(const ProducerSpec&) const = default;
};

/// Where a group stands on one partition from its start: a row of kafka-consumer-groups --describe.
struct BookmarkSpec {
    std::string topic;
    PartitionId partition{};
    std::optional<Offset> committed;
    /// Which of its consumers has the partition at first, counted from 1.
    std::optional<std::int64_t> owner;

    bool operator==(const BookmarkSpec&) const = default;
};

/// What a consumer subscribes to: these topics, or else those that match the pattern.
struct Interest {
    std::vector<std::string> topics;
    std::string pattern;

    bool operator==(const Interest&) const = default;
};

struct GroupSpec {
    std::string name;
    /// None stands for every topic that there is when the group is added, but for those that it only writes to.
    std::vector<std::string> topics;
    GroupSettings settings;
    ConsumerSettings consumer;
    /// For its first consumers. The others are numbered.
    std::vector<std::string> consumerNames;
    std::string formerly;
    /// In place of `topics`, unless it is empty.
    std::string pattern;
    std::vector<BookmarkSpec> bookmarks;

    bool onlyWrites(const std::string& topic) const
    {
        return topic == consumer.output || topic == consumer.deadLetterTopic;
    }

    bool operator==(const GroupSpec&) const = default;
};

/// Calls `visit` with each name of a topic that a group's declaration holds.
template <typename Group, typename Visit>
void forEachTopicName(Group& group, const Visit& visit)
{
    std::ranges::for_each(group.topics, visit);
    std::ranges::for_each(group.consumer.retryTopics, visit);
    std::ranges::for_each(group.bookmarks, visit, &BookmarkSpec::topic);
    for (auto* topic : {&group.consumer.output, &group.consumer.deadLetterTopic}) {
        if (!topic->empty()) {
            visit(*topic);
        }
    }
}

template <typename Spec>
const std::string& firstName(const Spec& spec)
{
    return spec.formerly.empty() ? spec.name : spec.formerly;
}

/// `ordinal` counts from 1.
inline std::string consumerName(const std::string& group, std::int64_t ordinal,
                                const std::vector<std::string>& chosen = {})
{
    return ordinal <= std::ssize(chosen) ? chosen[indexOf(ordinal - 1)] : group + "-" + std::to_string(ordinal);
}

} // namespace offsetlab
