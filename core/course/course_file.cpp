#include "core/course/course_file.h"

#include "core/course/assignment_reader.h"
#include "core/files/journal_text.h"
#include "core/files/scene_table.h"
#include "core/practice/practice.h"
#include "core/teaching/challenge_reader.h"
#include "core/teaching/lesson_reader.h"
#include "core/timeline/timeline.h"
#include "core/views/directory.h"

namespace offsetlab {

namespace {

bool isTooMuchToJudge(const Scenario& scenario)
{
    Timeline timeline(scenario, Timeline::Keep::Nothing);
    timeline.setWorkLimit(300'000);
    timeline.seek(scenario.run.duration);
    return timeline.destination() || limitReached(timeline.world());
}

template <typename Value>
Value orThrow(tl::expected<Value, Diagnostic> outcome)
{
    if (!outcome) {
        throw ScenarioError(outcome.error().line, outcome.error().message);
    }
    return *std::move(outcome);
}

CourseFile readTables(const toml::table& document, const JournalledText& parts, const std::string& title,
                      std::int64_t mostWork)
{
    if (document.contains("hand_in")) {
        throw ScenarioError(0, "this is a student's hand-in; give its folder to Class report");
    }
    if (document.contains("assignment")) {
        return {.assignment = readAssignmentTables(document, title)};
    }
    CourseFile file{readSceneTable(document, {})};
    file.scenario.journal = parts.journal();
    if (file.scenario.run.title.empty()) {
        file.scenario.run.title = title;
    }
    std::optional<Lesson> lesson = readLesson(document, file.scenario, file.unsupported);
    file.challenge = readChallenge(document, file.scenario, file.unsupported);
    if (lesson && file.challenge) {
        throw ScenarioError(file.challenge->line, "a file has steps or a [challenge], and not both");
    }
    if (file.challenge && isTooMuchToJudge(file.scenario)) {
        throw ScenarioError(
            file.challenge->line,
            "too much happens in this challenge to judge it while someone waits; shorten it, or lower the rate");
    }
    if (lesson) {
        file.script = orThrow(
            Script::of(file.scenario, orThrow(withPracticeMade(*std::move(lesson), file.scenario.run.seed)), mostWork));
    }
    return file;
}

} // namespace

tl::expected<CourseFile, Diagnostic> readCourseFile(std::string_view text, const std::string& title,
                                                    std::int64_t mostWork)
{
    const JournalledText parts(text);
    return readDocument(parts.scene(),
                        [&](const toml::table& document) { return readTables(document, parts, title, mostWork); });
}

} // namespace offsetlab
