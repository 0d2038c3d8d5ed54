#pragma once

#include "core/teaching/challenge.h"

#include <map>

namespace offsetlab {

class Timeline;

/// Reads the figures that goals are about. It must be shown a run as that goes on, to catch the peaks.
class Meter {
public:
    void sample(const Timeline& timeline);
    /// 0 for a group that is not there. Moves are not the simulation's to count, so they are given.
    std::int64_t read(const Goal& goal, const Timeline& timeline, std::int64_t moves) const;

private:
    std::map<std::pair<GroupId, Measure>, std::int64_t> m_peaks;
};

} // namespace offsetlab
