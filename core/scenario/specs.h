#pragma once

#include "core/settings/settings.h"

// How topics, producers and groups are declared: at the start of a scenario, or by an action during the run.
// `formerly` is the name that a renamed one first had. Its random draws go by that, so a rename changes no record.
namespace offsetlab {

enum class Scope : std::uint8_t { Topic, Producer, Group, Consumer, Broker, Run };

/// Something that has settings. The broker and the run have no name.
struct Subject {
    Scope scope = Scope::Run;
    std::string name;

    bool operator==(const Subject&) const = default;
};

struct TopicSpec {
    std::string name;
    TopicSettings settings;
    std::string formerly;

    bool operator==(const TopicSpec&) const = default;
};

struct ProducerSpec {
    std::string name;
    std::string topic;
    ProducerSettings settings;
    std::string formerly;

    bool operator==(const ProducerSpec&) const = default;
};

struct GroupSpec {
    std::string name;
    /// None stands for every topic that there is when the group is added, but for its own output.
    std::vector<std::string> topics;
    GroupSettings settings;
    ConsumerSettings consumer;
    /// For its first consumers. The others are numbered.
    std::vector<std::string> consumerNames;
    std::string formerly;

    bool operator==(const GroupSpec&) const = default;
};

template <typename Spec>
const std::string& firstName(const Spec& spec)
{
    return spec.formerly.empty() ? spec.name : spec.formerly;
}

/// `ordinal` counts from 1.
inline std::string consumerName(const std::string& group, std::int64_t ordinal,
                                const std::vector<std::string>& chosen = {})
{
    return ordinal <= std::ssize(chosen) ? chosen[indexOf(ordinal - 1)] : group + "-" + std::to_string(ordinal);
}

} // namespace offsetlab
