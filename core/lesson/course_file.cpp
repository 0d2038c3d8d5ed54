#include "core/lesson/course_file.h"

#include "core/lesson/challenge_reader.h"
#include "core/lesson/lesson_reader.h"

namespace offsetlab {

tl::expected<CourseFile, Diagnostic> readCourseFile(std::string_view text, const std::string& title)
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
        lesson = readLesson(document, file.scenario, file.warnings);
        file.challenge = readChallenge(document, file.scenario, file.warnings);
    } catch (const ScenarioError& error) {
        return tl::make_unexpected(Diagnostic{error.line, error.what()});
    }
    if (lesson && file.challenge) {
        return tl::make_unexpected(Diagnostic{file.challenge->line, "a file has steps or a [challenge], and not both"});
    }
    if (lesson) {
        auto script = Script::of(file.scenario, *std::move(lesson));
        if (!script) {
            return tl::make_unexpected(script.error());
        }
        file.script = *std::move(script);
    }
    return file;
}

} // namespace offsetlab
