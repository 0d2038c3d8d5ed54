#include "ui/text/narrator.h"

#include "core/views/directory.h"

namespace offsetlab {
namespace {

QString listOf(const std::vector<std::string>& names)
{
    QStringList items;
    for (const std::string& name : names) {
        items << asText(name);
    }
    return Words::list(items);
}

} // namespace

Sentence Narrator::say(const event::Added& added) const
{
    const std::string& subject = added.subject.name;
    if (added.subject.scope == Scope::Producer) {
        return {phrase(tr("The producer %1 was added."), subject),
                phrase(tr("It appends to %1, and never knows who reads."), listOf(added.topics))};
    }
    if (added.subject.scope == Scope::Group) {
        return {phrase(tr("The group %1 was added."), subject),
                phrase(tr("It reads %1 with bookmarks of its own. It has none yet, so auto.offset.reset decides where "
                          "it starts."),
                       listOf(added.topics))};
    }
    return {phrase(tr("The topic %1 was created."), subject),
            tr("Each of its partitions is an empty log, whose first record will get offset 0.")};
}

Sentence Narrator::say(const event::Removed& removed) const
{
    QString detail;
    switch (removed.subject.scope) {
    case Scope::Topic:
        detail = tr("Its records and every bookmark in it are gone.");
        if (!removed.alongWith.empty()) {
            detail += u' ' + phrase(tr("With no other topic, %1 went too."), listOf(removed.alongWith));
        }
        break;
    case Scope::Producer: detail = tr("The records that it wrote stay in the log."); break;
    case Scope::Group: detail = tr("Its bookmarks are gone. The records stay, since they never belonged to it."); break;
    default: detail = tr("The bookmarks belong to its group, so they stay.");
    }
    return {phrase(tr("%1 was removed."), removed.subject.name), detail};
}

Sentence Narrator::say(const event::PartitionsAdded& added, Millis at) const
{
    QString detail = tr("No record moves, but a key may now hash to another partition.");
    QStringList notices;
    for (const auto& [group, wait] : added.notices) {
        notices << phrase(tr("%1 at %2"), name(group), Words::clock(at + wait));
    }
    if (!notices.isEmpty()) {
        detail += u' ' + phrase(tr("Groups find out when they refresh their metadata: %1."), Words::list(notices));
    }
    return {phrase(tr("%1 now has %2 partitions."), nameOf(m_world, added.topic), added.total), detail};
}

Sentence Narrator::say(const event::PartitionsFound& found) const
{
    return {phrase(tr("%1 found new partitions."), name(found.consumer)),
            tr("It leads its group and looks every metadata.max.age.ms, so it now starts a rebalance.")};
}

} // namespace offsetlab
