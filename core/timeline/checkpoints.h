#pragma once

#include "core/timeline/playback.h"

namespace offsetlab {

/// Copies of a run along its way, within a budget of memory. They lie closest together where the run last was.
class Checkpoints {
public:
    /// The work after which a run of this size is worth another copy.
    static std::int64_t spacing(const Playback& playback);

    void add(const Playback& playback);
    /// Freeing all of a large run's would be felt, so it leaves those past `budget` to later calls of freeDropped().
    void dropFrom(Millis time);
    void freeDropped();
    bool holdsDropped() const { return !m_dropped.empty(); }
    /// The last one at or before `time`, or null.
    const Playback* latestBy(Millis time) const;
    std::size_t bytes() const;

    /// For a scene of classroom size. A larger run gets more, in proportion.
    static constexpr std::size_t budget = 40'000'000;

private:
    struct Entry {
        Millis at{};
        /// Without what it shares with the one before.
        std::size_t bytes = 0;
        Shared<Playback> playback;
    };

    void dropLeastMissed(Millis now);
    void weigh(std::size_t index);

    std::vector<Entry> m_entries;
    std::vector<Entry> m_dropped;
};

} // namespace offsetlab
