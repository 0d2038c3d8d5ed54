#include "core/importing/description.h"

#include "core/files/quantities.h"
#include "core/settings/kafka_spelling.h"
#include "core/settings/limits.h"

#include <boost/algorithm/string.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <sstream>

namespace offsetlab {

namespace {

using Cells = std::vector<std::string>;

/// Chats and wikis put in their own spaces and bars. Kafka 0.9 had commas, and spaces within its headings.
Cells cellsOf(std::string line)
{
    for (const auto& [from, to] :
         {std::pair("\u00a0", " "), std::pair("|", " "), std::pair(", ", " "),
          std::pair("CURRENT OFFSET", "CURRENT-OFFSET"), std::pair("LOG END OFFSET", "LOG-END-OFFSET")}) {
        boost::replace_all(line, from, to);
    }
    std::istringstream words(line.substr(std::min(line.find_first_not_of("> \t"), line.size())));
    return {std::istream_iterator<std::string>(words), {}};
}

bool isHeading(const Cells& cells)
{
    return std::ranges::all_of(std::array{"TOPIC", "PARTITION", "CURRENT-OFFSET", "LOG-END-OFFSET"},
                               [&cells](const char* column) { return std::ranges::count(cells, column) == 1; });
}

bool isMissing(const std::string& cell)
{
    return cell.empty() || cell == "-" || cell == "unknown" || cell == "none";
}

class DescriptionReader {
public:
    std::optional<std::string> read(const std::string& line)
    {
        const Cells cells = cellsOf(line);
        if (isHeading(cells)) {
            m_columns = cells;
            m_inThisTable.clear();
        } else if (const Cells row = aligned(cells); !row.empty()) {
            return readRow(row);
        } else if (isCutRow(cells)) {
            return "this row is cut short, or has something other than an offset where one belongs";
        } else {
            readRemark(line, cells);
        }
        return std::nullopt;
    }

    std::vector<DescribedGroup> groups() &&
    {
        for (DescribedGroup& group : m_groups) {
            group.isRebalancing = m_rebalancing.contains(group.name);
        }
        return std::move(m_groups);
    }

private:
    std::size_t placeOf(std::string_view column) const
    {
        return indexOf(std::ranges::find(m_columns, column) - m_columns.begin());
    }
    std::string cell(const Cells& row, std::string_view column) const
    {
        return placeOf(column) < std::min(row.size(), m_columns.size()) ? row[placeOf(column)] : "";
    }

    bool isRow(const Cells& row) const
    {
        return !m_columns.empty()
               && std::ranges::all_of(std::array{"PARTITION", "CURRENT-OFFSET", "LOG-END-OFFSET"},
                                      [&](const char* column) {
                                          const std::string figure = cell(row, column);
                                          return !figure.empty() && (isMissing(figure) || parseInteger(figure));
                                      });
    }

    /// With a group's name that has spaces in it put together again. Empty if it is no row.
    Cells aligned(Cells cells) const
    {
        for (; !isRow(cells); cells.erase(cells.begin() + 1)) {
            if (placeOf("GROUP") != 0 || m_columns.empty() || cells.size() <= m_columns.size()
                || cells.size() > 2 * m_columns.size()) {
                return {};
            }
            cells[0] += ' ' + cells[1];
        }
        return cells;
    }

    bool isCutRow(const Cells& cells) const
    {
        return !m_columns.empty() && cells.size() <= m_columns.size() && parseInteger(cell(cells, "PARTITION"))
               && isLegalTopicName(cell(cells, "TOPIC"))
               && (placeOf("GROUP") != 0 || m_inThisTable.empty() || m_inThisTable.contains(cells.front()));
    }

    /// A prompt or a warning may name the group, which old versions left out of the table.
    void readRemark(const std::string& line, const Cells& cells)
    {
        for (std::size_t index = 0; index < cells.size(); ++index) {
            if (cells[index].starts_with("--group=") || (index > 0 && cells[index - 1] == "--group")) {
                m_named = boost::trim_copy_if(cells[index].substr(cells[index].starts_with("--group=") ? 8 : 0),
                                              [](char letter) { return letter == '\'' || letter == '"'; });
            }
        }
        constexpr std::string_view opening = "onsumer group '";
        if (const std::size_t start = line.find(opening); start != std::string::npos) {
            m_named = line.substr(start + opening.size(), line.rfind('\'') - start - opening.size());
            if (line.find("is rebalancing") != std::string::npos) {
                m_rebalancing.insert(m_named);
            }
        }
        // The tables of --members and --state have no offsets.
        if (!cells.empty() && (cells.front() == "GROUP" || cells.front() == "CONSUMER-ID")) {
            m_columns.clear();
        }
    }

