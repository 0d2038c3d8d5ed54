#include "core/course/hand_in.h"

#include "core/course/assignment_reader.h"
#include "core/files/action_reader.h"
#include "core/files/file_tables.h"
#include "core/files/quantities.h"
#include "core/files/scene_table.h"
#include "core/teaching/question_reader.h"

#include <fmt/format.h>

namespace offsetlab {

namespace {

using namespace std::string_view_literals;

constexpr std::int64_t mostCounted = 1'000'000;
constexpr std::size_t mostMoves = 1000;

std::string countLine(std::string_view key, std::int64_t count)
{
    return count > 0 ? fmt::format("{} = {}\n", key, count) : std::string();
}

std::string movesLines(const std::vector<TimedAction>& moves, const Scenario& scenario)
{
    std::string lines = "moves = [\n";
    for (const TimedAction& move : moves) {
        FileTable table = untimedTableOf(move.action, scenario);
        table.entries.insert(table.entries.begin(), {"at", tomlText(formatTime(move.at))});
        lines += fmt::format("  {},\n", table.inlineText());
    }
    return moves.empty() ? std::string() : lines + "]\n";
}

std::string lessonLines(const Work& work, const Script& script)
{
    std::string lines = countLine("reached", work.reached) + (work.isSeenToTheEnd ? "ended = true\n" : "");
    for (const auto& [step, part] : work.steps) {
        lines += fmt::format("\n[[hand_in.work.step]]\nnumber = {}\n", step);
        lines += part.firstReply ? fmt::format("first_answer = {}\n", asInFile(*part.firstReply)) : "";
        lines += countLine("attempts", part.attempts) + countLine("hints", part.hints);
        if (part.solution) {
            lines += fmt::format("solved_at = {}\n", tomlText(formatTime(part.solution->at)));
            lines += movesLines(part.solution->moves, script.before(indexOf(step - 1)));
        }
    }
    return lines;
}

std::string challengeLines(const Work& work, const Exercise& exercise)
{
    std::string lines = countLine("attempts", work.attempts) + countLine("hints", work.hints);
    if (!work.solution) {
        return lines;
    }
    lines += "\n[hand_in.work.solution]\n" + movesLines(work.solution->moves, exercise.scenario);
    const std::vector<OfferedSetting>& offered = exercise.challenge->offered;
    for (std::size_t index = 0; index < offered.size(); ++index) {
        for (const Tweak& tweak : work.solution->tweaks) {
            if (tweak == offered[index].tweak(tweak.change.value)) {
                lines += fmt::format("\n[[hand_in.work.solution.setting]]\nnumber = {}\nvalue = {} # {}\n", index + 1,
                                     tomlValue(*offered[index].setting, tweak.change.value), tweak.change.name);
            }
        }
    }
    return lines;
}

void finishTable(const TableReader& reader)
{
    std::vector<Diagnostic> none;
    reader.finish(KafkaRole::None, none);
}

std::int64_t readCount(TableReader& reader, std::string_view key)
{
    return reader.integer(key, 0, mostCounted).value_or(0);
}

std::vector<TimedAction> readMoves(const toml::table& table, const Scenario& scenario)
{
    Roster roster(scenario);
    std::vector<TimedAction> moves;
    std::vector<Diagnostic> unsupported;
    for (const toml::table* move : tablesUnder(table, "moves", "moves")) {
        TableReader reader(*move, "a move");
        if (moves.size() == mostMoves) {
            reader.fail({}, fmt::format("a solution can have {} moves at most", mostMoves));
        }
        const Millis at = reader.required("at", reader.time("at"));
        roster.add(moves.emplace_back(TimedAction{at, true, readAction(reader, roster, unsupported)}).action);
    }
    return moves;
}

void readPart(const toml::table& table, const Script& script, Work& work)
{
    TableReader reader(table, "[[hand_in.work.step]]", std::array{"moves"sv});
    const std::int64_t ordinal =
        reader.required("number", reader.integer("number", 1, std::ssize(script.lesson().steps)));
    const Step& step = script.step(indexOf(ordinal - 1));
    Work::Part part{.attempts = readCount(reader, "attempts"), .hints = readCount(reader, "hints")};
    if (step.question && reader.has("first_answer")) {
        // A practice step is another question for each student, so the answer's own form says what it is.
        const Question form{.asking = reader.node("first_answer")->is_array() ? Asking::Pick : Asking::Number,
                            .reading = step.question->reading};
        part.firstReply = readReply(reader, "first_answer", form);
    }
    if (const std::optional<Millis> at = step.aim ? reader.time("solved_at") : std::nullopt) {
        part.solution = {readMoves(table, script.before(indexOf(ordinal - 1))), *at};
    }
    finishTable(reader);
    if (!work.steps.emplace(static_cast<int>(ordinal), std::move(part)).second) {
        reader.fail("number", fmt::format("step {} is there twice", ordinal));
    }
}

Attempt readAttempt(const toml::table& table, const Exercise& exercise)
{
    finishTable({table, "[hand_in.work.solution]", std::array{"moves"sv, "setting"sv}});
    const std::vector<OfferedSetting>& offered = exercise.challenge->offered;
    Attempt attempt{.moves = readMoves(table, exercise.scenario)};
    for (const toml::table* setting : tablesUnder(table, "setting", "hand_in.work.solution.setting")) {
        TableReader reader(*setting, "a setting");
        const OfferedSetting& offer =
            offered.at(indexOf(reader.required("number", reader.integer("number", 1, std::ssize(offered))) - 1));
        SettingInfo value = *offer.setting;
        value.name = "value";
        attempt.tweaks.push_back(offer.tweak(reader.required("value", reader.value(value))));
        finishTable(reader);
    }
    return attempt;
}

Work readWork(const toml::table& table, const Exercise& exercise)
{
    TableReader reader(table, "[[hand_in.work]]", std::array{exercise.script ? "step"sv : "solution"sv});
    Work work;
    if (exercise.script) {
        work.reached =
            static_cast<int>(reader.integer("reached", 0, std::ssize(exercise.script->lesson().steps)).value_or(0));
        work.isSeenToTheEnd = reader.flag("ended").value_or(false);
        for (const toml::table* part : tablesUnder(table, "step", "hand_in.work.step")) {
            readPart(*part, *exercise.script, work);
        }
    } else {
        work.attempts = readCount(reader, "attempts");
        work.hints = readCount(reader, "hints");
        if (const toml::table* solution = tableUnder(table, "solution", "hand_in.work.solution")) {
            work.solution = readAttempt(*solution, exercise);
        }
    }
    finishTable(reader);
    return work;
}

HandIn readHandInTables(const toml::table& document, const ExerciseSource& source)
{
    const toml::table* table = tableUnder(document, "hand_in", "hand_in");
    if (table == nullptr) {
        throw ScenarioError(0, document.contains("assignment") ? "this is an assignment, with nobody's work in it"
                                                               : "this is no hand-in");
    }
    HandIn handIn{.assignment = readAssignmentTables(document, {})};
    TableReader reader(*table, "[hand_in]", std::array{"work"sv, "end"sv});
    if (!table->contains("end")) {
        reader.fail({}, "its end is missing, so it has been cut short; ask for it again");
    }
    handIn.student = reader.required("name", reader.text("name"));
    handIn.savedAt = reader.text("saved").value_or("");
    finishTable(reader);
    const auto exercises = source(handIn.assignment);
    if (!exercises) {
        throw ScenarioError(0, exercises.error());
    }
    const std::vector<const toml::table*> work = tablesUnder(*table, "work", "hand_in.work");
    if (work.size() != (*exercises)->size()) {
        reader.fail(
            {}, fmt::format("it has work for {} items, and its assignment has {}", work.size(), (*exercises)->size()));
    }
    for (const Exercise& exercise : **exercises) {
        handIn.work.push_back(readWork(*work[handIn.work.size()], exercise));
    }
    return handIn;
}

} // namespace

std::string writeHandIn(const HandIn& handIn, const Exercises& exercises)
{
    std::string text = fmt::format(
        "# A hand-in from Offset Lab. Send it to your teacher as it is.\n{}\n[hand_in]\nname = {}\nsaved = {}\n",
        handIn.assignment.text(), tomlText(handIn.student), tomlText(handIn.savedAt));
    for (std::size_t index = 0; index < exercises.size(); ++index) {
        const Exercise& exercise = exercises[index];
        text += "\n[[hand_in.work]]\n";
        text += exercise.script ? lessonLines(handIn.work.at(index), *exercise.script)
                                : challengeLines(handIn.work.at(index), exercise);
    }
    // Cut anywhere between two lines, it would still be TOML, and look like less work.
    return text + "\n[hand_in.end]\n";
}

tl::expected<HandIn, Diagnostic> readHandIn(std::string_view text, const ExerciseSource& source)
{
    return readDocument(text, [&source](const toml::table& document) { return readHandInTables(document, source); });
}

} // namespace offsetlab
