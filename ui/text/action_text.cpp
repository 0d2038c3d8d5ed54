#include "ui/text/action_text.h"

#include "core/base/overloaded.h"
#include "core/scenario/roster.h"
#include "ui/text/commit_mode_text.h"
#include "ui/text/words.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <variant>

namespace offsetlab {

namespace {

struct ActionWords {
    Q_DECLARE_TR_FUNCTIONS(ActionWords)

public:
    struct Wording {
        QString label;
        QString task;
        bool adds = false;
    };

    std::string subject;
    bool nameTopics = false;

    Wording ofAny(const Action& action) const
    {
        return std::visit([this](const auto& it) { return this->of(it); }, action);
    }

private:
    Wording of(const action::Produce& /*it*/) const { return {named(tr("send a record (%1)")), click(tr("Send one"))}; }
    Wording of(const action::DeleteRecords& /*it*/) const { return {named(tr("delete records of %1"))}; }
    Wording of(const action::Crash& /*it*/) const { return {named(tr("crash %1")), click(tr("Crash"))}; }
    Wording of(const action::Stop& /*it*/) const { return {named(tr("stop %1")), click(tr("Stop"))}; }
    Wording of(const action::Start& /*it*/) const
    {
        return {named(tr("start %1")), named(tr("Click “Start” or “Restart” on %1"))};
    }
    Wording of(const action::Freeze& /*it*/) const { return {named(tr("freeze %1"))}; }
    Wording of(const action::CrashBroker& /*it*/) const { return of(action::Crash()); }
    Wording of(const action::StopBroker& /*it*/) const { return of(action::Stop()); }
    Wording of(const action::StartBroker& /*it*/) const { return {named(tr("start %1")), click(tr("Restart"))}; }
    Wording of(const action::FreezeBroker& it) const
    {
        return {named(tr("slow %1")), click(it.duration > Millis{0} ? tr("Slow") : tr("Resume"))};
    }
    Wording of(const action::ElectLeader& /*it*/) const { return {named(tr("elect a leader for %1"))}; }
    Wording of(const action::LoseAck& /*it*/) const
    {
        return {named(tr("lose an acknowledgement to %1")), click(tr("Lose next ack"))};
    }
    Wording of(const action::Poll& /*it*/) const { return {named(tr("poll %1")), click(tr("Poll"))}; }
    Wording of(const action::Process& /*it*/) const { return {named(tr("process %1")), click(tr("Process"))}; }
    Wording of(const action::Commit& /*it*/) const { return {named(tr("commit %1")), click(tr("Commit"))}; }
    Wording of(const action::Seek& /*it*/) const { return {named(tr("seek %1"))}; }
    Wording of(const action::Subscribe& /*it*/) const { return {named(tr("change the subscription of %1"))}; }
    Wording of(const action::Pause& /*it*/) const { return {named(tr("pause partitions of %1"))}; }
    Wording of(const action::Resume& /*it*/) const { return {named(tr("resume partitions of %1"))}; }
    Wording of(const action::DelayReply& /*it*/) const { return {named(tr("delay a reply to %1"))}; }
    Wording of(const action::LoseReply& /*it*/) const { return {named(tr("lose a reply to %1"))}; }
    Wording of(const action::DeleteOffsets& /*it*/) const { return {named(tr("delete bookmarks of %1"))}; }
    Wording of(const action::DeleteGroup& /*it*/) const { return {named(tr("delete %1 in Kafka"))}; }
    Wording of(const action::DeleteTopic& /*it*/) const { return {named(tr("delete %1 in Kafka"))}; }
    Wording of(const action::CreateTopic& /*it*/) const { return {named(tr("create %1 again"))}; }
    Wording of(const action::RemoveTopic& /*it*/) const { return {named(tr("remove topic %1"))}; }
    Wording of(const action::RemoveProducer& /*it*/) const { return {named(tr("remove producer %1"))}; }
    Wording of(const action::RemoveGroup& /*it*/) const { return {named(tr("remove group %1"))}; }
    Wording of(const action::RemoveConsumer& /*it*/) const { return {named(tr("remove consumer %1"))}; }
    Wording of(const action::AddTopic& /*it*/) const { return {.label = named(tr("add topic %1")), .adds = true}; }
    Wording of(const action::AddProducer& /*it*/) const
    {
        return {.label = named(tr("add producer %1")), .adds = true};
    }
    Wording of(const action::AddGroup& /*it*/) const { return {.label = named(tr("add group %1")), .adds = true}; }
    Wording of(const action::AddPartitions& /*it*/) const
    {
        return {.label = named(tr("add partitions to %1")), .adds = true};
    }

