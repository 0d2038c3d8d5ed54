#pragma once

#include "core/timeline/what_if.h"
#include "core/views/status.h"

#include <span>

namespace offsetlab {

/// One consumer crashed at each step of a span, under each commit mode that commits by itself, or a share consumer
/// under each way of acknowledging; or one broker, under each send mode. Then the duplicates are records written twice,
/// and the losses are acknowledged ones.
///
/// Retention is off, and the scenario's own crashes, stops and moves of the group's bookmarks are left out. A group can
/// still repeat or lose records by itself, so each crash is measured against the run without it. What has crashed is
/// started again a second later.
class Sweep {
public:
    using Victim = std::variant<std::string, BrokerId>;
    using Mode = std::variant<CommitMode, SendMode, Acknowledgement>;

    /// The run without a crash, under one commit mode.
    struct Baseline {
        /// The scenario's end, or the span's if that is later; but no more than an hour past the span.
        Millis until{};
        std::int64_t duplicates = 0;
        std::int64_t lost = 0;
        /// The group's auto.offset.reset, if that passes over records where a partition has no commit yet.
        std::optional<ResetPolicy> skippingReset;

        bool operator==(const Baseline&) const = default;
    };

    struct Trial {
        Mode mode;
        Millis crashAt{};
        /// When the group had caught up with where it was.
        Millis settledAt{};
        /// From the crash until then.
        std::int64_t duplicates = 0;
        std::int64_t lost = 0;
        /// How many more there are by then than in the run without a crash: all that the crash can be blamed for.
        std::int64_t addedDuplicates = 0;
        std::int64_t addedLost = 0;
        Baseline baseline;

        bool operator==(const Trial&) const = default;
    };

    /// What a sweep will take, in the units of Progress::work.
    struct Estimate {
        /// Of making this estimate, so that whoever has timed that can turn work into time.
        std::int64_t spent = 0;
        std::int64_t fixed = 0;
        std::int64_t perMoment = 0;

        std::int64_t total(std::int64_t moments) const { return fixed + perMoment * moments; }
    };

    /// The victim must be on the scenario's roster. The step is rounded up to whole ticks.
    Sweep(const Scenario& scenario, Victim victim, Millis from, Millis to, Millis step = {});

    /// The consumer whose crashes show the most, or none if the scenario has no consumer.
    static std::optional<std::string> defaultConsumer(const Scenario& scenario);

    std::int64_t moments() const;
    Millis step() const { return m_step; }
    Sweep withStep(Millis step) const;
    /// Its own step, or else the finest round one that keeps within `work`; but one that leaves `fewestMoments`.
    Millis stepWithin(const Estimate& estimate, std::int64_t work, std::int64_t fewestMoments) const;
    // These two refer to the sweep while they run.
    /// Tries one crash.
    Task<Estimate> estimate() const;
    /// By mode and then by time, without the moments at which the consumer is not running.
    Task<std::vector<Trial>> run() const;
    /// The run behind a trial, with its clock at the crash, beside the same crash under a contrasting mode.
    WhatIf whatIf(const Trial& trial) const;

    /// A consumer's name, or "broker 2".
    std::string victim() const { return subjectOf(crashing()).name; }
    bool crashesBroker() const { return std::holds_alternative<BrokerId>(m_victim); }
    std::vector<Mode> modes() const;
    /// A crash costs nothing while the followers keep up. So where the scenario slows none, the sweep does.
    const std::vector<TimedAction>& addedSlowness() const { return m_addedSlowness; }

private:
    Action crashing() const;
    Action starting() const;
    std::vector<Tweak> tweaksFor(Mode mode) const;
    bool isRunning(const World& world) const;
    bool isRecovering(const World& world, Millis sinceCrash) const;
    Outcome outcomeIn(const World& world) const;
    Timeline runUnder(Mode mode) const;
    Millis restartTime(Millis crashAt) const;
    Task<std::optional<Trial>> crash(Timeline timeline, Mode mode) const;
    Task<std::vector<Trial>> crashAll(Mode mode) const;
    Task<std::vector<Trial>> compareWithBaseline(Mode mode, std::vector<Trial> trials) const;

    Scenario m_scenario;
    Victim m_victim;
    std::string m_group;
    bool m_isShare = false;
    Millis m_from;
    Millis m_to;
    Millis m_step;
    Millis m_baselineEnd;
    std::vector<TimedAction> m_addedSlowness;
};

inline std::int64_t highestOf(const std::vector<Sweep::Trial>& trials, std::int64_t Sweep::Trial::* figure)
{
    return trials.empty() ? 0 : std::ranges::max(trials, {}, figure).*figure;
}

/// As the figures have it: "after-batch", "all-idempotent".
std::string_view nameOf(Sweep::Mode mode);
/// A row for each trial.
std::string sweepCsv(const std::vector<Sweep::Trial>& trials);

} // namespace offsetlab
