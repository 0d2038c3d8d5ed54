#include "core/scenario/roster.h"

#include "core/base/overloaded.h"
#include "core/scenario/topic_pattern.h"

#include <unordered_set>

namespace offsetlab {

Roster::Roster(const Scenario& scenario)
    : m_topics(scenario.topics)
    , m_declaredTopics(scenario.topics.size())
    , m_producers(scenario.producers)
    , m_groups(scenario.groups)
    , m_topicDefaults(scenario.broker.topicDefaults)
    , m_brokerCount(scenario.broker.count)
{
    // A file may list what is added to a group or topic before the action that adds the group or topic itself.
    for (const bool extends : {false, true}) {
        for (const TimedAction& each : scenario.actions) {
            if (extends
                == (std::holds_alternative<action::AddConsumer>(each.action)
                    || std::holds_alternative<action::AddPartitions>(each.action)
                    || std::holds_alternative<action::CreateTopic>(each.action))) {
                add(each.action);
            }
        }
    }
}

void Roster::add(const Action& action)
{
    if (const auto* subscribe = std::get_if<action::Subscribe>(&action)) {
        m_subscriptions.push_back(*subscribe);
    } else if (const auto* create = std::get_if<action::CreateTopic>(&action)) {
        add(action::AddPartitions{create->topic, create->partitions});
    } else if (const auto* deletion = std::get_if<action::DeleteTopic>(&action)) {
        // A client may bring it back.
        add(action::AddPartitions{deletion->topic, m_topicDefaults.partitions});
    }
    BuildingActions::visit(action, Overloaded{
                                       [this](const action::AddTopic& added) { m_topics.push_back(added.spec); },
                                       [this](const action::AddProducer& added) { m_producers.push_back(added.spec); },
                                       [this](const action::AddGroup& added) { m_groups.push_back(added.spec); },
                                       [this](const action::AddPartitions& added) {
                                           for (TopicSpec& topic : m_topics) {
                                               topic.settings.partitions =
                                                   std::max(topic.settings.partitions,
                                                            topic.name == added.topic ? added.total : 0);
                                           }
                                       },
                                       [this](const action::AddConsumer& added) {
                                           for (GroupSpec& group : m_groups) {
                                               group.settings.consumers += group.name == added.group ? 1 : 0;
                                           }
                                       },
                                       // What is removed has still been there.
                                       [](const action::RemoveTopic&) { },
                                       [](const action::RemoveProducer&) { },
                                       [](const action::RemoveGroup&) { },
                                       [](const action::RemoveConsumer&) { },
                                   });
}

std::vector<std::string> Roster::names(Scope scope) const
{
    std::vector<std::string> names;
    std::unordered_set<std::string> seen;
    const auto note = [&](const std::string& name) {
        if (seen.insert(name).second) {
            names.push_back(name);
        }
    };
    if (scope == Scope::Topic) {
        std::ranges::for_each(m_topics, note, &TopicSpec::name);
    } else if (scope == Scope::Producer) {
        std::ranges::for_each(m_producers, note, &ProducerSpec::name);
    } else if (scope == Scope::Group) {
        std::ranges::for_each(m_groups, note, &GroupSpec::name);
    } else if (scope == Scope::Consumer) {
        for (const GroupSpec& group : m_groups) {
            for (std::int64_t ordinal = 1; ordinal <= group.settings.consumers; ++ordinal) {
                note(consumerName(group.name, ordinal, group.consumerNames));
            }
        }
    }
    return names;
}

bool Roster::has(const Subject& subject) const
{
    switch (subject.scope) {
    case Scope::Topic: return std::ranges::count(m_topics, subject.name, &TopicSpec::name) > 0;
    case Scope::Producer: return std::ranges::count(m_producers, subject.name, &ProducerSpec::name) > 0;
    case Scope::Group: return std::ranges::count(m_groups, subject.name, &GroupSpec::name) > 0;
    case Scope::Consumer: return placeOf(subject.name).has_value();
    case Scope::Broker:
    case Scope::Run: break;
    }
    return false;
}

std::int64_t Roster::partitions(const std::string& topic) const
{
    std::int64_t most = 0;
    for (const TopicSpec& each : m_topics) {
        most = std::max(most, each.name == topic ? each.settings.partitions : 0);
    }
    return most;
}

std::optional<std::pair<std::string, std::int64_t>> Roster::placeOf(const std::string& consumer) const
{
    for (const GroupSpec& group : m_groups) {
        if (group.consumerNames.empty() && !consumer.starts_with(group.name)) {
            continue;
        }
        for (std::int64_t ordinal = 1; ordinal <= group.settings.consumers; ++ordinal) {
            if (consumerName(group.name, ordinal, group.consumerNames) == consumer) {
                return std::pair(group.name, ordinal);
            }
        }
    }
    return std::nullopt;
}

bool Roster::writesTo(const std::string& producer, const std::string& topic) const
{
    return std::ranges::any_of(m_producers,
                               [&](const ProducerSpec& each) { return each.name == producer && each.topic == topic; });
}

std::string Roster::widestTopicOf(const std::string& producer) const
{
    std::string widest;
    for (const ProducerSpec& each : m_producers) {
        if (each.name == producer && partitions(each.topic) > partitions(widest)) {
            widest = each.topic;
        }
    }
    return widest;
}

bool Roster::reads(const std::string& group, const std::string& topic) const
{
    const auto covers = [&topic](const Interest& interest) {
        return std::ranges::count(interest.topics, topic) > 0 || matchesTopic(interest.pattern, topic);
    };
    const auto isDeclared = [&](const GroupSpec& each) {
        const bool readsAll = each.topics.empty() && each.pattern.empty();
        return each.name == group
               && ((readsAll && (!each.onlyWrites(topic) || m_declaredTopics <= 1))
                   || covers({each.topics, each.pattern})
                   || std::ranges::count(each.bookmarks, topic, &BookmarkSpec::topic) > 0);
    };
    const auto isAskedFor = [&](const action::Subscribe& each) {
        const auto place = each.who.scope == Scope::Consumer ? placeOf(each.who.name) : std::nullopt;
        return (place ? place->first : each.who.name) == group && covers(each.interest);
    };
    return std::ranges::any_of(m_groups, isDeclared) || std::ranges::any_of(m_subscriptions, isAskedFor);
}

std::optional<std::string> Roster::impliedTopic() const
{
    const std::size_t candidates = m_declaredTopics > 0 ? m_declaredTopics : names(Scope::Topic).size();
    return candidates == 1 ? std::optional(m_topics.front().name) : std::nullopt;
}

std::int64_t Roster::brokers() const
{
    return brokersFor({.count = m_brokerCount, .topicDefaults = m_topicDefaults}, m_topics);
}

} // namespace offsetlab
