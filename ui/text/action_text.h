#pragma once

#include "core/scenario/action.h"

#include <QString>

#include <string>
#include <string_view>

namespace offsetlab {

class ActionText {
public:
    /// "crash billing-1": its name in the Edit menu and on the scrubber.
    static QString label(std::string_view verb, const std::string& subject);
    /// How a student does it, without a full stop; its label if no control does.
    static QString task(const Action& action, bool nameTopics);
    /// Whether it adds a part to the scene.
    static bool adds(const Action& action);
};

} // namespace offsetlab
