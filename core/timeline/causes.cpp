#include "core/timeline/causes.h"

#include "core/timeline/checkpoints.h"
#include "core/timeline/timeline.h"
#include "core/views/directory.h"

#include <algorithm>
#include <utility>

namespace offsetlab {
namespace {

/// Hears a run's events, and keeps those that decide one record's fate in one group.
class Witness {
public:
    Witness(const World& world, GroupId group, PartitionOffset record, Mishap mishap)
        : m_world(world)
        , m_group(group)
        , m_partition(record.partition)
        , m_offset(record.offset)
        , m_isRepeat(mishap == Mishap::Repeat)
    {
    }

    void hear(const Event& event)
    {
        if (isHandover(event)) {
            m_lastHandover = event;
        }
        const bool matters = std::visit(
            [this](const auto& body) {
                if constexpr (requires { this->matters(body); }) {
                    return isOurs(body) && this->matters(body);
                }
                return false;
            },
            event.body);
        if (!matters) {
            return;
        }
        // Of what happens again and again, such as a refused commit, the last time will do.
        if (!std::holds_alternative<event::Processed>(event.body)) {
            std::erase_if(m_story, [&event](const Event& each) { return each.body.index() == event.body.index(); });
        }
        m_story.push_back(event);
        if (const auto runs = std::ranges::count_if(m_story, isRun); isRun(event) && runs > 1) {
            // Two consumers that each took the partition for theirs can both have begun before either ran it.
            if (m_lastHandover && std::ranges::all_of(m_story, isRun)) {
                m_story.insert(std::ranges::lower_bound(m_story, m_lastHandover->at, {}, &Event::at), *m_lastHandover);
            }
            m_lastRepeat = std::exchange(m_story, {event});
        }
    }

    std::vector<Event> story() const { return m_isRepeat ? m_lastRepeat : m_story; }

private:
    static bool isRun(const Event& event) { return std::holds_alternative<event::Processed>(event.body); }

    bool isHandover(const Event& event) const
    {
        if (const auto* reset = std::get_if<event::PositionReset>(&event.body)) {
            return isOurs(*reset) && reset->partition == m_partition;
        }
        const auto* resumed = std::get_if<event::Resumed>(&event.body);
        return resumed != nullptr && isOurs(*resumed)
               && std::ranges::count(resumed->places, m_partition, &event::Resumed::Place::partition) > 0;
    }

    template <typename Body>
    bool isOurs(const Body& body) const
    {
        if constexpr (requires { body.consumer; }) {
            return groupOf(m_world, body.consumer) == m_group;
        }
        return true;
    }

    /// Whether reading on from `to` explains the mishap: it goes over the record again, or has passed it.
    bool explains(std::optional<Offset> from, Offset to) const
    {
        return m_isRepeat ? m_holder && to <= m_offset && !(from <= m_offset && from)
                          : to > m_offset && from <= m_offset;
    }

    bool paysFor(const std::vector<RestartCost>& costs)
    {
        const bool pays = std::ranges::any_of(costs, [this](const RestartCost& cost) {
            return cost.partition == m_partition && (m_isRepeat ? cost.repeats : cost.losses).contains(m_offset);
        });
        m_awaitsOwner = m_awaitsOwner || pays;
        return pays;
    }

    bool matters(const event::Polled& polled)
    {
        const bool hasIt = std::ranges::any_of(polled.records, [this](const PartitionRecords& each) {
            return each.partition == m_partition && each.offsets.contains(m_offset);
        });
        if (hasIt) {
            m_holder = polled.consumer;
        }
        // Whatever came before has been made good.
        if (hasIt && !m_isRepeat) {
            m_story.clear();
            m_isCommitted = false;
        }
        return hasIt && !m_isRepeat;
    }

    bool matters(const event::Committed& committed)
    {
        if (m_isRepeat) {
            return m_holder && committed.overwritten && committed.overwritten->partition == m_partition
                   && committed.overwritten->offset > m_offset;
        }
        const bool passesIt = m_holder && std::ranges::any_of(committed.moved, [this](const PartitionOffset& each) {
                                  return each.partition == m_partition && each.offset > m_offset;
                              });
        return passesIt && !std::exchange(m_isCommitted, true);
    }

