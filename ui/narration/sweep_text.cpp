#include "ui/narration/sweep_text.h"

namespace offsetlab {

Sentence SweepText::verdict(CommitMode mode, const std::vector<Sweep::Trial>& trials)
{
    const auto summary = [&trials](const QString& pattern, std::int64_t Sweep::Trial::* figure) {
        const auto hit =
            std::ranges::count_if(trials, [figure](const Sweep::Trial& trial) { return trial.*figure > 0; });
        return hit == 0 ? QString()
                        : phrase(pattern, hit, std::ssize(trials), Words::records(highestOf(trials, figure)));
    };
    const QString repeats =
        summary(tr("%1 of %2 crashes make duplicates (amber), up to %3."), &Sweep::Trial::duplicates);
    const QString losses = summary(tr("%1 of %2 crashes lose something (red), up to %3."), &Sweep::Trial::lost);
    if (!repeats.isEmpty() && !losses.isEmpty()) {
        return {tr("duplicates and losses"), repeats + u' ' + losses, Tone::Harm};
    }
    if (!repeats.isEmpty()) {
        return {tr("at least once"), repeats + u' ' + tr("None loses a record."), Tone::Caution};
    }
    if (!losses.isEmpty()) {
        return {tr("at most once"), losses + u' ' + tr("None repeats a record."), Tone::Harm};
    }
    if (mode == CommitMode::AfterRecord) {
        return {tr("at least once, with a tiny gap"),
                tr("Here a commit takes no time, so no crash falls between the work and its commit. In real Kafka one "
                   "can, and repeats that record: this is not exactly once.")};
    }
    return {tr("no harm in this span"), tr("None of these crashes caught it with work at stake.")};
}

} // namespace offsetlab
