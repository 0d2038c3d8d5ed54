#include "core/teaching/lesson_reader.h"

#include "core/files/action_reader.h"
#include "core/files/expectation_reader.h"
#include "core/files/references.h"
#include "core/files/scene_table.h"
#include "core/teaching/claim_reader.h"
#include "core/teaching/common_keys.h"
#include "core/teaching/question_reader.h"
#include "core/teaching/spot_keys.h"
#include "core/timeline/sweep.h"

#include <fmt/format.h>

namespace offsetlab {

namespace {

using namespace std::string_view_literals;

constexpr std::size_t mostSteps = 100;
constexpr std::array stepChildren{"spotlight"sv, "then_spotlight"sv, "settle"sv, "answer"sv, "task"sv,
                                  "action"sv,    "expect"sv,         "goal"sv,   "scene"sv};
/// In the order of Cue::Kind.
constexpr std::array cueNames{"commit"sv, "rebalance"sv, "duplicate"sv, "loss"sv, "expiry"sv, "crash"sv};

bool addsToScene(const Action& each)
{
    return std::holds_alternative<action::AddTopic>(each) || std::holds_alternative<action::AddProducer>(each)
           || std::holds_alternative<action::AddGroup>(each);
}

bool removesFromCast(const Action& each)
{
    return std::holds_alternative<action::RemoveTopic>(each) || std::holds_alternative<action::RemoveProducer>(each)
           || std::holds_alternative<action::RemoveGroup>(each);
}

/// A step begins a fresh scene if it first replaces a topic, producer or group, or adds one and then plays. An addition
/// that a question asks about waits for the answer, and no action can come before a task.
void splitOffOpening(Step& step)
{
    const auto rest = std::ranges::find_if(
        step.actions, [](const Action& each) { return !addsToScene(each) && !removesFromCast(each); });
    const bool adds = std::any_of(step.actions.begin(), rest, addsToScene);
    const bool removes = std::any_of(step.actions.begin(), rest, removesFromCast);
    const bool plays = step.until || step.play > Millis{0};
    if (step.tasks.empty() && adds && (removes || (plays && !step.question))) {
        step.opening.assign(step.actions.begin(), rest);
        step.actions.erase(step.actions.begin(), rest);
    }
}

std::optional<Control> controlIn(const Step& step, const Action& action)
{
    return step.windowParts.panel == Panel::Terminal && isToolAction(action) ? Control::Terminal : controlFor(action);
}

class StepReader {
public:
    StepReader(const Scenario& scenario, WindowParts windowParts, ClaimReader claims,
               std::vector<Diagnostic>& unsupported)
        : m_broker(scenario.broker)
        , m_roster(scenario)
        , m_windowParts(std::move(windowParts))
        , m_claims(std::move(claims))
        , m_unsupported(unsupported)
    {
    }

    Step read(const toml::table& table)
    {
        if (table.contains("practice")) {
            return readPractice(table);
        }
        const toml::table* own = tableUnder(table, "scene", "step.scene");
        if (own == nullptr) {
            return readWritten(table);
        }
        LoadedScenario loaded = readSceneTable(*own, m_broker);
        std::ranges::copy(loaded.unsupported, std::back_inserter(m_unsupported));
        Step step = StepReader(loaded.scenario, m_windowParts, m_claims, m_unsupported).readWritten(table);
        std::ignore = m_claims.take();
        step.scene = Shared(std::move(loaded.scenario));
        return step;
    }

    /// One that may name whatever the steps have added.
    Action readLastAction(const toml::table& table)
    {
        TableReader keys(table, "[[lesson.free_play]]");
        Action action = readAction(keys, m_roster, m_unsupported);
        m_roster.add(action);
        return action;
    }

private:
    Step readPractice(const toml::table& table)
    {
        TableReader reader(table, "a [[step]] with practice");
        Step step{.practice = Step::Practice{readProse(reader, "practice"), reader.text("title").value_or("")},
                  .windowParts = {.isPlain = m_windowParts.isPlain},
                  .notes = brief(reader, "notes", reader.text("notes").value_or("")),
                  .line = reader.line("practice")};
        reader.finish(KafkaRole::None, m_unsupported);
        return step;
    }

