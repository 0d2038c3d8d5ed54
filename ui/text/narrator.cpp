#include "ui/text/narrator.h"

#include "core/files/quantities.h"
#include "core/views/directory.h"

namespace offsetlab {

Narrator::Narrator(const World& world)
    : m_world(world)
{
}

Sentence Narrator::tell(const Event& event) const
{
    return std::visit(
        [this, at = event.at](const auto& body) {
            if constexpr (requires { this->say(body, at); }) {
                return this->say(body, at);
            } else {
                return this->say(body);
            }
        },
        event.body);
}

Sentence Narrator::tellAsNews(const Event& event, ActionsAhead ahead) const
{
    const std::optional<Prospect> prospect =
        event.at == timeOf(m_world) ? prospectOf(m_world, ahead, event.body) : std::nullopt;
    if (const auto* moved = std::get_if<event::BookmarkMoved>(&event.body)) {
        return say(*moved, prospect);
    }
    Sentence sentence = tell(event);
    if (prospect && prospect->deleted() > 0) {
        sentence.detail += u' ' + phrase(tr("But %1 of the repeats first."), overtaking(*prospect));
    }
    return sentence;
}

std::optional<GroupId> Narrator::groupOf(const Event& event) const
{
    return std::visit(
        [this](const auto& body) -> std::optional<GroupId> {
            if constexpr (requires { body.group; }) {
                return body.group;
            } else if constexpr (requires { body.consumer; }) {
                return groupOf(m_world, body.consumer);
            } else if constexpr (requires { body.by; }) {
                return body.by ? std::optional(groupOf(m_world, *body.by)) : std::nullopt;
            } else {
                return std::nullopt;
            }
        },
        event.body);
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
        return phrase(tr("%1 does not own %2, and can only seek in its own partitions."), subject, detail);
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
    case SharedInstanceId:
        return phrase(tr("Two consumers with the group.instance.id %1 would fence each other, which is not modelled. "
                         "Use static, which gives each its own."),
                      subject);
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

Sentence Narrator::say(const event::Produced& produced) const
{
    const QString where = name(produced.partition);
    const QString headline =
        produced.offsets.size() == 1
            ? phrase(tr("A record was appended to %1 at offset %2."), where, produced.offsets.begin)
            : phrase(tr("Records %1 were appended to %2."), Words::offsets(RangeSet(produced.offsets)), where);
    if (produced.transaction == TransactionEnd::Open) {
        return {headline,
                tr("The transaction is still open, so the last stable offset stays behind it. Nothing from there on "
                   "reaches a read_committed group, whoever wrote it."),
                Tone::Caution};
    }
    if (produced.poison) {
        return {headline,
                tr("Poison: Kafka stores any bytes, but a handler will throw SerializationException over these."),
                Tone::Caution};
    }
    if (produced.tombstone) {
        return {headline, tr("A tombstone has no value. On a compacted topic, the cleaner removes its key's older "
                             "records, and after delete.retention.ms the tombstone too.")};
    }
    if (produced.hashedKey.isNull() || m_world.broker().topic(produced.partition.topic).partitions.size() == 1) {
        return {headline, phrase(tr("A log only grows at its end, so latest is now %1."), produced.offsets.end)};
    }
    return {headline, phrase(tr("The hash of its key, %1, always chooses %2, unless partitions are added."),
                             Words::payload(produced.hashedKey), where)};
}

Sentence Narrator::say(const event::Expired& expired) const
{
    const bool asked = expired.limit == event::Expired::Limit::Request;
    if (expired.offsets.empty()) {
        return {phrase(tr("Nothing was deleted on %1."), name(expired.partition)),
                phrase(tr("Its log already starts at %1."), expired.offsets.end)};
    }
    const QString headline =
        phrase(asked ? tr("kafka-delete-records deleted %1 on %2.") : tr("Retention deleted %1 on %2."),
               Words::offsets(RangeSet(expired.offsets)), name(expired.partition));
    if (expired.unread.empty() && asked) {
        return {
            headline,
            phrase(
                tr("Earliest is now %1, even in the middle of a segment. A fetch below it gets OFFSET_OUT_OF_RANGE."),
                expired.offsets.end)};
    }
    if (expired.unread.empty()) {
        const QString why =
            expired.limit == event::Expired::Limit::Time
                ? tr("Even the newest record of the segment was older than retention.ms, so earliest is now %1.")
                : tr("The log holds retention.bytes even without that segment, so earliest is now %1.");
        return {headline, phrase(why, expired.offsets.end)};
    }
    QStringList losers;
    for (const auto& [group, offsets] : expired.unread) {
        losers << phrase(tr("%1 had not read %2"), name(group), Words::offsets(offsets));
    }
    return {headline,
            phrase(asked ? tr("%1, and never will: a fetch there now gets OFFSET_OUT_OF_RANGE.")
                         : tr("%1, and never will: retention does not wait for readers."),
                   losers.join(tr("; "))),
            Tone::Harm};
}

Sentence Narrator::say(const event::SettingsChanged& changed) const
{
    const QString subject = asText(changed.change.name);
    QStringList headlines;
    QStringList details;
    for (const SettingChange& change : changed.change.changes) {
        const Sentence sentence = sayChange(subject, change);
        headlines << sentence.headline;
        details << sentence.detail;
    }
    const Sentence price = priceOf(changed.costs);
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
    details.removeAll(QString());
    return {headlines.join(u' '), details.join(u' '), price.detail.isEmpty() ? Tone::Plain : price.tone};
}

Sentence Narrator::sayChange(const QString& subject, const SettingChange& change)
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
        return {phrase(tr("%1 has a new commit mode: %2."), subject, Words::commitModeHelp(settings.commit))};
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
    // The help for a choice describes all of them, and would mislead about the one that was made.
    const bool isSelfEvident = info == nullptr || std::holds_alternative<std::string>(change.value);
    return {phrase(tr("%1 now has %2 = %3."), subject, change.name,
                   formatValue(info != nullptr ? *info : SettingInfo(), change.value)),
            isSelfEvident ? QString() : asText(info->help)};
}

Sentence Narrator::say(const event::Refused& refused) const
{
    return {phrase(tr("Refused: %1."), refused.verb), explain(refused.refusal), Tone::Caution};
}

QString Narrator::places(const std::vector<PartitionOffset>& offsets) const
{
    QStringList items;
    for (const auto& [partition, offset] : offsets) {
        items << phrase(tr("%1 → %2"), name(partition), offset);
    }
    return Words::list(items);
}

} // namespace offsetlab
