#pragma once

#include "core/scenario/scenario.h"

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

namespace offsetlab {

class Playback;
class World;
struct Event;

/// A scenario played from time 0 for a reader that wants every event, since a timeline's history keeps only some.
class Rerun {
public:
    explicit Rerun(const Scenario& scenario);
    ~Rerun();

    /// Plays to the next tick in which anything is due, or to `limit` if that is sooner, and returns the work done.
    /// While `observer` is told of an event, world() is as that has just left it.
    std::int64_t step(Millis limit, const std::function<void(const Event&)>& observer);
    const World& world() const;

private:
    std::vector<TimedAction> m_actions;
    std::unique_ptr<Playback> m_playback;
};

} // namespace offsetlab
