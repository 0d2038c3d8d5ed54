#include "core/world/actions.h"

#include <tuple>

namespace offsetlab {

void perform(WorldEditor& editor, const Action& action)
{
    try {
        std::apply([&](auto... family) { (perform(editor, action, family), ...); }, ActionFamilies());
    } catch (const RefusedAction& refused) {
        editor.raise(event::Refused{verbOf(action), refused.refusal});
    }
}

} // namespace offsetlab
