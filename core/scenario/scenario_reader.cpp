#include "core/scenario/scenario_reader.h"

#include "core/scenario/action_reader.h"
#include "core/scenario/quantities.h"
#include "core/scenario/report.h"
#include "core/scenario/spec_reader.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <limits>
#include <set>

namespace offsetlab {
namespace {

using namespace std::string_view_literals;

constexpr std::array tableNames{"broker"sv, "topic"sv, "producer"sv, "group"sv, "action"sv, "expect"sv};

ReportValue expectedValue(TableReader& reader, std::string_view field)
{
    const std::optional<std::string> word = reader.node(field)->value_exact<std::string>();
    if (word && folded(*word) == "none") {
        return {};
    }
    if (field == "owner") {
        return *reader.text(field);
    }
    if (field == "state") {
        std::vector<std::string> names;
        for (auto state = number(GroupState::Dead); state <= number(GroupState::Reconciling); ++state) {
            names.emplace_back(nameOf(GroupState{state}));
        }
        const std::string given = *reader.text(field);
        const auto match = std::ranges::find(names, folded(given), folded);
        return names[reader.reference(field, match == names.end() ? given : *match, "group state", names)];
    }
    constexpr std::int64_t largest = std::numeric_limits<std::int64_t>::max();
    return *reader.integer(field, field == "lag" ? -largest : 0, largest);
}

class DocumentReader {
public:
    explicit DocumentReader(const toml::table& document)
        : m_document(document)
    {
    }

    LoadedScenario read()
    {
        readTopLevel();
        readBroker();
        readEach("topic", &DocumentReader::readTopicTable);
        std::vector<TableReader> actions = tables("action");
        if (!m_document.contains("topic") && !std::ranges::any_of(actions, addsTopic)) {
            throw ScenarioError(0, "a scenario needs at least one [[topic]]");
        }
        readEach("producer", &DocumentReader::readProducerTable);
        readEach("group", &DocumentReader::readGroupTable);
        m_scenario.actions = readActions(actions, m_scenario, m_warnings);
        readEach("expect", &DocumentReader::readExpectTable);
        std::ranges::stable_sort(m_warnings, {}, &Diagnostic::line);
        return {std::move(m_scenario), std::move(m_warnings)};
    }

private:
    std::vector<TableReader> tables(std::string_view name) const
    {
        std::vector<TableReader> readers;
        const toml::node* node = m_document.get(name);
        if (node == nullptr) {
            return readers;
        }
        const toml::array* list = node->as_array();
        if (list == nullptr || !(list->empty() || list->is_array_of_tables())) {
            throw ScenarioError(node->source().begin.line,
                                fmt::format("each {0} is a table that starts with [[{0}]], in double brackets", name));
        }
        for (const toml::node& table : *list) {
            readers.emplace_back(*table.as_table(), fmt::format("[[{}]]", name));
        }
        return readers;
    }

    void readEach(std::string_view name, void (DocumentReader::*readTable)(TableReader&))
    {
        for (TableReader& reader : tables(name)) {
            (this->*readTable)(reader);
        }
    }

    template <typename Spec>
    void declare(TableReader& reader, KafkaRole role, std::vector<Spec>& earlier, Spec spec)
    {
        if (std::ranges::find(earlier, spec.name, &Spec::name) != earlier.end()) {
            reader.fail("name", fmt::format("the name {:?} is used twice", spec.name));
        }
        reader.finish(role, m_warnings);
        earlier.push_back(std::move(spec));
    }

    void readTopLevel()
    {
        TableReader reader(m_document, "the top level", tableNames);
        const std::int64_t format = reader.integer("format", 1, std::numeric_limits<std::int64_t>::max()).value_or(1);
        if (format > scenarioFormat) {
            reader.fail("format",
                        fmt::format("this file has format {}, and this version of Offset Lab reads up to format {}; "
                                    "open it with a newer version",
                                    format, scenarioFormat));
        }
        m_scenario.run = withChanges(runSettings(), reader.changes(runSettings()));
        if (reader.has("time") || reader.has("reached")) {
            const Millis now = reader.time("time").value_or(Millis{0});
            m_scenario.clock = {now, std::max(now, reader.time("reached").value_or(now))};
        }
        reader.finish(KafkaRole::None, m_warnings);
    }

