#include "core/files/action_reader.h"

#include "core/base/overloaded.h"
#include "core/files/quantities.h"
#include "core/files/spec_reader.h"
#include "core/protocol/record.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <numeric>

namespace offsetlab {
namespace {

constexpr std::int64_t mostRecordsAtOnce = 1'000'000;
constexpr std::size_t mostAdditions = 4096;

template <typename Variant>
struct Verbs;

template <typename... Alternatives>
struct Verbs<std::variant<Alternatives...>> {
    static std::array<Action, sizeof...(Alternatives)> blanks() { return {Alternatives{}...}; }
};

/// Fills in an action from its table.
class ActionFields {
public:
    ActionFields(TableReader& reader, const Roster& roster)
        : m_reader(reader)
        , m_roster(roster)
    {
    }

    KafkaRole role() const { return m_role; }

    template <typename SomeAction>
    void operator()(SomeAction& action)
    {
        forEachKey(action, [this](const auto& key, auto& field) { this->read(key, field); });
    }

    void operator()(action::Produce& produce)
    {
        static_assert(hasFields<action::Produce, 12>, "read the new field here");
        std::string target;
        if (m_reader.has("producer")) {
            produce.producer = producer();
            target = m_roster.widestTopicOf(*produce.producer);
            if (m_reader.has("topic") && !m_roster.writesTo(*produce.producer, topic())) {
                m_reader.fail("topic", fmt::format("{} writes to {:?}", *produce.producer, target));
            }
        } else {
            target = produce.topic = topic();
        }
        if (m_reader.has("keys") && (m_reader.has("count") || m_reader.has("key"))) {
            m_reader.fail("keys", "keys sends one record for each key, so it cannot go with count or key");
        }

        produce.count = m_reader.integer("count", 1, mostRecordsAtOnce).value_or(1);
        produce.key = m_reader.text("key");
        produce.keys = m_reader.texts("keys").value_or(std::vector<std::string>{});
        if (m_reader.has("keys") && produce.keys.empty()) {
            m_reader.fail("keys", "keys needs at least one key");
        }
        produce.value = m_reader.text("value");
        produce.partition = readPartition(m_reader, m_roster, target);
        produce.poison = m_reader.flag("poison").value_or(false);
        produce.tombstone = m_reader.flag("tombstone").value_or(false);
        if (produce.tombstone && produce.value) {
            m_reader.fail("value", "a tombstone is a record without a value; remove value or tombstone");
        }
        if (const auto end = m_reader.choice("transaction", {"commit", "abort", "open"})) {
            produce.transaction = idAt<TransactionEnd>(*end);
        }
        produce.failures =
            m_reader.integer("fails", 0, std::numeric_limits<decltype(Record::failures)>::max()).value_or(0);
        if (const auto skew = m_reader.value(*findSetting(producerSettings(), "skew"))) {
            produce.skew = Millis{std::get<std::int64_t>(*skew)};
        }
    }

    void operator()(action::Set& set)
    {
        static_assert(hasFields<action::Set, 4>, "read the new field here");

        const bool onlyTopic = m_roster.impliedTopic().has_value();
        const std::string_view scope = oneOf({"topic", "producer", "group", "consumer"}, onlyTopic ? "topic" : "");
        if (scope == "topic") {
            requireTargetFor(producerSettings(), "producer");
            requireTargetFor(consumerSettings(), "group or consumer");
            set = {Scope::Topic, topic(), liveChanges(topicSettings())};
            m_role = KafkaRole::Topic;
        } else if (scope == "producer") {
            set = {Scope::Producer, producer(), producerChanges(m_reader)};
            m_role = KafkaRole::Producer;
        } else {
            liveChanges(groupSettings());
            set = {scope == "group" ? Scope::Group : Scope::Consumer, scope == "group" ? group() : consumer(),
                   consumerChanges(m_reader, m_roster)};
            m_role = KafkaRole::Consumer;
            set.finishBatch = m_reader.flag("finish_batch").value_or(false);
            if (set.finishBatch && (set.changes.size() != 1 || set.changes.front().name != "commit")) {
                m_reader.fail("finish_batch", "finish_batch goes with a change of commit, and of nothing else");
            }
        }
    }

private:
    template <typename SomeAction>
    void read(const key::Name<SomeAction>& key, std::string& name)
    {
        name = readName(m_reader, m_roster, key.scope);
    }

    template <typename Member>
    void read(const key::Partition<Member>& /*key*/, std::optional<PartitionId>& partition)
    {
        partition = readPartition(m_reader, m_roster, topic());
    }

    template <typename Member>
    void read(const key::Partition<Member>& /*key*/, PartitionId& partition)
    {
        partition = m_reader.required("partition", readPartition(m_reader, m_roster, topic()));
    }

    template <typename Member, typename Value>
    void read(const key::Number<Member>& key, Value& value)
    {
        const std::int64_t most = std::is_same_v<Value, BrokerId> ? m_roster.brokers() : key.maximum;
        const std::optional<std::int64_t> given = m_reader.integer(key.name, key.minimum, most);
        value = Value{m_reader.required(key.name, given ? given : key.fallback)};
    }

    template <typename Member>
    void read(const key::Time<Member>& key, Millis& time)
    {
        time = m_reader.required(key.name, m_reader.time(key.name));
    }

    template <typename Member, typename Value>
    void read(const key::Nested<Member>& /*key*/, Value& value)
    {
        read(value);
    }

    void read(TopicSpec& spec)
    {
        spec = readTopicSpec(m_reader, m_roster.topicDefaults());
        m_role = KafkaRole::Topic;
    }

