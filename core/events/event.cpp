#include "core/events/event.h"

#include <algorithm>
#include <variant>

namespace offsetlab {

Importance importanceOf(const Event& event)
{
    const Importance byKind = std::visit([](const auto& body) { return body.importance(); }, event.body);
    return event.fromAction ? std::max(byKind, Importance::Notable) : byKind;
}

} // namespace offsetlab
