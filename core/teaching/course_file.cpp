#include "core/teaching/course_file.h"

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

} // namespace

tl::expected<CourseFile, Diagnostic> readCourseFile(std::string_view text, const std::string& title,
                                                    std::int64_t mostWork)
{
    auto loaded = readScenario(text);
    if (!loaded) {
        return tl::make_unexpected(loaded.error());
    }
    CourseFile file{*std::move(loaded)};
    if (file.scenario.run.title.empty()) {
        file.scenario.run.title = title;
    }
    std::optional<Lesson> lesson;
    try {
        const toml::table document = toml::parse(text);
        lesson = readLesson(document, file.scenario, file.unsupported);
        file.challenge = readChallenge(document, file.scenario, file.unsupported);
    } catch (const ScenarioError& error) {
        return tl::make_unexpected(Diagnostic{error.line, error.what()});
    }
    if (lesson && file.challenge) {
        return tl::make_unexpected(Diagnostic{file.challenge->line, "a file has steps or a [challenge], and not both"});
    }
    if (file.challenge && isTooMuchToJudge(file.scenario)) {
        return tl::make_unexpected(Diagnostic{
            file.challenge->line,
            "too much happens in this challenge to judge it while someone waits; shorten it, or lower the rate"});
    }
    if (lesson) {
        auto script = Script::of(file.scenario, *std::move(lesson), mostWork);
        if (!script) {
            return tl::make_unexpected(script.error());
        }
        file.script = *std::move(script);
    }
    return file;
}

} // namespace offsetlab
