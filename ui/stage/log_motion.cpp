#include "ui/stage/log_motion.h"

#include <cmath>

namespace offsetlab {
namespace {

/// The milliseconds in which about two thirds of the way is covered.
double easeTime(LogMotion::Part part)
{
    using enum LogMotion::Part;
    switch (part) {
    case LogStart: return 200;
    case LogEnd: return 130;
    case Flag:
    case Position: break;
    }
    return 80;
}

} // namespace

// As fast as their ends, so that the end of a full lane stands still.
double LogMotion::shareOfSlide(Millis elapsed)
{
    return 1 - std::exp(-static_cast<double>(elapsed.count()) / easeTime(Part::LogEnd));
}

void LogMotion::aim(Key key, double target)
{
    m_values.try_emplace(key, Value{target, target}).first->second.target = target;
}

bool LogMotion::advance(Millis elapsed)
{
    bool moving = false;
    for (auto& [key, value] : m_values) {
        const double gap =
            (value.target - value.shown) * std::exp(-static_cast<double>(elapsed.count()) / easeTime(key.part));
        const bool arrived = std::abs(gap) < 0.02;
        value.shown = arrived ? value.target : value.target - gap;
        moving = moving || !arrived;
    }
    return moving;
}

void LogMotion::finish()
{
    for (auto& [key, value] : m_values) {
        value.shown = value.target;
    }
}

double LogMotion::shown(Key key, double truth) const
{
    const auto found = m_values.find(key);
    return found == m_values.end() ? truth : found->second.shown;
}

} // namespace offsetlab
