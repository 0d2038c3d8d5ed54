#include "core/timeline/rerun.h"

#include "core/scenario/editing.h"
#include "core/timeline/playback.h"

namespace offsetlab {

Rerun::Rerun(const Scenario& scenario)
    : m_actions(inRunningOrder(scenario.actions))
    , m_playback(std::make_unique<Playback>(scenario, Keep::Cues))
{
}

Rerun::~Rerun() = default;

std::int64_t Rerun::step(Millis limit, const std::function<void(const Event&)>& observer)
{
    return m_playback->step(m_actions, limit, observer).work;
}

const World& Rerun::world() const
{
    return m_playback->world();
}

} // namespace offsetlab
