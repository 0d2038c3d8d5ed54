#pragma once

#include "core/scenario/building_actions.h"
#include "core/scenario/client_actions.h"
#include "core/scenario/cluster_actions.h"
#include "core/scenario/offset_actions.h"
#include "core/scenario/process_actions.h"
#include "core/scenario/record_actions.h"
#include "core/scenario/setting_action.h"

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

namespace offsetlab {

using ActionFamilies = std::tuple<RecordActions, ProcessActions, ClientActions, OffsetActions, SettingActions,
                                  BuildingActions, ClusterActions>;
using Action = decltype(variantOf(ActionFamilies()));

std::string_view verbOf(const Action& action);
Purpose purposeOf(const Action& action);

/// Calls `visit` with each name that an action holds, the names that it declares included.
void forEachName(Action& action, const std::function<void(Scope, std::string&)>& visit);
/// The broker that it is done to, if any.
std::optional<BrokerId> brokerNamedBy(const Action& action);
/// Whom or what an action is mainly about. A broker is named as in "broker 2".
Subject subjectOf(Action action);
/// The one partition that it names, with the name of its topic. That is empty where a producer decides it.
std::optional<std::pair<std::string, PartitionId>> partitionNamedBy(const Action& action);

struct TimedAction {
    Millis at{};
    /// Runs after everything else due at that time, as a gesture does, rather than before it.
    bool after = false;
    Action action;
    /// Made since the scene was opened, so restarting the scene forgets it. Files do not keep this.
    bool isNew = false;
    /// Made before anyone set the clock going, so restarting the scene keeps it after all. Nor do files keep this.
    bool isEarly = false;

    bool operator==(const TimedAction& other) const;
};

/// Actions in the order in which they run.
using ActionLog = std::vector<TimedAction>;

} // namespace offsetlab
