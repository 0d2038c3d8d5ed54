#include "ui/text/time_text.h"

#include "core/scenario/roster.h"

namespace offsetlab {

QString TimeText::edit(const Edit& edit)
{
    switch (edit.kind) {
    case Edit::Kind::Gesture: return action(edit.verb, edit.subject);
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
    return action(cue.verb, cue.subject);
}

QString TimeText::fork(const Timeline& timeline)
{
    if (timeline.now() >= timeline.reached()) {
        return {};
    }
    ActionLog dropped;
    std::ranges::copy_if(timeline.actions(), std::back_inserter(dropped),
                         std::bind_front(&Timeline::isLaterGesture, &timeline));
    if (dropped.empty()) {
        return tr("This starts a new future; Undo brings back the old one.");
    }
    // Something that was built would be missed most.
    const Action& named = std::ranges::max_element(dropped, {}, [](const TimedAction& each) {
                              return verbOf(each.action).starts_with("add-");
                          })->action;
    const QString first = phrase(tr("“%1”"), action(verbOf(named), subjectOf(named).name));
    return phrase(tr("This starts a new future, without %1; Undo brings back the old one."),
                  dropped.size() == 1 ? first : phrase(tr("%1 and %2 more"), first, std::ssize(dropped) - 1));
}

Sentence TimeText::aboutTo(const Cue& cue)
{
    QString question = tr("Which records will it be, and why?");
    if (cue.kind == Cue::Kind::Commit) {
        question = tr("Where will the bookmark go?");
    } else if (cue.kind == Cue::Kind::Rebalance) {
        question = tr("Who will get which partition, and where will they start?");
    }
    return {phrase(tr("In the next tick, %1."), TimeText::cue(cue)),
            phrase(tr("%1 Step tick shows the answer."), question)};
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

QString TimeText::action(std::string_view verb, const std::string& subject)
{
    using namespace offsetlab::action;
    const std::map<std::string_view, QString> patterns{
        {Produce::verb, tr("send a record (%1)")},           {AddConsumer::verb, tr("add a consumer to %1")},
        {AddPartitions::verb, tr("add partitions to %1")},   {MoveBookmark::verb, tr("drag a bookmark of %1")},
        {ResetOffsets::verb, tr("reset the offsets of %1")}, {Set::verb, tr("change a setting of %1")},
        {DeleteRecords::verb, tr("delete records of %1")},   {EndTransaction::verb, tr("end the transaction on %1")},
    };
    const auto found = patterns.find(verb);
    // The other verbs read well as they are: "crash billing-1", "add topic orders".
    return found != patterns.end() ? phrase(found->second, subject)
                                   : phrase(tr("%1 %2"), asText(verb).replace(u'-', u' '), subject);
}

} // namespace offsetlab
