#pragma once

#include "core/base/copy_on_write.h"
#include "core/settings/settings.h"

#include <map>
#include <vector>

namespace offsetlab {

/// Which brokers run, and what the controller believes of them. The controller itself never fails.
class Controller {
public:
    struct Node {
        enum class Process : std::uint8_t { Up, Crashed, Stopped };

        Process process = Process::Up;
        /// The controller has given it up. Until then, one that has crashed keeps its partitions.
        bool isFenced = false;
        Millis fencedAt = never;
        /// It has been started, and cannot register until its old session has lapsed.
        bool awaitsItsSession = false;
        Millis thawsAt = never;
        Millis startedAt{0};

        bool isUp() const { return process == Process::Up; }
        bool fetches() const { return isUp() && thawsAt == never; }
        bool operator==(const Node&) const = default;
    };

    const Node& node(BrokerId broker) const;
    /// No broker has ever failed, so nothing needs looking after.
    bool isUntroubled() const { return m_nodes->empty(); }
    /// When a broker is next fenced, or thaws.
    Millis nextDue() const;
    std::vector<BrokerId> dueAt(Millis now) const;

    void crash(BrokerId broker, const BrokerSettings& settings, Millis now);
    void stop(BrokerId broker) { edit(broker) = {.process = Node::Process::Stopped, .isFenced = true}; }
    void fence(BrokerId broker);
    void queueStart(BrokerId broker) { edit(broker).awaitsItsSession = true; }
    void start(BrokerId broker, Millis now) { edit(broker) = {.startedAt = now}; }
    /// With `never`, it thaws.
    void freeze(BrokerId broker, Millis until) { edit(broker).thawsAt = until; }

    bool operator==(const Controller&) const = default;

private:
    Node& edit(BrokerId broker) { return m_nodes.edit()[broker]; }

    /// Only those to which something has been done.
    CopyOnWrite<std::map<BrokerId, Node>> m_nodes;
};

} // namespace offsetlab
