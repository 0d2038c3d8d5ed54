#include "core/timeline/landmarks.h"

#include "core/scenario/process_actions.h"

namespace offsetlab {
namespace {

using Kind = Cue::Kind;

constexpr std::size_t mostLandmarks = 2000;
constexpr std::size_t mostMerged = 20'000;
constexpr Millis sameSpell = std::chrono::seconds{8};

bool areAlike(const Cue& one, const Cue& other)
{
    return one.kind == other.kind && one.subject == other.subject && one.verb == other.verb;
}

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
    std::erase_if(m_merged, [time](const Cue& each) { return each.at >= time; });
    for (Landmark& each : m_landmarks) {
        if (each.until < time) {
            continue;
        }
        // If its cues are forgotten by now, the last of them cannot have been earlier than this.
        each.until = std::max(each.first.at, time - sameSpell);
        for (const Cue& cue : m_merged) {
            each.until = areAlike(cue, each.first) ? std::max(each.until, cue.at) : each.until;
        }
    }
}

void Landmarks::merge(const Landmark& landmark, Millis closerThan)
{
    const Cue& cue = landmark.first;
    const auto like = std::ranges::find_if(m_landmarks.rbegin(), m_landmarks.rend(),
                                           [&cue](const Landmark& each) { return areAlike(each.first, cue); });
    if (like == m_landmarks.rend() || cue.at - like->until >= closerThan) {
        m_landmarks.push_back(landmark);
    } else if (std::exchange(like->until, landmark.until) != landmark.until) {
        m_merged.push_back(cue);
        if (m_merged.size() > mostMerged) {
            m_merged.pop_front();
        }
    }
}

} // namespace offsetlab
