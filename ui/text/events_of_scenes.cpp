// Changes to the scene: its settings, and topics, producers and groups that come and go.

#include "core/files/quantities.h"
#include "ui/text/commit_mode_text.h"
#include "ui/text/event_text.h"

#include <cstdint>
#include <string>
#include <variant>

namespace offsetlab {

namespace {

struct SceneEventText : Circumstances {
    Q_DECLARE_TR_FUNCTIONS(SceneEventText)

public:
    // It follows its consumers' stops, and speaks for all of them.
    static Gist gist(const event::SettingsChanged& it) { return {weightOf(it.costs)}; }
    Sentence say(const event::SettingsChanged& changed) const
    {
        const QString subject = asText(changed.change.name);
        QStringList headlines;
        QStringList details;
        for (const SettingChange& change : changed.change.changes) {
            const Sentence sentence = sayChange(subject, change);
            headlines << sentence.headline;
            details << sentence.detail;
        }
        const Sentence price = priceOf(world, changed.costs);
        if (!price.detail.isEmpty()) {
            details = QStringList{tr("It is the restart for that which has a price."), price.detail};
        } else if (changed.waitsForBatches) {
            details << tr("A client reads its settings once, so each consumer finishes its batch and then restarts.");
        } else if (changed.restarted) {
            details << tr("A client reads its settings once, so it was restarted cleanly.");
        }
        if (headlines.isEmpty()) {
            headlines << phrase(tr("Nothing changed for %1."), subject);
        }
        return {paragraph(headlines), paragraph(details), price.detail.isEmpty() ? Tone::Plain : price.tone};
    }

    static Gist gist(const event::Subscribed& it)
    {
        return {it.abandoned.empty() ? Weight::Matter : Weight::Turning, it.group};
    }
    Sentence say(const event::Subscribed& subscribed) const
    {
        const Interest& interest = subscribed.interest;
        const QString headline =
            interest.pattern.empty()
                ? phrase(tr("%1 now subscribes to %2."), subscribed.who.name, Words::names(interest.topics))
                : phrase(tr("%1 now subscribes to the pattern %2."), subscribed.who.name, interest.pattern);
        QStringList abandoned;
        std::ranges::transform(subscribed.abandoned, std::back_inserter(abandoned),
                               [this](TopicId each) { return name(each); });
        if (abandoned.isEmpty()) {
            return {
                headline,
                tr("Each topic goes only to the members that subscribe to it, but a rebalance is the whole group's.")};
        }
        return {headline,
                phrase(tr("The bookmark of %1 on %2 stays, so Kafka shows lag there that nobody will work off, until "
                          "it expires or is deleted."),
                       name(subscribed.group), Words::list(abandoned)),
                Tone::Caution};
    }

    static Gist gist(const event::Added& /*it*/) { return {Weight::Matter}; }
    Sentence say(const event::Added& added) const
    {
        const std::string& subject = added.subject.name;
        if (added.subject.scope == Scope::Producer) {
            return {phrase(tr("The producer %1 was added."), subject),
                    phrase(tr("It appends to %1, and never knows who reads."), Words::names(added.topics))};
        }
        if (const std::optional<GroupId> group = findGroup(world, subject);
            added.subject.scope == Scope::Group && group && settingsOf(world, *group).isShare) {
            return {phrase(tr("The share group %1 was added."), subject),
                    phrase(tr("It reads %1 with a state for each record, and share.auto.offset.reset decides where it "
                              "starts."),
                           Words::names(added.topics))};
        }
        if (added.subject.scope == Scope::Group) {
            return {
                phrase(tr("The group %1 was added."), subject),
                phrase(tr("It reads %1 with bookmarks of its own. It has none yet, so auto.offset.reset decides where "
                          "it starts."),
                       Words::names(added.topics))};
        }
        return {phrase(tr("The topic %1 was created."), subject),
                added.notices.empty()
                    ? tr("Each of its partitions is a log of its own, and no group has a bookmark there.")
                    : phrase(tr("A pattern is matched only when the client refreshes its metadata: %1."),
                             whenEach(added.notices))};
    }

