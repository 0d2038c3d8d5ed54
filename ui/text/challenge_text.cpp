#include "ui/text/challenge_text.h"

#include "core/files/setting_text.h"
#include "core/scenario/roster.h"
#include "ui/text/action_text.h"
#include "ui/text/markdown.h"
#include "ui/text/narrator.h"
#include "ui/text/words.h"

namespace offsetlab {

ChallengeText::Wording ChallengeText::wordingOf(Measure measure)
{
    switch (measure) {
    case Measure::Lost: return {tr("Nothing lost"), tr("Lost: %1"), tr("nothing lost"), tr("lost: %1")};
    case Measure::Duplicates:
        return {tr("No duplicates"), tr("Duplicates: %1"), tr("no duplicates"), tr("duplicates: %1")};
    case Measure::RepeatedEffects:
        return {tr("No effect repeated"), tr("Repeated effects: %1"), tr("no effect repeated"),
                tr("repeated effects: %1")};
    case Measure::Wrong:
        return {tr("No wrong result left"), tr("Wrong results: %1"), tr("no wrong result left"),
                tr("wrong results: %1")};
    case Measure::Processed:
        return {tr("Nothing processed"), tr("Records processed: %1"), tr("nothing processed"),
                tr("records processed: %1")};
    case Measure::Lag:
        return {tr("No lag at the end"), tr("Lag at the end: %1"), tr("no lag at the end"), tr("lag at the end: %1")};
    case Measure::PeakLag:
        return {tr("Never any lag"), tr("Highest lag: %1"), tr("never any lag"), tr("highest lag: %1")};
    case Measure::Commits: return {tr("No commits"), tr("Commits: %1"), tr("no commits"), tr("commits: %1")};
    case Measure::Stalled:
        return {tr("No partition ever paused"), tr("Time paused: %1"), tr("no partition ever paused"),
                tr("time paused: %1")};
    case Measure::PeakBytes:
        return {tr("Nothing stored"), tr("Most stored: %1"), tr("nothing stored"), tr("most stored: %1")};
    case Measure::Consumers: return {tr("No consumers"), tr("Consumers: %1"), tr("no consumers"), tr("consumers: %1")};
    case Measure::AcknowledgedLost:
        return {tr("Nothing acknowledged and lost"), tr("Acknowledged and lost: %1"),
                tr("nothing acknowledged and lost"), tr("acknowledged and lost: %1")};
    case Measure::WrittenTwice:
        return {tr("Nothing written twice"), tr("Written twice: %1"), tr("nothing written twice"),
                tr("written twice: %1")};
    case Measure::Moves: return {tr("No moves"), tr("Moves: %1"), tr("no moves"), tr("moves: %1")};
    }
    return {};
}

QString ChallengeText::goal(const Goal& goal, bool nameGroup)
{
    const Wording wording = wordingOf(goal.measure);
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
    if (!challenge.offered.empty()) {
        const QString changes = challenge.mostChanges ? phrase(tr("Change at most %1 of these."), challenge.mostChanges)
                                                      : tr("Change any of these.");
        return challenge.seeds == 1 ? changes
                                    : paragraph({changes, phrase(tr("They must hold on %1 runs with different luck."),
                                                                 challenge.seeds)});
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
                                           {Control::Fix, tr("fix the bug")},
                                           {Control::Idempotent, tr("make the work idempotent")},
                                           {Control::Terminal, tr("use the terminal")}};
    QStringList allowed;
    for (const auto& [control, name] : names) {
        if (challenge.moves.contains(control)) {
            allowed << name;
        }
    }
    const QString moves = phrase(tr("You may: %1."), allowed.join(tr("; ")));
    return challenge.mostMoves ? paragraph({moves, phrase(tr("Moves allowed: %1."), challenge.mostMoves)}) : moves;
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

QString ChallengeText::debrief(const Scenario& scenario, const Challenge& challenge, const Attempt& attempt,
                               const Verdict& verdict)
{
    const QString own = way(scenario, challenge, attempt);
    QStringList paragraphs{phrase(tr("**Your way:** %1 %2"),
                                  escapedForMarkdown(own.isEmpty() ? tr("Change nothing.") : own),
                                  escapedForMarkdown(results(verdict, namesGroups(scenario)))),
                           asText(challenge.moral)};
    const Judge judge(scenario, challenge);
    const QString authors =
        judge.breachIn(challenge.solution) ? QString() : way(scenario, challenge, challenge.solution);
    if (judge.isTheSolution(attempt)) {
        paragraphs.insert(1, asText(challenge.debrief));
    } else if (verdict.isAtPar() || challenge.moral.empty()) {
        // Short of par this spoils it, so it comes then only if the challenge has nothing else to teach with.
        const QString other = (escapedForMarkdown(authors) + u' ' + asText(challenge.debrief)).trimmed();
        paragraphs << (other.isEmpty() ? other : phrase(tr("**Another way:** %1"), other));
    }
    paragraphs.removeAll(QString());
    return paragraphs.join(QLatin1String("\n\n"));
}

QString ChallengeText::setback(const Scenario& scenario, const Challenge& challenge, const Attempt& attempt,
                               const Setback& setback, const World& world)
{
    const QString own = way(scenario, challenge, attempt);
    const QString missed = goal(setback.goal, namesGroups(scenario));
    const QString value = figure(setback.goal.measure, setback.value);
    QStringList paragraphs{
        phrase(tr("**Your way:** %1"), escapedForMarkdown(own.isEmpty() ? tr("Change nothing.") : own)),
        escapedForMarkdown(setback.at
                               ? phrase(tr("You missed “%1” at %2, when the count reached %3."), missed,
                                        Words::clock(*setback.at), value)
                               : phrase(tr("You missed “%1”: when time ran out, the count was %2."), missed, value))};
    if (setback.cause) {
        paragraphs << phrase(
            setback.isCauseCertain ? tr("**The cause, at %1:** %2") : tr("**The last turn before that, at %1:** %2"),
            Words::clock(setback.cause->at), escapedForMarkdown(Narrator(world).tell(*setback.cause).headline));
    }
    return paragraphs.join(QLatin1String("\n\n"));
}

QString ChallengeText::way(const Scenario& scenario, const Challenge& challenge, const Attempt& attempt)
{
    constexpr qsizetype mostListed = 6;
    QStringList sentences;
    for (const OfferedSetting& each : challenge.offered) {
        for (const Tweak& tweak : attempt.tweaks) {
            if (tweak == each.tweak(tweak.change.value) && tweak.change.value != each.declared) {
                sentences << phrase(tr("Set %1 to %2."), settingName(challenge, each),
                                    choice(*each.setting, tweak.change.value));
            }
        }
    }
    const bool nameTopics = Roster(scenario).names(Scope::Topic).size() > 1;
    Millis last = scenario.clock.value_or(Clock{}).now;
    for (const TimedAction& move : attempt.moves) {
        const QString words = ActionText::task(move.action, nameTopics);
        sentences << (std::exchange(last, move.at) == move.at ? phrase(tr("%1."), words)
                                                              : phrase(tr("At %1: %2."), Words::clock(move.at), words));
    }
    if (const qsizetype rest = sentences.size() - mostListed + 1; rest > 1) {
        sentences = sentences.first(mostListed - 1) << phrase(tr("Then %1 more."), rest);
    }
    return sentences.join(u' ');
}

QString ChallengeText::results(const Verdict& verdict, bool nameGroups)
{
    std::vector<Verdict::Finding> findings = verdict.goals;
    findings.push_back(verdict.par);
    QStringList figures;
    for (const Verdict::Finding& finding : findings) {
        const Goal& goal = finding.goal;
        const Wording wording = wordingOf(goal.measure);
        const QString words = finding.worst() == 0 && !goal.atLeast
                                  ? wording.foundNone
                                  : phrase(wording.foundSome, figure(goal.measure, finding.worst()));
        figures << (nameGroups && !goal.group.empty() ? phrase(tr("%1 (%2)"), words, goal.group) : words);
    }
    figures.removeDuplicates();
    const std::int64_t runs = std::ssize(verdict.par.values);
    return runs > 1 ? phrase(tr("Worst of %1 runs — %2."), runs, figures.join(tr("; ")))
                    : phrase(tr("Result — %1."), figures.join(tr("; ")));
}

QString ChallengeText::settingName(const Challenge& challenge, const OfferedSetting& offered)
{
    const bool isShared = std::ranges::count(challenge.offered, offered.setting, &OfferedSetting::setting) > 1;
    return isShared ? phrase(tr("%1: %2"), offered.subject.name, offered.setting->name) : asText(offered.setting->name);
}

bool ChallengeText::namesGroups(const Scenario& scenario)
{
    return Roster(scenario).names(Scope::Group).size() > 1;
}

} // namespace offsetlab
