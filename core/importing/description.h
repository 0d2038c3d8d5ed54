#pragma once

#include "core/base/types.h"
#include "core/files/diagnostic.h"

#include <tl/expected.hpp>

#include <map>
#include <optional>
#include <string_view>
#include <vector>

namespace offsetlab {

/// What kafka-consumer-groups --describe has said of one group.
struct DescribedGroup {
    struct Row {
        std::optional<Offset> committed;
        std::optional<Offset> logEnd;
        /// A place in `members`.
        std::optional<std::size_t> owner;
    };
    struct Member {
        std::string id;
        std::string clientId;
    };

    /// Empty if nothing in the text names it.
    std::string name;
    std::map<std::pair<std::string, PartitionId>, Row> rows;
    std::vector<Member> members;
    bool isRebalancing = false;
};

/// Reads that tool's output, of any version, from among whatever was pasted with it. Of two tables for one group, the
/// later counts. Empty if there is no such table.
tl::expected<std::vector<DescribedGroup>, Diagnostic> readDescription(std::string_view text);
/// Whether it has the heading of such a table.
bool hasDescription(std::string_view text);

} // namespace offsetlab
