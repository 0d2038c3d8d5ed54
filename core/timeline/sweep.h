#pragma once

#include "core/timeline/what_if.h"

#include <span>

namespace offsetlab {

/// One consumer crashed at each step of a span, under each commit mode that commits by itself.
///
/// Retention is off, and the scenario's own crashes, stops and moves of the group's bookmarks are left out. A group can
/// still repeat or lose records by itself, so each crash is measured against the run without it. The consumer restarts
/// a second after its crash.
class Sweep {
public:
    static constexpr std::array modes{CommitMode::Auto, CommitMode::BeforeProcessing, CommitMode::AfterBatch,
                                      CommitMode::AfterRecord};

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
        CommitMode mode{};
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

    /// `consumer` must be on the scenario's roster. The step is rounded up to whole ticks.
    Sweep(const Scenario& scenario, std::string consumer, Millis from, Millis to, Millis step = {});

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

    const std::string& consumer() const { return m_consumer; }

private:
    Timeline runUnder(CommitMode mode) const;
    Millis restartTime(Millis crashAt) const;
    Task<std::optional<Trial>> crash(Timeline timeline, CommitMode mode) const;
    Task<std::vector<Trial>> crashAll(CommitMode mode) const;
    Task<std::vector<Trial>> compareWithBaseline(CommitMode mode, std::vector<Trial> trials) const;

    Scenario m_scenario;
    std::string m_consumer;
    std::string m_group;
    Millis m_from;
    Millis m_to;
    Millis m_step;
    Millis m_baselineEnd;
};

inline std::int64_t highestOf(const std::vector<Sweep::Trial>& trials, std::int64_t Sweep::Trial::* figure)
{
    return trials.empty() ? 0 : std::ranges::max(trials, {}, figure).*figure;
}

/// A row for each trial.
std::string sweepCsv(const std::vector<Sweep::Trial>& trials);

} // namespace offsetlab
