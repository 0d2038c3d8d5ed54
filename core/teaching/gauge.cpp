#include "core/teaching/gauge.h"

#include "core/files/report.h"
#include "core/views/directory.h"

namespace offsetlab {

namespace {

Reply reported(const Timeline& timeline, const Reading& reading)
{
    return reading.field == Reading::resumedAt ? Reply()
                                               : asReply(reportedValue(timeline, reading.address, reading.field));
}

bool isLoss(Fate fate)
{
    return fate == Fate::Lost || fate == Fate::Skipped || fate == Fate::ExpiredUnread;
}

bool comesToCount(std::string_view field, const FateRun& before, const FateRun& after)
{
    if (field == "lost") {
        return isLoss(after.fate) && !isLoss(before.fate);
    }
    return after.timesProcessed > std::max<std::int64_t>(before.timesProcessed, field == "duplicates" ? 1 : 0);
}

} // namespace

Gauge::Gauge(Reading reading, const Timeline& start)
    : m_reading(std::move(reading))
    , m_start(reported(start, m_reading))
    , m_fates(fatesIn(start))
{
    // What is yet to be written has not been read.
    m_fates.push_back({{m_fates.empty() ? Offset{0} : m_fates.back().offsets.end, Offset{largestOffset}}});
}

Reply Gauge::value(const Timeline& now) const
{
    if (m_reading.field == Reading::resumedAt) {
        const RangeSet processed = records(now);
        return processed.empty() ? Reply() : number(processed.ranges().front().begin);
    }
    Reply present = reported(now, m_reading);
    const auto* from = std::get_if<std::int64_t>(&m_start);
    const auto* to = std::get_if<std::int64_t>(&present);
    return m_reading.ofChange && from != nullptr && to != nullptr ? Reply(*to - *from) : present;
}

RangeSet Gauge::records(const Timeline& now) const
{
    RangeSet found;
    if (m_reading.field == "log_start") {
        const auto offsetOf = [](const Reply& value) {
            return Offset{std::holds_alternative<std::int64_t>(value) ? std::get<std::int64_t>(value) : 0};
        };
        found.add({offsetOf(m_start), offsetOf(reported(now, m_reading))});
        return found;
    }
    for (const FateRun& after : fatesIn(now)) {
        auto before = std::ranges::upper_bound(m_fates, after.offsets.begin, {},
                                               [](const FateRun& each) { return each.offsets.end; });
        for (; before != m_fates.end() && before->offsets.begin < after.offsets.end; ++before) {
            if (comesToCount(m_reading.field, *before, after)) {
                found.add({std::max(before->offsets.begin, after.offsets.begin),
                           std::min(before->offsets.end, after.offsets.end)});
            }
        }
    }
    return found;
}

std::vector<FateRun> Gauge::fatesIn(const Timeline& timeline) const
{
    const World& world = timeline.world();
    const Expectation& address = m_reading.address;
    const std::optional<GroupId> group = address.group ? findGroup(world, *address.group) : std::nullopt;
    const std::optional<TopicId> topic = address.topic ? findTopic(world, *address.topic) : std::nullopt;
    if (!group || !topic || !address.partition) {
        return {};
    }
    const TopicPartition partition{*topic, *address.partition};
    return exists(world, partition) && follows(world, *group, *topic)
               ? fates(world, *group, partition, {Offset{0}, offsetsOf(world, partition).end})
               : std::vector<FateRun>();
}

} // namespace offsetlab
