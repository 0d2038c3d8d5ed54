#include "ui/text/lag_text.h"

#include "core/views/directory.h"

namespace offsetlab {

QString LagText::measure(LagMeasure measure)
{
    switch (measure) {
    case LagMeasure::Position: return tr("past the position");
    case LagMeasure::Seconds: return tr("seconds behind");
    case LagMeasure::Commit: break;
    }
    return tr("past the bookmark");
}

Sentence LagText::keepingUp(const World& world, GroupId group)
{
    // Otherwise a beginner sees a high lag beside words that say all is well.
    if (const std::int64_t phantom = phantomLag(world, group); phantom > 0) {
        return {phrase(tr("keeping up: %1 on a topic that it has dropped"), phantom), {}, Tone::Caution};
    }
    const std::int64_t uncommitted = uncommittedLag(world, group);
    if (uncommitted > 1 && settingsOf(world, group).offsetsInDatabase) {
        return {phrase(tr("keeping up: %1 done, as only its database knows"), uncommitted)};
    }
    return {uncommitted > 1 ? phrase(tr("keeping up: %1 done, not yet committed"), uncommitted) : tr("keeping up")};
}

Sentence LagText::outlook(const Outlook& outlook, const World& world, GroupId group, const Outcome& outcome)
{
    using namespace std::chrono_literals;
    using enum Outlook::Kind;
    const Millis now = timeOf(world);
    const Millis wait = std::max<Millis>(outlook.at.value_or(now) - now, 1s);
    const QString when = outlook.isEstimate
                             ? phrase(tr("about %1"), Words::duration(roundUp(wait, wait < 1h ? 1min : 1h)))
                             : Words::duration(roundUp(wait, 1s));
    const auto foresee = [&outlook](const QString& certain, const QString& conditional) {
        return outlook.isConditional ? conditional : certain;
    };
    const auto overtaken = [&](const QString& state) {
        const QString foreseen =
            outcome.lost > 0 ? tr("retention takes more in %1") : tr("retention overtakes it in %1");
        return Sentence{
            phrase(tr("%1: %2"), state, phrase(foresee(foreseen, tr("at this rate, overtaken in %1")), when)),
            {},
            wait < 1h ? Tone::Harm : Tone::Caution};
    };
    switch (outlook.kind) {
    case KeepingUp: return keepingUp(world, group);
    case Skipping: return {tr("heading for a reset that skips records"), {}, Tone::Caution};
    case CatchingUp:
        return {outlook.at ? phrase(foresee(tr("catching up: level in %1"), tr("at this rate, level in %1")), when)
                           : tr("catching up, very slowly")};
    case CatchingUpLater:
        return {phrase(foresee(tr("falling behind, then level in %1"), tr("at this rate, level in %1")), when),
                {},
                Tone::Caution};
    case Level: return {tr("behind, and not gaining"), {}, Tone::Caution};
    case Stuck:
        if (outlook.stuckFrom - now > 1s) {
            return {phrase(foresee(tr("will be stuck in %1"), tr("as things stand, stuck in %1")),
                           Words::duration(roundUp(outlook.stuckFrom - now, 1s))),
                    {},
                    Tone::Caution};
        }
        return outlook.at ? overtaken(tr("stuck")) : Sentence{tr("stuck: it gets no further"), {}, Tone::Caution};
    case FallingBehind:
        return outlook.at ? overtaken(tr("too slow"))
                          : Sentence{tr("falling behind by %1 records/s").arg(outlook.perSecond, 0, 'f', 1),
                                     {},
                                     Tone::Caution};
    case Unattended: break;
    }
    if (outlook.at) {
        return overtaken(tr("idle"));
    }
    return {settingsOf(world, group).commitPolicy().isByHand ? tr("reads only when you click")
                                                             : tr("idle: nobody is reading")};
}

QString LagText::trend(const Outlook& outlook)
{
    using enum Outlook::Kind;
    switch (outlook.kind) {
    case KeepingUp: return tr("keeping up");
    case Skipping: return tr("about to skip");
    case CatchingUp: return tr("catching up");
    case CatchingUpLater:
    case FallingBehind: return tr("falling behind");
    case Level: return tr("not gaining");
    case Stuck: return tr("getting stuck");
    case Unattended: break;
    }
    return tr("idle");
}

QString LagText::hollow(const HollowLag& hollow)
{
    QStringList parts;
    const auto note = [&parts](std::int64_t count, const QString& pattern) {
        if (count > 0) {
            parts << phrase(pattern, count);
        }
    };
    note(hollow.deleted, tr("%1 deleted"));
    note(hollow.gaps, hollow.gaps == 1 ? tr("%1 gap") : tr("%1 gaps"));
    note(hollow.markers, hollow.markers == 1 ? tr("%1 marker") : tr("%1 markers"));
    note(hollow.aborted, tr("%1 aborted"));
    note(hollow.behindOpenTransaction, tr("%1 not yet stable"));
    return parts.join(tr(", "));
}

} // namespace offsetlab