    void readBroker()
    {
        const toml::node* node = m_document.get("broker");
        if (node == nullptr) {
            return;
        }
        if (!node->is_table()) {
            throw ScenarioError(node->source().begin.line, "there is one broker table: [broker], in single brackets");
        }
        TableReader reader(*node->as_table(), "[broker]");
        m_scenario.broker = withChanges(brokerSettings(), reader.changes(brokerSettings()));
        reader.finish(KafkaRole::Broker, m_warnings);
    }

    void readTopicTable(TableReader& reader)
    {
        declare(reader, KafkaRole::Topic, m_scenario.topics, readTopicSpec(reader));
    }

    void readProducerTable(TableReader& reader)
    {
        declare(reader, KafkaRole::Producer, m_scenario.producers, readProducerSpec(reader, Roster(m_scenario)));
    }

    void readGroupTable(TableReader& reader)
    {
        const GroupSpec group = readGroupSpec(reader, Roster(m_scenario));
        if (m_scenario.topics.empty()) {
            reader.fail({}, "a [[group]] needs at least one [[topic]] to read");
        }
        declare(reader, KafkaRole::Consumer, m_scenario.groups, group);
        for (std::int64_t ordinal = 1; ordinal <= group.settings.consumers; ++ordinal) {
            const std::string name = consumerName(group.name, ordinal, group.consumerNames);
            if (!m_consumers.insert(name).second) {
                reader.fail("names", fmt::format("two consumers have the name {:?}", name));
            }
        }
    }

    void readExpectTable(TableReader& reader)
    {
        const Roster roster(m_scenario);
        Expectation expectation{.at = reader.time("at").value_or(m_scenario.run.duration)};
        if (reader.has("group")) {
            expectation.group = readName(reader, roster, Scope::Group);
        }
        if (reader.has("topic") || reader.has("partition")) {
            const std::string& topic = expectation.topic.emplace(readName(reader, roster, Scope::Topic));
            expectation.partition = reader.required("partition", readPartition(reader, roster, topic));
            if (expectation.group && !roster.reads(*expectation.group, topic)) {
                reader.fail("group", fmt::format("{} does not read {}", *expectation.group, topic));
            }
        }
        const auto fields = reportFields(expectation.group.has_value(), expectation.partition.has_value());
        for (const std::string_view field : fields) {
            if (reader.has(field)) {
                expectation.checks.push_back({std::string(field), expectedValue(reader, field), reader.line(field)});
            }
        }
        reader.finish(KafkaRole::None, m_warnings);
        if (expectation.checks.empty()) {
            reader.fail({}, fmt::format("this [[expect]] checks nothing; give it one of {}", fmt::join(fields, ", ")));
        }
        m_scenario.expectations.push_back(std::move(expectation));
    }

    const toml::table& m_document;
    Scenario m_scenario;
    std::set<std::string> m_consumers;
    std::vector<Diagnostic> m_warnings;
};

/// The format's own names invite one mistake that TOML's words do not explain.
std::string_view adviceOn(const toml::parse_error& error, std::string_view text)
{
    for (auto line = error.source().begin.line; line > 1; --line) {
        const std::size_t end = text.find('\n');
        text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
    }
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    const std::string_view cause = error.description();
    const bool clashes = cause.find("as dotted") != std::string_view::npos
                         || cause.find("existing table 'group'") != std::string_view::npos;
    return clashes && text.starts_with("group")
               ? R"(; beside group = "NAME", put a setting such as "group.protocol" in quotes)"
               : "";
}

} // namespace

tl::expected<LoadedScenario, Diagnostic> readScenario(std::string_view text)
{
    try {
        return DocumentReader(toml::parse(text)).read();
    } catch (const toml::parse_error& error) {
        return tl::make_unexpected(
            Diagnostic{error.source().begin.line,
                       fmt::format("not valid TOML: {}{}", error.description(), adviceOn(error, text))});
    } catch (const ScenarioError& error) {
        return tl::make_unexpected(Diagnostic{error.line, error.what()});
    }
}

} // namespace offsetlab
