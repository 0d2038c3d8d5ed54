#pragma once

#include "core/world/world.h"

namespace offsetlab {

/// Carries out one action on a world. Every check comes before the first change, so a refusal changes nothing.
class ActionRunner {
public:
    ActionRunner(World& world, const ClientContext& context);

    void run(const Action& action);
    /// Ends a process that has failed, in the way that its exception calls for.
    void endFailed(Consumer& consumer);
    /// Restarts a process that has finished its batch, under its new commit mode.
    void restartFinished(Consumer& consumer);

private:
    void carryOut(const action::Crash& crash);
    void carryOut(const action::Stop& stop);
    void carryOut(const action::Start& start);
    void carryOut(const action::AddConsumer& add);
    void carryOut(const action::Poll& poll);
    void carryOut(const action::Process& process);
    void carryOut(const action::Commit& commit);
    void carryOut(const action::Seek& seek);
    void carryOut(const action::MoveBookmark& move);
    void carryOut(const action::ResetOffsets& reset);

    void carryOut(const action::Freeze& freeze);

    // action_runner_settings.cpp
    void carryOut(const action::Set& set);
    void reconfigure(const std::vector<ConsumerId>& consumers, event::SettingsChanged& report);
    void requireOwnInstanceIds(const Group& group, const std::map<std::string, ConsumerSettings>& changed) const;

    // action_runner_records.cpp
    void carryOut(const action::Produce& produce);
    void carryOut(const action::DeleteRecords& request);
    void carryOut(const action::EndTransaction& end);

    // action_runner_building.cpp
    void carryOut(const action::AddTopic& add);
    void carryOut(const action::AddProducer& add);
    void carryOut(const action::AddGroup& add);
    void carryOut(const action::AddPartitions& add);
    void carryOut(const action::RemoveTopic& remove);
    void carryOut(const action::RemoveProducer& remove);
    void carryOut(const action::RemoveGroup& remove);
    void carryOut(const action::RemoveConsumer& remove);
    void requireFree(const Subject& subject) const;
    void requireRoom(const SceneSize& more) const;
    void dissolve(Group& group);
    void unsubscribe(Group& group, TopicId topic);

    void launch(Consumer& consumer);
    void kill(Consumer& consumer);
    std::vector<RestartCost> close(Consumer& consumer, const std::optional<ConsumerSettings>& newSettings,
                                   MembershipOperation operation);

    TopicId topicNamed(const std::string& name) const;
    TopicPartition partitionNamed(const std::string& topic, PartitionId partition) const;
    std::vector<TopicPartition> partitionsNamed(const std::string& topic, std::optional<PartitionId> partition) const;
    Producer& producerNamed(const std::string& name);
    Group& groupNamed(const std::string& name);
    Consumer& consumerNamed(const std::string& name);
    Consumer& running(const std::string& name);
    Consumer& byHand(const std::string& name);
    Group& groupOf(const Consumer& consumer) { return m_world.m_groups.at(indexOf(consumer.identity.group)); }

    World& m_world;
    ClientContext m_context;
};

} // namespace offsetlab
