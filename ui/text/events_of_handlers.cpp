// What the application does with a record.

#include "ui/text/event_text.h"

namespace offsetlab {

namespace {

struct HandlerEventText : Circumstances {
    Q_DECLARE_TR_FUNCTIONS(HandlerEventText)

public:
    static Gist gist(const event::Polled& it) { return {Weight::Unsaid, it.consumer}; }
    Sentence say(const event::Polled& polled) const
    {
        if (polled.records.empty()) {
            return {phrase(tr("%1 polled and got nothing."), name(polled.consumer)),
                    tr("It owns no partition yet, or has read all that there is.")};
        }
        const QString headline = phrase(tr("%1 polled %2."), name(polled.consumer),
                                        Words::offsetsOn(world, {polled.records.data(), polled.records.size()}));
        if (settingsOf(world, polled.consumer).isShare) {
            return {headline, tr("Each is locked for it until it acknowledges, or the lock runs out.")};
        }
        const Offset position = polled.records.front().offsets.ranges().back().end;
        return {headline,
                polled.records.size() == 1
                    ? phrase(tr("Its position moved to %1. Polling neither processes a record nor moves the bookmark."),
                             position)
                    : tr("Its positions moved past them. Polling neither processes a record nor moves a bookmark.")};
    }

    static Gist gist(const event::Processed& it) { return {it.isNews ? Weight::Matter : Weight::Unsaid, it.consumer}; }
    Sentence say(const event::Processed& processed) const
    {
        const auto headline = [&](const QString& pattern) {
            return phrase(pattern, name(processed.consumer), processed.offset, name(processed.partition));
        };
        if (processed.effect == Effect::Suppressed) {
            return {
                headline(tr("%1 received %2 on %3 again, and did nothing.")),
                processed.wasWrong
                    ? tr("Its idempotent handler knows the record, so even a replay leaves the wrong result as it is.")
                    : tr("Its idempotent handler knows the record: one more delivery, and no more effect."),
                processed.wasWrong ? Tone::Caution : Tone::Plain};
        }
        if (processed.wrong) {
            return {headline(tr("%1 got %2 on %3 wrong.")),
                    tr("Its handler has a bug. Nothing throws, so the bookmark moves on and lag looks healthy."),
                    Tone::Harm};
        }
        if (processed.wasWrong) {
            return {headline(tr("%1 put %2 on %3 right.")),
                    tr("The log still had the record, so the fixed handler could process it again.")};
        }
        if (processed.isCopy && processed.delivery == Delivery::First) {
            return {headline(tr("%1 processed %2 on %3, which is a second copy.")),
                    tr("The producer wrote it twice. It has an offset of its own, so no way of committing can tell."),
                    Tone::Harm};
        }
        if (processed.delivery == Delivery::Duplicate && settingsOf(world, processed.consumer).isShare) {
            return {headline(tr("%1 processed %2 on %3 again.")),
                    tr("A duplicate: it was processed before, but not acknowledged in time."), Tone::Caution};
        }
        switch (processed.delivery) {
        case Delivery::Duplicate:
            return {headline(tr("%1 processed %2 on %3 again.")),
                    processed.repeatsEffect
                        ? tr("A duplicate: it was processed before, but the bookmark was not past it.")
                        : tr("Its first run was aborted with its transaction, so the output will hold it only once."),
                    Tone::Caution};
        case Delivery::Replay: return {headline(tr("%1 replayed %2 on %3.")), tr("This repeat was asked for.")};
        case Delivery::First: break;
        }
        return {headline(tr("%1 processed %2 on %3.")), tr("Kafka does not know that: it only ever sees commits.")};
    }

    static Gist gist(const event::HandlerFailed& it)
    {
        return {it.attempt == 1 ? Weight::Turning : Weight::Matter, it.consumer};
    }
    Sentence say(const event::HandlerFailed& failed) const
    {
        const QString headline =
            phrase(tr("%1 hit %2 at %3 on %4."), name(failed.consumer), nameOf(failed.failure.exception),
                   failed.failure.offset, name(failed.failure.partition));
        if (!isOverTheRecord(failed.failure.exception)) {
            return {headline, whyOutputFails(failed.failure.exception), Tone::Harm};
        }
        if (const ConsumerSettings& settings = settingsOf(world, failed.consumer); settings.isShare) {
            if (settings.acknowledgement == Acknowledgement::Implicit) {
                return {headline,
                        tr("Its next poll accepts the whole batch all the same, so the record is lost. Only explicit "
                           "acknowledgement can release it."),
                        Tone::Harm};
            }
            return {headline, tr("It goes on with the next record. Nothing waits behind this one."), Tone::Caution};
        }
        if (failed.response == OnError::Skip) {
            return {headline,
                    phrase(tr("It skips the record, which is lost. Once a commit passes %1, not even lag shows that."),
                           failed.failure.offset),
                    Tone::Harm};
        }
        const QString where = name(failed.failure.partition);
        return {headline,
                failed.attempt == 1
                    ? phrase(tr("It seeks back to %1 to try again, and nothing behind it on %2 can be read meanwhile."),
                             failed.failure.offset, where)
                    : phrase(tr("It seeks back to %1 every time, and everything behind it on %2 waits. It has failed "
                                "%3 times or more; move the bookmark past it."),
                             failed.failure.offset, where, failed.attempt),
                Tone::Caution};
    }

