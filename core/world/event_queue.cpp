#include "core/world/event_queue.h"

#include <algorithm>
#include <iterator>

namespace offsetlab {

namespace {

template <typename Narrower>
EventBody widened(Narrower& body)
{
    return std::visit([](auto& kind) { return EventBody(std::move(kind)); }, body);
}

} // namespace

void EventQueue::raise(EventBody&& body)
{
    std::ranges::transform(m_newest, std::back_inserter(m_earlier), widened<ClientEvent>);
    m_newest.clear();
    m_earlier.push_back(std::move(body));
}

void EventQueue::raiseForBroker(BrokerEvent&& body)
{
    raise(widened(body));
}

} // namespace offsetlab
