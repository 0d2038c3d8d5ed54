#include "core/views/notable_offsets.h"

#include "core/views/receipts.h"
#include "core/world/audit.h"

#include <algorithm>
#include <iterator>

namespace offsetlab {
namespace {

/// No screen has more cells than this to spare for one thing.
constexpr std::int64_t mostOfAKind = 8;

struct Ranks {
    std::vector<Offset> essential;
    std::vector<Offset> named;
    std::vector<Offset> nearby;
};

void addAtRisk(const RangeSet& offsets, Ranks& ranks)
{
    if (offsets.empty()) {
        return;
    }
    const OffsetRange all{offsets.ranges().front().begin, offsets.ranges().back().end};
    ranks.named.push_back(all.end - 1);
    for (Offset offset = all.begin; offset < std::min(all.end, all.begin + mostOfAKind); offset = offset + 1) {
        ranks.named.push_back(offset);
    }
}

void addMishaps(const World& world, GroupId group, TopicPartition partition, Offset notBefore, Ranks& ranks)
{
    for (const Mishap kind : {Mishap::Repeat, Mishap::Loss}) {
        const std::optional<PartitionOffset> last = latestMishap(world, group, kind, partition);
        if (!last || last->offset < notBefore) {
            continue;
        }
        const OffsetRange window{std::max(last->offset - mostOfAKind / 2, Offset{0}), last->offset + 1};
        const OffsetRange run = fates(world, group, partition, window).back().offsets;
        for (Offset offset = run.end - 1; offset >= run.begin; offset = offset - 1) {
            ranks.named.push_back(offset);
        }
    }
}

} // namespace

std::vector<Offset> notableOffsets(const World& world, const std::vector<GroupId>& groups, TopicPartition partition,
                                   Scrutiny scrutiny)
{
    const OffsetRange log = world.broker().log(partition).offsets();
    const bool isClose = scrutiny == Scrutiny::Close;
    Ranks ranks{.essential = {log.end - 1}};
    for (const GroupId group : groups) {
        const PartitionAudit audit(world, group, partition);
        const Offset bookmark = audit.committed.value_or(log.begin);
        const Offset next = audit.firstUnfinished();
        ranks.essential.push_back(bookmark);
        if (isClose) {
            ranks.essential.insert(ranks.essential.end(), {next, next - 1});
            ranks.nearby.insert(ranks.nearby.end(), {next + 1, audit.position.value_or(next) - 1, next + 2});
        }
        addAtRisk(audit.wouldRepeat(), ranks);
        addAtRisk(audit.wouldLose(), ranks);
        addMishaps(world, group, partition, std::min(log.begin - 2, bookmark), ranks);
        ranks.nearby.insert(ranks.nearby.end(), {bookmark + 1, bookmark - 1});
    }
    if (!isClose) {
        ranks.essential.push_back(log.begin);
    }
    std::vector<Offset> offsets = std::move(ranks.essential);
    std::ranges::copy(ranks.named, std::back_inserter(offsets));
    std::ranges::copy(ranks.nearby, std::back_inserter(offsets));
    // One deleted record shows that the log has lost its start.
    if (!isClose || log.size() < mostOfAKind) {
        offsets.push_back(log.begin - 1);
    }
    return offsets;
}

} // namespace offsetlab
