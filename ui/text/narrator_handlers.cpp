#include "ui/text/narrator.h"

#include "core/views/directory.h"

namespace offsetlab {

Sentence Narrator::say(const event::Processed& processed) const
{
    const auto headline = [&](const QString& pattern) {
        return phrase(pattern, name(processed.consumer), processed.offset, name(processed.partition));
    };
    if (processed.effect == Effect::Suppressed) {
        return {headline(tr("%1 received %2 on %3 again, and did nothing.")),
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
    switch (processed.delivery) {
    case Delivery::Duplicate:
        return {headline(tr("%1 processed %2 on %3 again.")),
                processed.repeatsEffect
                    ? tr("A duplicate: it was processed before, but not committed.")
                    : tr("Its first run was aborted with its transaction, so the output will hold it only once."),
                Tone::Caution};
    case Delivery::Replay: return {headline(tr("%1 replayed %2 on %3.")), tr("This repeat was asked for.")};
    case Delivery::First: break;
    }
    return {headline(tr("%1 processed %2 on %3.")), tr("Kafka does not know that: it only ever sees commits.")};
}

QString Narrator::whatWasThrown(const ConsumerFailure& failure) const
{
    return phrase(tr("%1 at %2 on %3"), nameOf(failure.exception), failure.offset, name(failure.partition));
}

QString Narrator::whyOutputFails(ClientException exception)
{
    return exception == ClientException::InvalidRecord
               ? tr("Its output topic is compacted, and takes no record without a key.")
               : tr("Its output topic is gone, so every record fails. Change output in its settings.");
}

Sentence Narrator::say(const event::HandlerFailed& failed) const
{
    const QString headline = phrase(tr("%1 hit %2."), name(failed.consumer), whatWasThrown(failed.failure));
    if (failed.failure.exception != ClientException::Serialization) {
        return {headline, whyOutputFails(failed.failure.exception), Tone::Harm};
    }
    if (failed.response == OnError::Skip) {
        return {headline,
                phrase(tr("It skips the record, which is lost. Once a commit passes %1, not even lag shows that."),
                       failed.failure.offset),
                Tone::Harm};
    }
    return {
        headline,
        phrase(failed.attempt == 1
                   ? tr("It seeks back to %1 to try again, and nothing behind it on %2 can be read meanwhile.%3")
                   : tr("It seeks back to %1 every time, and everything behind it on %2 waits.%3"),
               failed.failure.offset, name(failed.failure.partition),
               failed.attempt == 1
                   ? QString()
                   : u' ' + phrase(tr("It has failed %1 times or more; move the bookmark past it."), failed.attempt)),
        Tone::Caution};
}

Sentence Narrator::say(const event::Frozen& frozen) const
{
    QString detail =
        tr("Its heartbeats go on from another thread, so Kafka sees a healthy member whose partitions stand still.");
    if (frozen.hasWorkers) {
        detail = tr("Only its workers hang. The loop polls on, so Kafka sees nothing wrong.");
    } else if (frozen.evictedAt) {
        detail +=
            u' '
            + phrase(tr("At %1, max.poll.interval.ms will put it out of the group."), Words::clock(*frozen.evictedAt));
    }
    return {phrase(tr("The handler of %1 hangs until %2."), name(frozen.consumer), Words::clock(frozen.until)), detail,
            Tone::Caution};
}

Sentence Narrator::say(const event::PollIntervalExceeded& exceeded) const
{
    const QString limit = Words::duration(exceeded.limit);
    const Millis needed = exceeded.processing * exceeded.polled;
    QString detail = exceeded.frozen || needed < exceeded.limit
                         ? phrase(tr("It did not poll within %1 (max.poll.interval.ms)."), limit)
                         : phrase(tr("%1 × %2 is %3 between polls, and max.poll.interval.ms allows %4."),
                                  Words::records(exceeded.polled), Words::duration(exceeded.processing),
                                  Words::duration(needed), limit);
    detail += u' '
              + (settingsOf(m_world, exceeded.consumer).protocol == GroupProtocol::Classic
                     ? tr("It works on unaware, but can no longer commit.")
                     : tr("It works on unaware, and can commit only while the group is empty."));
    if (exceeded.isStatic) {
        detail += u' ' + tr("Being static, it keeps its partitions until its session ends.");
    }
    return {phrase(tr("%1 was too slow and left its group."), name(exceeded.consumer)), detail, Tone::Caution};
}

} // namespace offsetlab
