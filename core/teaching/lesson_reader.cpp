#include "core/teaching/lesson_reader.h"

#include "core/files/action_reader.h"
#include "core/files/expectation_reader.h"
#include "core/files/references.h"
#include "core/files/report.h"
#include "core/teaching/claim_reader.h"
#include "core/teaching/common_keys.h"

#include <fmt/format.h>

namespace offsetlab {

namespace {

using namespace std::string_view_literals;

constexpr std::size_t mostSteps = 100;
constexpr std::size_t mostAnswers = 5;
constexpr std::array stepChildren{"spotlight"sv, "then_spotlight"sv, "settle"sv, "answer"sv,
                                  "task"sv,      "action"sv,         "expect"sv};
/// In the order of Cue::Kind.
constexpr std::array cueNames{"commit"sv, "rebalance"sv, "duplicate"sv, "loss"sv, "expiry"sv, "crash"sv};

std::optional<Scope> scopeOf(Spot::Kind kind)
{
    using enum Spot::Kind;
    switch (kind) {
    case Track:
    case Bookmark:
    case Position:
    case Lag:
    case Group:
    case Counters: return Scope::Group;
    case Producer: return Scope::Producer;
    case Consumer: return Scope::Consumer;
    case Topic:
    case Partition:
    case Records:
    case Earliest:
    case Latest:
    case Panel:
    case Banner: break;
    }
    return std::nullopt;
}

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

class StepReader {
public:
    StepReader(const Scenario& scenario, WindowParts windowParts, ClaimReader claims,
               std::vector<Diagnostic>& unsupported)
        : m_roster(scenario)
        , m_windowParts(std::move(windowParts))
        , m_claims(std::move(claims))
        , m_unsupported(unsupported)
    {
    }

