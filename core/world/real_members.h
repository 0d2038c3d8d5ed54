#pragma once

#include "core/world/world_editor.h"

namespace offsetlab {

/// Finds the consumer of the scene that a real member is to be. The scene has one for each member, and keeps those
/// that have gone only until another arrives.
class Seating {
public:
    /// Refuses, as an action would be, if the scene has no room. `topics` are sorted.
    Seating(WorldEditor& editor, const GroupCredentials& credentials, std::string clientId,
            std::vector<TopicId> topics);

    /// Its client id, made unlike every other consumer's name. The coordinator knows it by this.
    const std::string& name() const { return m_name; }
    /// Once the coordinator has taken it in.
    void seat(const MemberId& member) const;

private:
    bool hasGone(const Consumer& consumer) const;
    std::string freeName() const;

    WorldEditor& m_editor;
    Group& m_group;
    std::string m_clientId;
    std::vector<TopicId> m_topics;
    std::optional<ConsumerId> m_known;
    std::string m_name;
};

/// A fetch names only a client id, so this is known only if one member with that id owns the partition.
std::optional<ConsumerId> fetcherOf(const World& world, const std::string& clientId, TopicPartition partition);

} // namespace offsetlab
