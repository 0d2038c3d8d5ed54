#include "ui/text/sweep_text.h"

#include "ui/text/commit_mode_text.h"

namespace offsetlab {

struct SweepText::Evidence {
    /// Of duplicates, or of losses.
    struct Harm {
        bool withoutCrash = false;
        /// How many crashes add to it, and the most that one adds.
        std::int64_t crashes = 0;
        std::int64_t most = 0;

        bool occurs() const { return withoutCrash || crashes > 0; }

        // What follows a crash and is not added by it is the group's own, though it may come after the baseline ends.
        void note(std::int64_t inBaseline, std::int64_t afterCrash, std::int64_t added)
        {
            withoutCrash = withoutCrash || inBaseline > 0 || afterCrash > added;
            crashes += added > 0 ? 1 : 0;
            most = std::max(most, added);
        }
    };

    Tone tone() const
    {
        if (losses.occurs()) {
            return Tone::Harm;
        }
        return repeats.occurs() ? Tone::Caution : Tone::Plain;
    }

    Harm repeats;
    Harm losses;
    std::optional<ResetPolicy> skippingReset;
};

Sentence SweepText::verdict(CommitMode mode, const std::vector<Sweep::Trial>& trials)
{
    if (trials.empty()) {
        return {tr("nothing to crash"), tr("Under this mode the consumer is not running at any tick of the span.")};
    }
    Evidence found{.skippingReset = trials.front().baseline.skippingReset};
    for (const Sweep::Trial& trial : trials) {
        found.repeats.note(trial.baseline.duplicates, trial.duplicates, trial.addedDuplicates);
        found.losses.note(trial.baseline.lost, trial.lost, trial.addedLost);
    }
    const auto added = [&trials](const QString& pattern, const Evidence::Harm& harm) {
        return harm.crashes == 0 ? QString()
                                 : phrase(pattern, harm.crashes, std::ssize(trials), Words::records(harm.most));
    };
    QStringList sentences{
        withoutCrash(found), added(tr("%1 of %2 crashes add duplicates (amber), up to %3."), found.repeats),
        added(tr("%1 of %2 crashes add losses (red), up to %3."), found.losses), whatIsSpared(mode, found)};
    if (found.skippingReset) {
        sentences << phrase(
            tr("With auto.offset.reset = %1, a crash before a partition's first commit can lose records."),
            std::string_view(found.skippingReset == ResetPolicy::Latest ? "latest" : "by_duration"));
    }
    return {headline(mode, found), paragraph(sentences), found.tone()};
}

Sentence SweepText::verdict(SendMode mode, const std::vector<Sweep::Trial>& trials)
{
    const auto crashesThat = [&trials](std::int64_t Sweep::Trial::* figure, const QString& pattern) {
        const auto crashes =
            std::ranges::count_if(trials, [figure](const Sweep::Trial& each) { return each.*figure > 0; });
        return crashes == 0 ? QString()
                            : phrase(pattern, crashes, std::ssize(trials), Words::records(highestOf(trials, figure)));
    };
    const QString losses =
        crashesThat(&Sweep::Trial::addedLost, tr("%1 of %2 crashes lose acknowledged records (red), up to %3."));
    const QString repeats = crashesThat(&Sweep::Trial::addedDuplicates,
                                        tr("%1 of %2 crashes have a retry written twice (amber), up to %3."));
    if (!losses.isEmpty()) {
        return {tr("loses what it acknowledged"), paragraph({losses, repeats}), Tone::Harm};
    }
    if (!repeats.isEmpty()) {
        return {tr("writes twice"), paragraph({repeats, tr("None of them loses an acknowledged record.")}),
                Tone::Caution};
    }
    return {mode == SendMode::Idempotent ? tr("written once") : tr("no harm in this span"),
            tr("None of these crashes loses an acknowledged record, or has one written twice.")};
}

// Each acknowledges at the point where a commit mode commits, and so gives that mode's guarantee.
Sentence SweepText::verdict(Acknowledgement mode, const std::vector<Sweep::Trial>& trials)
{
    return verdict(mode == Acknowledgement::Implicit ? CommitMode::AfterBatch : CommitMode::AfterRecord, trials);
}

std::pair<QString, QString> SweepText::title(Sweep::Mode mode)
{
    if (const auto* acknowledging = std::get_if<Acknowledgement>(&mode)) {
        return {*acknowledging == Acknowledgement::Implicit ? tr("Accept at the next poll") : tr("Accept each record"),
                phrase(tr("%1 acknowledgement"), nameOf(mode))};
    }
    if (const auto* commit = std::get_if<CommitMode>(&mode)) {
        return {CommitModeText::of(*commit).name, phrase(tr("commit = %1"), nameOf(mode))};
    }
    const SendMode sending = std::get<SendMode>(mode);
    return {sending == SendMode::AcksOne ? tr("acks = 1") : tr("acks = all"),
            sending == SendMode::Idempotent ? tr("with idempotence") : tr("no idempotence")};
}

QString SweepText::method(const Sweep& sweep)
{
    QStringList spells;
    for (const TimedAction& each : sweep.addedSlowness()) {
        spells << phrase(tr("%1 from %2 to %3"), subjectOf(each.action).name, Words::duration(each.at),
                         Words::duration(each.at + std::get<action::FreezeBroker>(each.action).duration));
    }
    return paragraph(
        {phrase(tr("Each moment is a run of its own: %1 crashes then, and restarts a second later."), sweep.victim()),
         sweep.crashesBroker() ? tr("Retention is off, and the brokers' other crashes are left out.")
                               : tr("Retention is off, and the group's other crashes and drags are left out."),
         spells.isEmpty() ? QString()
                          : phrase(tr("A crash costs nothing while the followers keep up, so these are slowed: %1."),
                                   Words::list(spells)),
         tr("The charts show what each crash adds to the run without one. Click a moment to watch it.")});
}

Sentence SweepText::baseline(const Sweep::Baseline& uncrashed)
{
    Evidence found;
    found.repeats.withoutCrash = uncrashed.duplicates > 0;
    found.losses.withoutCrash = uncrashed.lost > 0;
    return {phrase(tr("Baseline, %1 without a crash: duplicates %2, lost %3"), Words::duration(uncrashed.until),
                   uncrashed.duplicates, uncrashed.lost),
            {},
            found.tone()};
}

// A guarantee is named only for a mode that sets out to give it, and only if nothing that was seen breaks it.
QString SweepText::headline(CommitMode mode, const Evidence& found)
{
    const CommitModeText words = CommitModeText::of(mode);
    if (found.repeats.occurs() && found.losses.occurs()) {
        return tr("duplicates and losses");
    }
    if (found.losses.withoutCrash) {
        return tr("loses even without a crash");
    }
    if (found.repeats.withoutCrash) {
        return tr("repeats even without a crash");
    }
    if (found.losses.occurs()) {
        return words.ifOnlyLosses;
    }
    if (!found.repeats.occurs() && words.gapInRealKafka.isEmpty()) {
        return tr("no harm in this span");
    }
    if (!words.ifRepeats.isEmpty()) {
        return words.ifRepeats;
    }
    if (found.skippingReset) {
        return tr("at least once, after a commit");
    }
    return found.repeats.occurs() ? tr("at least once") : tr("at least once, with a tiny gap");
}

QString SweepText::withoutCrash(const Evidence& found)
{
    if (found.repeats.withoutCrash) {
        return found.losses.withoutCrash ? tr("The group repeats and loses records by itself.")
                                         : tr("The group repeats records by itself.");
    }
    return found.losses.withoutCrash ? tr("The group loses records by itself.") : QString();
}

QString SweepText::whatIsSpared(CommitMode mode, const Evidence& found)
{
    if (found.repeats.withoutCrash || found.losses.withoutCrash) {
        return found.repeats.crashes + found.losses.crashes == 0 ? tr("None of these crashes adds to that.")
                                                                 : QString();
    }
    if (found.repeats.occurs()) {
        return found.losses.occurs() ? QString() : tr("None of them loses a record.");
    }
    if (found.losses.occurs()) {
        return tr("None of them repeats a record.");
    }
    const QString gap = CommitModeText::of(mode).gapInRealKafka;
    return gap.isEmpty() ? tr("None of these crashes repeats or loses a record.") : gap;
}

} // namespace offsetlab
