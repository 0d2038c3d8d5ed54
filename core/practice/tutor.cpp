#include "core/practice/tutor.h"

#include "core/base/random.h"

namespace offsetlab {

const DrillKind& Tutor::next(const std::vector<Skill>& skills, const DrillKind* last, std::int64_t seed) const
{
    std::vector<const DrillKind*> open;
    for (const Skill skill : skills) {
        std::ranges::remove_copy(drillKindsOf(skill), std::back_inserter(open), last);
    }
    if (const auto due = std::ranges::find_first_of(owed, open); due != owed.end()) {
        return **due;
    }
    const auto mastery = [this](const DrillKind* kind) { return scores.at(indexOf(*kind->skill)).right; };
    const int least = mastery(std::ranges::min(open, {}, mastery));
    std::erase_if(open, [&](const DrillKind* kind) { return mastery(kind) > least; });
    return *open.at(Random(seed, "tutor").below(open.size()));
}

void Tutor::record(const DrillKind& kind, bool isRight)
{
    if (!kind.skill) {
        return;
    }
    scores.at(indexOf(*kind.skill)).add(isRight);
    std::erase(owed, &kind);
    if (!isRight) {
        owed.push_back(&kind);
    }
}

} // namespace offsetlab