    Step read(const toml::table& table)
    {
        TableReader reader(table, "[[step]]", stepChildren);
        Step step{.title = m_claims.unmarked(reader.text("title").value_or(""), Moment::Start, reader.line("title")),
                  .text = readText(reader, "text", Moment::Start),
                  .withheld = readWithheld(reader),
                  .line = reader.line()};
        step.windowParts = m_windowParts = readWindowParts(reader, m_windowParts);
        for (const toml::table* task : tablesUnder(table, "task", "step.task")) {
            readTask(*task, step);
        }
        for (const toml::table* action : tablesUnder(table, "action", "step.action")) {
            TableReader keys(*action, "[[step.action]]");
            m_roster.add(step.actions.emplace_back(readAction(keys, m_roster, m_unsupported)));
        }
        readPlay(reader, step);
        if (reader.has("question") || table.contains("answer") || table.contains("settle")) {
            step.question = readQuestion(table, reader);
        }
        step.then = m_claims.unmarked(brief(reader, "then", reader.text("then").value_or("")), Moment::End,
                                      reader.line("then"));
        step.spots = readSpots(table, "spotlight", step.windowParts);
        step.thenSpots =
            table.contains("then_spotlight") ? readSpots(table, "then_spotlight", step.windowParts) : step.spots;
        for (const toml::table* expected : tablesUnder(table, "expect", "step.expect")) {
            TableReader keys(*expected, "[[step.expect]]");
            step.expectations.push_back(readExpectation(keys, m_roster, m_unsupported));
        }
        reader.finish(KafkaRole::None, m_unsupported);
        step.claims = m_claims.take();
        splitOffOpening(step);
        return step;
    }

private:
    std::string readText(TableReader& reader, std::string_view key, Moment moment)
    {
        return m_claims.unmarked(readProse(reader, key), moment, reader.line(key));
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
        const std::optional<Control> control = controlFor(task);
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

    void readPlay(TableReader& reader, Step& step) const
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
        if (const auto play = reader.value({"play", SettingType::Time, 0, Millis(std::chrono::days{30}).count()})) {
            step.play = Millis{std::get<std::int64_t>(*play)};
        }
        if (const auto speed = reader.value({"speed", SettingType::Rate, 0, 86'400})) {
            if (step.speed.emplace(std::get<double>(*speed)) < 0.1) {
                reader.fail("speed", "speed must be 0.1 or more");
            }
        }
    }

    Question readQuestion(const toml::table& table, TableReader& reader)
    {
        Question question{.text = readText(reader, "question", Moment::Start)};
        const toml::table* settle = table["settle"].as_table();
        if (settle == nullptr) {
            reader.fail(
                "question",
                R"(a question needs the field that settles it, as in settle = { group = "billing", field = "lost" })");
        }
        TableReader keys(*settle, "settle");
        question.address = readAddress(keys, m_roster);
        const auto fields = reportFields(question.address.group.has_value(), question.address.partition.has_value());
        question.field = fields.at(keys.required("field", keys.choice("field", fields)));
        question.ofChange = keys.flag("change").value_or(false);
        keys.finish(KafkaRole::None, m_unsupported);
        if (question.ofChange && (question.field == "owner" || question.field == "state")) {
            keys.fail("change", fmt::format("change needs a number, and {} is a name", question.field));
        }

        for (const toml::table* answer : tablesUnder(table, "answer", "step.answer")) {
            readAnswer(*answer, question);
        }
        if (question.answers.size() < 2 || question.answers.size() > mostAnswers) {
            reader.fail("question", fmt::format("a question needs from 2 to {} [[step.answer]] tables", mostAnswers));
        }
        if (question.line == 0) {
            reader.fail("question", "one of its answers needs right = true");
        }
        return question;
    }

    void readAnswer(const toml::table& table, Question& question)
    {
        TableReader reader(table, "[[step.answer]]");
        if (!reader.has("value")) {
            reader.failMissing("value");
        }
        // A change can be negative, as only a lag can otherwise.
        const ReportValue value = readReportValue(reader, "value", question.ofChange ? "lag" : question.field);
        if (std::ranges::count(question.answers, value, &Answer::value) > 0) {
            reader.fail("value", "another answer has this value, so the simulation could not tell them apart");
        }
        if (reader.flag("right").value_or(false)) {
            if (question.line != 0) {
                reader.fail("right", "only one answer can be right");
            }
            question.stated = question.answers.size();
            question.line = reader.line("value");
        }
        std::string bare = asInFile(value);
        std::erase(bare, '"');
        const auto* count = std::get_if<std::int64_t>(&value);
        m_claims.define("answer", count != nullptr ? std::optional(static_cast<double>(*count)) : std::nullopt);
        question.answers.push_back({reader.has("text") ? readText(reader, "text", Moment::Start) : bare, value,
                                    readText(reader, "why", Moment::End)});
        m_claims.define("answer", std::nullopt);
        reader.finish(KafkaRole::None, m_unsupported);
    }

    /// What is pointed at is shown too.
    std::vector<Spot> readSpots(const toml::table& step, std::string_view key, WindowParts& windowParts)
    {
        std::vector<Spot> spots;
        const toml::node* given = step.get(key);
        const auto take = [&](const toml::node& node) {
            if (!node.is_table()) {
                throw ScenarioError(
                    node.source().begin.line,
                    fmt::format(R"({} takes a table such as {{ on = "panel" }}, or a list of them)", key));
            }
            TableReader reader(*node.as_table(), std::string(key));
            reveal(spots.emplace_back(readSpot(reader)), windowParts, reader);
        };
        if (given != nullptr && given->is_array()) {
            std::ranges::for_each(*given->as_array(), take);
        } else if (given != nullptr) {
            take(*given);
        }
        return spots;
    }

    Spot readSpot(TableReader& reader)
    {
        Spot spot{reader.required("on", readNamed<Spot::Kind>(reader, "on", Spot::kindNames))};
        const std::optional<Scope> scope = scopeOf(spot.kind);
        if (scope) {
            spot.name = readName(reader, m_roster, *scope);
        }
        if (spot.isInLane() || spot.kind == Spot::Kind::Topic) {
            spot.topic = readName(reader, m_roster, Scope::Topic);
        }
        if (spot.isInLane()) {
            spot.partition = readPartition(reader, m_roster, spot.topic);
        }
        if (spot.isInLane() && scope && !m_roster.reads(spot.name, spot.topic)) {
            reader.fail("group", fmt::format("{} does not read {}", spot.name, spot.topic));
        }
        if (spot.kind == Spot::Kind::Records) {
            constexpr std::int64_t highest = 1'000'000'000;
            const std::int64_t from = reader.required("from", reader.integer("from", 0, highest));
            spot.offsets = {Offset{from}, Offset{reader.integer("to", from, highest).value_or(from) + 1}};
        }
        if (spot.kind == Spot::Kind::Records || spot.kind == Spot::Kind::Lag || spot.kind == Spot::Kind::Consumer) {
            spot.select = reader.flag("select").value_or(false);
        }
        reader.finish(KafkaRole::None, m_unsupported);
        return spot;
    }

    static void reveal(const Spot& spot, WindowParts& windowParts, const TableReader& reader)
    {
        using enum Spot::Kind;
        if (spot.kind == Producer) {
            windowParts.add(Control::Producers);
        } else if (spot.kind == Group || spot.kind == Counters || spot.kind == Consumer) {
            windowParts.add(Control::Groups);
        } else if (spot.kind == Banner) {
            windowParts.add(Control::Banner);
        } else if (spot.kind == Panel && windowParts.panel == offsetlab::Panel::None) {
            reader.fail("on", R"(this step has no panel to point at; give it one, as in panel = "chart")");
        }
    }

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
    TableReader reader(heading != nullptr ? *heading : absent, "[lesson]");
    if (steps.empty() || steps.size() > mostSteps) {
        reader.fail({}, fmt::format("a lesson needs from 1 to {} [[step]] tables", mostSteps));
    }

    Lesson lesson{.minutes = reader.integer("minutes", 1, 600).value_or(std::ssize(steps)),
                  .picture = indexOf(reader.integer("picture", 1, std::ssize(steps)).value_or(std::ssize(steps)) - 1)};
    lesson.isChecked = reader.flag("checked").value_or(false);
    ClaimReader claims(lesson.isChecked);
    claims.readHeading(reader, scenario.run);
    StepReader stepReader(scenario, readWindowParts(reader, {.view = scenario.run.view}), std::move(claims),
                          unsupported);
    reader.finish(KafkaRole::None, unsupported);
    for (const toml::table* step : steps) {
        lesson.steps.push_back(stepReader.read(*step));
    }
    return lesson;
}

} // namespace offsetlab
