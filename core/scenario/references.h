#pragma once

#include "core/model/scenario.h"
#include "core/scenario/table_reader.h"

// Reads the keys that name something declared elsewhere in the scenario.

namespace offsetlab {

template <typename Spec>
std::vector<std::string> namesOf(const std::vector<Spec>& specs)
{
    std::vector<std::string> names(specs.size());
    std::ranges::transform(specs, names.begin(), &Spec::name);
    return names;
}

/// `topic` may be left out where there is only one.
TopicId readTopic(TableReader& reader, const Scenario& scenario);
GroupId readGroup(TableReader& reader, const Scenario& scenario);
ProducerId readProducer(TableReader& reader, const Scenario& scenario);
std::optional<PartitionId> readPartition(TableReader& reader, const TopicSpec& topic);

} // namespace offsetlab
