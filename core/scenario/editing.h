#pragma once

#include "core/scenario/scenario.h"

// Rewriting a scenario from its start, as opposed to acting within its run.
namespace offsetlab {

enum class NameFault : std::uint8_t { Empty, Taken, NotATopicName };

/// What is wrong with `name` as a name of this kind, whoever else may have it.
std::optional<NameFault> checkName(Scope scope, const std::string& name);
/// A new name must not be in use at any time of the run, since actions go by names.
std::optional<NameFault> checkRename(const Scenario& scenario, const Subject& subject, const std::string& name);
/// `name` must be one that checkRename() passes. A group's numbered consumers follow its name.
Scenario renamed(Scenario scenario, const Subject& subject, const std::string& name);

/// A setting that has another value for the whole run.
struct Tweak {
    Subject subject;
    SettingChange change;

    bool operator==(const Tweak&) const = default;
};

/// The value is declared from the start, and no `set` changes it later. With fewer consumers, what was done to a
/// missing one is done to one that is there. A single consumer cannot be tweaked.
Scenario tweaked(Scenario scenario, const std::vector<Tweak>& tweaks);

/// Takes out the actions and expectations that name something which is never there, as a file could not hold them.
void dropDangling(Scenario& scenario);

/// Without what actions add, which is refused when it comes if there is no room.
SceneSize declaredSize(const Scenario& scenario);

std::vector<TimedAction> inRunningOrder(std::vector<TimedAction> actions);

/// Calls `visit` with each topic, producer or group of a scenario, whether it is declared or added by an action.
template <typename SomeScenario, typename Visit>
void forEachSpec(SomeScenario& scenario, const Visit& visit)
{
    const auto offer = [&visit](auto& spec) {
        if constexpr (std::is_invocable_v<const Visit&, decltype(spec)>) {
            visit(spec);
        }
    };
    std::ranges::for_each(scenario.topics, offer);
    std::ranges::for_each(scenario.producers, offer);
    std::ranges::for_each(scenario.groups, offer);
    for (auto& each : scenario.actions) {
        std::visit(
            [&offer](auto& action) {
                if constexpr (requires { action.spec; }) {
                    offer(action.spec);
                }
            },
            each.action);
    }
}

} // namespace offsetlab