    Step readWritten(const toml::table& table)
    {
        TableReader reader(table, "[[step]]", stepChildren);
        Step step{.title = m_claims.unmarked(reader.text("title").value_or(""), Moment::Start, reader.line("title")),
                  .text = m_claims.readText(reader, "text", Moment::Start),
                  .withheld = readWithheld(reader),
                  .sweeps = reader.flag("sweep").value_or(false),
                  .notes = brief(reader, "notes", reader.text("notes").value_or("")),
                  .line = reader.line()};
        step.windowParts = m_windowParts = readWindowParts(reader, m_windowParts);
        step.command = brief(reader, "command", reader.text("command").value_or(""));
        step.windowParts.panel = step.command.empty() ? step.windowParts.panel : Panel::Terminal;
        readPlayLength(reader, step);
        for (const toml::table* task : tablesUnder(table, "task", "step.task")) {
            readTask(*task, step);
        }
        for (const toml::table* action : tablesUnder(table, "action", "step.action")) {
            readStepAction(*action, step);
        }
        readUntil(reader, step);
        readAsked(table, reader, step);
        step.then = m_claims.unmarked(brief(reader, "then", reader.text("then").value_or("")), Moment::End,
                                      reader.line("then"));
        step.spots = readSpots(table, "spotlight", m_roster, step.windowParts);
        step.thenSpots = table.contains("then_spotlight")
                             ? readSpots(table, "then_spotlight", m_roster, step.windowParts)
                             : step.spots;
        for (const toml::table* expected : tablesUnder(table, "expect", "step.expect")) {
            TableReader keys(*expected, "[[step.expect]]");
            step.expectations.push_back(readExpectation(keys, m_roster, m_unsupported));
        }
        // So that a misspelling of it is recognised.
        reader.node("practice");
        reader.finish(KafkaRole::None, m_unsupported);
        step.claims = m_claims.take();
        splitOffOpening(step);
        return step;
    }

    void readAsked(const toml::table& table, TableReader& reader, Step& step)
    {
        QuestionReader asked(table, reader, m_roster, m_claims, m_unsupported);
        step.question = asked.question();
        step.aim = asked.aim();
        step.isUnaided = reader.flag("unaided").value_or(false);
        step.skill = readNamed<Skill>(reader, "skill", skillNames);
        if (step.question && step.aim) {
            reader.fail("aim", "a step has a question or an aim, and not both");
        }
        if (!step.asks() && (step.isUnaided || step.skill)) {
            reader.fail(step.skill ? "skill" : "unaided",
                        "this is said of a question or a goal, and the step has none");
        }
        const bool isOnStage = step.aim || (step.question && step.question->isOnStage());
        if (isOnStage && step.windowParts.view == StageView::Map) {
            reader.fail(step.aim ? "aim" : "ask",
                        R"(this cannot be done on the map; give this step view = "logs" or "close-up")");
        }
        if (!step.aim) {
            return;
        }
        // The student needs whatever controls the step's own way takes.
        std::vector<Action> moves = step.actions;
        std::ranges::transform(step.later, std::back_inserter(moves), &Step::Later::action);
        for (const Action& move : moves) {
            if (const std::optional<Control> control = controlIn(step, move)) {
                step.windowParts.add(*control);
            }
        }
    }

    void readStepAction(const toml::table& table, Step& step)
    {
        TableReader keys(table, "[[step.action]]");
        const Millis delay = keys.time("delay").value_or(Millis{0});
        if (delay > step.play) {
            keys.fail("delay", "this would come after the step has ended; give the step a play of at least as long");
        }
        const Action action = readAction(keys, m_roster, m_unsupported);
        m_roster.add(action);
        if (delay > Millis{0}) {
            step.later.push_back({delay, action});
        } else {
            step.actions.push_back(action);
        }
    }

    static Spoilers readWithheld(TableReader& reader)
    {
        Spoilers marks;
        for (const std::string& name : reader.texts("withhold").value_or(std::vector<std::string>())) {
            marks.insert(
                idAt<Spoiler>(reader.reference("withhold", name, "mark", {spoilerNames.begin(), spoilerNames.end()})));
        }
        return marks;
    }

