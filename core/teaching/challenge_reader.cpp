#include "core/teaching/challenge_reader.h"

#include "core/files/action_reader.h"
#include "core/files/references.h"
#include "core/teaching/claim_reader.h"
#include "core/teaching/common_keys.h"
#include "core/views/setting_sheet.h"

#include <fmt/format.h>

namespace offsetlab {

namespace {

class ChallengeReader {
public:
    ChallengeReader(const Scenario& scenario, std::vector<Diagnostic>& unsupported)
        : m_scenario(scenario)
        , m_roster(scenario)
        , m_unsupported(unsupported)
    {
    }

    Challenge read(const toml::table& table)
    {
        constexpr std::array<std::string_view, 4> children{"goal", "par", "setting", "move"};
        TableReader reader(table, "[challenge]", children);
        m_challenge.minutes = reader.integer("minutes", 1, 600).value_or(5);
        m_challenge.text = readProse(reader, "text");
        for (const std::string& hint : reader.texts("hints").value_or(std::vector<std::string>())) {
            m_challenge.hints.push_back(brief(reader, "hints", hint));
        }
        m_challenge.debrief = brief(reader, "debrief", reader.text("debrief").value_or(""));
        m_challenge.moral = brief(reader, "moral", reader.text("moral").value_or(""));
        m_challenge.isChecked = reader.flag("checked").value_or(false);
        m_challenge.skill = readNamed<Skill>(reader, "skill", skillNames);
        m_challenge.line = reader.line();
        readLimits(reader);
        // Its marks are read last, since they can name the goals.
        reader.node("numbers");
        reader.finish(KafkaRole::None, m_unsupported);

        for (const toml::table* goal : tablesUnder(table, "goal", "challenge.goal")) {
            m_challenge.goals.push_back(readGoal({*goal, "[[challenge.goal]]"}));
        }
        const toml::table* par = tableUnder(table, "par", "challenge.par");
        if (m_challenge.goals.empty() || par == nullptr) {
            reader.fail({}, "a challenge needs at least one [[challenge.goal]], and a [challenge.par]");
        }
        m_challenge.par = readGoal({*par, "[challenge.par]"});
        for (const toml::table* setting : tablesUnder(table, "setting", "challenge.setting")) {
            readOfferedSetting({*setting, "[[challenge.setting]]"});
        }
        for (const toml::table* move : tablesUnder(table, "move", "challenge.move")) {
            readMove({*move, "[[challenge.move]]"});
        }
        if (m_challenge.offered.empty() == m_challenge.moves.empty()) {
            reader.fail("moves", "a challenge is met either with [[challenge.setting]] tables or with moves, and needs "
                                 "exactly one of the two");
        }
        readClaims(reader);
        return std::move(m_challenge);
    }

private:
    void readClaims(TableReader& reader)
    {
        ClaimReader claims(m_challenge.isChecked);
        for (const Goal& goal : m_challenge.goals) {
            claims.define(fmt::format("goal.{}", measureNames.at(indexOf(goal.measure))),
                          static_cast<double>(goal.bound));
        }
        claims.define("par", static_cast<double>(m_challenge.par.bound));
        claims.define("spread", static_cast<double>(m_challenge.spread.count()));
        claims.readHeading(reader, m_scenario.run);
        m_challenge.text = claims.unmarked(m_challenge.text, Moment::Start, reader.line("text"));
        for (std::string& hint : m_challenge.hints) {
            hint = claims.unmarked(hint, Moment::Start, reader.line("hints"));
        }
        m_challenge.debrief = claims.unmarked(m_challenge.debrief, Moment::End, reader.line("debrief"));
        m_challenge.moral = claims.unmarked(m_challenge.moral, Moment::Start, reader.line("moral"));
        m_challenge.claims = claims.take();
    }

    void readLimits(TableReader& reader)
    {
        m_challenge.moves = readControls(reader, "moves");
        m_challenge.mostMoves = reader.integer("most_moves", 1, 1000);
        m_challenge.mostChanges = reader.integer("most_changes", 1, 1000);
        m_challenge.windowParts = readWindowParts(reader, {{Control::Groups, Control::Banner}, Panel::Chart});
        for (const Control control : m_challenge.moves) {
            m_challenge.windowParts.add(control);
        }
        // Moves are made on one run's offsets, and would mean nothing on another's.
        if (m_challenge.moves.empty()) {
            m_challenge.seeds = reader.integer("seeds", 1, 20).value_or(5);
            m_challenge.spread = reader.time("spread").value_or(Millis{0});
        } else if (reader.has("seeds") || reader.has("spread")) {
            reader.fail(reader.has("seeds") ? "seeds" : "spread",
                        "a challenge with moves is judged on the one run that they were made in");
        }
        if (m_scenario.clock.value_or(Clock{}).now >= m_scenario.run.duration) {
            reader.fail({}, "a challenge runs from time to duration, so duration must be the later");
        }
    }

