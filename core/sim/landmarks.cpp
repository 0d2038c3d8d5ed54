#include "core/sim/landmarks.h"

namespace offsetlab {
namespace {

using Kind = Cue::Kind;

constexpr std::size_t mostLandmarks = 2000;
constexpr Millis sameSpell = std::chrono::seconds{8};

} // namespace

void Landmarks::add(const Cue& cue)
{
    const bool hasOwnCue = cue.verb == action::Crash::verb;
    if (cue.kind == Kind::Commit || cue.kind == Kind::Expiry || hasOwnCue) {
        return;
    }
    merge({cue, cue.at}, cue.kind == Kind::Duplicate || cue.kind == Kind::Loss ? sameSpell : Millis{1});
    if (m_landmarks.size() <= mostLandmarks) {
        return;
    }
    // Only what no timeline could show apart is run together. If that is not enough, the oldest go.
    for (const Landmark& each : std::exchange(m_landmarks, {})) {
        merge(each, cue.at / 200);
    }
    if (const auto excess = std::ssize(m_landmarks) - std::ptrdiff_t{mostLandmarks * 3 / 4}; excess > 0) {
        m_landmarks.erase(m_landmarks.begin(), m_landmarks.begin() + excess);
    }
}

void Landmarks::dropFrom(Millis time)
{
    std::erase_if(m_landmarks, [time](const Landmark& each) { return each.first.at >= time; });
    for (Landmark& each : m_landmarks) {
        each.until = std::min(each.until, time - Millis{1});
    }
}

void Landmarks::merge(const Landmark& landmark, Millis closerThan)
{
    const Cue& cue = landmark.first;
    const auto like = std::ranges::find_if(m_landmarks.rbegin(), m_landmarks.rend(), [&cue](const Landmark& each) {
        return each.first.kind == cue.kind && each.first.subject == cue.subject && each.first.verb == cue.verb;
    });
    if (like != m_landmarks.rend() && cue.at - like->until < closerThan) {
        like->until = landmark.until;
    } else {
        m_landmarks.push_back(landmark);
    }
}

} // namespace offsetlab
