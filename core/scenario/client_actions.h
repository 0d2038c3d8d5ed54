#pragma once

#include "core/scenario/action_keys.h"

// The actions on a consumer's client: what the application asks of it, and what its connection suffers.
namespace offsetlab {

namespace action {

/// It holds for later processes too, as a change to the code would.
struct Subscribe {
    static constexpr std::string_view verb = "subscribe";
    static constexpr Purpose purpose = Purpose::Configure;
    /// A group or a consumer.
    Subject who;
    Interest interest;

    static constexpr auto keys() { return std::tuple{key::Nested{&Subscribe::who}, key::Nested{&Subscribe::interest}}; }
    bool operator==(const Subscribe&) const = default;
};

struct Pause {
    static constexpr std::string_view verb = "pause";
    static constexpr Purpose purpose = Purpose::Play;
    std::string consumer;
    std::string topic;
    /// All that it has of the topic when left out.
    std::optional<PartitionId> partition;

    static constexpr auto keys()
    {
        return std::tuple{key::Name{Scope::Consumer, &Pause::consumer}, key::Name{Scope::Topic, &Pause::topic},
                          key::Partition{&Pause::partition}};
    }
    bool operator==(const Pause&) const = default;
};

struct Resume {
    static constexpr std::string_view verb = "resume";
    static constexpr Purpose purpose = Purpose::Play;
    std::string consumer;
    std::string topic;
    /// All that it has of the topic when left out.
    std::optional<PartitionId> partition;

    static constexpr auto keys()
    {
        return std::tuple{key::Name{Scope::Consumer, &Resume::consumer}, key::Name{Scope::Topic, &Resume::topic},
                          key::Partition{&Resume::partition}};
    }
    bool operator==(const Resume&) const = default;
};

/// Of the consumer's next commit, which the broker stores all the same.
struct DelayReply {
    static constexpr std::string_view verb = "delay-reply";
    static constexpr Purpose purpose = Purpose::Play;
    std::string consumer;
    Millis duration{};

    static constexpr auto keys()
    {
        return std::tuple{key::Name{Scope::Consumer, &DelayReply::consumer}, key::Time{"for", &DelayReply::duration}};
    }
    bool operator==(const DelayReply&) const = default;
};

struct LoseReply {
    static constexpr std::string_view verb = "lose-reply";
    static constexpr Purpose purpose = Purpose::Play;
    std::string consumer;

    static constexpr auto keys() { return std::tuple{key::Name{Scope::Consumer, &LoseReply::consumer}}; }
    bool operator==(const LoseReply&) const = default;
};

} // namespace action

using ClientActions = Family<action::Subscribe, action::Pause, action::Resume, action::DelayReply, action::LoseReply>;

} // namespace offsetlab
