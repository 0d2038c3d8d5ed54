#include "core/files/scenario_writer.h"

#include "core/files/file_tables.h"
#include "core/files/journal_text.h"
#include "core/files/scenario_reader.h"
#include "core/files/table_reader.h"
#include "core/files/text_edits.h"
#include "core/scenario/roster.h"

#include <fmt/format.h>

#include <map>
#include <set>
#include <sstream>

namespace offsetlab {
namespace {

/// Changes the text of one scenario into that of another, table by table and key by key.
class Reviser {
public:
    Reviser(std::string_view text, bool mustNameTopics)
        : m_document(toml::parse(text))
        , m_edits(text)
        , m_mustNameTopics(mustNameTopics)
    {
    }

    std::string revise(const std::vector<FileTable>& before, const std::vector<FileTable>& after)
    {
        std::map<std::string, std::pair<std::vector<FileTable>, std::vector<FileTable>>> byName;
        for (const FileTable& table : before) {
            byName[table.name].first.push_back(table);
        }
        for (const FileTable& table : after) {
            byName[table.name].second.push_back(table);
        }
        // Actions are appended last, where a reader expects to find the new ones.
        for (const char* name : {"", "broker", "topic", "producer", "group", "expect", "action"}) {
            reviseAll(byName[name].first, byName[name].second);
        }
        return m_edits.result();
    }

private:
    const toml::table* source(const std::string& name, std::size_t index) const
    {
        if (name.empty()) {
            return &m_document;
        }
        return name == "broker" ? m_document[name].as_table() : m_document[name][index].as_table();
    }

    // Tables are only ever dropped from among the old ones, or added after them.
    void reviseAll(const std::vector<FileTable>& before, const std::vector<FileTable>& after)
    {
        auto next = after.begin();
        for (std::size_t i = 0; i < before.size(); ++i) {
            const toml::table* table = source(before[i].name, i);
            if (table == nullptr) {
                continue;
            }
            if (next != after.end() && next->identity == before[i].identity) {
                reviseOne(*table, before[i], *next++);
            } else {
                drop(*table);
            }
        }
        for (; next != after.end(); ++next) {
            m_edits.append(next->text());
        }
    }

    void reviseOne(const toml::table& table, const FileTable& before, const FileTable& after)
    {
        TableReader keys(table, {});
        std::uint32_t lastLine = after.name.empty() ? 0 : table.source().begin.line;
        for (const FileTable::Entry& entry : before.entries) {
            if (const toml::node* node = keys.node(entry.key)) {
                lastLine = std::max(lastLine, node->source().end.line);
                if (after.find(entry.key) == nullptr) {
                    m_edits.removeStatement(*node);
                }
            }
        }
        reviseAutoCommit(keys, before, after);
        revisePartitionerClass(keys, before, after);

        // The broker's settings can also stand at the top level, as dotted keys.
        const std::string_view prefix = after.name == "broker" && !m_edits.hasHeader(table) ? "broker." : "";
        std::string added;
        for (const FileTable::Entry& entry : after.entries) {
            const FileTable::Entry* old = before.find(entry.key);
            const toml::node* node = keys.node(entry.key);
            const bool same = old != nullptr && *old == entry;
            if (node != nullptr && !same) {
                m_edits.replace(*node, entry.value);
            } else if (node == nullptr && !entry.implied && (!same || isRequired(entry.key))) {
                added += std::string(prefix) + after.line(entry);
            }
        }
        m_edits.insertAfter(lastLine, lastLine == 0 && !added.empty() ? added + "\n" : added);
    }

    bool isRequired(std::string_view key) const { return key == "format" || (key == "topic" && m_mustNameTopics); }

    // Kafka's own switch is a second way to give the commit mode, and must not come to contradict the first.
    void reviseAutoCommit(TableReader& keys, const FileTable& before, const FileTable& after)
    {
        const toml::node* node = keys.node("enable.auto.commit");
        const FileTable::Entry* mode = after.find("commit");
        if (node == nullptr || before.find("commit") == nullptr) {
            return;
        }
        if (mode == nullptr) {
            m_edits.removeStatement(*node);
        } else if (const bool isAuto = mode->value.starts_with("\"auto"); isAuto != keys.flag("enable.auto.commit")) {
            m_edits.replace(*node, isAuto ? "true" : "false");
        }
    }

