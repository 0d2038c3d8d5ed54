#include "core/files/table_reader.h"

#include "core/files/kafka_settings.h"
#include "core/files/quantities.h"
#include "core/files/spelling.h"
#include "core/files/topic_defaults.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <sstream>

namespace offsetlab {
namespace {

constexpr std::size_t mostKeys = 1000;
constexpr std::size_t mostTables = 50'000;
constexpr std::size_t mostTexts = 100'000;
constexpr std::size_t longestText = 100'000;

bool isTooLong(const toml::node& node)
{
    const toml::array* list = node.as_array();
    return (node.is_string() && node.as_string()->get().size() > longestText)
           || (list != nullptr && (list->size() > mostTexts || std::ranges::any_of(*list, isTooLong)));
}

std::string asWritten(const toml::node& node)
{
    if (const auto* text = node.as_string()) {
        return fmt::format("{:?}", text->get());
    }
    if (const auto* real = node.as_floating_point()) {
        return fmt::format("{:#}", real->get());
    }
    if (node.is_table() || node.is_array()) {
        return node.is_table() ? "a table" : "a list";
    }
    std::ostringstream written;
    node.visit([&written](const auto& value) { written << value; });
    return written.str();
}

/// The value as a Kafka properties file would have it, in which everything is text.
std::string asProperty(const toml::node& node)
{
    if (const toml::array* list = node.as_array()) {
        std::vector<std::string> items;
        std::ranges::transform(*list, std::back_inserter(items),
                               [](const toml::node& item) { return folded(item.value_or(asWritten(item))); });
        return fmt::format("{}", fmt::join(items, ","));
    }
    return folded(node.is_string() ? node.as_string()->get() : asWritten(node));
}

std::optional<SettingValue> asRate(const std::string& text)
{
    const std::optional<double> rate = parseDecimal(text);
    return rate ? std::optional<SettingValue>(*rate) : std::nullopt;
}

std::optional<SettingValue> asTextList(const toml::node& node)
{
    const toml::array* list = node.as_array();
    if (list == nullptr || (!list->empty() && !list->is_homogeneous<std::string>())) {
        return std::nullopt;
    }
    std::vector<std::string> texts;
    for (const toml::node& item : *list) {
        texts.push_back(item.as_string()->get());
    }
    return texts;
}

std::optional<SettingValue> convert(const SettingInfo& setting, const toml::node& node)
{
    using Result = std::optional<SettingValue>;
    // Kafka takes a list for some choices.
    if (node.is_array() && setting.type != SettingType::TextList && setting.respell == nullptr) {
        return std::nullopt;
    }
    const std::string text = node.is_integer() ? std::to_string(node.as_integer()->get()) : asProperty(node);
    switch (setting.type) {
    case SettingType::Count:
    case SettingType::Bytes: return parseInteger(text);
    case SettingType::Time: {
        const std::optional<Millis> time = setting.minimum < -1 ? parseSignedTime(text) : parseTime(text);
        return time ? Result(std::int64_t{time->count()}) : std::nullopt;
    }
    case SettingType::Rate: return asRate(text);
    case SettingType::Flag: return text == "true" || text == "false" ? Result(text == "true") : std::nullopt;
    case SettingType::Choice: return setting.respell != nullptr ? setting.respell(text) : text;
    case SettingType::Text: return node.value_exact<std::string>();
    case SettingType::TextList: return asTextList(node);
    }
    return std::nullopt;
}

std::string advice(const SettingInfo& setting, const std::optional<SettingValue>& value, const toml::node& node)
{
    if (setting.type == SettingType::Choice) {
        return didYouMean(asProperty(node), {setting.choices.begin(), setting.choices.end()});
    }
    if (setting.type == SettingType::Time && !value) {
        return R"(; write whole milliseconds, or a unit as in "500ms", "4.5s", "2m", "12h" or "7d")";
    }
    return {};
}

template <typename Value>
std::optional<Value> as(const std::optional<SettingValue>& value)
{
    return value ? std::optional(std::get<Value>(*value)) : std::nullopt;
}

} // namespace

TableReader::TableReader(const toml::table& table, std::string title, std::span<const std::string_view> children)
    : m_title(std::move(title))
    , m_line(table.source().begin.line)
    , m_children(children.begin(), children.end())
    , m_known(m_children)
{
    flatten(table, "");
    std::ranges::stable_sort(m_entries, {}, [](const Entry& entry) { return entry.node->source().begin.line; });
}

bool TableReader::has(std::string_view key)
{
    m_known.emplace_back(key);
    return std::ranges::find(m_entries, key, &Entry::key) != m_entries.end();
}

const toml::node* TableReader::node(std::string_view key)
{
    if (!has(key)) {
        return nullptr;
    }
    Entry& entry = *std::ranges::find(m_entries, key, &Entry::key);
    entry.taken = !entry.passedOver;
    return entry.taken ? entry.node : nullptr;
}

void TableReader::object(std::string_view key, std::string why)
{
    std::ranges::find(m_entries, key, &Entry::key)->objection = std::move(why);
}

void TableReader::passOver(std::string_view key, std::string why)
{
    object(key, std::move(why));
    std::ranges::find(m_entries, key, &Entry::key)->passedOver = true;
}

std::optional<SettingValue> TableReader::value(const SettingInfo& setting)
{
    const toml::node* given = node(setting.name);
    if (given == nullptr) {
        return std::nullopt;
    }
    std::optional<SettingValue> converted = convert(setting, *given);
    if (!converted || !setting.accepts(*converted)) {
        fail(setting.name, fmt::format("{} must be {}, not {}{}", setting.name, describeValues(setting),
                                       asWritten(*given), advice(setting, converted, *given)));
    }
    return converted;
}

std::optional<SettingValue> TableReader::valueOrObjection(const SettingInfo& setting)
{
    try {
        return value(setting);
    } catch (const ScenarioError& error) {
        passOver(setting.name, error.what());
        return std::nullopt;
    }
}

std::optional<std::string> TableReader::text(std::string_view key)
{
    return as<std::string>(value({key, SettingType::Text}));
}

std::optional<std::vector<std::string>> TableReader::texts(std::string_view key)
{
    return as<std::vector<std::string>>(value({key, SettingType::TextList}));
}

std::optional<std::string> TableReader::property(std::string_view key)
{
    const toml::node* given = node(key);
    return given == nullptr ? std::nullopt : std::optional(asProperty(*given));
}

std::optional<bool> TableReader::flag(std::string_view key)
{
    return as<bool>(value({key, SettingType::Flag}));
}

std::optional<std::int64_t> TableReader::integer(std::string_view key, std::int64_t minimum, std::int64_t maximum)
{
    return as<std::int64_t>(value({key, SettingType::Count, minimum, maximum}));
}

std::optional<Millis> TableReader::time(std::string_view key)
{
    const auto millis = as<std::int64_t>(value({key, SettingType::Time, 0, longestRun.count()}));
    return millis ? std::optional(Millis{*millis}) : std::nullopt;
}

std::optional<std::size_t> TableReader::choice(std::string_view key, const std::vector<std::string_view>& choices)
{
    const auto chosen = as<std::string>(value({key, SettingType::Choice, 0, 0, choices}));
    if (!chosen) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(std::ranges::find(choices, *chosen) - choices.begin());
}

std::size_t TableReader::reference(std::string_view key, const std::string& name, std::string_view kind,
                                   const std::vector<std::string>& names) const
{
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
        fail(key, fmt::format("there is no {} named {:?}{}", kind, name, didYouMean(name, names)));
    }
    return static_cast<std::size_t>(found - names.begin());
}

