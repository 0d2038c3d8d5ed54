// Records on their way into a log.

#include "core/protocol/key_hash.h"
#include "ui/text/event_text.h"

#include <map>

namespace offsetlab {
namespace {

struct ProducerEventText : Circumstances {
    Q_DECLARE_TR_FUNCTIONS(ProducerEventText)

public:
    static Gist gist(const event::Produced& /*it*/) { return {Weight::Matter}; }
    Sentence say(const event::Produced& produced) const
    {
        const QString where = name(produced.partition);
        const QString headline =
            produced.offsets.size() == 1
                ? phrase(tr("A record was appended to %1 at offset %2."), where, produced.offsets.begin)
                : phrase(tr("Records %1 were appended to %2."), Words::offsets(RangeSet(produced.offsets)), where);
        if (produced.transaction == TransactionEnd::Open) {
            return {
                headline,
                tr("The transaction is still open, so the last stable offset stays behind it. Nothing from there on "
                   "reaches a read_committed group, whoever wrote it."),
                Tone::Caution};
        }
        if (produced.poison) {
            return {headline,
                    tr("Poison: Kafka stores any bytes, but a handler will throw SerializationException over these."),
                    Tone::Caution};
        }
        if (produced.failures > 0) {
            return {headline,
                    produced.failures == 1
                        ? tr("Nothing is wrong with it, but a handler's first attempt at it will fail.")
                        : phrase(tr("Nothing is wrong with it, but a handler's first %1 attempts at it will fail."),
                                 produced.failures),
                    Tone::Caution};
        }
        if (produced.skew != Millis{0}) {
            return {headline, stampOf(produced), produced.isRestamped ? Tone::Plain : Tone::Caution};
        }
        if (produced.elsewhere) {
            const bool isJavas = produced.hash == KeyHash::Murmur2;
            return {headline,
                    phrase(tr("This producer hashes %1 with %2, and another with %3, which gives %4. One key in two "
                              "partitions has no order."),
                           Words::payload(produced.hashedKey), QString(isJavas ? "murmur2" : "CRC-32"),
                           QString(isJavas ? "CRC-32" : "murmur2"),
                           name(TopicPartition{produced.partition.topic, *produced.elsewhere})),
                    Tone::Caution};
        }
        if (produced.tombstone) {
            return {headline, tr("A tombstone has no value. On a compacted topic, the cleaner removes its key's older "
                                 "records, and after delete.retention.ms the tombstone too.")};
        }
        if (produced.hashedKey.isNull() || partitionsOf(world, produced.partition.topic).size() == 1) {
            // With copies, latest is the high watermark, which may not have moved.
            return {headline, phrase(settingsOf(world, produced.partition.topic).replicationFactor > 1
                                         ? tr("A log only grows at its end, so the leader's now ends at %1.")
                                         : tr("A log only grows at its end, so latest is now %1."),
                                     produced.offsets.end)};
        }
        return {headline, phrase(tr("The hash of its key, %1, always chooses %2, unless partitions are added."),
                                 Words::payload(produced.hashedKey), where)};
    }

    static QString stampOf(const event::Produced& produced)
    {
        if (produced.isRestamped) {
            return tr(
                "The producer's clock is wrong, but under LogAppendTime the broker stamps each record with its own.");
        }
        return produced.skew < Millis{0} ? phrase(tr("The producer's timestamp is %1 old. Retention and a reset by "
                                                     "time go by that, and not by when a record arrived."),
                                                  Words::duration(-produced.skew))
                                         : phrase(tr("The producer's timestamp is %1 ahead. Until that has aged, "
                                                     "retention.ms deletes neither this segment nor any after it."),
                                                  Words::duration(produced.skew));
    }

    static Gist gist(const event::RecordRejected& /*it*/) { return {Weight::Matter}; }
    Sentence say(const event::RecordRejected& rejected) const
    {
        using enum event::RecordRejected::Cause;
        if (rejected.cause == BadTimestamp) {
            return {phrase(tr("The records of %1 fail with InvalidTimestampException."), name(rejected.producer)),
                    tr("Its clock is further from the broker's than the topic's message.timestamp.after.max.ms or "
                       "before.max.ms allows."),
                    Tone::Harm};
        }
        if (rejected.cause == NoTopic) {
            return {phrase(tr("The records of %1 have nowhere to go."), name(rejected.producer)),
                    phrase(tr("%1 is deleted, and auto.create.topics.enable is off."),
                           name(topicOf(world, rejected.producer))),
                    Tone::Harm};
        }
        return {phrase(tr("The records of %1 fail with InvalidRecordException."), name(rejected.producer)),
                phrase(tr("%1 is compacted, and compaction goes by keys. Give the producer some in its settings."),
                       name(topicOf(world, rejected.producer))),
                Tone::Harm};
    }

