#pragma once

#include "core/scenario/scenario.h"

namespace offsetlab {

/// One table of a scenario file, with its values as TOML text.
struct FileTable {
    struct Entry {
        std::string key;
        std::string value;
        /// It is what leaving the key out means.
        bool implied = false;

        bool operator==(const Entry& other) const { return key == other.key && value == other.value; }
    };

    /// "topic", "action" and so on; empty for the top level.
    std::string name;
    /// What tells it from the other tables of its name, and outlasts an edit.
    std::string identity;
    std::vector<Entry> entries;

    const Entry* find(std::string_view key) const;
    /// An entry as a line of this table.
    std::string line(const Entry& entry) const;
    /// Its header, and a line for each entry that is not implied.
    std::string text() const;
    /// The same entries between braces.
    std::string inlineText() const;

    bool operator==(const FileTable&) const = default;
};

/// The top level first, and then the tables in the order in which a file has them.
std::vector<FileTable> tablesOf(const Scenario& scenario);

/// An action of that scenario, for a table that gives its time in another way.
FileTable untimedTableOf(const Action& action, const Scenario& scenario);

/// In quotes, and on one line.
std::string tomlText(std::string_view text);
std::string tomlValue(const SettingInfo& setting, const SettingValue& value);

} // namespace offsetlab
