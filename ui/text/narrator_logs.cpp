#include "ui/text/narrator.h"

#include "core/views/directory.h"

namespace offsetlab {

Sentence Narrator::say(const event::TransactionEnded& ended) const
{
    using enum event::TransactionEnded::Cause;
    std::vector<PartitionRecords> records;
    std::vector<PartitionRecords> markers;
    for (const auto& part : ended.parts) {
        records.push_back({part.partition, part.records});
        markers.push_back({part.partition, RangeSet({part.marker, part.marker + 1})});
    }
    const QString whose = ended.by ? phrase(tr("The transaction of %1"), name(*ended.by)) : tr("The transaction");
    if (ended.parts.empty()) {
        return {phrase(tr("%1 ended."), whose), tr("The topic that it had written to is gone.")};
    }
    const QString which = Words::offsetsOn(m_world, records);
    const QString marked =
        phrase(markers.size() == 1 ? tr("Its marker takes offset %1") : tr("Its markers take offsets %1"),
               Words::offsetsOn(m_world, markers));
    if (ended.cause == Committed) {
        return {phrase(tr("%1 committed %2."), whose, which),
                phrase(ended.by ? tr("%1. Its output and its bookmarks count together, or not at all.")
                                : tr("%1, which no application ever receives."),
                       marked)};
    }
    QString headline = tr("%1 was aborted.");
    if (ended.cause == TimedOut) {
        headline = tr("%1 outlasted transaction.timeout.ms, and the broker aborted it.");
    } else if (ended.cause == Superseded) {
        headline = tr("%1 was left open by its last process, and the new one aborted it.");
    }
    return {
        phrase(headline, whose),
        phrase(tr("%1. The log keeps %2: read_committed skips that, and read_uncommitted does not."), marked, which),
        Tone::Caution};
}

Sentence Narrator::say(const event::Compacted& compacted) const
{
    QString detail = phrase(tr("Below %1, only the newest record of each key is left. Survivors keep their offsets, so "
                               "a reader jumps the gaps."),
                            compacted.cleanedUpTo);
    if (compacted.tombstones > 0) {
        detail +=
            u' '
            + (compacted.tombstones == 1
                   ? tr("A tombstone went too, having outlasted delete.retention.ms.")
                   : phrase(tr("%1 tombstones went too, having outlasted delete.retention.ms."), compacted.tombstones));
    }
    return {phrase(tr("Compaction removed %1 on %2."), Words::offsets(compacted.removed), name(compacted.partition)),
            detail};
}

Sentence Narrator::say(const event::OffsetsCompacted& compacted) const
{
    return {
        phrase(tr("Compaction removed %1 from __consumer_offsets-%2."), Words::records(compacted.removed),
               number(compacted.partition)),
        phrase(
            tr("Each commit is a record there, and only the newest for a group and partition counts. That leaves %1."),
            compacted.left)};
}

Sentence Narrator::say(const event::OffsetsExpired& expired) const
{
    return {phrase(tr("The bookmarks of %1 expired."), name(expired.group)),
            phrase(tr("%1 (offsets.retention.minutes), Kafka wrote tombstones over %2 in __consumer_offsets-%3. When "
                      "it next starts, auto.offset.reset decides where."),
                   phrase(expired.sinceEmptied ? tr("After %1 without a member")
                                               : tr("With no reader, and %1 after the commit"),
                          Words::duration(expired.retention)),
                   places(expired.offsets), number(expired.partition)),
            Tone::Harm};
}

Sentence Narrator::say(const event::RecordRejected& rejected) const
{
    const Producer& producer = m_world.producer(rejected.producer);
    return {phrase(tr("The records of %1 fail with InvalidRecordException."), producer.name()),
            phrase(tr("%1 is compacted, and compaction goes by keys. Give the producer some in its settings."),
                   nameOf(m_world, producer.topic())),
            Tone::Harm};
}

} // namespace offsetlab
