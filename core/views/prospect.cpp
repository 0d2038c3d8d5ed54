#include "core/views/prospect.h"

#include "core/world/audit.h"

namespace offsetlab {
namespace {

/// A copy of a world that plays on for a bounded time and amount of work.
class LookAhead {
public:
    LookAhead(const World& world, ActionsAhead ahead)
        : m_world(world)
        , m_ahead(ahead)
        , m_until(world.now() + std::chrono::minutes{10})
        , m_appends(world.broker().appends())
    {
    }

    const World& world() const { return m_world; }
    ActionsAhead ahead() const { return m_ahead; }

    void apply(const Action& action, const EventSink& sink) { m_world.apply(action, sink); }

    /// Plays one moment, or returns false.
    bool step(const EventSink& sink)
    {
        constexpr std::int64_t mostWorkAhead = 10'000;
        const Millis due = std::min(m_world.nextDue(), m_ahead.empty() ? never : m_ahead.front().at);
        if (due > m_until || ++m_work + m_world.broker().appends() - m_appends > mostWorkAhead) {
            return false;
        }

        for (; !m_ahead.empty() && m_ahead.front().at <= due; m_ahead = m_ahead.subspan(1)) {
            const TimedAction& timed = m_ahead.front();
            if (std::holds_alternative<action::RemoveTopic>(timed.action)
                || std::holds_alternative<action::DeleteTopic>(timed.action)
                || std::holds_alternative<action::RemoveGroup>(timed.action)) {
                // What is being watched could go with it.
                return false;
            }
            m_work += m_world.reach(timed, sink);
            m_work += m_world.apply(timed.action, sink);
        }
        m_work += m_world.advanceTo(due, sink);
        return true;
    }

private:
    World m_world;
    ActionsAhead m_ahead;
    Millis m_until;
    std::int64_t m_appends;
    std::int64_t m_work = 0;
};

/// What a group has yet to get to on one partition.
struct Awaited {
    RangeSet repeats;
    RangeSet missed;
};

using AwaitedRecords = std::map<TopicPartition, Awaited>;

/// Takes out what is neither in the log nor in any consumer's memory.
void writeOffDeleted(const World& world, GroupId group, AwaitedRecords& awaited, Prospect& prospect)
{
    for (auto& [partition, records] : awaited) {
        const PartitionLog& log = world.broker().log(partition);
        const auto writeOff = [&, place = partition](RangeSet& offsets) {
            RangeSet gone = offsets.without(RangeSet(log.offsets()).without(log.gaps()));
            gone = gone.empty() ? gone : gone.without(PartitionAudit(world, group, place).held);
            offsets = offsets.without(gone);

            return gone.count();
        };
        prospect.repeatsDeleted += writeOff(records.repeats);
        prospect.missedDeleted += writeOff(records.missed);
    }
    std::erase_if(awaited, [](const auto& each) { return each.second.repeats.empty() && each.second.missed.empty(); });
}

/// What an event deletes, if it deletes anything.
std::optional<std::pair<PartitionRecords, Prospect::Deleter>> deletionIn(const Event& event)
{
    using enum Prospect::Deleter;
    if (const auto* expired = std::get_if<event::Expired>(&event.body)) {
        return {{{expired->partition, RangeSet(expired->offsets)},
                 expired->limit == event::Expired::Limit::Request ? Request : Retention}};
    }
    if (const auto* compacted = std::get_if<event::Compacted>(&event.body)) {
        return {{{compacted->partition, compacted->removed}, Compaction}};
    }
    return std::nullopt;
}

Prospect follow(const World& world, ActionsAhead ahead, GroupId group, AwaitedRecords awaited)
{
    const std::vector<ConsumerId>& consumers = world.group(group).consumers;
    Prospect prospect{
        .needsStart = std::ranges::none_of(consumers, [&](ConsumerId id) {
            const Consumer& each = world.consumer(id);
            return each.process
                   || std::ranges::count(ahead, Action(action::Start{each.identity.name}), &TimedAction::action) > 0;
        })};
    LookAhead future(world, ahead);
    const EventSink watch = [&](const Event& event) {
        if (const auto deletion = deletionIn(event); deletion && awaited.contains(deletion->first.partition)) {
            RangeSet wanted = awaited.at(deletion->first.partition).repeats;
            wanted.add(awaited.at(deletion->first.partition).missed);
            prospect.deleter = wanted.without(deletion->first.offsets) != wanted ? deletion->second : prospect.deleter;
        }
        const auto* run = std::get_if<event::Processed>(&event.body);
        const auto found = run != nullptr ? awaited.find(run->partition) : awaited.end();
        if (found != awaited.end() && future.world().consumer(run->consumer).identity.group == group) {
            found->second.repeats.remove(run->offset);
            found->second.missed.remove(run->offset);
        }
    };

    for (const ConsumerId id : prospect.needsStart ? consumers : std::vector<ConsumerId>()) {
        future.apply(action::Start{world.consumer(id).identity.name}, watch);
    }

    // Looking for what is deleted costs more than a moment does.
    for (std::int64_t moments = 0; !awaited.empty() && future.step(watch); ++moments) {
        if (moments % 32 == 0) {
            writeOffDeleted(future.world(), group, awaited, prospect);
        }
    }
    writeOffDeleted(future.world(), group, awaited, prospect);
    prospect.isCertain = awaited.empty();
    return prospect;
}

/// A handler that takes no time may have dealt with some already, within this very moment.
Awaited aheadOf(const World& world, GroupId group, const BookmarkMove& move)
{
    const PartitionAudit audit(world, group, move.partition);
    const Offset next = audit.position ? audit.firstUnfinished() : move.to;
    return {audit.ledger.repeatable({next, audit.log.end}),
            RangeSet({next, departurePoint(audit.ledger, audit.log, move.from)}).without(audit.ledger.settled())};
}

} // namespace

std::optional<Prospect> prospectOf(const World& world, ActionsAhead ahead, const EventBody& event)
{
    GroupId group{};
    AwaitedRecords awaited;
    const auto await = [&](ConsumerId consumer, TopicPartition partition, const RangeSet& repeats) {
        group = world.consumer(consumer).identity.group;
        if (!repeats.empty() && world.group(group).follows(partition.topic)) {
            awaited[partition].repeats =
                repeats.within({PartitionAudit(world, group, partition).firstUnfinished(), farEnd});
        }
    };
    const auto awaitRestart = [&](const auto& ended) {
        for (const RestartCost& cost : ended.costs) {
            await(ended.consumer, cost.partition, cost.repeats);
        }
    };
    if (const auto* crashed = std::get_if<event::Crashed>(&event)) {
        awaitRestart(*crashed);
    } else if (const auto* stopped = std::get_if<event::Stopped>(&event)) {
        awaitRestart(*stopped);
    } else if (const auto* resumed = std::get_if<event::Resumed>(&event)) {
        for (const event::Resumed::Place& place : resumed->places) {
            await(resumed->consumer, place.partition, place.repeats);
        }
    } else if (const auto* moved = std::get_if<event::BookmarkMoved>(&event)) {
        group = moved->group;
        for (const BookmarkMove& move : moved->moves) {
            if (move.cost.replayed + move.cost.recovered > 0 && world.group(group).follows(move.partition.topic)) {
                awaited[move.partition] = aheadOf(world, group, move);
            }
        }
    }
    return awaited.empty() ? std::nullopt : std::optional(follow(world, ahead, group, std::move(awaited)));
}

std::optional<Refusal> refusalOf(const World& world, const Action& action)
{
    std::optional<Refusal> refusal;
    World(world).apply(action, [&refusal](const Event& event) {
        if (const auto* refused = std::get_if<event::Refused>(&event.body)) {
            refusal = refused->refusal;
        }
    });
    return refusal;
}

std::optional<DropProspect> prospectOfDrop(const World& world, ActionsAhead ahead, GroupId group,
                                           PartitionOffset target)
{
    std::optional<event::BookmarkMoved> moved;
    const EventSink watch = [&](const Event& event) {
        const auto* body = std::get_if<event::BookmarkMoved>(&event.body);
        if (body != nullptr && body->group == group && body->moves.front().partition == target.partition) {
            moved = *body;
        }
    };
    LookAhead future(world, ahead);
    future.apply(action::MoveBookmark{world.group(group).name, world.broker().topic(target.partition.topic).name,
                                      target.partition.partition, target.offset},
                 watch);
    while (!moved) {
        if (!future.step(watch)) {
            return std::nullopt;
        }
    }
    return DropProspect{*moved, prospectOf(future.world(), future.ahead(), *moved)};
}

} // namespace offsetlab