    static Gist gist(const event::BatchWritten& it)
    {
        if (it.original || it.wasKnown || it.isOutOfOrder) {
            return {Weight::Turning};
        }
        return {it.awaitsFollowers ? Weight::Matter : Weight::Unsaid};
    }
    Sentence say(const event::BatchWritten& written) const
    {
        const QString who = sender(written.batch);
        const QString where =
            phrase(tr("%1 on %2"), Words::offsets(RangeSet(written.offsets)), name(written.partition));
        if (written.wasKnown) {
            return {
                phrase(tr("The retry of %1 was not written again."), who),
                phrase(
                    tr("The leader knew the batch by its sequence number, and answered with %1. That is idempotence."),
                    where)};
        }
        if (written.original) {
            return {
                phrase(tr("%1 has written %2 again, as %3."), who, Words::offsets(RangeSet(*written.original)), where),
                paragraph({written.isResend
                               ? tr("The application sent it anew, which idempotence takes for a new record.")
                               : tr("Without idempotence, the leader cannot tell a retry from a new record."),
                           written.isOutOfOrder ? tr("It now lies behind records that were sent after it.")
                                                : tr("Every consumer will get both.")}),
                Tone::Harm};
        }
        if (written.isOutOfOrder) {
            return {phrase(tr("A batch of %1 has arrived out of order, as %2."), who, where),
                    tr("It was sent again, and a later one got there first."), Tone::Caution};
        }
        if (written.awaitsFollowers) {
            return {phrase(tr("The leader has %1, but %2 has not been told."), where, who),
                    tr("With acks = all, the answer waits until every copy in sync has it. So do the consumers.")};
        }
        return {phrase(tr("%1 wrote a batch: %2."), who, where),
                written.acks == Acks::None ? tr("With acks = 0, nobody tells it so.") : QString()};
    }

    static Gist gist(const event::BatchReported& it)
    {
        using enum event::BatchReported::Outcome;
        const Weight asNews = it.outcome == Failed || it.outcome == Resent ? Weight::Turning : Weight::Matter;
        return {it.isNews ? asNews : Weight::Unsaid};
    }
    Sentence say(const event::BatchReported& reported) const
    {
        using enum event::BatchReported::Outcome;
        const QString who = sender(reported.batch);
        const QString records = Words::records(reported.records);
        switch (reported.outcome) {
        case Acknowledged: return {phrase(tr("%1 had %2 acknowledged on %3."), who, records, name(reported.partition))};
        case Waits:
            return {phrase(tr("%1 cannot reach a leader of %2."), who, name(reported.partition)),
                    tr("It keeps its records in memory, until there is one or delivery.timeout.ms is up."),
                    Tone::Caution};
        case Retries:
            return {phrase(whyUnanswered(reported.error), who),
                    paragraph({reported.isInTheLog
                                   ? tr("The leader did write the batch, but the producer cannot know that.")
                                   : QString(),
                               phrase(tr("It will try again at %1."), Words::clock(at + reported.backoff))}),
                    Tone::Caution};
        case Failed:
        case Resent: break;
        }
        return {phrase(tr("%1 gave up on %2 with %3."), who, records, exceptionOf(reported.error)),
                paragraph({reported.isInTheLog
                               ? tr("Yet the log has the batch: such a failure only means that the outcome is unknown.")
                               : tr("The log does not have the batch, and the application has been told."),
                           reported.outcome == Resent ? tr("The application sends it anew.") : QString()}),
                Tone::Harm};
    }

    static Gist gist(const event::AckDoomed& /*it*/) { return {Weight::Matter}; }
    Sentence say(const event::AckDoomed& doomed) const
    {
        if (doomed.acks == Acks::None) {
            return {phrase(tr("%1 has no acknowledgement to lose."), name(doomed.producer)),
                    tr("With acks = 0 it waits for none, and so never tries again.")};
        }
        return {phrase(tr("The next acknowledgement to %1 will be lost."), name(doomed.producer)),
                tr("The leader will write the batch, and the connection will break before the answer arrives."),
                Tone::Caution};
    }

    QString sender(BatchName batch) const
    {
        return batch.producer() ? name(*batch.producer()) : tr("the console producer");
    }

    static QString whyUnanswered(ErrorCode error)
    {
        switch (error) {
        case ErrorCode::NetworkException: return tr("The connection of %1 broke before the acknowledgement came.");
        case ErrorCode::RequestTimedOut: return tr("No acknowledgement reached %1 within request.timeout.ms.");
        case ErrorCode::NotEnoughReplicas:
            return tr("The leader refused %1: fewer copies are in sync than min.insync.replicas.");
        case ErrorCode::OutOfOrderSequenceNumber:
            return tr("The leader refused a batch of %1 that came out of sequence.");
        default: return tr("The broker that %1 wrote to no longer leads.");
        }
    }

    static QString exceptionOf(ErrorCode error)
    {
        static const std::map<ErrorCode, std::string_view> names{
            {ErrorCode::NetworkException, "NetworkException"},
            {ErrorCode::NotEnoughReplicas, "NotEnoughReplicasException"},
            {ErrorCode::NotLeaderOrFollower, "NotLeaderOrFollowerException"},
            {ErrorCode::OutOfOrderSequenceNumber, "OutOfOrderSequenceException"},
            {ErrorCode::InvalidRecord, nameOf(ClientException::InvalidRecord)},
            {ErrorCode::InvalidTimestamp, nameOf(ClientException::InvalidTimestamp)},
            {ErrorCode::UnknownTopicOrPartition, nameOf(ClientException::UnknownTopicOrPartition)}};
        return asText(names.contains(error) ? names.at(error) : nameOf(ClientException::Timeout));
    }
};

} // namespace

EventText textOf(ProducerEvents family)
{
    return EventText::by<ProducerEventText>(family);
}

} // namespace offsetlab