    DescribedGroup& groupNamed(const std::string& name)
    {
        const auto known = std::ranges::find(m_groups, name, &DescribedGroup::name);
        DescribedGroup& group = known != m_groups.end() ? *known : m_groups.emplace_back();
        if (m_inThisTable.insert(name).second) {
            group = {name};
        }
        return group;
    }

    std::optional<std::string> readRow(const Cells& row)
    {
        if (std::ssize(m_groups) > mostPartitions) {
            return "there are far more groups than a scene can have; paste those that matter";
        }
        DescribedGroup& group = groupNamed(placeOf("GROUP") < m_columns.size() ? cell(row, "GROUP") : m_named);
        DescribedGroup::Row read;
        if (const std::string id = cell(row, placeOf("OWNER") < m_columns.size() ? "OWNER" : "CONSUMER-ID");
            !isMissing(id)) {
            const auto known = std::ranges::find(group.members, id, &DescribedGroup::Member::id);
            read.owner = indexOf(known - group.members.begin());
            if (known == group.members.end()) {
                group.members.push_back({id, isMissing(cell(row, "CLIENT-ID")) ? "" : cell(row, "CLIENT-ID")});
            }
        }
        if (std::ssize(group.members) > mostConsumersInGroup) {
            return fmt::format("a group can have {} members at most here", mostConsumersInGroup);
        }
        const std::string topic = cell(row, "TOPIC");
        const std::optional<std::int64_t> partition = parseInteger(cell(row, "PARTITION"));
        if (!partition) {
            return std::nullopt;
        }
        if (!isLegalTopicName(topic)) {
            return "this row's topic has no name that Kafka allows";
        }
        if (*partition < 0 || *partition >= mostPartitions) {
            return fmt::format("a topic can have partitions 0 to {} here, and this is {}", mostPartitions - 1,
                               *partition);
        }
        for (const auto& [column, offset] :
             {std::pair("CURRENT-OFFSET", &read.committed), std::pair("LOG-END-OFFSET", &read.logEnd)}) {
            const std::int64_t figure = parseInteger(cell(row, column)).value_or(-1);
            if (figure > largestOffset) {
                return fmt::format("an offset can be {} at most here", largestOffset);
            }
            *offset = figure < 0 ? std::nullopt : std::optional(Offset{figure});
        }
        group.rows[{topic, static_cast<PartitionId>(*partition)}] = read;
        return std::nullopt;
    }

    Cells m_columns;
    std::string m_named;
    std::set<std::string> m_inThisTable;
    std::set<std::string> m_rebalancing;
    std::vector<DescribedGroup> m_groups;
};

Cells linesOf(std::string_view text)
{
    Cells lines;
    return boost::split(lines, boost::replace_all_copy(std::string(text), "\r\n", "\n"),
                        [](char letter) { return letter == '\r' || letter == '\n'; });
}

/// The headings end on one of the next two lines, and so do the rows.
bool isWrappedHeading(const Cells& lines, std::size_t index)
{
    const auto has = [](const std::string& text, const char* word) { return text.find(word) != std::string::npos; };
    if (!has(lines[index], "TOPIC") || !has(lines[index], "PARTITION") || has(lines[index], "CLIENT-ID")) {
        return false;
    }
    std::string whole = lines[index];
    for (std::size_t next = index + 1;
         next < std::min(index + 3, lines.size()) && !has(lines[next], "TOPIC") && !has(lines[next], "GROUP"); ++next) {
        whole += lines[next];
    }
    return has(whole, "CLIENT-ID");
}

} // namespace

tl::expected<std::vector<DescribedGroup>, Diagnostic> readDescription(std::string_view text)
{
    DescriptionReader reader;
    const Cells lines = linesOf(text);
    std::uint32_t number = 0;
    for (const std::string& line : lines) {
        if (isWrappedHeading(lines, number++)) {
            return tl::make_unexpected(Diagnostic{number, "the lines of this table have been wrapped; copy it from a "
                                                          "wider terminal, or send the tool's output to a file"});
        }
        if (std::optional<std::string> fault = reader.read(line)) {
            return tl::make_unexpected(Diagnostic{number, *std::move(fault)});
        }
    }
    return std::move(reader).groups();
}

bool hasDescription(std::string_view text)
{
    const Cells lines = linesOf(text);
    for (std::size_t index = 0; index < lines.size(); ++index) {
        if (isHeading(cellsOf(lines[index])) || isWrappedHeading(lines, index)) {
            return true;
        }
    }
    return false;
}

} // namespace offsetlab