    void read(ProducerSpec& spec)
    {
        spec = readProducerSpec(m_reader, m_roster);
        m_role = KafkaRole::Producer;
    }

    void read(GroupSpec& spec)
    {
        spec = readGroupSpec(m_reader, m_roster);
        m_role = KafkaRole::Consumer;
    }

    void read(Subject& who)
    {
        who = oneOf({"group", "consumer"}) == "group" ? Subject{Scope::Group, group()}
                                                      : Subject{Scope::Consumer, consumer()};
    }

    void read(Interest& interest)
    {
        oneOf({"topics", "pattern"});
        interest = readInterest(m_reader, m_roster);
    }

    void read(TransactionEnd& end)
    {
        end =
            idAt<TransactionEnd>(m_reader.required("transaction", m_reader.choice("transaction", {"commit", "abort"})));
    }

    void read(ElectionType& type)
    {
        type = idAt<ElectionType>(m_reader.required("election", m_reader.choice("election", {"preferred", "unclean"})));
    }

    void read(action::ResetOffsets::Target& target) { target = resetTarget(); }

    std::string topic() { return readName(m_reader, m_roster, Scope::Topic); }
    std::string producer() { return readName(m_reader, m_roster, Scope::Producer); }
    std::string group() { return readName(m_reader, m_roster, Scope::Group); }
    std::string consumer() { return readName(m_reader, m_roster, Scope::Consumer); }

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
        const std::string_view mode = oneOf({"to", "shift", "time", "duration"});
        if (mode == "duration") {
            return Reset::ByDuration{*m_reader.time("duration")};
        }
        if (mode == "shift") {
            return Reset::ShiftBy{*m_reader.integer("shift", -largestOffset, largestOffset)};
        }
        if (mode == "time") {
            return *m_reader.time("time");
        }
        const std::optional<std::string> word = m_reader.node("to")->value_exact<std::string>();
        if (!word || parseInteger(*word)) {
            return Offset{*m_reader.integer("to", 0, largestOffset)};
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
    const Roster& m_roster;
    KafkaRole m_role = KafkaRole::None;
};

Action blankAction(TableReader& reader)
{
    static const auto blanks = Verbs<Action>::blanks();
    static const std::vector<std::string_view> verbs = [] {
        std::vector<std::string_view> each;
        for (const Action& blank : blanks) {
            if (!brokerNamedBy(blank)) {
                each.push_back(verbOf(blank));
            }
        }
        return each;
    }();
    const std::string_view verb = verbs.at(reader.required("do", reader.choice("do", verbs)));
    const auto isOfBroker = [verb](const Action& each) { return verbOf(each) == verb && brokerNamedBy(each); };
    if (std::ranges::none_of(blanks, isOfBroker) || !reader.has("broker")) {
        return *std::ranges::find(blanks, verb, verbOf);
    }
    if (reader.has("consumer")) {
        reader.fail("broker", fmt::format("{} is done to a consumer or to a broker; remove one", verb));
    }
    return *std::ranges::find_if(blanks, isOfBroker);
}

/// An action may name what any action of an earlier stage adds, wherever that stands in the file.
int stageOf(const Action& action)
{
    int stage =
        std::holds_alternative<action::CreateTopic>(action) || std::holds_alternative<action::DeleteTopic>(action) ? 2
                                                                                                                   : 3;
    BuildingActions::visit(action, Overloaded{
                                       [&](const action::AddTopic&) { stage = 0; },
                                       [&](const action::AddProducer&) { stage = 1; },
                                       [&](const action::AddGroup&) { stage = 1; },
                                       [&](const action::AddPartitions&) { stage = 1; },
                                       [&](const action::AddConsumer&) { stage = 2; },
                                       [](const action::RemoveTopic&) { },
                                       [](const action::RemoveProducer&) { },
                                       [](const action::RemoveGroup&) { },
                                       [](const action::RemoveConsumer&) { },
                                   });
    return stage;
}

} // namespace

std::vector<TimedAction> readActions(std::vector<TableReader>& tables, const Scenario& scenario,
                                     std::vector<Diagnostic>& unsupported)
{
    std::vector<TimedAction> actions;
    actions.reserve(tables.size());
    for (TableReader& reader : tables) {
        const Action blank = blankAction(reader);
        actions.push_back({reader.required("at", reader.time("at")), reader.flag("after").value_or(false), blank});
    }
    std::vector<std::size_t> order(tables.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&actions](std::size_t index) { return stageOf(actions[index].action); });

    if (order.size() > mostAdditions && stageOf(actions[order[mostAdditions]].action) < 2) {
        tables[order[mostAdditions]].fail(
            "do", fmt::format("a file can have {} actions that add topics, partitions, producers or groups at most",
                              mostAdditions));
    }

    Roster roster(scenario);
    for (const std::size_t index : order) {
        ActionFields fields(tables[index], roster);
        std::visit(fields, actions[index].action);
        tables[index].finish(fields.role(), unsupported);
        roster.add(actions[index].action);
    }
    return actions;
}

Action readAction(TableReader& reader, const Roster& roster, std::vector<Diagnostic>& unsupported)
{
    Action action = blankAction(reader);
    ActionFields fields(reader, roster);
    std::visit(fields, action);
    reader.finish(fields.role(), unsupported);
    return action;
}

bool addsTopic(TableReader& action)
{
    return std::holds_alternative<action::AddTopic>(blankAction(action));
}

} // namespace offsetlab
