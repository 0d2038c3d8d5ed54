#pragma once

#include "core/sim/playback.h"

namespace offsetlab {

/// A cue, or a run of like ones close together.
struct Landmark {
    Cue first;
    Millis until{};

    bool operator==(const Landmark&) const = default;
};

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
