#include "core/teaching/lesson.h"

namespace offsetlab {

Spoilers Step::spoilers() const
{
    Spoilers marks = question && question->reading ? spoilersOf(*question->reading) : Spoilers();
    for (const auto& [mark, kind] :
         {std::pair(Spoiler::Latest, Spot::Kind::Latest), std::pair(Spoiler::Position, Spot::Kind::Position),
          std::pair(Spoiler::Lag, Spot::Kind::Lag)}) {
        if (std::ranges::count(spots, kind, &Spot::kind) > 0) {
            marks.erase(mark);
        }
    }
    marks.insert(withheld.begin(), withheld.end());
    return marks;
}

Standing standingIn(const Lesson& lesson, bool isBegun, bool isSeenToTheEnd, const std::map<int, bool>& answers)
{
    if (!isSeenToTheEnd) {
        return isBegun ? Standing::Started : Standing::NotStarted;
    }
    if (std::ranges::none_of(lesson.steps, &Step::asks)) {
        return Standing::Seen;
    }
    const bool hasUnaided = std::ranges::any_of(lesson.steps, &Step::isUnaided);
    bool isAnswered = true;
    bool isRight = true;
    int ordinal = 0;
    for (const Step& step : lesson.steps) {
        const auto answer = answers.find(++ordinal);
        isAnswered = isAnswered && (!step.question || answer != answers.end());
        if (hasUnaided ? step.isUnaided : step.asks()) {
            isRight = isRight && answer != answers.end() && answer->second;
        }
    }
    const Standing unlessRight = isAnswered && !answers.empty() ? Standing::Answered : Standing::Seen;
    return isRight ? Standing::Right : unlessRight;
}

} // namespace offsetlab
