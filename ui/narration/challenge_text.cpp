#include "ui/narration/challenge_text.h"

#include "core/model/roster.h"
#include "core/scenario/setting_text.h"
#include "ui/narration/words.h"

namespace offsetlab {

QString ChallengeText::goal(const Goal& goal, bool nameGroup)
{
    struct Wording {
        QString none;
        QString some;
    };
    const std::array<Wording, measureNames.size()> wordings{{
        {tr("Nothing lost"), tr("Lost: %1")},
        {tr("No duplicates"), tr("Duplicates: %1")},
        {tr("No effect repeated"), tr("Repeated effects: %1")},
        {tr("No wrong result left"), tr("Wrong results: %1")},
        {tr("Nothing processed"), tr("Records processed: %1")},
        {tr("No lag at the end"), tr("Lag at the end: %1")},
        {tr("Never any lag"), tr("Highest lag: %1")},
        {tr("No commits"), tr("Commits: %1")},
        {tr("No partition ever paused"), tr("Time paused: %1")},
        {tr("Nothing stored"), tr("Most stored: %1")},
        {tr("No consumers"), tr("Consumers: %1")},
        {tr("No moves"), tr("Moves: %1")},
    }};
    const Wording& wording = wordings.at(indexOf(goal.measure));
    const QString bound = phrase(goal.atLeast ? tr("at\u00a0least\u00a0%1") : tr("at\u00a0most\u00a0%1"),
                                 figure(goal.measure, goal.bound));
    const QString text = goal.bound == 0 && !goal.atLeast ? wording.none : phrase(wording.some, bound);
    return nameGroup && !goal.group.empty() ? phrase(tr("%1 (%2)"), text, goal.group) : text;
}

QString ChallengeText::figure(Measure measure, std::int64_t value)
{
    if (measure == Measure::Stalled) {
        return Words::duration(Millis{value});
    }
    return measure == Measure::PeakBytes ? Words::bytes(value) : asText(value);
}

QString ChallengeText::choice(const SettingInfo& setting, const SettingValue& value)
{
    const auto* amount = std::get_if<std::int64_t>(&value);
    if (amount != nullptr && *amount < 0) {
        return tr("no limit");
    }
    return amount != nullptr && setting.name.ends_with(".minutes") ? Words::duration(std::chrono::minutes{*amount})
                                                                   : asText(showSetting(setting, value));
}

QString ChallengeText::limits(const Challenge& challenge)
{
    if (!challenge.dials.empty()) {
        const QString changes = challenge.mostChanges ? phrase(tr("Change at most %1 of these."), challenge.mostChanges)
                                                      : tr("Change any of these.");
        return challenge.seeds == 1
                   ? changes
                   : phrase(tr("%1 They must hold on %2 runs with different luck."), changes, challenge.seeds);
    }
    const std::map<Control, QString> names{{Control::Send, tr("send records")},
                                           {Control::Crash, tr("crash and restart consumers")},
                                           {Control::Stop, tr("stop and start consumers")},
                                           {Control::ByHand, tr("poll, process and commit")},
                                           {Control::AddConsumer, tr("add consumers")},
                                           {Control::CommitMode, tr("change the commit mode")},
                                           {Control::Processing, tr("change the processing time")},
                                           {Control::Retention, tr("change retention")},
                                           {Control::Drag, tr("drag bookmarks")},
                                           {Control::Reset, tr("reset offsets")},
                                           {Control::Transaction, tr("end a transaction")},
                                           {Control::Fix, tr("fix the bug")}};
    QStringList allowed;
    for (const auto& [control, name] : names) {
        if (challenge.moves.contains(control)) {
            allowed << name;
        }
    }
    const QString moves = phrase(tr("You may %1."), allowed.join(tr("; ")));
    return challenge.mostMoves ? phrase(tr("%1 Moves allowed: %2."), moves, challenge.mostMoves) : moves;
}

QString ChallengeText::breach(Breach breach, const Challenge& challenge)
{
    switch (breach) {
    case Breach::SettingNotOffered: return tr("That setting is not one that this challenge offers.");
    case Breach::TooManyChanges:
        return phrase(tr("Too many changes: %1 at most. Put a setting back."), challenge.mostChanges);
    case Breach::HeartbeatTooSlow: return tr("heartbeat.interval.ms must be less than session.timeout.ms.");
    case Breach::MoveNotAllowed: return tr("This challenge does not allow one of your moves. Undo it, or start again.");
    case Breach::TooManyMoves:
        return phrase(tr("Too many moves: %1 at most. Undo one, or start again."), challenge.mostMoves);
    case Breach::RunHalted: return tr("The run reached a limit of the simulator, so it does not count.");
    case Breach::MoveOutOfTime: break;
    }
    return tr("A move made before the challenge starts does not count. Undo it, or start again.");
}

QString ChallengeText::verdict(const Verdict& verdict)
{
    if (verdict.isSolved()) {
        return verdict.isAtPar() ? tr("Solved, at par.") : tr("Solved. Par is still open.");
    }
    const std::optional<std::size_t> run = verdict.failedRun();
    return run > 0U ? phrase(tr("Not yet. The first run was lucky: run %1 misses a goal."),
                             std::int64_t{1} + static_cast<std::int64_t>(*run))
                    : tr("Not yet.");
}

bool ChallengeText::namesGroups(const Scenario& scenario)
{
    return Roster(scenario).names(Scope::Group).size() > 1;
}

} // namespace offsetlab