    // It stands for two settings. Once either changes it goes, and the next round writes what is then missing.
    void revisePartitionerClass(TableReader& keys, const FileTable& before, const FileTable& after)
    {
        const auto differs = [&](std::string_view key) {
            const FileTable::Entry* old = before.find(key);
            return old != nullptr && (after.find(key) == nullptr || *after.find(key) != *old);
        };
        if (const toml::node* node = keys.node("partitioner.class");
            node != nullptr && (differs("partitioner") || differs("partitioner.ignore.keys"))) {
            m_edits.removeStatement(*node);
        }
    }

    void drop(const toml::table& table)
    {
        m_edits.removeHeader(table);
        dropKeys(table);
    }

    void dropKeys(const toml::table& table)
    {
        for (const auto& [key, node] : table) {
            node.is_table() ? dropKeys(*node.as_table()) : m_edits.removeStatement(node);
        }
    }

    toml::table m_document;
    TextEdits m_edits;
    bool m_mustNameTopics;
};

/// Not even a comment may hold control characters, or bytes that are not UTF-8.
std::string commentText(const std::string& line)
{
    try {
        std::ignore = toml::parse("# " + line);
        return line;
    } catch (const toml::parse_error&) {
        std::string escaped;
        for (const char letter : line) {
            escaped += letter >= ' ' && letter <= '~' ? std::string(1, letter)
                                                      : fmt::format("\\x{:02x}", static_cast<unsigned char>(letter));
        }
        return escaped;
    }
}

using Places = std::set<std::pair<std::uint32_t, std::uint32_t>>;

void removeValuesAt(const Places& places, const toml::node& node, TextEdits& edits)
{
    if (const toml::table* table = node.as_table()) {
        for (const auto& [key, child] : *table) {
            removeValuesAt(places, child, edits);
        }
    } else if (node.is_array_of_tables()) {
        for (const toml::node& item : *node.as_array()) {
            removeValuesAt(places, item, edits);
        }
    } else if (places.contains({node.source().begin.line, node.source().begin.column})) {
        edits.removeEntry(node);
    }
}

std::string commentedOut(std::string_view text)
{
    std::string comment = "\n# This file was rewritten when it was saved. Before that, it read:\n";
    std::istringstream lines{std::string(text)};
    for (std::string line; std::getline(lines, line);) {
        line.erase(line.find_last_not_of('\r') + 1);
        comment += "# " + commentText(line) + "\n";
    }
    return comment;
}

std::string writeScene(const Scenario& scenario, std::string_view original)
{
    const std::vector<FileTable> wanted = tablesOf(scenario);

    // One change can alter what a key that was left out means, as `duration` does for `at`. A second round mends that.
    std::string text(original);
    for (int round = 0; round <= 2; ++round) {
        const auto loaded = readScenario(text);
        if (!loaded) {
            break;
        }
        const std::vector<FileTable> present = tablesOf(loaded->scenario);
        if (present == wanted) {
            return text;
        }
        text = Reviser(text, !Roster(scenario).impliedTopic()).revise(present, wanted);
    }

    std::string fresh;
    for (const FileTable& table : wanted) {
        fresh += table.text();
    }
    return original.empty() ? fresh : fresh + commentedOut(original);
}

} // namespace

std::string withoutSettings(std::string_view text, const std::vector<Diagnostic>& settings)
{
    Places places;
    for (const Diagnostic& setting : settings) {
        places.emplace(setting.line, setting.column);
    }

    // An inline table has several on one line. They go from its end, one a round, which leaves the others in place.
    std::string mended(text);
    while (!places.empty()) {
        Places lastOnTheirLines;
        for (auto place = places.begin(); place != places.end();) {
            const auto next = std::next(place);
            if (next == places.end() || next->first != place->first) {
                lastOnTheirLines.insert(places.extract(place));
            }
            place = next;
        }
        TextEdits edits(mended);
        removeValuesAt(lastOnTheirLines, toml::parse(mended), edits);
        mended = edits.result();
    }
    return mended;
}

std::string writeScenario(const Scenario& scenario, std::string_view original)
{
    const JournalledText parts(original);
    const bool endsWithJournal = parts.after.find_first_not_of("\r\n") == std::string_view::npos;
    std::string text = writeScene(scenario, std::string(parts.before).append(endsWithJournal ? "" : parts.after));
    if (!scenario.journal.empty()) {
        text.append(journalTable(scenario.journal)).append("\n");
    }
    return text;
}

} // namespace offsetlab
