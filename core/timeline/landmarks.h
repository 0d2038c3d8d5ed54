#pragma once

#include "core/events/cue.h"

#include <vector>

namespace offsetlab {

/// The moments of a whole run that are worth going to. Commits and expiry come too often to be among them.
class Landmarks {
public:
    void add(const Cue& cue);
    void dropFrom(Millis time);

    /// In order of time.
    const std::vector<Landmark>& all() const { return m_landmarks; }

private:
    void merge(const Landmark& landmark, Millis closerThan);

    std::vector<Landmark> m_landmarks;
    /// The latest cues that lengthened a landmark, which say where it ends once the rest of it is dropped.
    std::deque<Cue> m_merged;
};

} // namespace offsetlab
