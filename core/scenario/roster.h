#pragma once

#include "core/scenario/scenario.h"

#include <functional>

namespace offsetlab {

/// Everything that a scenario declares or adds at any time, which is what its actions may refer to.
class Roster {
public:
    explicit Roster(const Scenario& scenario);

    /// Takes in what an action adds, if it adds anything.
    void add(const Action& action);

    /// Each once, in order of first appearance.
    std::vector<std::string> names(Scope scope) const;
    bool has(const Subject& subject) const;
    /// The most that a topic of this name ever has.
    std::int64_t partitions(const std::string& topic) const;
    /// The group of a consumer, and the consumer's number in it.
    std::optional<std::pair<std::string, std::int64_t>> placeOf(const std::string& consumer) const;
    bool writesTo(const std::string& producer, const std::string& topic) const;
    /// Of the topics that producers of this name write to, the one with the most partitions.
    std::string widestTopicOf(const std::string& producer) const;
    bool reads(const std::string& group, const std::string& topic) const;
    /// What `topic` means where it is left out: the only declared topic, or else the only added one.
    std::optional<std::string> impliedTopic() const;

    const std::vector<ProducerSpec>& producers() const { return m_producers; }
    /// The most that there ever are.
    std::int64_t brokers() const;
    const TopicSettings& topicDefaults() const { return m_topicDefaults; }

private:
    std::vector<TopicSpec> m_topics;
    std::size_t m_declaredTopics;
    std::vector<ProducerSpec> m_producers;
    std::vector<GroupSpec> m_groups;
    std::vector<action::Subscribe> m_subscriptions;
    TopicSettings m_topicDefaults;
    std::int64_t m_brokerCount;
};

} // namespace offsetlab
