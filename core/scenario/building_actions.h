#pragma once

#include "core/scenario/action_keys.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>

namespace offsetlab {

// The actions that change who is in a scene.

namespace action {

struct AddTopic {
    static constexpr std::string_view verb = "add-topic";
    static constexpr Purpose purpose = Purpose::Build;
    TopicSpec spec;

    static constexpr auto keys() { return std::tuple{key::Nested{&AddTopic::spec}}; }
    bool operator==(const AddTopic&) const = default;
};

struct AddProducer {
    static constexpr std::string_view verb = "add-producer";
    static constexpr Purpose purpose = Purpose::Build;
    ProducerSpec spec;

    static constexpr auto keys() { return std::tuple{key::Nested{&AddProducer::spec}}; }
    bool operator==(const AddProducer&) const = default;
};

struct AddGroup {
    static constexpr std::string_view verb = "add-group";
    static constexpr Purpose purpose = Purpose::Build;
    GroupSpec spec;

    static constexpr auto keys() { return std::tuple{key::Nested{&AddGroup::spec}}; }
    bool operator==(const AddGroup&) const = default;
};

struct AddConsumer {
    static constexpr std::string_view verb = "add-consumer";
    static constexpr Purpose purpose = Purpose::Configure;
    std::string group;

    static constexpr auto keys() { return std::tuple{key::Name{Scope::Group, &AddConsumer::group}}; }
    bool operator==(const AddConsumer&) const = default;
};

struct AddPartitions {
    static constexpr std::string_view verb = "add-partitions";
    static constexpr Purpose purpose = Purpose::Configure;
    std::string topic;
    std::int64_t total = 1;

    static constexpr auto keys()
    {
        return std::tuple{key::Name{Scope::Topic, &AddPartitions::topic, false},
                          key::Number{"total", &AddPartitions::total, 1, mostPartitions}};
    }
    bool operator==(const AddPartitions&) const = default;
};

struct RemoveTopic {
    static constexpr std::string_view verb = "remove-topic";
    static constexpr Purpose purpose = Purpose::Build;
    std::string topic;

    static constexpr auto keys() { return std::tuple{key::Name{Scope::Topic, &RemoveTopic::topic, false}}; }
    bool operator==(const RemoveTopic&) const = default;
};

struct RemoveProducer {
    static constexpr std::string_view verb = "remove-producer";
    static constexpr Purpose purpose = Purpose::Build;
    std::string producer;

    static constexpr auto keys() { return std::tuple{key::Name{Scope::Producer, &RemoveProducer::producer}}; }
    bool operator==(const RemoveProducer&) const = default;
};

struct RemoveGroup {
    static constexpr std::string_view verb = "remove-group";
    static constexpr Purpose purpose = Purpose::Build;
    std::string group;

    static constexpr auto keys() { return std::tuple{key::Name{Scope::Group, &RemoveGroup::group}}; }
    bool operator==(const RemoveGroup&) const = default;
};

struct RemoveConsumer {
    static constexpr std::string_view verb = "remove-consumer";
    static constexpr Purpose purpose = Purpose::Configure;
    std::string consumer;

    static constexpr auto keys() { return std::tuple{key::Name{Scope::Consumer, &RemoveConsumer::consumer}}; }
    bool operator==(const RemoveConsumer&) const = default;
};

} // namespace action

using BuildingActions =
    Family<action::AddTopic, action::AddProducer, action::AddGroup, action::AddConsumer, action::AddPartitions,
           action::RemoveTopic, action::RemoveProducer, action::RemoveGroup, action::RemoveConsumer>;

} // namespace offsetlab