    static Gist gist(const event::Forwarded& it) { return {Weight::Turning, it.consumer}; }
    Sentence say(const event::Forwarded& forwarded) const
    {
        return {phrase(tr("%1 failed on %2 of %3, and sent it to %4."), name(forwarded.consumer), forwarded.from.offset,
                       name(forwarded.from.partition), name(forwarded.to.partition.topic)),
                forwarded.isDeadLetter
                    ? tr("That is its dead-letter topic. The bookmark moves on, so lag shows nothing, and the work "
                         "stays undone until someone looks there.")
                    : tr("Nothing waits behind it, but later records now go first, even those with the same key."),
                forwarded.isDeadLetter ? Tone::Harm : Tone::Caution};
    }

    static Gist gist(const event::Retried& it)
    {
        return {it.overtakenBy ? Weight::Turning : Weight::Matter, it.consumer};
    }
    Sentence say(const event::Retried& retried) const
    {
        if (retried.overtakenBy) {
            return {phrase(tr("%1 processed “%2” for %3, after the newer “%4”."), name(retried.consumer),
                           Words::payload(retried.value), Words::payload(retried.key),
                           Words::payload(*retried.overtakenBy)),
                    tr("It came by way of a retry topic, and Kafka keeps order only within one partition. If the last "
                       "write wins, the old value has won."),
                    Tone::Harm};
        }
        return {phrase(tr("%1 processed %2 of %3."), name(retried.consumer), retried.place.offset,
                       name(retried.place.partition)),
                tr("The retry has succeeded.")};
    }

    static Gist gist(const event::Paused& it)
    {
        return {it.cause == event::Paused::Cause::RetryDelay ? Weight::Unsaid : Weight::Matter, it.consumer};
    }
    Sentence say(const event::Paused& paused) const
    {
        using enum event::Paused::Cause;
        const QString which = Words::partitions(world, paused.partitions);
        const QString headline = phrase(tr("%1 paused %2."), name(paused.consumer), which);
        switch (paused.cause) {
        case Resumed:
            return {phrase(tr("%1 resumed %2."), name(paused.consumer), which),
                    tr("It reads on from its position, which the pause has kept.")};
        case RetryDelay:
            return {headline, phrase(tr("The next retry there is not due until %1."), Words::clock(at + paused.left))};
        case BackPressure:
            return {phrase(tr("%1 paused its partitions."), name(paused.consumer)),
                    phrase(tr("Its workers have %1 waiting. It polls on and takes nothing, so it stays in its group "
                              "while the backlog waits in Kafka."),
                           Words::records(paused.waiting))};
        case Asked: break;
        }
        return {headline,
                tr("It goes on polling, and gets nothing from there. So Kafka sees a healthy member, and lag grows.")};
    }

    static Gist gist(const event::Frozen& it) { return {Weight::Matter, it.consumer}; }
    Sentence say(const event::Frozen& frozen) const
    {
        QString detail = tr(
            "Its heartbeats go on from another thread, so Kafka sees a healthy member whose partitions stand still.");
        if (frozen.hasWorkers) {
            detail = tr("Only its workers hang. The loop polls on, so Kafka sees nothing wrong.");
        } else if (frozen.evictedAt) {
            detail += u' '
                      + phrase(tr("At %1, max.poll.interval.ms will put it out of the group."),
                               Words::clock(*frozen.evictedAt));
        }
        return {phrase(tr("The handler of %1 hangs until %2."), name(frozen.consumer), Words::clock(frozen.until)),
                detail, Tone::Caution};
    }
};

} // namespace

EventText textOf(HandlerEvents family)
{
    return EventText::by<HandlerEventText>(family);
}

QString whyOutputFails(ClientException exception)
{
    return exception == ClientException::InvalidRecord
               ? HandlerEventText::tr("Its output topic is compacted, and takes no record without a key.")
               : HandlerEventText::tr(
                     "Its output topic is gone, so every record fails. Change output in its settings.");
}

} // namespace offsetlab
