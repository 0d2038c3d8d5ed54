#include "core/files/file_tables.h"

#include "core/base/overloaded.h"
#include "core/files/quantities.h"
#include "core/files/references.h"
#include "core/files/scenario_reader.h"
#include "core/files/topic_defaults.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <sstream>

namespace offsetlab {
namespace {

class TableWriter {
public:
    TableWriter(std::string name, std::string identity, std::optional<std::string> impliedTopic = {},
                const TopicSettings& topicDefaults = {})
        : m_table{std::move(name), std::move(identity)}
        , m_impliedTopic(std::move(impliedTopic))
        , m_topicDefaults(topicDefaults)
    {
    }

    const FileTable& table() const { return m_table; }

    void put(std::string_view key, const SettingValue& value, bool implied = false, SettingType type = {})
    {
        m_table.entries.push_back({std::string(key), tomlValue({key, type}, value), implied});
    }

    void putTime(std::string_view key, Millis time, bool implied = false)
    {
        put(key, time.count(), implied, SettingType::Time);
    }

    template <typename Value>
    void putIfAny(std::string_view key, const std::optional<Value>& value)
    {
        if (value) {
            put(key, *value);
        }
    }

    template <typename Owner>
    void putSettings(const SettingsTable<Owner>& table, const Owner& owner,
                     const std::optional<std::type_identity_t<Owner>>& ownDefaults = {})
    {
        const Owner defaults = ownDefaults.value_or(defaultsFor(owner));
        for (const Setting<Owner>& setting : table) {
            put(setting.name, setting.get(owner), setting.get(owner) == setting.get(defaults), setting.type);
        }
    }

    void putNumbers(std::string_view key, const std::vector<std::int64_t>& numbers, bool implied = false)
    {
        m_table.entries.push_back({std::string(key), fmt::format("[{}]", fmt::join(numbers, ", ")), implied});
    }

    void putPlace(const std::string& topic, std::optional<PartitionId> partition)
    {
        if (!topic.empty()) {
            put("topic", topic, topic == m_impliedTopic);
        }
        if (partition) {
            put("partition", number(*partition));
        }
    }

    void operator()(const TopicSpec& topic)
    {
        putName(topic);
        putSettings(topicSettings(), topic.settings, m_topicDefaults);
        std::vector<std::int64_t> starts;
        std::vector<std::int64_t> ends;
        for (const OffsetRange log : topic.logs) {
            starts.push_back(number(log.begin));
            ends.push_back(number(log.end));
        }
        if (!starts.empty()) {
            putNumbers("log_start", starts);
            putNumbers("log_end", ends, starts == ends);
        }
    }

    void operator()(const ProducerSpec& producer)
    {
        putName(producer);
        put("topic", producer.topic);
        putSettings(producerSettings(), producer.settings);
    }

    void operator()(const GroupSpec& group)
    {
        putName(group);
        (*this)(Interest{group.topics, group.pattern});
        putSettings(groupSettings(), group.settings);
        putUnlessEmpty("names", group.consumerNames);
        putSettings(consumerSettings(), group.consumer);
        std::string rows;
        for (const BookmarkSpec& each : group.bookmarks) {
            TableWriter row("", "");
            row.putPlace(each.topic, each.partition);
            if (each.committed) {
                row.put("committed", number(*each.committed));
            }
            if (each.owner) {
                row.put("owner", consumerName(group.name, *each.owner, group.consumerNames));
            }
            rows += fmt::format("  {},\n", row.table().inlineText());
        }
        if (!rows.empty()) {
            m_table.entries.push_back({"bookmarks", fmt::format("[\n{}]", rows)});
        }
    }

    void operator()(const Subject& who) { put(keyOf(who.scope), who.name); }

    void operator()(const Interest& interest)
    {
        putUnlessEmpty("topics", interest.topics);
        putUnlessEmpty("pattern", interest.pattern);
    }

    void operator()(const action::Produce& produce)
    {
        static_assert(hasFields<action::Produce, 12>, "write the new field here");
        putIfAny("producer", produce.producer);
        putPlace(produce.producer ? "" : produce.topic, produce.partition);
        putUnlessEmpty("keys", produce.keys);
        if (produce.keys.empty()) {
            put("count", produce.count, produce.count == 1);
            putIfAny("key", produce.key);
        }
        putIfAny("value", produce.value);
        put("poison", produce.poison, !produce.poison);
        put("tombstone", produce.tombstone, !produce.tombstone);
        if (produce.transaction) {
            (*this)(*produce.transaction);
        }
        put("fails", produce.failures, produce.failures == 0);
        if (produce.skew) {
            putTime("skew", *produce.skew);
        }
    }