    void readTask(const toml::table& table, Step& step)
    {
        TableReader reader(table, "[[step.task]]");
        const std::int64_t times = reader.integer("times", 1, 20).value_or(1);
        const Action task = readAction(reader, m_roster, m_unsupported);
        const std::optional<Control> control = controlIn(step, task);
        if (!control) {
            reader.fail("do", "no single click or drag does this; make it a [[step.action]], which the lesson does "
                              "itself, or repeat a task with times");
        }
        if (step.windowParts.view == StageView::Map) {
            reader.fail("do", R"(the map has no controls for a task; give this step view = "logs" or "close-up")");
        }
        step.windowParts.add(*control);
        for (std::int64_t round = 0; round < times; ++round) {
            m_roster.add(step.tasks.emplace_back(task));
        }
    }

    void readUntil(TableReader& reader, Step& step) const
    {
        if (const auto cue = readNamed<Cue::Kind>(reader, "until", cueNames)) {
            step.until = {*cue, reader.text("of").value_or("")};
            const Scope unlessCrash = cue == Cue::Kind::Expiry ? Scope::Topic : Scope::Group;
            const Scope scope = cue == Cue::Kind::Crash ? Scope::Consumer : unlessCrash;
            if (reader.has("of")) {
                reader.reference("of", step.until->subject, keyOf(scope), m_roster.names(scope));
            }
        } else if (reader.has("of")) {
            reader.fail("of", "of says whose event until waits for, and this step has no until");
        }
    }

    static void readPlayLength(TableReader& reader, Step& step)
    {
        if (const auto play = reader.value({"play", SettingType::Time, 0, Millis(std::chrono::days{30}).count()})) {
            step.play = Millis{std::get<std::int64_t>(*play)};
        }
        if (const auto speed = reader.value({"speed", SettingType::Rate, 0, 86'400})) {
            if (step.speed.emplace(std::get<double>(*speed)) < 0.1) {
                reader.fail("speed", "speed must be 0.1 or more");
            }
        }
    }

    BrokerSettings m_broker;
    Roster m_roster;
    /// As the steps so far have left it.
    WindowParts m_windowParts;
    ClaimReader m_claims;
    std::vector<Diagnostic>& m_unsupported;
};

} // namespace

std::optional<Lesson> readLesson(const toml::table& document, const Scenario& scenario,
                                 std::vector<Diagnostic>& unsupported)
{
    const toml::table* heading = tableUnder(document, "lesson", "lesson");
    const std::vector<const toml::table*> steps = tablesUnder(document, "step", "step");
    if (heading == nullptr && steps.empty()) {
        return std::nullopt;
    }
    const toml::table absent;
    const toml::table& keys = heading != nullptr ? *heading : absent;
    TableReader reader(keys, "[lesson]", std::array{"free_play"sv});
    if (steps.empty() || steps.size() > mostSteps) {
        reader.fail({}, fmt::format("a lesson needs from 1 to {} [[step]] tables", mostSteps));
    }

    Lesson lesson{.minutes = reader.integer("minutes", 1, 600).value_or(std::ssize(steps)),
                  .picture = indexOf(reader.integer("picture", 1, std::ssize(steps)).value_or(std::ssize(steps)) - 1)};
    lesson.isChecked = reader.flag("checked").value_or(false);
    lesson.challenge = reader.text("challenge").value_or("");
    ClaimReader claims(lesson.isChecked);
    claims.readHeading(reader, scenario.run);
    StepReader stepReader(scenario, readWindowParts(reader, {.view = scenario.run.view}), std::move(claims),
                          unsupported);
    reader.finish(KafkaRole::None, unsupported);
    for (const toml::table* step : steps) {
        if (const Step& read = lesson.steps.emplace_back(stepReader.read(*step));
            read.sweeps && !Sweep::defaultConsumer(scenario)) {
            throw ScenarioError(read.line, "a sweep crashes a consumer, and the lesson declares none");
        }
    }
    for (const toml::table* action : tablesUnder(keys, "free_play", "lesson.free_play")) {
        lesson.freePlay.push_back(stepReader.readLastAction(*action));
    }
    return lesson;
}

} // namespace offsetlab
