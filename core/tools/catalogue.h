#pragma once

#include "core/tools/options.h"

#include <set>

namespace offsetlab::tools {

struct Tool {
    /// Without its ".sh".
    std::string_view name;
    std::string_view summary;
    /// What it prints before the reason for a failure, and before a fault in an option; "{}" is that fault's class.
    std::string_view beforeFailure;
    std::string_view beforeFault;
    std::vector<Option> options;

    std::string help() const;
};

/// In the order of catalogue().
enum class ToolId : std::uint8_t { ConsumerGroups, Topics, GetOffsets, ConsoleProducer, ConsoleConsumer };

const std::vector<Tool>& catalogue();
/// It may have a folder before it, and ".sh" or ".bat" after it.
std::optional<ToolId> toolNamed(std::string_view word);

// The tools that answer at once.
void runConsumerGroups(const Options& options, const Cluster& cluster, Response& response);
void runOffsetReset(const Options& options, const std::set<std::string>& groups, const Cluster& cluster,
                    Response& response);
void runTopics(const Options& options, const Cluster& cluster, Response& response);
void runGetOffsets(const Options& options, const Cluster& cluster, Response& response);

} // namespace offsetlab::tools
