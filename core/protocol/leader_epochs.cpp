#include "core/protocol/leader_epochs.h"

#include <algorithm>

namespace offsetlab {

std::optional<Offset> LeaderEpochs::endOf(LeaderEpoch epoch) const
{
    const auto next = std::ranges::upper_bound(*m_starts, epoch, {}, &Start::epoch);
    if (next != m_starts->end()) {
        return next->offset;
    }
    return epoch == at(farEnd) ? std::optional(farEnd) : std::nullopt;
}

Offset LeaderEpochs::divergenceFrom(const LeaderEpochs& other) const
{
    Offset first = farEnd;
    for (const LeaderEpochs* side : {this, &other}) {
        for (const Start& start : *side->m_starts) {
            first = at(start.offset) != other.at(start.offset) ? std::min(first, start.offset) : first;
        }
    }
    return first;
}

LeaderEpoch LeaderEpochs::search(Offset offset) const
{
    const auto next = std::ranges::upper_bound(*m_starts, offset, {}, &Start::offset);
    return next == m_starts->begin() ? LeaderEpoch{0} : std::prev(next)->epoch;
}

} // namespace offsetlab
