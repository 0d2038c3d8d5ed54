// Share groups, which lend records and take them back.

#include "ui/text/event_text.h"

namespace offsetlab {
namespace {

struct ShareEventText : Circumstances {
    Q_DECLARE_TR_FUNCTIONS(ShareEventText)

public:
    static Gist gist(const event::ShareStarted& it)
    {
        return {it.passedOver > 0 ? Weight::Matter : Weight::Unsaid, it.group};
    }
    Sentence say(const event::ShareStarted& started) const
    {
        return {phrase(tr("%1 begins at %2 on %3."), name(started.group), started.offset, name(started.partition)),
                started.passedOver > 0 ? phrase(tr("With share.auto.offset.reset = latest, it passes over %1."),
                                                Words::records(started.passedOver))
                                       : tr("From there on, the broker keeps a state for each record."),
                started.passedOver > 0 ? Tone::Caution : Tone::Plain};
    }

    static Gist gist(const event::Acknowledged& it)
    {
        const bool isFinal = !it.outcome.archived.empty() || it.type == AcknowledgeType::Reject;
        const bool isRoutine = it.type == AcknowledgeType::Accept && it.outcome.refused.empty();
        const Weight asNews = isFinal ? Weight::Turning : Weight::Matter;
        return {isRoutine ? Weight::Unsaid : asNews, it.consumer};
    }
    Sentence say(const event::Acknowledged& told) const
    {
        const auto headline = [&](const QString& pattern, const RangeSet& offsets) {
            return phrase(pattern, name(told.consumer), Words::offsets(offsets), name(told.partition));
        };
        if (!told.outcome.refused.empty()) {
            return {headline(tr("%1 was too late to acknowledge %2 on %3."), told.outcome.refused),
                    tr("It no longer held the lock (InvalidRecordStateException), so the work counts for nothing."),
                    Tone::Caution};
        }
        switch (told.type) {
        case AcknowledgeType::Reject:
            return {headline(tr("%1 rejected %2 on %3."), told.offsets),
                    tr("The record is archived: it stays in the log, and this group never gets it again."), Tone::Harm};
        case AcknowledgeType::Release:
            return told.outcome.archived.empty()
                       ? Sentence{headline(tr("%1 released %2 on %3."), told.offsets),
                                  tr("Any member may try it next, and the records behind it go on meanwhile."),
                                  Tone::Caution}
                       : Sentence{headline(tr("%1 released %2 on %3 for the last time."), told.offsets),
                                  tr("It has reached share.delivery.count.limit, so it is archived without a word."),
                                  Tone::Harm};
        case AcknowledgeType::Accept: break;
        }
        return {headline(tr("%1 accepted %2 on %3."), told.offsets),
                tr("The start offset passes a record once all before it are finished too.")};
    }

    static Gist gist(const event::LocksEnded& it) { return {Weight::Turning, it.group}; }
    Sentence say(const event::LocksEnded& ended) const
    {
        using enum event::LocksEnded::Cause;
        RangeSet all = ended.available;
        all.add(ended.archived);
        const QString unlessTimedOut = ended.cause == Disconnected
                                           ? tr("The broker took %2 on %3 back from %1.")
                                           : tr("The locks of %1 on %2 went with the leader of %3.");
        QStringList parts;
        if (!ended.available.empty()) {
            parts << phrase(tr("Available to any member again: %1."), Words::offsets(ended.available));
        }
        if (!ended.repeats.empty()) {
            parts << phrase(tr("Processed already, and now to be repeated: %1."), Words::offsets(ended.repeats));
        }
        if (!ended.archived.empty()) {
            parts << phrase(tr("Archived, at share.delivery.count.limit: %1."), Words::offsets(ended.archived));
        }
        return {phrase(ended.cause == TimedOut ? tr("The locks of %1 on %2 of %3 ran out.") : unlessTimedOut,
                       name(ended.holder), Words::offsets(all), name(ended.partition)),
                paragraph(parts), ended.archived.empty() ? Tone::Caution : Tone::Harm};
    }
};

} // namespace

EventText textOf(ShareEvents family)
{
    return EventText::by<ShareEventText>(family);
}

Sentence shareConsumerNews(const event::Started& started, const Circumstances& occasion)
{
    return {phrase(ShareEventText::tr("%1 started."), occasion.name(started.consumer)),
            ShareEventText::tr("It joins a share group, so nobody has to stop. It will get records even if every "
                               "partition has a reader.")};
}

Sentence shareConsumerNews(const event::Crashed& crashed, const Circumstances& occasion)
{
    const QString who = occasion.name(crashed.consumer);
    return {crashed.failure ? phrase(ShareEventText::tr("%1 crashed with %2 at %3."), who,
                                     nameOf(crashed.failure->exception), crashed.failure->offset)
                            : phrase(ShareEventText::tr("%1 crashed."), who),
            ShareEventText::tr("Its connection broke, so whatever it held is released at once, for any member to take. "
                               "What it had not acknowledged is delivered again."),
            Tone::Caution};
}

Sentence shareConsumerNews(const event::Stopped& stopped, const Circumstances& occasion)
{
    return {phrase(ShareEventText::tr("%1 closed."), occasion.name(stopped.consumer)),
            ShareEventText::tr(
                "It left the share group, and released whatever it had not acknowledged. Closing accepts nothing.")};
}

} // namespace offsetlab