    void operator()(ElectionType type) { put("election", type == ElectionType::Preferred ? "preferred" : "unclean"); }
    void operator()(TransactionEnd end) { put("transaction", std::array{"commit", "abort", "open"}.at(indexOf(end))); }

    void operator()(const action::ResetOffsets::Target& target)
    {
        using Reset = action::ResetOffsets;
        std::visit(Overloaded{
                       [this](Reset::ToEarliest) { put("to", "earliest"); },
                       [this](Reset::ToLatest) { put("to", "latest"); },
                       [this](Offset offset) { put("to", number(offset)); },
                       [this](Reset::ShiftBy shift) { put("shift", shift.records); },
                       [this](Millis time) { putTime("time", time); },
                       [this](Reset::ByDuration back) { putTime("duration", back.duration); },
                   },
                   target);
    }

    void operator()(const action::Set& set)
    {
        static_assert(hasFields<action::Set, 4>, "write the new field here");
        put(keyOf(set.scope), set.name);
        const auto putChanges = [&](const auto& table) {
            for (const SettingInfo& setting : table) {
                const auto change = std::ranges::find(set.changes, setting.name, &SettingChange::name);
                if (change != set.changes.end()) {
                    put(setting.name, change->value, false, setting.type);
                }
            }
        };
        if (set.scope == Scope::Topic) {
            putChanges(topicSettings());
        } else if (set.scope == Scope::Producer) {
            putChanges(producerSettings());
        } else {
            putChanges(consumerSettings());
        }
        put("finish_batch", set.finishBatch, !set.finishBatch);
    }

    template <typename SomeAction>
    void operator()(const SomeAction& action)
    {
        forEachKey(action,
                   Overloaded{
                       [this](const key::Name<SomeAction>& key, const std::string& name) {
                           put(keyOf(key.scope), name,
                               key.scope == Scope::Topic && key.mayBeImplied && name == m_impliedTopic);
                       },
                       [this]<typename Member>(const key::Partition<Member>&, std::optional<PartitionId> partition) {
                           putPlace({}, partition);
                       },
                       [this]<typename Member>(const key::Number<Member>& key, auto value) {
                           put(key.name, static_cast<std::int64_t>(value),
                               static_cast<std::int64_t>(value) == key.fallback);
                       },
                       [this]<typename Member>(const key::Time<Member>& key, Millis time) { putTime(key.name, time); },
                       [this]<typename Member>(const key::Nested<Member>&, const auto& value) { (*this)(value); },
                   });
    }

private:
    template <typename Value>
    void putUnlessEmpty(std::string_view key, const Value& value)
    {
        if (!value.empty()) {
            put(key, value);
        }
    }

    template <typename Spec>
    void putName(const Spec& spec)
    {
        put("name", spec.name);
        putUnlessEmpty("formerly", spec.formerly);
    }

