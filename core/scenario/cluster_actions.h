#pragma once

#include "core/base/family.h"
#include "core/protocol/replication.h"
#include "core/scenario/action_keys.h"

#include <string>

namespace offsetlab {

// The actions on brokers, and on what lies between them and a producer. Four share their verbs with a consumer's.

/// How long one click slows a broker for: past the default replica.lag.time.max.ms, so that it leaves the in-sync set.
inline constexpr Millis brokerSlowness = std::chrono::minutes{1};

namespace action {

struct CrashBroker {
    static constexpr std::string_view verb = "crash";
    static constexpr Purpose purpose = Purpose::Play;
    BrokerId broker{};

    static constexpr auto keys() { return std::tuple{key::Number{"broker", &CrashBroker::broker, 1, mostBrokers}}; }
    bool operator==(const CrashBroker&) const = default;
};

/// A controlled shutdown.
struct StopBroker {
    static constexpr std::string_view verb = "stop";
    static constexpr Purpose purpose = Purpose::Operate;
    BrokerId broker{};

    static constexpr auto keys() { return std::tuple{key::Number{"broker", &StopBroker::broker, 1, mostBrokers}}; }
    bool operator==(const StopBroker&) const = default;
};

struct StartBroker {
    static constexpr std::string_view verb = "start";
    static constexpr Purpose purpose = Purpose::Operate;
    BrokerId broker{};

    static constexpr auto keys() { return std::tuple{key::Number{"broker", &StartBroker::broker, 1, mostBrokers}}; }
    bool operator==(const StartBroker&) const = default;
};

/// It stops fetching as a follower, and does all else as before. It replaces an earlier freeze, so 0 ends one.
struct FreezeBroker {
    static constexpr std::string_view verb = "freeze";
    static constexpr Purpose purpose = Purpose::Play;
    BrokerId broker{};
    Millis duration{};

    static constexpr auto keys()
    {
        return std::tuple{key::Number{"broker", &FreezeBroker::broker, 1, mostBrokers},
                          key::Time{"for", &FreezeBroker::duration}};
    }
    bool operator==(const FreezeBroker&) const = default;
};

/// kafka-leader-election.
struct ElectLeader {
    static constexpr std::string_view verb = "elect-leader";
    static constexpr Purpose purpose = Purpose::Operate;
    std::string topic;
    /// Every partition of the topic when left out.
    std::optional<PartitionId> partition;
    ElectionType election{};

    static constexpr auto keys()
    {
        return std::tuple{key::Name{Scope::Topic, &ElectLeader::topic}, key::Partition{&ElectLeader::partition},
                          key::Nested{&ElectLeader::election}};
    }
    bool operator==(const ElectLeader&) const = default;
};

/// The producer's connection breaks just before its next reply would arrive.
struct LoseAck {
    static constexpr std::string_view verb = "lose-ack";
    static constexpr Purpose purpose = Purpose::Play;
    std::string producer;

    static constexpr auto keys() { return std::tuple{key::Name{Scope::Producer, &LoseAck::producer}}; }
    bool operator==(const LoseAck&) const = default;
};

} // namespace action

using ClusterActions = Family<action::CrashBroker, action::StopBroker, action::StartBroker, action::FreezeBroker,
                              action::ElectLeader, action::LoseAck>;

} // namespace offsetlab
