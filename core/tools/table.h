#pragma once

#include <string>
#include <vector>

namespace offsetlab::tools {

struct Table {
    struct Column {
        std::string title;
        /// With none, its cells are not padded.
        std::size_t leastWidth = 0;
    };
    using Row = std::vector<std::string>;

    std::vector<Column> columns;
    std::vector<Row> rows;

    void dropColumn(std::string_view title);
    /// Each column is as wide as its widest cell.
    std::string text() const;
};

} // namespace offsetlab::tools
