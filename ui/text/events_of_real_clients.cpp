// What the broker sees of real clients.
#include "ui/text/event_text.h"
#include "ui/text/real_client_text.h"

namespace offsetlab {

namespace {

struct RealClientEventText : Circumstances {
    Q_DECLARE_TR_FUNCTIONS(RealClientEventText)

public:
    static Gist gist(const event::RealJoined& it) { return {Weight::Turning, it.consumer}; }
    Sentence say(const event::RealJoined& joined) const
    {
        return {
            phrase(tr("%1, a real client, joined %2."), name(joined.consumer), name(groupOf(world, joined.consumer))),
            joined.blockedFor
                ? phrase(tr("A silent member keeps its partitions until its session ends, at %1."),
                         Words::clock(at + *joined.blockedFor))
                : tr("Kafka sees its heartbeats, fetches and commits, and nothing of what it does with a record.")};
    }

    static Gist gist(const event::RealLeft& it) { return {Weight::Matter, it.consumer}; }
    Sentence say(const event::RealLeft& left) const
    {
        return {phrase(tr("%1 left its group."), name(left.consumer)),
                tr("It told the coordinator, so nobody waits for a timeout.")};
    }

    static Gist gist(const event::RealHungUp& it) { return {Weight::Turning, it.consumer}; }
    Sentence say(const event::RealHungUp& hungUp) const
    {
        return {phrase(tr("The connection of %1 closed, and it did not leave."), name(hungUp.consumer)),
                hungUp.noticedIn ? phrase(tr("The coordinator goes by heartbeats alone, so it stays a member until its "
                                             "session ends, at %1."),
                                          Words::clock(at + *hungUp.noticedIn))
                                 : tr("It was joining, so its whole session is still to come after the rebalance."),
                Tone::Caution};
    }

    static Gist gist(const event::RealFetched& it)
    {
        const Weight weight = it.missed ? Weight::Turning : Weight::Matter;
        return it.consumer ? Gist{weight, *it.consumer} : Gist{weight};
    }
    Sentence say(const event::RealFetched& fetched) const
    {
        const QString reader = fetched.consumer ? name(*fetched.consumer) : who(fetched.clientId);
        if (fetched.missed) {
            return {phrase(tr("%1 asked for %2 on %3, and got OFFSET_OUT_OF_RANGE."), reader, fetched.offsets.begin,
                           name(fetched.partition)),
                    phrase(tr("The log runs from %1 to %2. Its own auto.offset.reset decides where it goes on."),
                           fetched.missed->begin, fetched.missed->end),
                    Tone::Harm};
        }
        QString detail = tr("Whether it has processed them, only it knows.");
        if (fetched.isNewPlace && fetched.committed) {
            detail = fetched.offsets.begin == fetched.committed
                         ? tr("It began at its group's bookmark.")
                         : phrase(tr("It chose that place itself: the bookmark is at %1."), fetched.committed);
        } else if (fetched.isNewPlace) {
            detail = tr("Its group has no bookmark there, so it chose that place itself.");
        }
        return {phrase(tr("%1 fetched %2 on %3."), reader, Words::offsets(RangeSet(fetched.offsets)),
                       name(fetched.partition)),
                detail};
    }

    static Gist gist(const event::RealCommitted& it) { return {Weight::Matter, it.group}; }
    Sentence say(const event::RealCommitted& committed) const
    {
        std::vector<PartitionOffset> places;
        places.reserve(committed.moves.size());
        for (const auto& [partition, from, to] : committed.moves) {
            places.push_back({partition, to});
        }
        if (places.empty()) {
            return {phrase(tr("A real client committed for %1."), name(committed.group)), tr("No bookmark moved.")};
        }
        if (!committed.consumer) {
            return {
                phrase(tr("A real client committed %1 for %2."), Words::places(world, places), name(committed.group)),
                tr("It is no member: a tool that resets offsets, or a consumer that uses assign().")};
        }
        const bool isFirst =
            std::ranges::none_of(committed.moves, [](const auto& each) { return each.from.has_value(); });
        return {phrase(isFirst ? tr("%1 set a first bookmark, by committing %2.") : tr("%1 committed %2."),
                       name(*committed.consumer), Words::places(world, places)),
                tr("Kafka stores that, and cannot tell whether the work was done.")};
    }

    static Gist gist(const event::RealProduced& /*it*/) { return {Weight::Matter}; }
    Sentence say(const event::RealProduced& produced) const
    {
        return {phrase(tr("%1, a real client, wrote %2 on %3."), who(produced.clientId),
                       Words::offsets(RangeSet(produced.offsets)), name(produced.partition)),
                tr("It chose the partition, and the broker chose the offset.")};
    }

    static Gist gist(const event::TurnedAway& /*it*/) { return {Weight::Matter}; }
    Sentence say(const event::TurnedAway& turned) const { return RealClientText::of(turned.complaint); }

private:
    static QString who(const std::string& clientId)
    {
        return clientId.empty() ? tr("An unnamed client") : asText(clientId);
    }
};

} // namespace

EventText textOf(RealClientEvents family)
{
    return EventText::by<RealClientEventText>(family);
}

} // namespace offsetlab
