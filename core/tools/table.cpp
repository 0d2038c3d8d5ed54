#include "core/tools/table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace offsetlab::tools {

namespace {

std::size_t lettersIn(const std::string& text)
{
    const auto beginsLetter = [](unsigned char byte) { return (byte & 0xc0U) != 0x80U; };
    return static_cast<std::size_t>(std::ranges::count_if(text, beginsLetter));
}

} // namespace

void Table::dropColumn(std::string_view title)
{
    const auto index = std::ranges::find(columns, title, &Column::title) - columns.begin();
    columns.erase(columns.begin() + index);
    for (Row& row : rows) {
        row.erase(row.begin() + index);
    }
}

std::string Table::text() const
{
    std::vector<std::string> lines(rows.size() + 1);
    for (std::size_t index = 0; index < columns.size(); ++index) {
        const Column& column = columns[index];
        std::size_t width = column.leastWidth;
        for (const Row& row : rows) {
            width = width == 0 ? 0 : std::max(width, lettersIn(row[index]));
        }
        for (std::size_t line = 0; line < lines.size(); ++line) {
            lines[line] += fmt::format("{:<{}}{}", line == 0 ? column.title : rows[line - 1][index], width,
                                       index + 1 < columns.size() ? ' ' : '\n');
        }
    }
    return fmt::format("{}", fmt::join(lines, ""));
}

} // namespace offsetlab::tools
