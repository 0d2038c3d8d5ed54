#include "core/course/marking.h"

namespace offsetlab {

namespace {

Slip slipOf(const Step& step, const Reply& reply, const Reply& outcome)
{
    const Answer* known = step.question->answerWith(reply);
    Slip slip{.kind = step.practice ? step.practice->kind : std::string_view(),
              .title = step.title,
              .question = step.question->text,
              .reply = reply,
              .said = step.question->wordsFor(reply),
              .rightAnswer = step.question->wordsFor(outcome)};
    if (known != nullptr) {
        slip.misconception = known->misconception.empty() ? known->why : known->misconception;
    }
    return slip;
}

} // namespace

Marker::Marker(const ClassAssignment& assignment, const Exercises& exercises)
    : m_assignment(assignment)
    , m_exercises(exercises)
    , m_judged(exercises.size())
{
}

Task<Grades> Marker::mark(std::string student, const std::vector<Work>& work)
{
    constexpr std::int64_t workInStep = 300;
    Grades grades;
    for (std::size_t item = 0; item < m_exercises.size(); ++item) {
        const Exercise& exercise = m_exercises[item];
        const Work& own = work.at(item);
        if (exercise.script) {
            markLesson(item, m_assignment.seedFor(student, item), own, grades);
            const Progress progress{workInStep * std::ssize(exercise.script->lesson().steps)};
            co_yield progress;
            continue;
        }
        Grades::Item result{.attempts = own.attempts, .hints = own.hints};
        result.standing = own.attempts > 0 ? Standing::Answered : Standing::NotStarted;
        if (own.solution) {
            auto& judged = m_judged[item];
            auto known = std::ranges::find(judged, *own.solution, &std::pair<Attempt, Verdict>::first);
            if (known == judged.end()) {
                const Judge judge(exercise.scenario, *exercise.challenge);
                Task<Verdict> judging = judge.judge(*own.solution);
                while (judging.advance()) {
                    co_yield judging.progress();
                }
                known = judged.emplace(judged.end(), *own.solution, judging.finish());
            }
            result.standing = known->second.isSolved() ? Standing::Right : Standing::Answered;
            result.isAtPar = known->second.isAtPar();
        }
        result.score = Credit::ofOne(result.standing != Standing::NotStarted, result.standing == Standing::Right);
        if (const std::optional<Skill> skill = exercise.challenge->skill) {
            grades.skills.at(indexOf(*skill)) += result.score;
        }
        grades.items.push_back(result);
    }
    co_return grades;
}

void Marker::markLesson(std::size_t item, std::int64_t seed, const Work& work, Grades& grades) const
{
    const Script script = withFreshPractice(*m_exercises[item].script, seed);
    Grades::Item& result = grades.items.emplace_back();
    std::map<int, bool> answers;
    for (std::size_t index = 0; index < script.size(); ++index) {
        const Step& step = script.step(index);
        const int ordinal = static_cast<int>(index) + 1;
        const Work::Part part = work.steps.contains(ordinal) ? work.steps.at(ordinal) : Work::Part();
        const bool isRight = step.aim ? part.solution && script.accepts(index, *part.solution)
                                      : part.firstReply == script.result(index).outcome;
        const bool isAnswered = part.firstReply || part.solution || part.attempts > 0;
        if (isAnswered) {
            answers[ordinal] = isRight;
        }
        if (part.firstReply && !isRight) {
            Slip& slip = grades.slips.emplace_back(slipOf(step, *part.firstReply, script.result(index).outcome));
            std::tie(slip.item, slip.step, slip.seed) = std::tuple(item, index, seed);
        }
        if (step.asks()) {
            result.score += Credit::ofOne(isAnswered, isRight);
        }
        if (step.skill) {
            grades.skills.at(indexOf(*step.skill)) += Credit::ofOne(isAnswered, isRight);
        }
        result.attempts += part.attempts;
        result.hints += part.hints;
    }
    result.standing = standingIn(script.lesson(), work.reached > 0, work.isSeenToTheEnd, answers);
}

std::vector<CommonSlip> commonSlips(const std::vector<Grades>& everyones)
{
    using Key = std::tuple<std::string_view, std::size_t, std::size_t, std::string>;
    std::map<Key, std::size_t> places;
    std::vector<CommonSlip> common;
    for (std::size_t student = 0; student < everyones.size(); ++student) {
        for (const Slip& slip : everyones[student].slips) {
            const Key key = slip.kind.empty() ? Key({}, slip.item, slip.step, asInFile(slip.reply))
                                              : Key(slip.kind, 0, 0, slip.misconception);
            const auto [place, isNew] = places.try_emplace(key, common.size());
            std::vector<std::size_t>& students =
                (isNew ? common.emplace_back(CommonSlip{slip}) : common[place->second]).students;
            if (students.empty() || students.back() != student) {
                students.push_back(student);
            }
        }
    }
    std::ranges::stable_sort(common, std::greater(), [](const CommonSlip& each) {
        return std::pair(each.students.size(), !each.example.misconception.empty());
    });
    return common;
}

} // namespace offsetlab
