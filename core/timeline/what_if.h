#pragma once

#include "core/scenario/editing.h"
#include "core/scenario/refusal.h"
#include "core/timeline/timeline.h"
#include "core/views/lag.h"

#include <tl/expected.hpp>

#include <array>

namespace offsetlab {

/// One scenario, run twice with different settings.
struct WhatIf {
    Scenario scenario;
    std::array<std::vector<Tweak>, 2> tweaks;
    /// The group whose figures are compared.
    std::string group;
    /// A crash or a freeze that the scenario lacked, and without which the two would not differ.
    std::optional<TimedAction> addedCrash;
    /// The one that shows the difference.
    LagMeasure measure = LagMeasure::Commit;

    Scenario run(std::size_t side) const { return tweaked(scenario, tweaks.at(side)); }
    /// Gives one run a value, in place of any earlier one. The scenario's own value is no tweak.
    /// Refused, with nothing changed, if a heartbeat would no longer fit its session or the scene would be too large.
    tl::expected<void, Refusal> set(std::size_t side, const Tweak& tweak);
};

/// Without retention, and without the scenario's own crashes, stops and moved bookmarks in this group.
Scenario undisturbed(Scenario scenario, const std::string& group);

/// Every topic keeps all its records, for the whole run.
Scenario withoutRetention(Scenario scenario);

/// The settings that `changed` declares otherwise than `original` does.
std::vector<Tweak> differences(const Scenario& original, const Scenario& changed);

/// Commit mode as a tweak.
Tweak commitTweak(const std::string& group, CommitMode mode);

/// How safely every producer writes.
enum class SendMode : std::uint8_t { AcksOne, AcksAll, Idempotent };
std::vector<Tweak> sendTweaks(const Scenario& scenario, SendMode mode);
/// Without retention, and without the scenario's own crashes, stops and elections of brokers, or lost acknowledgements.
Scenario withSoundBrokers(Scenario scenario);

/// What a what-if compares, up to the present moment of one run.
struct Score {
    std::int64_t duplicates = 0;
    std::int64_t lost = 0;
    std::int64_t peakLag = 0;
    std::int64_t commitsSent = 0;
    /// In the topics that the group reads.
    std::int64_t bytesStored = 0;
    /// How long its partitions have stood without a reader, added up.
    std::int64_t stalledMillis = 0;
    /// Of the producers of those topics.
    std::int64_t acknowledgedLost = 0;
    std::int64_t writtenTwice = 0;
};

std::optional<Score> scoreOf(const Timeline& timeline, const std::string& group,
                             LagMeasure measure = LagMeasure::Commit);

} // namespace offsetlab
