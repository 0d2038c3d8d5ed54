#pragma once

#include "core/scenario/action_keys.h"
#include "core/settings/settings_table.h"

#include <string>
#include <string_view>
#include <vector>

namespace offsetlab {

// The action that changes settings during a run.

namespace action {

/// Which keys it has depends on the others, so its reader and writer are written out.
struct Set {

    static constexpr std::string_view verb = "set";
    static constexpr Purpose purpose = Purpose::Configure;
    Scope scope = Scope::Topic;
    std::string name;
    std::vector<SettingChange> changes;
    /// For a change of commit mode alone: each consumer finishes its batch before it restarts.
    bool finishBatch = false;
    bool operator==(const Set&) const = default;
};

} // namespace action

using SettingActions = Family<action::Set>;

} // namespace offsetlab
