#include "ui/text/time_text.h"

#include "core/scenario/roster.h"
#include "core/timeline/timeline.h"
#include "ui/text/action_text.h"

namespace offsetlab {

QString TimeText::edit(const Edit& edit)
{
    switch (edit.kind) {
    case Edit::Kind::Gesture: return ActionText::label(edit.verb, edit.subject);
    case Edit::Kind::Rename: return phrase(tr("rename %1"), edit.subject);
    case Edit::Kind::Setting: return phrase(tr("change %1"), edit.subject);
    case Edit::Kind::Restart: return tr("restart the scene");
    case Edit::Kind::ForgetFuture: return tr("forget the future");
    }
    return {};
}

QString TimeText::cue(const Cue& cue)
{
    switch (cue.kind) {
    case Cue::Kind::Commit: return phrase(tr("%1 commits"), cue.subject);
    case Cue::Kind::Rebalance: return phrase(tr("%1 shares out its partitions"), cue.subject);
    case Cue::Kind::Duplicate: return phrase(tr("%1 processes a record again"), cue.subject);
    case Cue::Kind::Loss: return phrase(tr("%1 loses records"), cue.subject);
    case Cue::Kind::Expiry: return phrase(tr("retention deletes records of %1"), cue.subject);
    case Cue::Kind::Crash: return phrase(tr("%1 crashes"), cue.subject);
    case Cue::Kind::BookmarkMove: return phrase(tr("a bookmark of %1 is moved"), cue.subject);
    case Cue::Kind::ActionTaken: break;
    }
    return ActionText::label(cue.verb, cue.subject);
}

QString TimeText::fork(const Timeline& timeline)
{
    if (timeline.now() >= timeline.reached()) {
        return {};
    }
    std::vector<TimedAction> dropped;
    std::ranges::copy_if(timeline.actions(), std::back_inserter(dropped),
                         std::bind_front(&Timeline::isLaterGesture, &timeline));
    if (timeline.scenario().journal.lastTime() > timeline.now()) {
        return tr("This starts a new future, without what real clients did later; Undo brings back the old one.");
    }
    if (dropped.empty()) {
        return tr("This starts a new future; Undo brings back the old one.");
    }
    // Something that was built would be missed most.
    const Action& named = std::ranges::max_element(dropped, {}, [](const TimedAction& each) {
                              return ActionText::adds(each.action);
                          })->action;
    const QString first = phrase(tr("“%1”"), ActionText::label(verbOf(named), subjectOf(named).name));
    return phrase(tr("This starts a new future, without %1; Undo brings back the old one."),
                  dropped.size() == 1 ? first : phrase(tr("%1 and %2 more"), first, std::ssize(dropped) - 1));
}

Sentence TimeText::aboutTo(const Cue& cue)
{
    const QString which = tr("Which records will it be, and why?");
    const auto ask = [&cue](const QString& news, const QString& question) {
        return Sentence{phrase(news, cue.subject), paragraph({question, tr("Step tick shows the answer.")})};
    };
    switch (cue.kind) {
    case Cue::Kind::Commit: return ask(tr("In the next tick, %1 commits."), tr("Where will the bookmark go?"));
    case Cue::Kind::Rebalance:
        return ask(tr("In the next tick, %1 shares out its partitions."),
                   tr("Who will get which partition, and where will they start?"));
    case Cue::Kind::Duplicate: return ask(tr("In the next tick, %1 processes a record again."), which);
    case Cue::Kind::Loss: return ask(tr("In the next tick, %1 loses records."), which);
    case Cue::Kind::Expiry: return ask(tr("In the next tick, retention deletes records of %1."), which);
    case Cue::Kind::Crash: return ask(tr("In the next tick, %1 crashes."), which);
    case Cue::Kind::BookmarkMove: return ask(tr("In the next tick, a bookmark of %1 is moved."), which);
    case Cue::Kind::ActionTaken: break;
    }
    return ask(tr("In the next tick, something is done to %1."), which);
}

Sentence TimeText::scrubbing(Millis to, Millis reached)
{
    if (to >= reached) {
        return {phrase(tr("Go forward in time to %1"), Words::clock(to))};
    }
    return {phrase(tr("Go back in time to %1"), Words::clock(to)),
            tr("The whole simulation goes back, which real Kafka cannot do.\nTo make a group read again, drag its flag "
               "instead.")};
}

Sentence TimeText::travelling(Millis to)
{
    return {phrase(tr("On the way to %1."), Words::clock(to)),
            tr("Everything up to then is being worked out. Press Play to carry on from here instead.")};
}

Sentence TimeText::undone(const Timeline& timeline)
{
    const QString where = phrase(tr("The clock is back at %1, as it was."), Words::clock(timeline.now()));
    return {phrase(tr("Undone: %1."), edit(*timeline.nextRedo())),
            timeline.now() < timeline.reached() ? where + u' ' + tr("The old future lies ahead: press Play to see it.")
                                                : where};
}

Sentence TimeText::redone(const Timeline& timeline)
{
    return {phrase(tr("Redone: %1."), edit(*timeline.nextUndo())),
            phrase(tr("The clock is at %1, where you undid it."), Words::clock(timeline.now()))};
}

Sentence TimeText::futureForgotten()
{
    return {tr("This moment is now the present."), tr("What you had done after it is forgotten. Undo brings it back.")};
}

} // namespace offsetlab
