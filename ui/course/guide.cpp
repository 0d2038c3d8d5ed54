#include "ui/course/guide.h"

#include "core/views/directory.h"

namespace offsetlab {

Guide::Guide(ScenarioFile file, Session& session, Occasion occasion)
    : m_file(std::move(file))
    , m_session(session)
    , m_occasion(occasion)
{
}

void Guide::playTo(Millis end, std::optional<double> speed, Millis longestWait) const
{
    m_session.player().setStop(end);
    m_session.player().setSpeed(speed.value_or(speedFor(end - timeOf(m_session.world()), longestWait)));
    m_session.player().setPlaying(true);
}

double Guide::speedFor(Millis span, Millis longestWait)
{
    constexpr std::array speeds{1.0,   2.0,   3.0,   5.0,    10.0,   20.0,     30.0,     60.0,
                                120.0, 300.0, 600.0, 1800.0, 3600.0, 10'800.0, 21'600.0, 86'400.0};
    const double needed = std::chrono::duration<double>(span) / longestWait;
    return *std::ranges::lower_bound(speeds, std::min(needed, speeds.back()));
}

} // namespace offsetlab
