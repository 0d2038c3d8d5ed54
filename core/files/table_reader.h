#pragma once

#include "core/files/diagnostic.h"
#include "core/files/kafka_settings.h"
#include "core/settings/settings_table.h"

#include <toml++/toml.h>

#include <span>
#include <stdexcept>

namespace offsetlab {

/// Never leaves readDocument.
struct ScenarioError : std::runtime_error {
    ScenarioError(std::uint32_t atLine, const std::string& message)
        : std::runtime_error(message)
        , line(atLine)
    {
    }

    std::uint32_t line;
};

/// Hands out the keys of one TOML table as checked values, and objects to whatever nobody asked for.
/// Dotted and quoted keys mean the same. Every fault is thrown as a ScenarioError.
class TableReader {
public:
    /// `title` is how messages refer to the table. `children` are the keys of tables that others will read.
    TableReader(const toml::table& table, std::string title, std::span<const std::string_view> children = {});

    bool has(std::string_view key);
    std::optional<SettingValue> value(const SettingInfo& setting);
    /// The same, but a value that does not fit is passed over. Pasted files must still open.
    std::optional<SettingValue> valueOrObjection(const SettingInfo& setting);
    std::optional<std::string> text(std::string_view key);
    std::optional<std::vector<std::string>> texts(std::string_view key);
    std::optional<bool> flag(std::string_view key);
    std::optional<std::int64_t> integer(std::string_view key, std::int64_t minimum, std::int64_t maximum);
    std::optional<Millis> time(std::string_view key);
    std::optional<std::size_t> choice(std::string_view key, const std::vector<std::string_view>& choices);
    /// As a properties file would have it, in lower case and with a list's items between commas.
    std::optional<std::string> property(std::string_view key);
    /// The value as it is written, for a key that takes values of several types.
    const toml::node* node(std::string_view key);

    /// Has finish() report the key as one that the scene cannot be run with.
    void object(std::string_view key, std::string why);
    /// The same, and from now on the key has no value.
    void passOver(std::string_view key, std::string why);
    /// From now on the key has no value, and nothing is said of it.
    void ignore(std::string_view key);
    /// The index in `names` of the name given for `key`.
    std::size_t reference(std::string_view key, const std::string& name, std::string_view kind,
                          const std::vector<std::string>& names) const;

    template <typename Value>
    Value required(std::string_view key, std::optional<Value> value) const
    {
        if (!value) {
            failMissing(key);
        }
        return *std::move(value);
    }

    template <typename Owner>
    std::vector<SettingChange> changes(const SettingsTable<Owner>& table)
    {
        std::vector<SettingChange> found;
        for (const Setting<Owner>& setting : table) {
            if (std::optional<SettingValue> given =
                    isForgiven(setting.name) ? valueOrObjection(setting) : value(setting)) {
                found.push_back({std::string(setting.name), *std::move(given)});
            }
        }
        return found;
    }

    /// Fails on the first key that nobody asked for, unless it looks like a Kafka setting. Of those, it reports the
    /// unknown ones and the ones that would change the outcome.
    void finish(KafkaRole role, std::vector<Diagnostic>& unsupported) const;

    /// The line of `key`, or of the table where it has no such key.
    std::uint32_t line(std::string_view key = {}) const;
    [[noreturn]] void fail(std::string_view key, const std::string& message) const;
    [[noreturn]] void failMissing(std::string_view key) const;

private:
    struct Entry {
        std::string key;
        const toml::node* node = nullptr;
        bool taken = false;
        bool passedOver = false;
        std::optional<std::string> objection;
    };

    std::string hintFor(const std::string& unknownKey, KafkaRole role) const;
    void flatten(const toml::table& table, const std::string& prefix);

    std::string m_title;
    std::uint32_t m_line;
    std::vector<Entry> m_entries;
    std::vector<std::string> m_children;
    /// Every key that was asked for, as candidates for a misspelt one.
    std::vector<std::string> m_known;
};

// What stands under `key`, if anything does. `path` is its whole dotted name, for messages.
const toml::table* tableUnder(const toml::table& parent, std::string_view key, std::string_view path);
std::vector<const toml::table*> tablesUnder(const toml::table& parent, std::string_view key, std::string_view path);

template <typename Owner>
Owner withChanges(const SettingsTable<Owner>& table, const std::vector<SettingChange>& changes, Owner owner = {})
{
    for (const auto& [name, value] : changes) {
        findSetting(table, name)->set(owner, value);
    }
    return owner;
}

} // namespace offsetlab
