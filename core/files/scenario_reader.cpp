#include "core/files/scenario_reader.h"

#include "core/files/action_reader.h"
#include "core/files/expectation_reader.h"
#include "core/files/journal_text.h"
#include "core/files/nesting.h"
#include "core/files/scene_table.h"
#include "core/files/spec_reader.h"
#include "core/files/syntax_advice.h"
#include "core/files/topic_defaults.h"
#include "core/scenario/editing.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <limits>
#include <set>

namespace offsetlab {
namespace {

using namespace std::string_view_literals;

// The last three are read by readCourseFile.
constexpr std::array tableNames{"broker"sv, "topic"sv,  "producer"sv, "group"sv,    "action"sv,
                                "expect"sv, "lesson"sv, "step"sv,     "challenge"sv};

class DocumentReader {
public:
    DocumentReader(const toml::table& document, const BrokerSettings& broker)
        : m_document(document)
        , m_scenario{.broker = broker}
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
        m_scenario.actions = readActions(actions, m_scenario, m_unsupported);
        readExpectations();
        std::ranges::stable_sort(m_unsupported, {}, &Diagnostic::line);
        return {std::move(m_scenario), std::move(m_unsupported)};
    }

private:
    std::vector<TableReader> tables(std::string_view name) const
    {
        std::vector<TableReader> readers;
        for (const toml::table* table : tablesUnder(m_document, name, name)) {
            readers.emplace_back(*table, fmt::format("[[{}]]", name));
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
        reader.finish(role, m_unsupported);
        earlier.push_back(std::move(spec));
        if (const std::optional<SceneSize::Excess> excess = declaredSize(m_scenario).excess()) {
            reader.fail({}, fmt::format("a scene can have {} {} at most", excess->most, excess->what));
        }
    }

    void readTopLevel()
    {
        TableReader reader(m_document, "the top level", tableNames);
        checkFormat(reader, scenarioFormat);
        m_scenario.run = withChanges(runSettings(), reader.changes(runSettings()));
        if (reader.has("time") || reader.has("reached")) {
            const Millis now = reader.time("time").value_or(Millis{0});
            m_scenario.clock = {now, std::max(now, reader.time("reached").value_or(now))};
        }
        reader.finish(KafkaRole::None, m_unsupported);
    }

    void readBroker()
    {
        if (const toml::table* table = tableUnder(m_document, "broker", "broker")) {
            TableReader reader(*table, "[broker]");
            m_scenario.broker = withChanges(brokerSettings(), reader.changes(brokerSettings()));
            m_scenario.broker.topicDefaults = readTopicDefaults(reader);
            objectToShareDefaults(reader);
            reader.finish(KafkaRole::Broker, m_unsupported);
        }
    }

    /// They do no harm in a scene without a share group.
    void objectToShareDefaults(TableReader& broker) const
    {
        std::vector<TableReader> groups = tables("group");
        if (std::ranges::none_of(groups, [](TableReader& each) { return each.property("type") == "share"; })) {
            return;
        }
        for (const SettingInfo& setting : groupSettings()) {
            if (const std::string name = fmt::format("group.{}", setting.name);
                isKafkaSetting(KafkaRole::Broker, name) && broker.has(name)) {
                broker.object(name, fmt::format("{} is not modelled; use {} in the [[group]]", name, setting.name));
            }
        }
    }

    void readTopicTable(TableReader& reader)
    {
        const TopicSpec topic = readTopicSpec(reader, m_scenario.broker.topicDefaults);
        if (const std::int64_t count = m_scenario.broker.count; count > 0 && topic.settings.replicationFactor > count) {
            const std::string why = fmt::format("replication.factor = {} needs as many brokers, and count in [broker] "
                                                "is {}; raise that, or leave it out",
                                                topic.settings.replicationFactor, count);
            m_unsupported.push_back({reader.line("replication.factor"), why});
        }
        declare(reader, KafkaRole::Topic, m_scenario.topics, topic);
        m_recordsAtStart += recordsIn(m_scenario.topics.back().logs);
        if (m_recordsAtStart > mostRecordsAtStart) {
            reader.fail("log_end",
                        fmt::format("a scene can begin with {} records at most; raise log_start", mostRecordsAtStart));
        }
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
        // A group.id only labels its group, unless it would make one group of two.
        const toml::node* id = reader.node("group.id");
        if (!m_groupIds.insert(id != nullptr ? id->value_or(group.name) : group.name).second && id != nullptr) {
            reader.object(
                "group.id",
                "two [[group]] tables with one group.id would be one group; give one of them more consumers instead");
        }
        declare(reader, KafkaRole::Consumer, m_scenario.groups, group);
        for (std::int64_t ordinal = 1; ordinal <= group.settings.consumers; ++ordinal) {
            const std::string name = consumerName(group.name, ordinal, group.consumerNames);
            if (!m_consumers.insert(name).second) {
                reader.fail("names", fmt::format("two consumers have the name {:?}", name));
            }
        }
    }

    void readExpectations()
    {
        const Roster roster(m_scenario);
        for (TableReader& reader : tables("expect")) {
            const Millis at = reader.time("at").value_or(m_scenario.run.duration);
            m_scenario.expectations.emplace_back(readExpectation(reader, roster, m_unsupported)).at = at;
        }
    }

    const toml::table& m_document;
    Scenario m_scenario;
    std::int64_t m_recordsAtStart = 0;
    std::set<std::string> m_consumers;
    std::set<std::string> m_groupIds;
    std::vector<Diagnostic> m_unsupported;
};

} // namespace

void checkFormat(TableReader& topLevel, std::int64_t newest)
{
    const std::int64_t format = topLevel.integer("format", 1, std::numeric_limits<std::int64_t>::max()).value_or(1);
    if (format > newest) {
        topLevel.fail("format",
                      fmt::format("this file has format {}, and this version of Offset Lab reads up to format {}; "
                                  "open it with a newer version",
                                  format, newest));
    }
}

tl::expected<toml::table, Diagnostic> parseDocument(std::string_view text)
{
    if (std::optional<Diagnostic> fault = checkEncoding(text)) {
        return tl::make_unexpected(*std::move(fault));
    }
    if (std::optional<Diagnostic> fault = checkNesting(text)) {
        return tl::make_unexpected(*std::move(fault));
    }
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        return tl::make_unexpected(explainSyntaxError(text, error));
    }
}

LoadedScenario readSceneTable(const toml::table& table, const BrokerSettings& broker)
{
    return DocumentReader(table, broker).read();
}

tl::expected<LoadedScenario, Diagnostic> readScenario(std::string_view text)
{
    const JournalledText parts(text);
    return readDocument(parts.scene(), [&parts](const toml::table& document) {
        LoadedScenario loaded = readSceneTable(document, {});
        loaded.scenario.journal = parts.journal();
        return loaded;
    });
}

} // namespace offsetlab
