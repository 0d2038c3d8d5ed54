// Records that are sent, deleted, compacted or bound up in a transaction.

#include "ui/text/event_text.h"

#include <vector>

namespace offsetlab {

namespace {

struct LogEventText : Circumstances {
    Q_DECLARE_TR_FUNCTIONS(LogEventText)

public:
    static Gist gist(const event::Expired& it) { return {it.unread.empty() ? Weight::Background : Weight::Matter}; }
    Sentence say(const event::Expired& expired) const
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
            return {headline, phrase(tr("Earliest is now %1, even in the middle of a segment. A fetch below it gets "
                                        "OFFSET_OUT_OF_RANGE."),
                                     expired.offsets.end)};
        }
        if (expired.unread.empty()) {
            const QString why =
                expired.limit == event::Expired::Limit::Time
                    ? tr("Even the newest record of the segment was older than retention.ms, so earliest is now %1.")
                    : tr("The log holds retention.bytes even without that segment, so earliest is now %1.");
            return {headline, phrase(why, expired.offsets.end)};
        }
        if (expired.unread.size() == 1) {
            return {headline,
                    phrase(asked ? tr("%1 had not read %2, and never will: a fetch there now gets OFFSET_OUT_OF_RANGE.")
                                 : tr("%1 had not read %2, and never will: retention does not wait for readers."),
                           name(expired.unread.front().group), Words::offsets(expired.unread.front().offsets)),
                    Tone::Harm};
        }
        QStringList parts;
        for (const auto& [group, offsets] : expired.unread) {
            parts << phrase(tr("%1 had not read %2."), name(group), Words::offsets(offsets));
        }
        parts << (asked ? tr("They never will: a fetch there now gets OFFSET_OUT_OF_RANGE.")
                        : tr("They never will: retention does not wait for readers."));
        return {headline, paragraph(parts), Tone::Harm};
    }

    static Gist gist(const event::TransactionEnded& it)
    {
        return it.by ? Gist{Weight::Matter, *it.by} : Gist{Weight::Matter};
    }
    Sentence say(const event::TransactionEnded& ended) const
    {
        using enum event::TransactionEnded::Cause;
        std::vector<PartitionRecords> records;
        std::vector<PartitionRecords> markers;
        for (const auto& part : ended.parts) {
            records.push_back({part.partition, part.records});
            markers.push_back({part.partition, RangeSet({part.marker, part.marker + 1})});
        }
        const auto headline = [&](const QString& ofConsumer, const QString& ofNobody) {
            return ended.by ? phrase(ofConsumer, name(*ended.by)) : ofNobody;
        };
        if (ended.parts.empty()) {
            return {headline(tr("The transaction of %1 ended."), tr("The transaction ended.")),
                    tr("The topic that it had written to is gone.")};
        }
        const QString which = Words::offsetsOn(world, records);
        const auto marked = [&](const QString& one, const QString& several) {
            return phrase(markers.size() == 1 ? one : several, Words::offsetsOn(world, markers));
        };
        const QString marks = marked(tr("Its marker takes offset %1."), tr("Its markers take offsets %1."));
        const QString kept = paragraph(
            {marks, phrase(tr("The log keeps %1: read_committed skips that, and read_uncommitted does not."), which)});
        switch (ended.cause) {
        case Aborted:
            return {headline(tr("The transaction of %1 was aborted."), tr("The transaction was aborted.")), kept,
                    Tone::Caution};
        case TimedOut:
            return {headline(tr("The transaction of %1 outlasted transaction.timeout.ms, and the broker aborted it."),
                             tr("The transaction outlasted transaction.timeout.ms, and the broker aborted it.")),
                    kept, Tone::Caution};
        case Superseded:
            return {headline(tr("The transaction of %1 was left open by its last process, and the new one aborted it."),
                             tr("The transaction was left open by its last process, and the new one aborted it.")),
                    kept, Tone::Caution};
        case Committed: break;
        }
        if (ended.by) {
            return {phrase(tr("The transaction of %1 committed %2."), name(*ended.by), which),
                    paragraph({marks, tr("Its output and its bookmarks count together, or not at all.")})};
        }
        return {phrase(tr("The transaction committed %1."), which),
                marked(tr("Its marker takes offset %1, which no application ever receives."),
                       tr("Its markers take offsets %1, which no application ever receives."))};
    }

    static Gist gist(const event::Compacted& /*it*/) { return {Weight::Matter}; }
    Sentence say(const event::Compacted& compacted) const
    {
        QString detail =
            phrase(tr("Below %1, only the newest record of each key is left. Survivors keep their offsets, so "
                      "a reader jumps the gaps."),
                   compacted.cleanedUpTo);
        if (compacted.tombstones > 0) {
            detail += u' '
                      + (compacted.tombstones == 1
                             ? tr("A tombstone went too, having outlasted delete.retention.ms.")
                             : phrase(tr("%1 tombstones went too, having outlasted delete.retention.ms."),
                                      compacted.tombstones));
        }
        return {
            phrase(tr("Compaction removed %1 on %2."), Words::offsets(compacted.removed), name(compacted.partition)),
            detail};
    }

    static Gist gist(const event::TopicDeleted& /*it*/) { return {Weight::Turning}; }
    Sentence say(const event::TopicDeleted& deleted) const
    {
        QStringList groups;
        std::ranges::transform(deleted.groups, std::back_inserter(groups), [this](GroupId each) { return name(each); });
        return {phrase(tr("The topic %1 was deleted."), name(deleted.topic)),
                paragraph({groups.isEmpty() ? tr("Its records are gone, and its clients run on.")
                                            : phrase(tr("Its records are gone, and so are the bookmarks of %1 on it."),
                                                     Words::list(groups)),
                           deleted.unread > 0
                               ? phrase(tr("That includes %1 not yet processed."), Words::records(deleted.unread))
                               : QString()}),
                deleted.unread > 0 ? Tone::Harm : Tone::Caution};
    }

    static Gist gist(const event::TopicCreated& /*it*/) { return {Weight::Turning}; }
    Sentence say(const event::TopicCreated& created) const
    {
        if (created.isAutomatic) {
            return {phrase(tr("%1 came back by itself."), name(created.topic)),
                    phrase(tr("A client asked for it, and auto.create.topics.enable is on. It is a new, empty topic "
                              "with the broker's defaults, such as num.partitions = %1."),
                           created.partitions),
                    Tone::Caution};
        }
        return {phrase(tr("The topic %1 was made again."), name(created.topic)),
                tr("Only the name is the same. Its offsets begin at 0, and no group has a bookmark on it.")};
    }

    static Gist gist(const event::OffsetsCompacted& /*it*/) { return {Weight::Background}; }
    Sentence say(const event::OffsetsCompacted& compacted) const
    {
        return {phrase(tr("Compaction removed %1 from __consumer_offsets-%2."), Words::records(compacted.removed),
                       number(compacted.partition)),
                phrase(tr("Each commit is a record there, and only the newest for a group and partition counts. That "
                          "leaves %1."),
                       compacted.left)};
    }
};

} // namespace

EventText textOf(LogEvents family)
{
    return EventText::by<LogEventText>(family);
}

} // namespace offsetlab
