#pragma once

#include "core/broker/broker.h"
#include "core/client/consumer.h"
#include "core/client/producer.h"
#include "core/scenario/scenario.h"
#include "core/world/event_queue.h"
#include "core/world/ledger.h"
#include "core/world/network.h"

#include <functional>

namespace offsetlab {

struct Group {
    GroupId id{};
    std::string name;
    /// Sorted: each that it has ever subscribed to or had a bookmark on. There is at least one.
    std::vector<TopicId> topics;
    // What a new consumer of the group starts with.
    ConsumerSettings settings;
    std::vector<TopicId> subscription;
    std::string pattern;
    std::vector<std::string> consumerNames;
    std::vector<ConsumerId> consumers;
    /// Removed ones included, since a number is never used twice.
    std::int64_t consumersEver = 0;
    PendingMoves pendingMoves;
    bool removed = false;
    bool hasHadRealClients = false;

    std::string nextConsumerName() const { return consumerName(name, consumersEver + 1, consumerNames); }

    bool follows(TopicId topic) const { return std::ranges::binary_search(topics, topic); }

    bool operator==(const Group&) const = default;
};

class WorldEditor;
struct Call;
struct CallReply;

/// May be empty, where nobody watches.
using EventSink = std::function<void(Event&&)>;

/// The whole simulation as one copyable value: a pure function of the scenario and the actions applied.
/// What is removed stays behind, emptied and marked, so that ids hold and old events can still name it.
/// Time jumps from one due moment to the next, so the outcome does not depend on the steps it is advanced by.
class World {
public:
    explicit World(const Scenario& scenario);

    /// Runs everything due up to and including `time`. Each of these returns how many events there were.
    std::int64_t advanceTo(Millis time, const EventSink& sink);
    /// Moves the clock to `time`, but leaves what is due at that very moment.
    std::int64_t approach(Millis time, const EventSink& sink);
    /// Goes as far as one of those two, to where this action runs.
    std::int64_t reach(const TimedAction& timed, const EventSink& sink)
    {
        return timed.after ? advanceTo(timed.at, sink) : approach(timed.at, sink);
    }
    /// Carries out an action now, or refuses it and changes nothing. What follows from it is then due.
    std::int64_t apply(const Action& action, const EventSink& sink);
    /// The same for a real client's call.
    std::int64_t receive(const Call& call, CallReply& reply, const EventSink& sink);

    Millis now() const { return m_now; }
    Millis nextDue() const { return m_limitReached ? never : m_nextDue; }
    /// Once there is one, the clock can go on but nothing happens any more.
    std::optional<RunLimit> limitReached() const { return m_limitReached; }
    SceneSize sceneSize() const;
    /// What a copy costs, in the units of Progress::work.
    std::int64_t workOfCopy() const { return 100 + 4 * sceneSize().bookmarks + m_broker.storedRecords() / 200; }

    const Broker& broker() const { return m_broker; }
    const Network& network() const { return m_network; }
    const Ledger& ledger() const { return m_ledger; }
    const Database& database() const { return m_database; }
    const std::vector<Producer>& producers() const { return m_producers; }
    const std::vector<Group>& groups() const { return m_groups; }
    const std::vector<Consumer>& consumers() const { return m_consumers; }
    const Producer& producer(ProducerId id) const { return m_producers.at(indexOf(id)); }
    const Group& group(GroupId id) const { return m_groups.at(indexOf(id)); }
    const Consumer& consumer(ConsumerId id) const { return m_consumers.at(indexOf(id)); }

    // These pass over what has been removed.
    std::vector<TopicId> topicIds() const;
    std::vector<ProducerId> producerIds() const;
    std::vector<GroupId> groupIds() const;
    std::optional<TopicId> findTopic(std::string_view name) const { return m_broker.topicNamed(name); }
    std::optional<ProducerId> findProducer(std::string_view name) const;
    std::optional<GroupId> findGroup(std::string_view name) const;
    std::optional<ConsumerId> findConsumer(std::string_view name) const;
    bool has(const Subject& subject) const;

    /// Sorted. Each that it names must be there.
    std::vector<TopicId> topicsOf(const Interest& interest) const;
    /// Whether any of a group's consumers subscribes to it, running or not.
    bool isWanted(GroupId group, TopicId topic) const;
    std::vector<TopicPartition> partitionsOf(TopicId topic) const;
    std::vector<TopicPartition> partitionsOf(GroupId group) const;

    bool operator==(const World&) const = default;

private:
    friend class WorldEditor;

    void add(const TopicSpec& spec);
    void add(const ProducerSpec& spec);
    Group& add(const GroupSpec& spec);
    Consumer& addConsumer(Group& group);
    void follow(Group& group, TopicId topic);
    void placeBookmarks(Group& group, const GroupSpec& spec);
    std::int64_t runThrough(Millis time, const EventSink& sink);
    std::int64_t runMoment(const EventSink& sink);
    std::int64_t runConsumers(WorldEditor& editor, const EventSink& sink);
    void checkStorage(std::int64_t appendsBefore);
    std::int64_t publish(bool fromAction, const EventSink& sink);

    std::int64_t m_seed;
    Millis m_now{0};
    Millis m_nextDue{0};
    Millis m_brokerDue{0};
    /// Something has changed other than by an append, and every consumer needs a look at it.
    bool m_unsettled = true;
    std::optional<RunLimit> m_limitReached;
    Broker m_broker;
    std::vector<Producer> m_producers;
    /// One for each topic, to send what a produce action asks for.
    std::vector<Producer> m_consoles;
    std::vector<Group> m_groups;
    std::vector<Consumer> m_consumers;
    /// One for each consumer. Most have nothing to do at most moments, and these say so cheaply.
    std::vector<WakeUp> m_wakeUps;
    Network m_network;
    /// Empty between calls. It is kept so that a moment need not allocate one.
    EventQueue m_events;
    Database m_database;
    Ledger m_ledger;
};

} // namespace offsetlab
