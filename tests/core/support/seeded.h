#pragma once

#include "core/world/world.h"

#include <QString>

namespace offsetlab::test {

/// Ends the current seed as a failure unless `condition` holds.
void require(bool condition, std::string_view what);

/// Tries seeds from 1 to `count`, and names the first that fails; empty if none does.
/// The environment variable OFFSETLAB_SEED_FACTOR multiplies `count`, for a longer search.
QString firstFailure(std::int64_t count, const std::function<void(std::int64_t seed)>& property);

/// Plays a scenario's actions on a bare world, which shows every event where a timeline keeps only the latest.
class Player {
public:
    explicit Player(const Scenario& scenario);

    void advanceTo(Millis time, const EventSink& sink);
    void perform(const Action& action, const EventSink& sink);
    const World& world() const { return m_world; }

private:
    World m_world;
    std::deque<TimedAction> m_actions;
};

/// All that can be seen of a world, as text to compare.
std::string fingerprint(const World& world);

} // namespace offsetlab::test
