#include "ui/course/progress_keeper.h"

#include "ui/course/challenge_player.h"
#include "ui/course/course_progress.h"
#include "ui/course/lesson_player.h"

namespace offsetlab {

namespace {

using Entry = CourseProgress::Entry;

int ordinalOfStep(std::size_t step)
{
    return static_cast<int>(step) + 1;
}

void keepPractice(const LessonPlayer& player, CourseProgress& progress)
{
    QObject::connect(&player, &LessonPlayer::settled, &progress, [&](std::size_t step) {
        const std::optional<Reply>& given = player.given();
        if (const auto& practice = player.script().step(step).practice; practice && given) {
            progress.recordPractice(*findDrillKind(practice->kind), given == player.script().result(step).outcome);
        }
    });
}

void keepLesson(const LessonPlayer& player, CourseProgress& progress)
{
    const auto note = [&player, &progress](const std::function<void(Entry&)>& change) {
        progress.update(player.file(), change);
    };
    QObject::connect(&player, &LessonPlayer::reached, &progress, [note](std::size_t step) {
        note([step](Entry& entry) { entry.step = std::max(entry.step, ordinalOfStep(step)); });
    });
    QObject::connect(&player, &LessonPlayer::seenToTheEnd, &progress,
                     [note] { note([](Entry& entry) { entry.done = true; }); });
    QObject::connect(&player, &LessonPlayer::solved, &progress, [note](std::size_t step) {
        note([step](Entry& entry) { entry.mastered << ordinalOfStep(step); });
    });
    QObject::connect(&player, &LessonPlayer::settled, &progress, [&player, note](std::size_t step) {
        const std::optional<Reply>& given = player.given();
        const bool isRight = given == player.script().result(step).outcome;
        const bool isFresh = player.script().step(step).practice.has_value();
        note([&](Entry& entry) {
            if (given && !entry.answers.contains(ordinalOfStep(step))) {
                entry.answers.insert(ordinalOfStep(step), isRight);
            }
            if (isFresh && isRight) {
                entry.mastered << ordinalOfStep(step);
            }
            entry.casesSeen += isFresh ? 1 : 0;
        });
    });
}

void keepChallenge(const ChallengePlayer& player, CourseProgress& progress)
{
    QObject::connect(&player, &ChallengePlayer::hinted, &progress, [&](std::size_t hints) {
        progress.update(player.file(),
                        [hints](Entry& entry) { entry.hints = std::max(entry.hints, static_cast<int>(hints)); });
    });
    QObject::connect(&player, &ChallengePlayer::judged, &progress, [&](const Attempt&, const Verdict& verdict) {
        progress.update(player.file(), [&verdict](Entry& entry) {
            ++entry.attempts;
            if (verdict.isSolved()) {
                const std::int64_t figure = verdict.par.worst();
                entry.done = true;
                entry.atPar = entry.atPar || verdict.isAtPar();
                entry.best = entry.best && verdict.par.goal.worse(*entry.best, figure) == figure ? *entry.best : figure;
            }
        });
    });
}

} // namespace

void keepProgress(const Guide& guide, CourseProgress& progress)
{
    if (guide.occasion() == Occasion::Showing) {
        return;
    }
    if (const auto* lesson = qobject_cast<const LessonPlayer*>(&guide)) {
        keepPractice(*lesson, progress);
        // An assignment's own lessons and practice have no place among the course's.
        if (guide.occasion() == Occasion::Course || guide.file().isBuiltIn) {
            keepLesson(*lesson, progress);
        }
    } else if (guide.occasion() == Occasion::Course || guide.file().isBuiltIn) {
        keepChallenge(*qobject_cast<const ChallengePlayer*>(&guide), progress);
    }
}

} // namespace offsetlab
