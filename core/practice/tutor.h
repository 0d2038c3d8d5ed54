#pragma once

#include "core/practice/practice.h"

namespace offsetlab {

struct Tally {
    int right = 0;
    int asked = 0;

    void add(bool isRight)
    {
        right += isRight ? 1 : 0;
        ++asked;
    }
    bool operator==(const Tally&) const = default;
};

/// What one student has done of practice, from which it chooses what to ask next.
struct Tutor {
    /// Never the kind that came last. One that is owed comes first, and then one of the skill got right least often.
    const DrillKind& next(const std::vector<Skill>& skills, const DrillKind* last, std::int64_t seed) const;
    void record(const DrillKind& kind, bool isRight);

    std::array<Tally, skillNames.size()> scores;
    /// The kinds that were got wrong and have not been got right since, longest waiting first.
    std::vector<const DrillKind*> owed;

    bool operator==(const Tutor&) const = default;
};

} // namespace offsetlab