void TableReader::finish(KafkaRole role, std::vector<Diagnostic>& unsupported) const
{
    for (const Entry& entry : m_entries) {
        std::optional<std::string> objection = entry.objection;
        if (!objection && !entry.taken && isKafkaSetting(role, entry.key)) {
            objection = objectionTo(role, entry.key, asProperty(*entry.node));
        } else if (!objection && !entry.taken) {
            objection = fmt::format("unknown key {:?} in {}{}", entry.key, m_title, hintFor(entry.key, role));
            if (role == KafkaRole::None || entry.key.find('.') == std::string::npos || unsupported.size() >= mostKeys) {
                fail(entry.key, *objection);
            }
        }
        if (objection) {
            unsupported.push_back({line(entry.key), *objection, entry.node->source().begin.column});
        }
    }
}

std::uint32_t TableReader::line(std::string_view key) const
{
    const auto found = std::ranges::find(m_entries, key, &Entry::key);
    return found == m_entries.end() ? m_line : found->node->source().begin.line;
}

void TableReader::fail(std::string_view key, const std::string& message) const
{
    throw ScenarioError(line(key), message);
}

void TableReader::failMissing(std::string_view key) const
{
    for (const Entry& entry : m_entries) {
        // A key that has not been asked for yet may well be right: "rate" is close to "name", and "to" to "do".
        const bool mayBeRight = entry.taken || entry.key.size() <= 2 || homeOfSetting(entry.key) == m_title;
        if (const std::string hint = didYouMean(entry.key, {std::string(key)}); !mayBeRight && !hint.empty()) {
            fail(entry.key, fmt::format("unknown key {:?} in {}{}", entry.key, m_title, hint));
        }
    }
    fail(key, fmt::format("{} needs a value for {:?}", m_title, key));
}

