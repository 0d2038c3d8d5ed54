#include "core/scenario/action_reader.h"

#include "core/scenario/quantities.h"
#include "core/scenario/references.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

namespace offsetlab {
namespace {

constexpr std::int64_t mostRecordsAtOnce = 1'000'000;
// Far beyond any log, and small enough that sums of offsets cannot overflow.
constexpr std::int64_t largestOffset = 1'000'000'000'000'000;

template <typename Variant>
struct Verbs;

template <typename... Alternatives>
struct Verbs<std::variant<Alternatives...>> {
    static constexpr std::array names{Alternatives::verb...};
    static Action blank(std::size_t index) { return std::array{Action(Alternatives{})...}.at(index); }
};

/// Fills in an action from its table, one overload for each kind.
class ActionFields {
public:
    ActionFields(TableReader& reader, const Scenario& scenario, const std::vector<std::string>& consumers)
        : m_reader(reader)
        , m_scenario(scenario)
        , m_consumers(consumers)
    {
    }

    KafkaRole role() const { return m_role; }

    template <typename NamesOnlyAConsumer>
    void operator()(NamesOnlyAConsumer& action)
    {
        action.consumer = consumer();
    }

    void operator()(action::AddConsumer& add) { add.group = group(); }

    void operator()(action::Process& process)
    {
        process = {consumer(), m_reader.integer("count", 1, largestOffset).value_or(1)};
    }

    void operator()(action::Seek& seek) { seek = {consumer(), topic().name, partition(), offset("offset")}; }
    void operator()(action::MoveBookmark& move) { move = {group(), topic().name, partition(), offset("offset")}; }

    void operator()(action::Produce& produce)
    {
        const TopicSpec* target = nullptr;
        if (m_reader.has("producer")) {
            const ProducerSpec& sender = m_scenario.producers[indexOf(readProducer(m_reader, m_scenario))];
            produce.producer = sender.name;
            target = &m_scenario.topics[indexOf(sender.topic)];
            if (m_reader.has("topic") && &topic() != target) {
                m_reader.fail("topic", fmt::format("{} writes to {:?}", sender.name, target->name));
            }
        } else {
            target = &topic();
        }
        if (m_reader.has("keys") && (m_reader.has("count") || m_reader.has("key"))) {
            m_reader.fail("keys", "keys sends one record for each key, so it cannot go with count or key");
        }
        produce.topic = target->name;
        produce.count = m_reader.integer("count", 1, mostRecordsAtOnce).value_or(1);
        produce.key = m_reader.text("key");
        produce.keys = m_reader.texts("keys").value_or(std::vector<std::string>{});
        if (m_reader.has("keys") && produce.keys.empty()) {
            m_reader.fail("keys", "keys needs at least one key");
        }
        produce.value = m_reader.text("value");
        produce.partition = readPartition(m_reader, *target);
    }

    void operator()(action::ResetOffsets& reset)
    {
        reset = {group(), topic().name, readPartition(m_reader, topic()), resetTarget()};
    }

    void operator()(action::Set& set)
    {
        using Scope = action::Set::Scope;
        const bool onlyTopic = m_scenario.topics.size() == 1;
        const std::string_view scope = oneOf({"topic", "producer", "group", "consumer"}, onlyTopic ? "topic" : "");
        if (scope == "topic") {
            requireTargetFor(producerSettings(), "producer");
            requireTargetFor(consumerSettings(), "group or consumer");
            set = {Scope::Topic, topic().name, liveChanges(topicSettings())};
            m_role = KafkaRole::Topic;
        } else if (scope == "producer") {
            const std::string& name = m_scenario.producers[indexOf(readProducer(m_reader, m_scenario))].name;
            set = {Scope::Producer, name, liveChanges(producerSettings())};
            m_role = KafkaRole::Producer;
        } else {
            liveChanges(groupSettings());
            set = {scope == "group" ? Scope::Group : Scope::Consumer, scope == "group" ? group() : consumer(),
                   consumerChanges(m_reader)};
            m_role = KafkaRole::Consumer;
        }
    }

private:
    const TopicSpec& topic() { return m_scenario.topics[indexOf(readTopic(m_reader, m_scenario))]; }
    std::string group() { return m_scenario.groups[indexOf(readGroup(m_reader, m_scenario))].name; }
    PartitionId partition() { return m_reader.required("partition", readPartition(m_reader, topic())); }
    Offset offset(std::string_view key)
    {
        return Offset{m_reader.required(key, m_reader.integer(key, 0, largestOffset))};
    }

