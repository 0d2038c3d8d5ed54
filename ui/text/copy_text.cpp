#include "ui/text/copy_text.h"

#include "ui/text/words.h"

namespace offsetlab {

QString CopyText::state(const BrokerStatus& broker)
{
    using enum BrokerStatus::State;
    const QString wait = Words::duration(roundUp(broker.wait, std::chrono::seconds{1}));
    switch (broker.state) {
    case Slowed: return phrase(tr("not fetching for %1"), wait);
    case CrashedUnnoticed: return phrase(tr("crashed · noticed in %1"), wait);
    case Starting: return phrase(tr("starts in %1"), wait);
    case Crashed: return tr("crashed");
    case Stopped: return tr("stopped");
    case Up: break;
    }
    return tr("up");
}

QStringList CopyText::role(const Copy& copy, const Copies& all)
{
    if (!copy.broker.isUp()) {
        const QString down =
            state({.state = copy.broker.state == BrokerStatus::State::Stopped ? BrokerStatus::State::Stopped
                                                                              : BrokerStatus::State::Crashed});
        const QString standing = copy.leads ? tr("was leader") : tr("eligible to lead");
        const bool hasStanding = copy.broker.wait == Millis{0} && (copy.leads || copy.isEligible);
        return {hasStanding ? phrase(tr("%1 · %2"), down, standing) : state(copy.broker), down};
    }
    if (copy.broker.id == all.leader) {
        return {phrase(tr("leader · epoch %1"), number(all.epoch)), tr("leader")};
    }
    const QString standing = copy.isInSync ? tr("in sync") : tr("out of sync");
    return {phrase(copy.broker.state == BrokerStatus::State::Slowed ? tr("slow · %1") : tr("follower · %1"), standing),
            standing};
}

Sentence CopyText::note(const Copy& copy, const Copies& all)
{
    if (copy.strandedFrom < copy.offsets.end) {
        const QString unlessDown = copy.broker.isUp() ? tr("cut off when it fetches") : tr("cut off when it returns");
        return {copy.leads ? tr("the next leader does not have this") : unlessDown, {}, Tone::Harm};
    }
    if (copy.broker.id != all.leader || !copy.broker.isUp()) {
        return {};
    }
    if (all.readiness == Readiness::TooFewInSync) {
        return {phrase(tr("fewer than %1 in sync, so acks = all is refused"), all.minimum), {}, Tone::Caution};
    }
    if (all.highWatermark == copy.offsets.end) {
        return {};
    }
    QStringList brokers;
    std::ranges::transform(all.awaited, std::back_inserter(brokers), [](BrokerId each) { return asText(each); });
    return {phrase(brokers.size() == 1 ? tr("not readable until broker %1 has it")
                                       : tr("not readable until brokers %1 have it"),
                   Words::list(brokers))};
}

QString CopyText::mark(SendMark::State state)
{
    using enum SendMark::State;
    switch (state) {
    case Unasked: return tr("sent");
    case Waiting: return tr("waits");
    case Failed: return tr("failed");
    case Lost: return tr("lost");
    case Copy: return tr("twice");
    case Acknowledged: break;
    }
    return tr("ok");
}

Sentence CopyText::troubles(const SendOutcome& sends)
{
    QStringList figures;
    for (const auto& [count, words] :
         {std::pair(sends.acknowledgedLost, tr("%1 acknowledged and lost")),
          std::pair(sends.writtenTwice, tr("%1 written twice")), std::pair(sends.failed, tr("%1 failed")),
          std::pair(sends.waiting, tr("%1 waiting"))}) {
        if (count > 0) {
            figures << phrase(words, Words::count(count));
        }
    }
    const Tone unlessLost = sends.writtenTwice + sends.failed > 0 ? Tone::Caution : Tone::Plain;
    return {figures.join(tr(" · ")),
            sends.acknowledgedLost > 0 ? phrase(tr("%1 lost"), Words::count(sends.acknowledgedLost)) : figures.value(0),
            sends.acknowledgedLost > 0 ? Tone::Harm : unlessLost};
}

} // namespace offsetlab