    FileTable m_table;
    std::optional<std::string> m_impliedTopic;
    TopicSettings m_topicDefaults;
};

FileTable topLevelOf(const Scenario& scenario)
{
    TableWriter writer("", "");
    writer.put("format", scenarioFormat);
    writer.putSettings(runSettings(), scenario.run);
    if (scenario.clock) {
        writer.putTime("time", scenario.clock->now);
        if (scenario.clock->reached > scenario.clock->now) {
            writer.putTime("reached", scenario.clock->reached);
        }
    }
    if (Roster(scenario).names(Scope::Topic).empty()) {
        writer.put("topic", std::vector<std::string>{});
    }
    return writer.table();
}

FileTable tableOf(const TimedAction& timed, const Roster& roster, const std::optional<std::string>& impliedTopic)
{
    const std::string verb(verbOf(timed.action));
    TableWriter writer("action", fmt::format("{} {} {}", timed.at.count(), timed.after, verb), impliedTopic,
                       roster.topicDefaults());
    writer.putTime("at", timed.at);
    writer.put("after", timed.after, !timed.after);
    writer.put("do", verb);
    std::visit(writer, timed.action);
    // A file may name a producer's topic as well, and then that has to follow a rename.
    if (const auto* produce = std::get_if<action::Produce>(&timed.action); produce != nullptr && produce->producer) {
        writer.put("topic", roster.widestTopicOf(*produce->producer), true);
    }
    return writer.table();
}

FileTable tableOf(const Expectation& expected, const std::optional<std::string>& impliedTopic)
{
    TableWriter writer("expect", "", impliedTopic);
    writer.putTime("at", expected.at);
    writer.putIfAny("producer", expected.producer);
    writer.putIfAny("group", expected.group);
    writer.putPlace(expected.topic.value_or(""), expected.partition);
    for (const Expectation::Check& check : expected.checks) {
        std::visit(Overloaded{[&](std::monostate) { writer.put(check.field, "none"); },
                              [&](const std::vector<std::int64_t>& list) { writer.putNumbers(check.field, list); },
                              [&](const auto& value) { writer.put(check.field, value); }},
                   check.value);
    }
    return writer.table();
}

} // namespace

std::string tomlText(std::string_view text)
{
    std::ostringstream written;
    written << toml::toml_formatter(toml::value(std::string(text)), toml::format_flags::allow_unicode_strings);
    return written.str();
}

const FileTable::Entry* FileTable::find(std::string_view key) const
{
    const auto found = std::ranges::find(entries, key, &Entry::key);
    return found == entries.end() ? nullptr : &*found;
}

std::string FileTable::line(const Entry& entry) const
{
    // Beside an action's group = "billing", TOML has no room for a dotted group.protocol. So too with partitioner.
    const bool clashes = (name == "action" && entry.key.starts_with("group.")) || entry.key.starts_with("partitioner.");
    return fmt::format("{} = {}\n", clashes ? tomlText(entry.key) : entry.key, entry.value);
}

std::string FileTable::text() const
{
    std::string lines;
    for (const Entry& entry : entries) {
        lines += entry.implied ? "" : line(entry);
    }
    if (name.empty() || lines.empty()) {
        return lines;
    }
    return (name == "broker" ? "\n[broker]\n" : fmt::format("\n[[{}]]\n", name)) + lines;
}

std::string FileTable::inlineText() const
{
    std::vector<std::string> items;
    for (const Entry& entry : entries) {
        if (!entry.implied) {
            items.push_back(line(entry));
            items.back().pop_back();
        }
    }
    return fmt::format("{{ {} }}", fmt::join(items, ", "));
}

FileTable untimedTableOf(const Action& action, const Scenario& scenario)
{
    FileTable table = tableOf({.action = action}, Roster(scenario), std::nullopt);
    std::erase_if(table.entries, [](const FileTable::Entry& entry) { return entry.key == "at"; });
    return table;
}

std::vector<FileTable> tablesOf(const Scenario& scenario)
{
    TableWriter broker("broker", "");
    broker.putSettings(brokerSettings(), scenario.broker);
    for (const TopicDefault& key : topicDefaults()) {
        const Setting<TopicSettings>& setting = *findSetting(topicSettings(), key.topicSetting);
        if (const SettingValue value = setting.get(scenario.broker.topicDefaults); key.scale == 1) {
            broker.put(key.name, value, value == setting.get({}), setting.type);
        }
    }
    std::vector tables{topLevelOf(scenario), broker.table()};

    const auto declare = [&](const char* name, const auto& specs) {
        for (const auto& spec : specs) {
            TableWriter writer(name, firstName(spec), {}, scenario.broker.topicDefaults);
            writer(spec);
            tables.push_back(writer.table());
        }
    };
    declare("topic", scenario.topics);
    declare("producer", scenario.producers);
    declare("group", scenario.groups);

    // An added topic is always named, so that adding a second cannot change what earlier actions mean.
    const auto impliedTopic = scenario.topics.size() == 1 ? std::optional(scenario.topics.front().name) : std::nullopt;
    const Roster roster(scenario);
    for (const TimedAction& each : scenario.actions) {
        tables.push_back(tableOf(each, roster, impliedTopic));
    }
    for (const Expectation& each : scenario.expectations) {
        tables.push_back(tableOf(each, impliedTopic));
    }
    return tables;
}

std::string tomlValue(const SettingInfo& setting, const SettingValue& value)
{
    return std::visit(Overloaded{
                          [&setting](std::int64_t whole) {
                              return setting.type == SettingType::Time && !parseInteger(formatTime(Millis{whole}))
                                         ? tomlText(formatTime(Millis{whole}))
                                         : std::to_string(whole);
                          },
                          [](const std::string& text) { return tomlText(text); },
                          [](std::vector<std::string> texts) {
                              std::ranges::transform(texts, texts.begin(), tomlText);
                              return fmt::format("[{}]", fmt::join(texts, ", "));
                          },
                          [](double real) { return fmt::format("{}", real); },
                          [](bool flag) { return fmt::format("{}", flag); },
                      },
                      value);
}

} // namespace offsetlab
