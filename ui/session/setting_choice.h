#pragma once

#include "ui/kit/choice_button.h"
#include "ui/session/session.h"

namespace offsetlab {

/// A menu entry that performs a `set` action, and is ticked while `current` gives its value.
inline ChoiceButton::Choice settingChoice(Session& session, const QString& label, const action::Set& set,
                                          const std::function<SettingValue()>& current)
{
    return {label, [set, current] { return current() == set.changes.front().value; },
            [set, &session] { session.perform(set); }};
}

} // namespace offsetlab