    std::string consumer()
    {
        const std::string name = m_reader.required("consumer", m_reader.text("consumer"));
        return m_consumers[m_reader.reference("consumer", name, "consumer", m_consumers)];
    }

    std::string_view oneOf(std::vector<std::string_view> keys, std::string_view fallback = {})
    {
        const std::string message = fmt::format("this action needs exactly one of {}", fmt::join(keys, ", "));
        std::erase_if(keys, [this](std::string_view key) { return !m_reader.has(key); });
        if (keys.size() > 1 || (keys.empty() && fallback.empty())) {
            m_reader.fail(keys.empty() ? "do" : keys.back(), message);
        }
        return keys.empty() ? fallback : keys.front();
    }

    action::ResetOffsets::Target resetTarget()
    {
        using Reset = action::ResetOffsets;
        const std::string_view mode = oneOf({"to", "shift", "time"});
        if (mode == "shift") {
            return Reset::ShiftBy{*m_reader.integer("shift", -largestOffset, largestOffset)};
        }
        if (mode == "time") {
            return *m_reader.time("time");
        }
        const std::optional<std::string> word = m_reader.node("to")->value_exact<std::string>();
        if (!word || parseInteger(*word)) {
            return offset("to");
        }
        return m_reader.choice("to", {"earliest", "latest"}) == 0U ? Reset::Target(Reset::ToEarliest{})
                                                                   : Reset::ToLatest{};
    }

    template <typename Owner>
    void requireTargetFor(const SettingsTable<Owner>& table, std::string_view target)
    {
        for (const SettingInfo& setting : table) {
            if (m_reader.has(setting.name)) {
                m_reader.fail(setting.name, fmt::format("{} is not a topic's setting; name the {} to set it for",
                                                        setting.name, target));
            }
        }
    }

    template <typename Owner>
    std::vector<SettingChange> liveChanges(const SettingsTable<Owner>& table)
    {
        for (const SettingInfo& setting : table) {
            if (setting.change == Change::Never && m_reader.has(setting.name)) {
                m_reader.fail(setting.name, fmt::format("set cannot change {} during a run", setting.name));
            }
        }
        return m_reader.changes(table);
    }

    TableReader& m_reader;
    const Scenario& m_scenario;
    const std::vector<std::string>& m_consumers;
    KafkaRole m_role = KafkaRole::None;
};

Action blankAction(TableReader& reader)
{
    constexpr const auto& names = Verbs<Action>::names;
    return Verbs<Action>::blank(reader.required("do", reader.choice("do", {names.begin(), names.end()})));
}

/// Those that the groups start with, and those that any add-consumer in the file can bring.
std::vector<std::string> consumerNames(std::vector<TableReader>& tables, const Scenario& scenario)
{
    std::vector<std::int64_t> added(scenario.groups.size());
    for (TableReader& reader : tables) {
        if (std::holds_alternative<action::AddConsumer>(blankAction(reader))) {
            ++added[indexOf(readGroup(reader, scenario))];
        }
    }
    std::vector<std::string> names;
    for (std::size_t i = 0; i < scenario.groups.size(); ++i) {
        for (std::int64_t ordinal = 1; ordinal <= scenario.groups[i].settings.consumers + added[i]; ++ordinal) {
            names.push_back(consumerName(scenario.groups[i].name, ordinal));
        }
    }
    return names;
}

} // namespace

std::vector<TimedAction> readActions(std::vector<TableReader>& tables, const Scenario& scenario,
                                     std::vector<Diagnostic>& warnings)
{
    const std::vector<std::string> consumers = consumerNames(tables, scenario);
    std::vector<TimedAction> actions;
    for (TableReader& reader : tables) {
        TimedAction timed{reader.required("at", reader.time("at")), reader.flag("after").value_or(false),
                          blankAction(reader)};
        ActionFields fields(reader, scenario, consumers);
        std::visit(fields, timed.action);
        reader.finish(fields.role(), warnings);
        actions.push_back(std::move(timed));
    }
    return actions;
}

} // namespace offsetlab
