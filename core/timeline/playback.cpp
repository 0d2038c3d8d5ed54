#include "core/timeline/playback.h"

#include "core/protocol/call_bytes.h"
#include "core/scenario/roster.h"
#include "core/views/status.h"

namespace offsetlab {
namespace {

using Kind = Cue::Kind;

/// Some milliseconds of it, after which whoever is playing gets a chance to do something else.
constexpr std::int64_t mostWorkInStride = 10'000;

std::optional<Cue> cueOf(const Event& event, const World& world)
{
    using Result = std::optional<Cue>;
    const auto ofGroup = [&](Kind kind, GroupId group) { return Result({kind, event.at, world.group(group).name}); };
    const auto ofMember = [&](Kind kind, ConsumerId id) { return ofGroup(kind, world.consumer(id).identity.group); };
    if (const auto* processed = std::get_if<event::Processed>(&event.body)) {
        return processed->delivery == Delivery::First ? Result() : ofMember(Kind::Duplicate, processed->consumer);
    }
    if (const auto* committed = std::get_if<event::Committed>(&event.body)) {
        return committed->moved.empty() ? Result() : ofMember(Kind::Commit, committed->consumer);
    }
    if (const auto* committed = std::get_if<event::RealCommitted>(&event.body)) {
        return committed->moves.empty() ? Result() : ofGroup(Kind::Commit, committed->group);
    }
    if (const auto* hungUp = std::get_if<event::RealHungUp>(&event.body)) {
        return Cue{Kind::Crash, event.at, world.consumer(hungUp->consumer).identity.name};
    }
    if (const auto* finished = std::get_if<event::RebalanceFinished>(&event.body)) {
        return ofGroup(Kind::Rebalance, finished->group);
    }
    if (const auto* moved = std::get_if<event::BookmarkMoved>(&event.body)) {
        return ofGroup(Kind::BookmarkMove, moved->group);
    }
    if (const auto* expired = std::get_if<event::Expired>(&event.body)) {
        return Cue{Kind::Expiry, event.at, world.broker().topic(expired->partition.topic).name};
    }
    if (const auto* broker = std::get_if<event::BrokerChanged>(&event.body);
        broker != nullptr && broker->change == event::BrokerChanged::Change::Crashed) {
        return Cue{Kind::Crash, event.at, subjectOf(action::CrashBroker{broker->broker}).name};
    }
    const auto* crashed = std::get_if<event::Crashed>(&event.body);
    return crashed == nullptr ? Result() : Cue{Kind::Crash, event.at, world.consumer(crashed->consumer).identity.name};
}

/// No event tells of records that arrive behind a seek past the log's end, or that a member drops as it rejoins.
bool canLoseSilently(const World& world, const Group& group, const GroupStatus& status)
{
    const auto isPastTheEnd = [](const PartitionStatus& row) {
        return std::max(row.position, row.committed) > row.logEnd;
    };
    const auto mustRejoin = [&](ConsumerId id) {
        const std::optional<PollLoop>& process = world.consumer(id).process;
        return process && (status.state != GroupState::Stable || !process->client().membership().isStable());
    };
    return std::ranges::any_of(status.partitions, isPastTheEnd) || std::ranges::any_of(group.consumers, mustRejoin);
}

} // namespace

Playback::Playback(const Scenario& scenario, Keep keep)
    : Playback(World(scenario), scenario.run.tick, keep)
{
    follow(scenario.journal);
}

Playback::Playback(World world, Millis tick, Keep keep)
    : m_world(std::move(world))
    , m_tick(tick)
    , m_keep(keep)
{
}

Stride Playback::step(const ActionLog& log, Millis limit, const std::function<void(const Event&)>& observer)
{
    const Millis due = nextDue(log);
    const Millis tickEnd = std::min(m_unfinishedTick, roundUp(std::min(due, longestRun + m_tick), m_tick));
    Millis time = m_keep == Keep::Nothing ? limit : std::min(limit, tickEnd);
    const std::int64_t appended = m_world.broker().appends();
    const bool wasHalted = m_world.limitReached().has_value();

    Stride step;
    std::int64_t moments = 0;
    const EventSink sink = [&](Event&& event) {
        if (observer) {
            observer(event);
        }
        note(std::move(event), step);
    };
    // Only an action can be refused, so between actions a run that keeps nothing needs no events.
    const EventSink nobody;
    const EventSink& meanwhile = m_keep == Keep::Nothing && !observer ? nobody : sink;
    for (Millis moment = due; moment <= time; moment = nextDue(log)) {
        const auto runActions = [&](bool withGestures) {
            for (; m_nextAction < log.size() && log[m_nextAction].at <= moment
                   && (withGestures || !log[m_nextAction].after);
                 ++m_nextAction) {
                run(log[m_nextAction], sink, step);
            }
        };
        if (m_nextCallAt <= moment) {
            runActions(false);
        }
        while (m_nextCallAt <= moment) {
            runCall(sink, step);
        }
        runActions(true);
        step.work += m_world.advanceTo(moment, meanwhile);
        ++moments;
        if (step.work + moments + m_world.broker().appends() - appended >= mostWorkInStride
            || (m_world.limitReached() && !wasHalted)) {
            time = now();
        }
    }
    step.work += m_world.advanceTo(time, meanwhile);
    step.reached = now();
    step.work += m_world.broker().appends() - appended + moments / 8;
    if (m_keep == Keep::Nothing) {
        return step;
    }
    if (time == tickEnd) {
        takeStock(step);
        m_unfinishedTick = never;
    } else if (due <= time) {
        m_unfinishedTick = tickEnd;
    }
    return step;
}

Millis Playback::nextDue(const ActionLog& log) const
{
    return std::min({m_world.nextDue(), m_nextAction < log.size() ? log[m_nextAction].at : never, m_nextCallAt});
}

void Playback::follow(const Journal& journal)
{
    m_journal = journal;
    m_nextCallAt = m_journal.entryAt(m_nextCall).at;
}

Playback Playback::scout() const
{
    Playback copy(m_world, m_tick, Keep::Cues);
    copy.m_nextAction = m_nextAction;
    copy.m_nextCall = m_nextCall;
    copy.follow(m_journal);
    copy.m_unfinishedTick = m_unfinishedTick;
    copy.m_lost = m_lost;
    copy.m_recount = m_recount;
    copy.m_transitions = m_transitions;
    return copy;
}

std::size_t Playback::bytes() const
{
    // A consumer's queues and a ledger's ranges take about as much again as they do.
    std::size_t bytes = m_history.bytes() + 2 * m_world.consumers().size() * sizeof(Consumer)
                        + 2 * indexOf(m_world.sceneSize().bookmarks) * sizeof(PartitionLedger);
    for (const Topic& topic : m_world.broker().topics()) {
        for (const PartitionLog& log : topic.partitions) {
            for (const Segment& segment : log.segments()) {
                bytes += segment.memory();
            }
        }
    }
    return bytes;
}

void Playback::run(const TimedAction& timed, const EventSink& sink, Stride& step)
{
    step.work += m_world.reach(timed, sink);
    if (timed.after) {
        // Whoever made the gesture had seen this state, and then the next. A replay must record both as well.
        takeStock(step);
    }
    step.work += m_world.apply(timed.action, sink);
    if (m_keep != Keep::Nothing) {
        step.cues.push_back({Kind::ActionTaken, timed.at, subjectOf(timed.action).name, verbOf(timed.action)});
    }
    if (timed.after) {
        step.work += m_world.advanceTo(timed.at, sink);
        takeStock(step);
    }
}

// A call comes after all else that is due in its millisecond, except gestures.
void Playback::runCall(const EventSink& sink, Stride& step)
{
    const Journal::Entry entry = m_journal.entryAt(m_nextCall);
    m_nextCall = entry.next;
    m_nextCallAt = m_journal.entryAt(m_nextCall).at;
    step.work += 1 + m_world.advanceTo(entry.at, sink);
    // As with a gesture, a replay must record the states on both sides of it.
    takeStock(step);
    step.reply = std::make_shared<CallReply>();
    step.work += m_world.receive(callFrom(entry.call), *step.reply, sink);
    step.work += m_world.advanceTo(entry.at, sink);
    takeStock(step);
}

void Playback::note(Event&& event, Stride& step)
{
    if (std::holds_alternative<event::Refused>(event.body)) {
        m_refusals.push_back(event);
    }
    if (m_keep == Keep::Nothing) {
        return;
    }
    const Importance importance = importanceOf(event);
    step.weightiest = std::max(step.weightiest, importance);
    // A retry is routine, but loses its record if that has been deleted meanwhile.
    m_recount =
        m_recount || importance >= Importance::Notable || std::holds_alternative<event::HandlerFailed>(event.body);
    if (std::optional<Cue> cue = cueOf(event, m_world); cue && (step.cues.empty() || step.cues.back() != cue)) {
        step.cues.push_back(*std::move(cue));
    }
    if (m_keep == Keep::History) {
        m_history.add(std::move(event), m_world);
    }
}

void Playback::takeStock(Stride& step)
{
    if (m_keep == Keep::History && now() % m_tick == Millis{0}) {
        m_history.sampleLag(m_world, m_tick);
    }
    const std::int64_t transitions = m_world.broker().transitions();
    const bool regrouped = std::exchange(m_transitions, transitions) != transitions;
    if (!(std::exchange(m_recount, false) || regrouped) || m_keep == Keep::Nothing) {
        return;
    }
    m_lost.resize(m_world.groups().size());
    for (const Group& group : m_world.groups()) {
        const GroupStatus status = groupStatus(m_world, group.id);
        if (status.outcome.lost > std::exchange(m_lost[indexOf(group.id)], status.outcome.lost)) {
            step.cues.push_back({Kind::Loss, now(), group.name});
        }
        m_recount = m_recount || canLoseSilently(m_world, group, status);
    }
}

} // namespace offsetlab
