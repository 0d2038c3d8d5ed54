#include "ui/text/lesson_text.h"

#include "core/base/overloaded.h"
#include "core/scenario/roster.h"
#include "ui/text/words.h"

namespace offsetlab {

std::vector<LessonText::Chore> LessonText::chores(const std::vector<Action>& tasks, bool nameTopics)
{
    std::vector<Chore> chores;
    for (std::size_t index = 0; index < tasks.size(); ++index) {
        if (index > 0 && tasks[index] == tasks[index - 1]) {
            ++chores.back().times;
        } else {
            chores.push_back({task(tasks[index], nameTopics)});
        }
    }
    return chores;
}

QString LessonText::task(const Action& action, bool nameTopics)
{
    const auto click = [&action](const QString& button) {
        return phrase(tr("Click “%1” on %2"), button, subjectOf(action).name);
    };
    return std::visit(
        Overloaded{
            [&](const action::Produce&) { return click(tr("Send one")); },
            [&](const action::Crash&) { return click(tr("Crash")); },
            [&](const action::Stop&) { return click(tr("Stop")); },
            [&](const action::Start& it) { return phrase(tr("Click “Start” or “Restart” on %1"), it.consumer); },
            [&](const action::Poll&) { return click(tr("Poll")); },
            [&](const action::Process&) { return click(tr("Process")); },
            [&](const action::Commit&) { return click(tr("Commit")); },
            [&](const action::AddConsumer&) { return click(tr("+ Consumer")); },
            [&](const action::EndTransaction& it) {
                return click(it.transaction == TransactionEnd::Commit ? tr("Commit it") : tr("Abort it"));
            },
            [&](const action::MoveBookmark& it) {
                return phrase(tr("Drag the flag of %1 on %2 to %3"), it.group,
                              phrase(nameTopics ? tr("%1 P%2") : tr("%1P%2"), nameTopics ? it.topic : std::string(),
                                     number(it.partition)),
                              it.offset);
            },
            [](const action::ResetOffsets& it) { return reset(it); },
            [](const action::Set& it) { return change(it); },
            [](const auto& it) { return asText(it.verb); },
        },
        action);
}

QString LessonText::change(const action::Set& set)
{
    const auto& [name, value] = set.changes.front();
    if (name == "bug") {
        return phrase(tr("Click “Fix the bug” on %1"), set.name);
    }
    if (name == "rate") {
        return phrase(tr("Slide the rate of %1 to %2"), set.name, Words::rate(std::get<double>(value)));
    }
    if (name == "commit") {
        ConsumerSettings settings;
        findSetting(consumerSettings(), name)->set(settings, value);
        return phrase(tr("Set the commit mode of %1 to “%2”"), set.name, Words::commitMode(settings.commit));
    }
    const std::int64_t amount = std::get<std::int64_t>(value);
    if (name == "processing") {
        return phrase(tr("Set %1 to take %2 for each record"), set.name, Words::duration(Millis{amount}));
    }
    if (name == "retention.ms") {
        return amount < 0 ? phrase(tr("Give %1 no time limit"), set.name)
                          : phrase(tr("Set %1 to keep records for %2"), set.name, Words::duration(Millis{amount}));
    }
    return amount < 0 ? phrase(tr("Give %1 no size limit"), set.name)
                      : phrase(tr("Limit the size of %1 to %2"), set.name, Words::bytes(amount));
}

QString LessonText::reset(const action::ResetOffsets& reset)
{
    using Reset = action::ResetOffsets;
    const QString target =
        std::visit(Overloaded{
                       [](Reset::ToEarliest) { return tr("to the earliest"); },
                       [](Reset::ToLatest) { return tr("to the latest"); },
                       [](Offset offset) { return phrase(tr("to offset %1"), offset); },
                       [](Reset::ShiftBy shift) { return phrase(tr("by a shift of %1"), shift.records); },
                       [](Millis time) { return phrase(tr("to the time %1"), Words::clock(time)); },
                       [](Reset::ByDuration back) { return phrase(tr("back by %1"), Words::duration(back.duration)); },
                   },
                   reset.target);
    const QString where =
        reset.partition ? phrase(tr("%1 on P%2"), reset.group, number(*reset.partition)) : asText(reset.group);
    return phrase(tr("In Reset offsets, move %1 %2 and click Reset"), where, target);
}

} // namespace offsetlab
