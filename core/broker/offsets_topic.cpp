#include "core/broker/offsets_topic.h"

#include <fmt/format.h>

#include <filesystem>
#include <limits>

namespace offsetlab {
namespace {

// What Kafka's encoding takes beside the names: a batch of one record with the key's other fields, and the value.
constexpr std::int32_t keyOverhead = 75;
constexpr std::int32_t valueSize = 24;

} // namespace

std::int32_t javaHashCode(std::string_view text)
{
    std::uint32_t hash = 0;
    for (const char16_t unit : std::filesystem::path(std::u8string(text.begin(), text.end())).u16string()) {
        hash = 31 * hash + unit;
    }
    return static_cast<std::int32_t>(hash);
}

OffsetsTopic::OffsetsTopic(std::int64_t segmentBytes)
    : m_settings{.segmentBytes = segmentBytes, .cleanupPolicy = CleanupPolicy::Compact}
{
}

// A true absolute value, unlike the mask that a producer puts on a key's hash.
PartitionId OffsetsTopic::partitionFor(std::string_view group)
{
    const std::int32_t hash = javaHashCode(group);
    return PartitionId{hash == std::numeric_limits<std::int32_t>::min() ? 0 : std::abs(hash) % partitionCount};
}

void OffsetsTopic::addGroup(const std::string& group, const BrokerSettings& settings)
{
    const PartitionId home = m_groups.emplace_back(Writer{group, partitionFor(group)}).partition;
    m_partitions.try_emplace(home,
                             Partition{.replicas = {number(home), settings.offsetsReplicationFactor, settings.count}});
}

std::vector<PartitionOffset> OffsetsTopic::replay(GroupId group) const
{
    const PartitionLog& log = homeOf(group).log;
    std::map<std::string_view, Payload> latest;
    for (const Record* record = log.findFrom(Offset{0}); record != nullptr; record = log.findFrom(record->offset + 1)) {
        latest[record->key.bytes()] = record->value;
    }
    std::vector<PartitionOffset> offsets;
    for (const auto& [partition, key] : *m_groups.at(indexOf(group)).keys) {
        if (const Payload& value = latest[key.bytes()]; !value.isNull()) {
            offsets.push_back({partition, Offset{std::stoll(std::string(value.bytes()))}});
        }
    }
    return offsets;
}

void OffsetsTopic::write(GroupId group, std::string_view topic, TopicPartition partition, std::optional<Offset> offset,
                         Millis now)
{
    Writer& writer = m_groups.at(indexOf(group));
    if (!writer.keys->contains(partition)) {
        writer.keys.edit().emplace(partition,
                                   fmt::format("[{},{},{}]", writer.name, topic, number(partition.partition)));
    }
    const auto size =
        static_cast<std::int32_t>(writer.name.size() + topic.size()) + keyOverhead + (offset ? valueSize : 0);
    m_partitions.at(writer.partition)
        .log.append({.timestamp = now,
                     .key = writer.keys->at(partition),
                     .value = offset ? Payload(std::to_string(number(*offset))) : Payload(),
                     .size = size},
                    m_settings);
}

void OffsetsTopic::clean(const BrokerContext& context)
{
    for (auto& [id, each] : m_partitions) {
        if (const LogCleaner::Pass pass = each.cleaner.clean(each.log, m_settings, context.now);
            !pass.removed.empty()) {
            context.raise(event::OffsetsCompacted{id, pass.removed.count(), each.log.records()});
        }
    }
}

} // namespace offsetlab
