#pragma once

#include "core/scenario/scenario.h"

// The settings of one subject, ready for a form.
namespace offsetlab {

class World;

struct SettingRow {
    const SettingInfo* info = nullptr;
    SettingValue value;
    SettingValue byDefault;

    bool operator==(const SettingRow&) const = default;
};

using SettingSheet = std::vector<SettingRow>;

/// As the scenario first declares them. A consumer has none of its own.
SettingSheet declaredSettings(const Scenario& scenario, const Subject& subject);
/// As they are now; none if the subject is not there.
SettingSheet presentSettings(const Scenario& scenario, const World& world, const Subject& subject);

/// What a scenario declares at any time, and what a world has now, each with the run and the broker.
std::vector<Subject> subjectsOf(const Scenario& scenario);
std::vector<Subject> subjectsOf(const World& world);

} // namespace offsetlab