    bool matters(const event::Resumed& resumed)
    {
        const auto place = std::ranges::find(resumed.places, m_partition, &event::Resumed::Place::partition);
        return place != resumed.places.end()
               && (m_isRepeat ? m_holder && place->offset <= m_offset
                              : place->offset > m_offset && std::exchange(m_awaitsOwner, false));
    }

    bool matters(const event::BookmarkMoved& moved) const
    {
        return moved.group == m_group && std::ranges::any_of(moved.moves, [this](const BookmarkMove& move) {
                   return move.partition == m_partition && explains(move.from, move.to);
               });
    }

    // A group with no bookmark yet misses nothing until one is put before the record.
    bool matters(const event::Expired& expired) const
    {
        return !m_isRepeat && expired.partition == m_partition && expired.offsets.begin <= m_offset
               && m_offset < expired.offsets.end
               && (m_story.empty() || std::ranges::count(expired.unread, m_group, &event::Expired::Unread::group) > 0);
    }

    bool matters(const event::Revoked& revoked)
    {
        const bool dropsIt = revoked.consumer == m_holder && std::ranges::count(revoked.partitions, m_partition) > 0;
        m_awaitsOwner = m_awaitsOwner || (dropsIt && !m_isRepeat && m_story.size() <= 2);
        return dropsIt && (m_isRepeat || m_awaitsOwner);
    }

    bool matters(const event::Processed& run) const
    {
        return m_isRepeat && run.partition == m_partition && run.offset == m_offset;
    }
    bool matters(const event::HandlerFailed& failed) const
    {
        return failed.failure.partition == m_partition
               && (m_isRepeat ? m_holder && failed.failure.offset <= m_offset : failed.failure.offset == m_offset);
    }
    bool matters(const event::TransactionEnded& ended) const
    {
        return m_isRepeat && m_holder && ended.by == m_holder
               && ended.cause != event::TransactionEnded::Cause::Committed;
    }
    bool matters(const event::PositionReset& it) const
    {
        return it.partition == m_partition && explains(it.from, it.to);
    }
    bool matters(const event::Sought& it) const { return it.partition == m_partition && explains(it.from, it.to); }
    bool matters(const event::Crashed& crashed) { return paysFor(crashed.costs); }
    bool matters(const event::Stopped& stopped) { return paysFor(stopped.costs); }
    bool matters(const event::PollIntervalExceeded& it) const { return m_isRepeat && it.consumer == m_holder; }
    bool matters(const event::CommitRefused& it) const { return m_isRepeat && it.consumer == m_holder; }

    const World& m_world;
    GroupId m_group;
    TopicPartition m_partition;
    Offset m_offset;
    bool m_isRepeat;
    /// Whoever polled the record last.
    std::optional<ConsumerId> m_holder;
    bool m_isCommitted = false;
    /// Its holder has gone, so where the next owner begins is part of the story.
    bool m_awaitsOwner = false;
    std::optional<Event> m_lastHandover;
    std::vector<Event> m_story;
    std::vector<Event> m_lastRepeat;
};

Playback beforeItWasWritten(const Timeline& timeline, PartitionOffset record)
{
    const Checkpoints& checkpoints = timeline.checkpoints();
    for (const Playback* each = checkpoints.latestBy(timeline.now()); each != nullptr;
         each = checkpoints.latestBy(each->now() - Millis{1})) {
        if (!exists(each->world(), record.partition)
            || offsetsOf(each->world(), record.partition).end <= record.offset) {
            return each->scout();
        }
    }
    return {timeline.scenario(), Keep::Cues};
}

} // namespace

Task<std::vector<Event>> causesOf(const Timeline& timeline, GroupId group, PartitionOffset record, Mishap mishap)
{
    Playback playback = beforeItWasWritten(timeline, record);
    playback.follow(timeline.scenario().journal);
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the timeline may change while this is paused.
    const ActionLog actions = timeline.actions();
    const Millis from = playback.now();
    const Millis until = timeline.now();
    Witness witness(playback.world(), group, record, mishap);
    const std::function<void(const Event&)> hear = [&witness](const Event& event) { witness.hear(event); };
    do {
        const std::int64_t work = playback.step(actions, until, hear).work;
        const double done =
            static_cast<double>((playback.now() - from).count()) / static_cast<double>((until - from).count() + 1);
        co_yield Progress{work, done};
    } while (playback.now() < until);
    co_return witness.story();
}

} // namespace offsetlab
