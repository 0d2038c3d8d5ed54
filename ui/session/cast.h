#pragma once

#include "core/world/world.h"

namespace offsetlab {

/// What the panels are built for: a world's topics, partitions, producers and groups.
class Cast {
public:
    Cast() = default;

    explicit Cast(const World& world)
    {
        for (const Topic& topic : world.broker().topics()) {
            m_members.push_back({Scope::Topic, topic.name, topic.partitions.size()});
        }
        for (const Producer& producer : world.producers()) {
            m_members.push_back({Scope::Producer, producer.name(), producer.isRemoved() ? 0U : 1U, {producer.topic()}});
        }
        for (const Group& group : world.groups()) {
            m_members.push_back({Scope::Group, group.name, group.removed ? 0U : 1U, group.topics});
        }
    }

    bool operator==(const Cast&) const = default;

private:
    struct Member {
        Scope scope{};
        std::string name;
        /// 0 once it is removed.
        std::size_t parts = 0;
        std::vector<TopicId> topics;

        bool operator==(const Member&) const = default;
    };

    std::vector<Member> m_members;
};

} // namespace offsetlab
