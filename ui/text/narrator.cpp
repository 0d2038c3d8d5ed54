#include "ui/text/narrator.h"

#include "ui/text/event_text.h"

#include <algorithm>
#include <array>
#include <variant>

namespace offsetlab {

namespace {

template <typename... Families>
std::array<EventText, sizeof...(Families)> textsOf()
{
    static_assert(std::variant_size_v<VariantOf<Families...>> == std::variant_size_v<EventBody>,
                  "A family of events has no words.");
    return {textOf(Families{})...};
}

const auto& eventTexts()
{
    static const auto texts =
        textsOf<LogEvents, ProducerEvents, GroupEvents, MembershipEvents, OffsetEvents, HandlerEvents, ProcessEvents,
                SceneEvents, ClusterEvents, ShareEvents, RealClientEvents>();
    return texts;
}

Gist gistOf(const Event& event)
{
    Gist gist;
    for (const EventText& text : eventTexts()) {
        text.gist(event, gist);
    }
    return gist;
}

Sentence sentenceOf(const Event& event, const Circumstances& occasion)
{
    Sentence sentence;
    for (const EventText& text : eventTexts()) {
        text.say(event, occasion, sentence);
    }
    return sentence;
}

} // namespace

Narrator::Narrator(const World& world)
    : m_world(world)
{
}

Sentence Narrator::tell(const Event& event) const
{
    return sentenceOf(event, {m_world, event.at});
}

Sentence Narrator::tellAsNews(const Event& event, ActionsAhead ahead) const
{
    const std::optional<Prospect> prospect =
        event.at == timeOf(m_world) ? prospectOf(m_world, ahead, event.body) : std::nullopt;
    Sentence sentence = sentenceOf(event, {m_world, event.at, prospect});
    // A move works its prospect into its own sentence.
    if (prospect && prospect->deleted() > 0 && !std::holds_alternative<event::BookmarkMoved>(event.body)) {
        sentence.detail +=
            u' '
            + phrase(prospect->needsStart ? tr("But even if it is started now, %1 will delete %2 of the repeats first.")
                                          : tr("But %1 will delete %2 of the repeats first."),
                     nameOf(prospect->deleter), prospect->deleted());
    }
    return sentence;
}

std::optional<GroupId> Narrator::groupOf(const Event& event) const
{
    const Gist gist = gistOf(event);
    if (const auto* consumer = std::get_if<ConsumerId>(&gist.about)) {
        return offsetlab::groupOf(m_world, *consumer);
    }
    const auto* group = std::get_if<GroupId>(&gist.about);
    return group != nullptr ? std::optional(*group) : std::nullopt;
}

Weight Narrator::weightOf(const Event& event)
{
    return std::max(gistOf(event).weight, event.fromAction ? Weight::Matter : Weight::Unsaid);
}

QString Narrator::explain(const Refusal& refusal)
{
    using enum Refusal::Reason;
    const auto& [reason, subject, detail] = refusal;
    switch (reason) {
    case UnknownName: return phrase(tr("There is nothing named %1 at this point."), subject);
    case NoSuchPartition: return phrase(tr("%1 has no partition %2."), subject, detail);
    case NotRunning: return phrase(tr("%1 is not running."), subject);
    case AlreadyRunning: return phrase(tr("%1 is already running."), subject);
    case NotByHand:
        return phrase(tr("%1 runs its own poll loop; only a by-hand consumer takes single steps."), subject);
    case NothingHeld: return phrase(tr("%1 holds no records to process. Poll first."), subject);
    case NotAssigned:
        return phrase(tr("%1 does not own %2, and can seek in or pause only its own partitions."), subject, detail);
    case NotSubscribed: return phrase(tr("%1 does not read %2."), subject, detail);
    case GroupNotEmpty:
        return phrase(tr("Offsets can only be reset while a group has no members, and %1 is %2."), subject, detail);
    case NoCommitToShift: return phrase(tr("%1 has no committed offset to shift from."), subject);
    case GroupFull:
        return phrase(tr("%1 has %2 consumers, the most that a group can have here."), subject, mostConsumersInGroup);
    case SceneFull: return phrase(tr("A scene can have %1 %2 at most."), detail, subject);
    case RunHalted: return tr("The run has stopped at a limit. Go back to before that.");
    case BadSetting: return phrase(tr("%1 cannot take that value during a run."), subject);
    case NameTaken: return phrase(tr("The name %1 is taken."), subject);
    case NotAnIncrease:
        return phrase(tr("%1 already has %2, and Kafka can only add partitions (InvalidPartitionsException)."), subject,
                      detail);
    case NoTopic: return phrase(tr("There is no topic for %1 to read."), subject);
    case Frozen: return phrase(tr("%1 is frozen, and does nothing until it thaws."), subject);
    case NeedsKey:
        return phrase(tr("%1 is compacted, and takes no record without a key (InvalidRecordException)."), subject);
    case BeyondLogEnd:
        return phrase(tr("%1 ends at %2, and nothing can be deleted beyond that (OffsetOutOfRangeException)."), subject,
                      detail);
    case CompactOnly:
        return phrase(tr("The cleanup.policy of %1 does not include delete (PolicyViolationException)."), subject);
    case NoOpenTransaction: return phrase(tr("No transaction was left open on %1."), subject);
    case RejectedByClient:
        return phrase(tr("Kafka's client rejects %1 under group.protocol = %2 (ConfigException)."), subject, detail);
    case TopicDeleted: return phrase(tr("%1 has been deleted (UnknownTopicOrPartitionException)."), subject);
    case TopicExists: return phrase(tr("%1 is there already (TopicExistsException)."), subject);
    case BadTimestamp:
        return phrase(tr("%1 takes no timestamp further from the broker's clock than %2 (InvalidTimestampException)."),
                      subject, detail);
    case StillSubscribed:
        return phrase(tr("A member of %1 subscribes to %2, so its bookmarks there cannot be deleted "
                         "(GroupSubscribedToTopicException)."),
                      subject, detail);
    case UnknownGroup: return phrase(tr("Kafka knows no group %1 (GroupIdNotFoundException)."), subject);
    case CannotDeleteGroup:
        return phrase(tr("%1 has members, and so cannot be deleted (GroupNotEmptyException)."), subject);
    case NoSuchBroker: return phrase(tr("There is no broker %1."), subject);
    case BrokerDown: return phrase(tr("Broker %1 is not running."), subject);
    case NoBrokerUp: return tr("No broker is running, so nobody can be asked (TimeoutException).");
    case RealConsumer:
        return phrase(tr("%1 is a real program, which only its owner can start, stop or change."), subject);
    case BrokerUp: return phrase(tr("Broker %1 has been started already."), subject);
    case TooFewBrokers:
        return phrase(
            tr("%1 cannot have more copies than there are brokers, which is %2 (InvalidReplicationFactorException)."),
            subject, detail);
    case PartitionUnavailable:
        return phrase(
            tr("A partition of %1 has no leader that is up, or too few copies that keep up. Start or resume a "
               "broker, or wait for an election."),
            subject);
    case NoCoordinator:
        return phrase(tr("%1 has no coordinator that can store anything now (CoordinatorNotAvailableException)."),
                      subject);
    case ElectionNotNeeded: return phrase(tr("%1 needs no such election (ElectionNotNeededException)."), subject);
    case NoCandidate: return phrase(tr("No broker can lead %1 in such an election now."), subject);
    case NotForShareGroups:
        return phrase(tr("A share consumer has no positions and commits none, so it cannot take “%1”."), subject);
    case HeartbeatTooSlow:
        return phrase(tr("heartbeat.interval.ms of %1 must stay below session.timeout.ms."), subject);
    }
    return {};
}

Sentence Narrator::nothingComing()
{
    return {tr("No event is coming soon."), tr("Send a record, or click something on a consumer.")};
}

Sentence Narrator::logsFull(std::int64_t limit)
{
    return {tr("Paused: the logs are getting too large for the simulator."),
            phrase(tr("They hold over %1. Set the rate to 0 and shorten the retention, or restart the scene."),
                   Words::records(limit)),
            Tone::Caution};
}

Sentence Narrator::outOfMemory(bool lostItsPlace)
{
    return {lostItsPlace ? tr("Memory ran out, so the clock is back at 0.") : tr("Paused: memory is running out."),
            tr("Your work can still be saved. Try fewer records or groups, or a shorter retention."), Tone::Harm};
}

Sentence Narrator::halted(RunLimit limit)
{
    return {
        tr("The run has stopped at a limit of the simulator."),
        limit == RunLimit::StoredRecords
            ? phrase(tr("The logs hold over %1. Try a lower rate or a shorter retention."),
                     Words::records(mostStoredRecords))
            : phrase(
                  tr("Over %1 things happen in one millisecond. Try fewer records at once, or some processing time."),
                  mostWorkAtOnce),
        Tone::Harm};
}

} // namespace offsetlab