    Wording of(const action::AddConsumer& /*it*/) const
    {
        return {named(tr("add a consumer to %1")), click(tr("+ Consumer")), true};
    }

    Wording of(const action::EndTransaction& it) const
    {
        return {named(tr("end the transaction on %1")),
                click(it.transaction == TransactionEnd::Commit ? tr("Commit it") : tr("Abort it"))};
    }

    Wording of(const action::MoveBookmark& it) const
    {
        const QString where =
            nameTopics ? phrase(tr("%1 P%2"), it.topic, number(it.partition)) : phrase(tr("P%1"), number(it.partition));
        return {named(tr("drag a bookmark of %1")),
                phrase(tr("Drag the flag of %1 on %2 to %3"), it.group, where, it.offset)};
    }

    Wording of(const action::ResetOffsets& it) const
    {
        using Reset = action::ResetOffsets;
        const QString where =
            it.partition ? phrase(tr("%1 on P%2"), it.group, number(*it.partition)) : asText(it.group);
        const Overloaded task{
            [&](Reset::ToEarliest) {
                return phrase(tr("In Reset offsets, move %1 to the earliest and click Reset"), where);
            },
            [&](Reset::ToLatest) {
                return phrase(tr("In Reset offsets, move %1 to the latest and click Reset"), where);
            },
            [&](Offset offset) {
                return phrase(tr("In Reset offsets, move %1 to offset %2 and click Reset"), where, offset);
            },
            [&](Reset::ShiftBy shift) {
                return phrase(tr("In Reset offsets, move %1 by a shift of %2 and click Reset"), where, shift.records);
            },
            [&](Millis time) {
                return phrase(tr("In Reset offsets, move %1 to the time %2 and click Reset"), where,
                              Words::clock(time));
            },
            [&](Reset::ByDuration back) {
                return phrase(tr("In Reset offsets, move %1 back by %2 and click Reset"), where,
                              Words::duration(back.duration));
            },
        };
        return {named(tr("reset the offsets of %1")), std::visit(task, it.target)};
    }

    Wording of(const action::Set& it) const
    {
        return {named(tr("change a setting of %1")), it.changes.empty() ? QString() : change(it)};
    }

    static QString change(const action::Set& set)
    {
        const auto& [name, value] = set.changes.front();
        if (name == "bug") {
            return phrase(tr("Click “Fix the bug” on %1"), set.name);
        }
        if (name == "idempotent") {
            return phrase(tr("Click “Make it idempotent” on %1"), set.name);
        }
        if (name == "share.acknowledgement.mode") {
            return phrase(tr("Set %1 to %2 acknowledgement"), set.name, std::get<std::string>(value));
        }
        if (name == "acks") {
            return phrase(tr("Set %1 to acks = %2"), set.name, std::get<std::string>(value));
        }
        if (name == "enable.idempotence") {
            return phrase(std::get<bool>(value) ? tr("Switch idempotence on for %1")
                                                : tr("Switch idempotence off for %1"),
                          set.name);
        }
        if (name == "rate") {
            return phrase(tr("Slide the rate of %1 to %2"), set.name, Words::rate(std::get<double>(value)));
        }
        if (name == "commit") {
            ConsumerSettings settings;
            findSetting(consumerSettings(), name)->set(settings, value);
            return phrase(tr("Set the commit mode of %1 to “%2”"), set.name, CommitModeText::of(settings.commit).name);
        }
        if (name != "processing" && name != "retention.ms" && name != "retention.bytes") {
            return {};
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

    QString named(const QString& pattern) const { return phrase(pattern, subject); }
    QString click(const QString& button) const { return phrase(tr("Click “%1” on %2"), button, subject); }
};

/// An action of that verb with nothing filled in. Undo and the landmarks keep only the verb and the subject.
template <typename... Kinds>
Action blankAction(std::string_view verb, std::type_identity<std::variant<Kinds...>> /*all*/)
{
    const std::array<Action, sizeof...(Kinds)> blanks{Kinds{}...};
    return blanks.at(indexOf(std::ranges::find(blanks, verb, verbOf) - blanks.begin()));
}

} // namespace

QString ActionText::label(std::string_view verb, const std::string& subject)
{
    return ActionWords{subject}.ofAny(blankAction(verb, std::type_identity<Action>())).label;
}

QString ActionText::task(const Action& action, bool nameTopics)
{
    const ActionWords::Wording wording = ActionWords{subjectOf(action).name, nameTopics}.ofAny(action);
    return wording.task.isEmpty() ? wording.label : wording.task;
}

bool ActionText::adds(const Action& action)
{
    return ActionWords{}.ofAny(action).adds;
}

} // namespace offsetlab