    Goal readGoal(TableReader reader)
    {
        Goal goal{.measure = reader.required("measure", readNamed<Measure>(reader, "measure", measureNames)),
                  .atLeast = reader.has("at_least")};
        const std::vector<std::string> groups = m_roster.names(Scope::Group);
        const bool isImplied = !reader.has("group") && (groups.size() == 1 || goal.measure == Measure::Moves);
        if (!isImplied) {
            goal.group = readName(reader, m_roster, Scope::Group);
        } else if (goal.measure != Measure::Moves) {
            goal.group = groups.front();
        }
        if (goal.atLeast && reader.has("at_most")) {
            reader.fail("at_most", "give at_most or at_least, and not both");
        }
        const std::string_view key = goal.atLeast ? "at_least" : "at_most";
        const SettingType type = goal.measure == Measure::Stalled ? SettingType::Time : SettingType::Count;
        const std::optional<SettingValue> bound =
            reader.value({key, type, 0, std::numeric_limits<std::int64_t>::max()});
        if (!bound) {
            reader.failMissing(key);
        }
        goal.bound = std::get<std::int64_t>(*bound);
        reader.finish(KafkaRole::None, m_unsupported);
        return goal;
    }

    void readOfferedSetting(TableReader reader)
    {
        Subject subject{Scope::Broker};
        for (const Scope scope : {Scope::Topic, Scope::Producer, Scope::Group}) {
            if (subject.scope == Scope::Broker && reader.has(keyOf(scope))) {
                subject = {scope, readName(reader, m_roster, scope)};
            }
        }
        const SettingSheet sheet = declaredSettings(m_scenario, subject);
        std::vector<std::string> names;
        for (const SettingRow& row : sheet) {
            names.emplace_back(row.info->name);
        }
        const SettingRow& row = sheet.at(reader.reference("name", reader.required("name", reader.text("name")),
                                                          fmt::format("{} setting", keyOf(subject.scope)), names));
        OfferedSetting offer{subject, row.info, row.value};
        if (std::ranges::any_of(m_challenge.offered, [&](const OfferedSetting& other) {
                return other.subject == subject && other.setting == row.info;
            })) {
            reader.fail("name", fmt::format("{} is offered twice", row.info->name));
        }

        const toml::node* choices = reader.node("choices");
        if (choices == nullptr || !choices->is_array() || choices->as_array()->empty()) {
            reader.fail("choices", "choices must list the values that the student can choose from");
        }
        for (const toml::node& choice : *choices->as_array()) {
            offer.choices.push_back(valueOf(*row.info, choice));
        }
        if (std::ranges::count(offer.choices, offer.declared) == 0) {
            offer.choices.insert(offer.choices.begin(), offer.declared);
        }
        if (const toml::node* solution = reader.node("solution")) {
            const SettingValue value = valueOf(*row.info, *solution);
            if (std::ranges::count(offer.choices, value) == 0) {
                reader.fail("solution", "the solution must be one of the choices");
            }
            m_challenge.solution.tweaks.push_back(offer.tweak(value));
        }
        reader.finish(KafkaRole::None, m_unsupported);
        m_challenge.offered.push_back(std::move(offer));
    }

    /// Reads a value as if it stood under the setting's own key.
    static SettingValue valueOf(const SettingInfo& setting, const toml::node& node)
    {
        toml::table table;
        node.visit([&](const auto& value) { table.insert(setting.name, value); });
        try {
            TableReader reader(table, "choices");
            return reader.required(setting.name, reader.value(setting));
        } catch (const ScenarioError& error) {
            throw ScenarioError(node.source().begin.line, error.what());
        }
    }

    void readMove(TableReader reader)
    {
        const Millis at = reader.required("at", reader.time("at"));
        m_roster.add(
            m_challenge.solution.moves.emplace_back(TimedAction{at, true, readAction(reader, m_roster, m_unsupported)})
                .action);
    }

    const Scenario& m_scenario;
    Roster m_roster;
    std::vector<Diagnostic>& m_unsupported;
    Challenge m_challenge;
};

} // namespace

std::optional<Challenge> readChallenge(const toml::table& document, const Scenario& scenario,
                                       std::vector<Diagnostic>& unsupported)
{
    const toml::table* table = tableUnder(document, "challenge", "challenge");
    return table != nullptr ? std::optional(ChallengeReader(scenario, unsupported).read(*table)) : std::nullopt;
}

} // namespace offsetlab