    static Gist gist(const event::Removed& /*it*/) { return {Weight::Matter}; }
    Sentence say(const event::Removed& removed) const
    {
        QString detail;
        switch (removed.subject.scope) {
        case Scope::Topic:
            detail = tr("Its records and every bookmark in it are gone.");
            if (!removed.alongWith.empty()) {
                detail += u' ' + phrase(tr("With no other topic, %1 went too."), Words::names(removed.alongWith));
            }
            break;
        case Scope::Producer: detail = tr("The records that it wrote stay in the log."); break;
        case Scope::Group:
            detail = tr("Its bookmarks are gone. The records stay, since they never belonged to it.");
            break;
        case Scope::Consumer: detail = tr("The bookmarks belong to its group, so they stay."); break;
        case Scope::Broker:
        case Scope::Run: break;
        }
        return {phrase(tr("%1 was removed."), removed.subject.name), detail};
    }

    static Gist gist(const event::PartitionsAdded& /*it*/) { return {Weight::Matter}; }
    Sentence say(const event::PartitionsAdded& added) const
    {
        QString detail = tr("No record moves, but a key may now hash to another partition.");
        if (!added.notices.empty()) {
            detail +=
                u' ' + phrase(tr("Groups find out when they refresh their metadata: %1."), whenEach(added.notices));
        }
        return {phrase(tr("%1 now has %2 partitions."), name(added.topic), added.total), detail};
    }

    static Gist gist(const event::Refused& /*it*/) { return {Weight::Matter}; }
    Sentence say(const event::Refused& refused) const
    {
        return {phrase(tr("Refused: %1."), refused.verb), Narrator::explain(refused.refusal), Tone::Caution};
    }

private:
    QString whenEach(const std::vector<event::Notice>& notices) const
    {
        QStringList times;
        for (const auto& [group, wait] : notices) {
            times << phrase(tr("%1 at %2"), name(group), Words::clock(at + wait));
        }
        return Words::list(times);
    }

    static Sentence sayChange(const QString& subject, const SettingChange& change)
    {
        const auto* whole = std::get_if<std::int64_t>(&change.value);
        if (change.name == "rate") {
            const double rate = std::get<double>(change.value);
            return {phrase(tr("%1 now sends %2."), subject, Words::rate(rate)),
                    rate > 0 ? tr("Lag grows in any group that processes more slowly than that.") : QString()};
        }
        if (change.name == "processing") {
            return {phrase(tr("%1 now takes %2 for each record."), subject, Words::duration(Millis{*whole}))};
        }
        if (change.name == "commit") {
            ConsumerSettings settings;
            findSetting(consumerSettings(), change.name)->set(settings, change.value);
            return {phrase(CommitModeText::of(settings.commit).adopted, subject)};
        }
        if (change.name == "retention.ms") {
            return Millis{*whole} == unlimitedTime
                       ? Sentence{phrase(tr("%1 now has no time limit."), subject),
                                  tr("Watch what that costs in stored bytes.")}
                       : Sentence{
                             phrase(tr("%1 now keeps records for %2."), subject, Words::duration(Millis{*whole})),
                             tr("A segment is deleted whole, at the first check after its newest record is that old.")};
        }
        if (change.name == "retention.bytes") {
            return *whole == unlimitedBytes
                       ? Sentence{phrase(tr("%1 now has no size limit."), subject)}
                       : Sentence{phrase(tr("%1 now trims each partition to about %2."), subject, Words::bytes(*whole)),
                                  tr("The oldest segment is deleted once the log holds that much without it.")};
        }
        if (change.name == "cleanup.policy" && change.value != SettingValue("delete")) {
            return {phrase(tr("%1 is now compacted."), subject),
                    tr("In its closed segments, only the newest record of each key will stay.")};
        }
        if (change.name == "bug") {
            return std::get<bool>(change.value)
                       ? Sentence{phrase(tr("The handler of %1 now has a bug."), subject),
                                  tr("Its results are wrong, and it commits them like any others.")}
                       : Sentence{phrase(tr("The bug in %1 is fixed."), subject),
                                  tr("What it got wrong stays wrong until you drag its bookmark back and replay.")};
        }
        const SettingInfo* info = findSetting(consumerSettings(), change.name);
        info = info != nullptr ? info : findSetting(topicSettings(), change.name);
        info = info != nullptr || change.name != "skew" ? info : findSetting(producerSettings(), change.name);
        // The help for a choice describes all of them, and would mislead about the one that was made.
        const bool isSelfEvident = info == nullptr || std::holds_alternative<std::string>(change.value);
        return {phrase(tr("%1 now has %2 = %3."), subject, change.name,
                       formatValue(info != nullptr ? *info : SettingInfo(), change.value)),
                isSelfEvident ? QString() : asText(info->help)};
    }
};

} // namespace

EventText textOf(SceneEvents family)
{
    return EventText::by<SceneEventText>(family);
}

} // namespace offsetlab
