#include "core/timeline/checkpoints.h"

#include <cmath>
#include <limits>
#include <numeric>

namespace offsetlab {
namespace {

// A run too large for the budget keeps a few all the same.
constexpr std::size_t fewest = 3;
// A small run replays so quickly that more would not be felt.
constexpr std::size_t mostOfASmallRun = 64;
constexpr std::size_t mostOfALargeRun = 512;
constexpr std::size_t bytesPerByteOfRun = 32;
constexpr std::size_t largestBudget = 345'000'000;

std::vector<const PackedRun*> packedRunsOf(const World& world)
{
    std::vector<const PackedRun*> runs;
    for (const Topic& topic : world.broker().topics()) {
        for (const PartitionLog& log : topic.partitions) {
            for (const Segment& segment : log.segments()) {
                for (const PackedRun& run : segment.packedRuns()) {
                    runs.push_back(&run);
                }
            }
        }
    }
    std::ranges::sort(runs, {}, &PackedRun::identity);
    return runs;
}

std::size_t sharedBytes(const Playback& one, const Playback& other)
{
    std::vector<const PackedRun*> shared;
    std::ranges::set_intersection(packedRunsOf(one.world()), packedRunsOf(other.world()), std::back_inserter(shared),
                                  {}, &PackedRun::identity, &PackedRun::identity);
    return std::transform_reduce(shared.begin(), shared.end(), std::size_t{0}, std::plus{},
                                 std::mem_fn(&PackedRun::sharedBytes));
}

} // namespace

std::int64_t Checkpoints::spacing(const Playback& playback)
{
    const World& world = playback.world();
    // The upper end is about 150 ms of replay, which bounds a seek for as long as only closer ones have had to go.
    return std::clamp<std::int64_t>(std::max(world.broker().storedRecords() / 3, 15 * world.workOfCopy()), 4000,
                                    300'000);
}

void Checkpoints::add(const Playback& playback)
{
    freeDropped();
    const auto place = std::ranges::upper_bound(m_entries, playback.now(), {}, &Entry::at) - m_entries.begin();
    m_entries.insert(m_entries.begin() + place, {.at = playback.now(), .playback = Shared(playback)});
    weigh(indexOf(place));
    weigh(indexOf(place) + 1);
    // By the last one, so that a visit to a small beginning does not cost a large run its checkpoints.
    const std::size_t inProportion = bytesPerByteOfRun * m_entries.back().playback->bytes();
    const std::size_t allowed = inProportion <= 2 * budget ? budget : std::min(inProportion - budget, largestBudget);
    const std::size_t most = allowed > budget ? mostOfALargeRun : mostOfASmallRun;
    while (m_entries.size() > most || (m_entries.size() > fewest && bytes() > allowed)) {
        dropLeastMissed(playback.now());
    }
}

void Checkpoints::dropFrom(Millis time)
{
    const auto first = std::ranges::lower_bound(m_entries, time, {}, &Entry::at);
    std::move(first, m_entries.end(), std::back_inserter(m_dropped));
    m_entries.erase(first, m_entries.end());
    freeDropped();
}

void Checkpoints::freeDropped()
{
    for (std::size_t freed = 0; holdsDropped() && freed <= budget; m_dropped.pop_back()) {
        freed += m_dropped.back().bytes;
    }
}

const Playback* Checkpoints::latestBy(Millis time) const
{
    const auto next = std::ranges::upper_bound(m_entries, time, {}, &Entry::at);
    return next == m_entries.begin() ? nullptr : &*std::prev(next)->playback;
}

std::size_t Checkpoints::bytes() const
{
    return std::transform_reduce(m_entries.begin(), m_entries.end(), std::size_t{0}, std::plus{},
                                 std::mem_fn(&Entry::bytes));
}

// The one that leaves the smallest gap, where a gap far from `now` counts for a little less. The last one always stays.
void Checkpoints::dropLeastMissed(Millis now)
{
    std::size_t chosen = 0;
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i + 1 < m_entries.size(); ++i) {
        const Millis gap = m_entries[i + 1].at - (i == 0 ? Millis{0} : m_entries[i - 1].at);
        const Millis distance = std::chrono::abs(m_entries[i].at - now) + Millis{1};
        if (const double missed = static_cast<double>(gap.count()) / std::pow(distance.count(), 0.1); missed < least) {
            least = missed;
            chosen = i;
        }
    }
    m_entries.erase(m_entries.begin() + static_cast<std::ptrdiff_t>(chosen));
    weigh(chosen);
}

void Checkpoints::weigh(std::size_t index)
{
    if (index < m_entries.size()) {
        const Playback& playback = *m_entries[index].playback;
        m_entries[index].bytes =
            playback.bytes() - (index == 0 ? 0 : sharedBytes(*m_entries[index - 1].playback, playback));
    }
}

} // namespace offsetlab
