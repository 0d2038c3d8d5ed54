#pragma once

#include "core/scenario/action_keys.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <variant>

namespace offsetlab {

// The actions that move a position or a bookmark.

namespace action {

struct Seek {
    static constexpr std::string_view verb = "seek";
    static constexpr Purpose purpose = Purpose::Play;
    std::string consumer;
    std::string topic;
    PartitionId partition{};
    Offset offset{};

    static constexpr auto keys()
    {
        return std::tuple{key::Name{Scope::Consumer, &Seek::consumer}, key::Name{Scope::Topic, &Seek::topic},
                          key::Partition{&Seek::partition}, key::Number{"offset", &Seek::offset}};
    }
    bool operator==(const Seek&) const = default;
};

struct MoveBookmark {
    static constexpr std::string_view verb = "move-bookmark";
    static constexpr Purpose purpose = Purpose::Operate;
    std::string group;
    std::string topic;
    PartitionId partition{};
    Offset offset{};

    static constexpr auto keys()
    {
        return std::tuple{key::Name{Scope::Group, &MoveBookmark::group}, key::Name{Scope::Topic, &MoveBookmark::topic},
                          key::Partition{&MoveBookmark::partition}, key::Number{"offset", &MoveBookmark::offset}};
    }
    bool operator==(const MoveBookmark&) const = default;
};

struct ResetOffsets {
    struct ToEarliest {
        bool operator==(const ToEarliest&) const = default;
    };
    struct ToLatest {
        bool operator==(const ToLatest&) const = default;
    };
    struct ShiftBy {
        std::int64_t records = 0;
        bool operator==(const ShiftBy&) const = default;
    };
    struct ByDuration {
        Millis duration{};
        bool operator==(const ByDuration&) const = default;
    };
    using Target = std::variant<ToEarliest, ToLatest, Offset, ShiftBy, Millis, ByDuration>;

    static constexpr std::string_view verb = "reset-offsets";
    static constexpr Purpose purpose = Purpose::Operate;
    std::string group;
    std::string topic;
    /// Every partition of the topic when left out.
    std::optional<PartitionId> partition;
    Target target;

    static constexpr auto keys()
    {
        return std::tuple{key::Name{Scope::Group, &ResetOffsets::group}, key::Name{Scope::Topic, &ResetOffsets::topic},
                          key::Partition{&ResetOffsets::partition}, key::Nested{&ResetOffsets::target}};
    }
    bool operator==(const ResetOffsets&) const = default;
};

/// kafka-consumer-groups --delete-offsets.
struct DeleteOffsets {
    static constexpr std::string_view verb = "delete-offsets";
    static constexpr Purpose purpose = Purpose::Operate;
    std::string group;
    std::string topic;
    /// Every partition of the topic when left out.
    std::optional<PartitionId> partition;

    static constexpr auto keys()
    {
        return std::tuple{key::Name{Scope::Group, &DeleteOffsets::group},
                          key::Name{Scope::Topic, &DeleteOffsets::topic}, key::Partition{&DeleteOffsets::partition}};
    }
    bool operator==(const DeleteOffsets&) const = default;
};

/// kafka-consumer-groups --delete. Kafka forgets the group, and its consumers stay in the scene.
struct DeleteGroup {
    static constexpr std::string_view verb = "delete-group";
    static constexpr Purpose purpose = Purpose::Operate;
    std::string group;

    static constexpr auto keys() { return std::tuple{key::Name{Scope::Group, &DeleteGroup::group}}; }
    bool operator==(const DeleteGroup&) const = default;
};

} // namespace action

using OffsetActions =
    Family<action::Seek, action::MoveBookmark, action::ResetOffsets, action::DeleteOffsets, action::DeleteGroup>;

} // namespace offsetlab
