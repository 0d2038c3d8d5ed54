#include "core/scenario/references.h"

namespace offsetlab {
namespace {

template <typename Id, typename Spec>
Id readName(TableReader& reader, std::string_view key, const std::vector<Spec>& specs)
{
    return idAt<Id>(reader.reference(key, reader.required(key, reader.text(key)), key, namesOf(specs)));
}

} // namespace

TopicId readTopic(TableReader& reader, const Scenario& scenario)
{
    if (!reader.has("topic") && scenario.topics.size() == 1) {
        return TopicId{0};
    }
    return readName<TopicId>(reader, "topic", scenario.topics);
}

GroupId readGroup(TableReader& reader, const Scenario& scenario)
{
    return readName<GroupId>(reader, "group", scenario.groups);
}

ProducerId readProducer(TableReader& reader, const Scenario& scenario)
{
    return readName<ProducerId>(reader, "producer", scenario.producers);
}

std::optional<PartitionId> readPartition(TableReader& reader, const TopicSpec& topic)
{
    const auto partition = reader.integer("partition", 0, topic.settings.partitions - 1);
    return partition ? std::optional(static_cast<PartitionId>(*partition)) : std::nullopt;
}

} // namespace offsetlab
