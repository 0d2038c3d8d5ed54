#include "core/files/references.h"

#include <array>

namespace offsetlab {

std::string_view keyOf(Scope scope)
{
    constexpr std::array<std::string_view, 6> keys{"topic", "producer", "group", "consumer", "broker", ""};
    return keys.at(indexOf(scope));
}

std::string readName(TableReader& reader, const Roster& roster, Scope scope)
{
    const std::string_view key = keyOf(scope);
    if (scope == Scope::Topic && !reader.has(key) && roster.impliedTopic()) {
        return *roster.impliedTopic();
    }
    std::string name = reader.required(key, reader.text(key));
    if (!roster.has({scope, name})) {
        reader.reference(key, name, key, roster.names(scope));
    }
    return name;
}

std::optional<PartitionId> readPartition(TableReader& reader, const Roster& roster, const std::string& topic)
{
    const auto partition = reader.integer("partition", 0, roster.partitions(topic) - 1);
    return partition ? std::optional(static_cast<PartitionId>(*partition)) : std::nullopt;
}

} // namespace offsetlab
