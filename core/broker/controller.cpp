#include "core/broker/controller.h"

#include <algorithm>

namespace offsetlab {

const Controller::Node& Controller::node(BrokerId broker) const
{
    static const Node healthy;
    const auto found = m_nodes->find(broker);
    return found == m_nodes->end() ? healthy : found->second;
}

Millis Controller::nextDue() const
{
    Millis due = never;
    for (const auto& [broker, each] : *m_nodes) {
        due = std::min({due, each.fencedAt, each.thawsAt});
    }
    return due;
}

std::vector<BrokerId> Controller::dueAt(Millis now) const
{
    std::vector<BrokerId> due;
    for (const auto& [broker, each] : *m_nodes) {
        if (std::min(each.fencedAt, each.thawsAt) <= now) {
            due.push_back(broker);
        }
    }
    return due;
}

// The session runs from the last heartbeat, and the controller looks eight times in each.
void Controller::crash(BrokerId broker, const BrokerSettings& settings, Millis now)
{
    const Millis lastHeartbeat = now - (now - node(broker).startedAt) % settings.heartbeatInterval;
    const Millis lapses = std::max(lastHeartbeat + settings.sessionTimeout, now + Millis{1});
    edit(broker) = {.process = Node::Process::Crashed,
                    .fencedAt = roundUp(lapses, std::max(settings.sessionTimeout / 8, Millis{1}))};
}

void Controller::fence(BrokerId broker)
{
    Node& fenced = edit(broker);
    fenced.isFenced = true;
    fenced.fencedAt = never;
}

} // namespace offsetlab
