#pragma once

#include "core/broker/broker_context.h"
#include "core/client/client_context.h"
#include "core/events/event.h"

#include <cstdint>
#include <variant>
#include <vector>

namespace offsetlab {

/// The events that have been raised and not yet published, in order.
class EventQueue {
public:
    /// Clients raise nearly all events, and append them here. These are the newest.
    std::vector<ClientEvent>& clientOutbox() { return m_newest; }
    void raise(EventBody&& body);
    void raiseForBroker(BrokerEvent&& body);

    bool empty() const { return m_newest.empty() && m_earlier.empty(); }

    /// Hands each to `publish` as its own kind, and returns how many there were.
    template <typename Publish>
    std::int64_t drain(const Publish& publish)
    {
        for (EventBody& each : m_earlier) {
            std::visit(publish, each);
        }
        for (ClientEvent& each : m_newest) {
            std::visit(publish, each);
        }
        const std::int64_t count = std::ssize(m_earlier) + std::ssize(m_newest);
        m_earlier.clear();
        m_newest.clear();
        return count;
    }

    bool operator==(const EventQueue&) const = default;

private:
    std::vector<EventBody> m_earlier;
    std::vector<ClientEvent> m_newest;
};

} // namespace offsetlab