std::string TableReader::hintFor(const std::string& unknownKey, KafkaRole role) const
{
    const auto asDefault = std::ranges::find(topicDefaults(), unknownKey, &TopicDefault::name);
    if (role == KafkaRole::Topic && asDefault != topicDefaults().end()) {
        return fmt::format("; it belongs in [broker], and a topic has {}", asDefault->topicSetting);
    }
    if (const std::string_view home = homeOfSetting(unknownKey); !home.empty() && home != m_title) {
        return fmt::format("; it belongs in {}", home);
    }
    // A misspelt [table] shows as the first part of its keys.
    std::vector<std::string> candidates = m_known;
    std::ranges::copy(kafkaSettingNames(role), std::back_inserter(candidates));
    const std::string hint = didYouMean(unknownKey, candidates);
    return hint.empty() ? didYouMean(unknownKey.substr(0, unknownKey.find('.')), m_children) : hint;
}

void TableReader::flatten(const toml::table& table, const std::string& prefix)
{
    for (const auto& [name, child] : table) {
        const std::string key = prefix + std::string(name.str());
        if (std::ranges::find(m_children, key) != m_children.end()) {
            continue;
        }
        if (child.is_table() && !child.as_table()->empty()) {
            flatten(*child.as_table(), key + ".");
        } else if (std::ranges::find(m_entries, key, &Entry::key) != m_entries.end()) {
            throw ScenarioError(std::max(line(key), child.source().begin.line), fmt::format("{} is set twice", key));
        } else if (m_entries.size() == mostKeys) {
            throw ScenarioError(m_line, fmt::format("a table can have {} keys at most", mostKeys));
        } else if (isTooLong(child)) {
            throw ScenarioError(child.source().begin.line,
                                fmt::format("{} is too long: a text can have {} bytes, and a list {} items", key,
                                            longestText, mostTexts));
        } else {
            m_entries.push_back({key, &child});
        }
    }
}

const toml::table* tableUnder(const toml::table& parent, std::string_view key, std::string_view path)
{
    const toml::node* node = parent.get(key);
    if (node != nullptr && !node->is_table()) {
        throw ScenarioError(node->source().begin.line,
                            fmt::format("there is one {} table: [{}], in single brackets", key, path));
    }
    return parent[key].as_table();
}

std::vector<const toml::table*> tablesUnder(const toml::table& parent, std::string_view key, std::string_view path)
{
    std::vector<const toml::table*> tables;
    const toml::node* node = parent.get(key);
    if (node == nullptr) {
        return tables;
    }
    const toml::array* list = node->as_array();
    if (list == nullptr || !(list->empty() || list->is_array_of_tables())) {
        throw ScenarioError(node->source().begin.line,
                            fmt::format("each {} is a table that starts with [[{}]], in double brackets", key, path));
    }
    if (list->size() > mostTables) {
        throw ScenarioError(list->at(mostTables).source().begin.line,
                            fmt::format("a file can have {} [[{}]] tables at most", mostTables, path));
    }
    for (const toml::node& table : *list) {
        tables.push_back(table.as_table());
    }
    return tables;
}

void TableReader::ignore(std::string_view key)
{
    std::erase_if(m_entries, [key](const Entry& each) { return each.key == key; });
}

} // namespace offsetlab
