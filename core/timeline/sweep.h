#pragma once

#include "core/timeline/what_if.h"

#include <span>

namespace offsetlab {

/// One consumer crashed at each tick of a span, under each commit mode that commits by itself.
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

    /// Told how many moments are done, of moments() for each mode. Returns false to cancel.
    using Progress = std::function<bool(std::int64_t done)>;

    /// `consumer` must be on the scenario's roster.
    Sweep(const Scenario& scenario, std::string consumer, Millis from, Millis to);

    /// The consumer whose crashes show the most, or none if the scenario has no consumer.
    static std::optional<std::string> defaultConsumer(const Scenario& scenario);

    std::int64_t moments() const;
    /// By mode and then by time, without the moments at which the consumer is not running. None if it is cancelled.
    std::optional<std::vector<Trial>> run(const Progress& progress) const;
    /// The run behind a trial, with its clock at the crash, beside the same crash under a contrasting mode.
    WhatIf whatIf(const Trial& trial) const;

    const std::string& consumer() const { return m_consumer; }

private:
    Millis restartTime(Millis crashAt) const;
    std::optional<Trial> crash(Timeline timeline, CommitMode mode, const std::function<bool()>& goOn) const;
    void compareWithBaseline(Timeline uncrashed, std::span<Trial> trials, const std::function<bool()>& goOn) const;

    Scenario m_scenario;
    std::string m_consumer;
    std::string m_group;
    Millis m_from;
    Millis m_to;
    Millis m_baselineEnd;
};

inline std::int64_t highestOf(const std::vector<Sweep::Trial>& trials, std::int64_t Sweep::Trial::* figure)
{
    return trials.empty() ? 0 : std::ranges::max(trials, {}, figure).*figure;
}

/// A row for each trial.
std::string sweepCsv(const std::vector<Sweep::Trial>& trials);

} // namespace offsetlab
