#include "core/scenario/scenario_reader.h"

#include "core/scenario/action_reader.h"
#include "core/scenario/quantities.h"
#include "core/scenario/references.h"
#include "core/scenario/report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <limits>
#include <set>

namespace offsetlab {
namespace {

using namespace std::string_view_literals;

constexpr std::array tableNames{"broker"sv, "topic"sv, "producer"sv, "group"sv, "action"sv, "expect"sv};

bool isLegalTopicName(std::string_view name)
{
    constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-";
    return name.size() <= 249 && name != "." && name != ".."
           && name.find_first_not_of(allowed) == std::string_view::npos;
}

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
        for (auto state = number(GroupState::Dead); state <= number(GroupState::Stable); ++state) {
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
        if (m_scenario.topics.empty()) {
            throw ScenarioError(0, "a scenario needs at least one [[topic]]");
        }
        readEach("producer", &DocumentReader::readProducerTable);
        readEach("group", &DocumentReader::readGroupTable);
        std::vector<TableReader> actions = tables("action");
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
    static std::string readNewName(TableReader& reader, const std::vector<Spec>& earlier)
    {
        std::string name = reader.required("name", reader.text("name"));
        if (folded(name).empty()) {
            reader.fail("name", "name cannot be empty");
        }
        if (std::ranges::find(earlier, name, &Spec::name) != earlier.end()) {
            reader.fail("name", fmt::format("the name {:?} is used twice", name));
        }
        return name;
    }

    void readTopLevel()
    {
        TableReader reader(m_document, "the top level", tableNames);
        const std::int64_t format = reader.integer("format", 1, std::numeric_limits<std::int64_t>::max()).value_or(1);
        if (format > scenarioFormat) {
            reader.fail("format",
                        fmt::format("this file has format {}, and this version of Offset Lab reads up to format {}",
                                    format, scenarioFormat));
        }
        m_scenario.run = withChanges(runSettings(), reader.changes(runSettings()));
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
        const std::string name = readNewName(reader, m_scenario.topics);
        if (!isLegalTopicName(name)) {
            reader.fail("name",
                        fmt::format("Kafka does not allow {:?} as a topic name: use up to 249 of a-z, A-Z, 0-9, "
                                    "\".\", \"_\" and \"-\"",
                                    name));
        }
        m_scenario.topics.push_back({name, withChanges(topicSettings(), reader.changes(topicSettings()))});
        reader.finish(KafkaRole::Topic, m_warnings);
    }

    void readProducerTable(TableReader& reader)
    {
        m_scenario.producers.push_back({readNewName(reader, m_scenario.producers), readTopic(reader, m_scenario),
                                        withChanges(producerSettings(), reader.changes(producerSettings()))});
        reader.finish(KafkaRole::Producer, m_warnings);
    }

    void readGroupTable(TableReader& reader)
    {
        GroupSpec group{readNewName(reader, m_scenario.groups), readSubscription(reader),
                        withChanges(groupSettings(), reader.changes(groupSettings())),
                        withChanges(consumerSettings(), consumerChanges(reader))};
        reader.finish(KafkaRole::Consumer, m_warnings);
        if (!heartbeatFitsSession(group.consumer)) {
            reader.fail("heartbeat.interval.ms",
                        fmt::format("heartbeat.interval.ms ({}) must be less than session.timeout.ms ({})",
                                    formatTime(group.consumer.heartbeatInterval),
                                    formatTime(group.consumer.sessionTimeout)));
        }
        m_scenario.groups.push_back(std::move(group));
    }

    std::vector<TopicId> readSubscription(TableReader& reader) const
    {
        const std::vector<std::string> all = namesOf(m_scenario.topics);
        std::set<TopicId> topics;
        for (const std::string& name : reader.texts("topics").value_or(all)) {
            topics.insert(idAt<TopicId>(reader.reference("topics", name, "topic", all)));
        }
        if (topics.empty()) {
            reader.fail("topics", "topics needs at least one topic; leave it out to read them all");
        }
        return {topics.begin(), topics.end()};
    }

    void readExpectTable(TableReader& reader)
    {
        Expectation expectation{.at = reader.time("at").value_or(m_scenario.run.duration)};
        if (reader.has("group")) {
            expectation.group = readGroup(reader, m_scenario);
        }
        if (reader.has("topic") || reader.has("partition")) {
            const TopicId topic = readTopic(reader, m_scenario);
            const TopicSpec& spec = m_scenario.topics[indexOf(topic)];
            expectation.partition = {topic, reader.required("partition", readPartition(reader, spec))};
            const GroupSpec* group = expectation.group ? &m_scenario.groups[indexOf(*expectation.group)] : nullptr;
            if (group != nullptr && !std::ranges::binary_search(group->topics, topic)) {
                reader.fail("group", fmt::format("{} does not read {}", group->name, spec.name));
            }
        }
        const std::size_t before = m_scenario.expectations.size();
        const auto fields = reportFields(expectation.group.has_value(), expectation.partition.has_value());
        for (const std::string_view field : fields) {
            if (reader.has(field)) {
                expectation.field = field;
                expectation.value = expectedValue(reader, field);
                expectation.line = reader.line(field);
                m_scenario.expectations.push_back(expectation);
            }
        }
        reader.finish(KafkaRole::None, m_warnings);
        if (m_scenario.expectations.size() == before) {
            reader.fail({}, fmt::format("this [[expect]] checks nothing; give it one of {}", fmt::join(fields, ", ")));
        }
    }

    const toml::table& m_document;
    Scenario m_scenario;
    std::vector<Diagnostic> m_warnings;
};

} // namespace

tl::expected<LoadedScenario, Diagnostic> readScenario(std::string_view text)
{
    try {
        return DocumentReader(toml::parse(text)).read();
    } catch (const toml::parse_error& error) {
        return tl::make_unexpected(
            Diagnostic{error.source().begin.line, fmt::format("not valid TOML: {}", error.description())});
    } catch (const ScenarioError& error) {
        return tl::make_unexpected(Diagnostic{error.line, error.what()});
    }
}

} // namespace offsetlab
