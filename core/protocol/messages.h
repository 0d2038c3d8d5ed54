#pragma once

#include "core/model/record.h"

#include <map>
#include <vector>

namespace offsetlab {

/// Kafka's protocol errors, under their own names.
enum class ErrorCode : std::uint8_t { None, OffsetOutOfRange, IllegalGeneration, UnknownMemberId, RebalanceInProgress };

enum class GroupState : std::uint8_t { Dead, Empty, PreparingRebalance, CompletingRebalance, Stable };

constexpr std::string_view nameOf(GroupState state)
{
    switch (state) {
    case GroupState::Dead: return "Dead";
    case GroupState::Empty: return "Empty";
    case GroupState::PreparingRebalance: return "PreparingRebalance";
    case GroupState::CompletingRebalance: return "CompletingRebalance";
    case GroupState::Stable: return "Stable";
    }
    return {};
}

/// Whether a group has no members, so that its offsets may be set from outside.
constexpr bool isInactive(GroupState state)
{
    return state == GroupState::Empty || state == GroupState::Dead;
}

/// The client id and a UUID: new for every process that joins.
using MemberId = std::string;

inline constexpr std::int32_t noGeneration = -1;

/// What a member quotes in each request to its coordinator. Tools leave the member and generation unset.
struct GroupCredentials {
    GroupId group{};
    MemberId member;
    std::int32_t generation = noGeneration;

    bool operator==(const GroupCredentials&) const = default;
};

struct FetchResponse {
    ErrorCode error = ErrorCode::None;
    std::vector<Record> records;

    bool operator==(const FetchResponse&) const = default;
};

struct JoinGroupRequest {
    GroupId group{};
    /// Empty for a newcomer.
    MemberId member;
    std::string clientId;
    std::vector<TopicId> topics;
    Millis sessionTimeout{};
    Millis rebalanceTimeout{};

    bool operator==(const JoinGroupRequest&) const = default;
};

struct Subscription {
    MemberId member;
    std::optional<std::string> instanceId;
    std::vector<TopicId> topics;
};

struct JoinGroupResponse {
    ErrorCode error = ErrorCode::None;
    std::int32_t generation = noGeneration;
    /// Sent to the leader alone, who works out the assignment.
    std::vector<Subscription> members;
};

using Assignment = std::map<MemberId, std::vector<TopicPartition>>;

struct SyncGroupResponse {
    ErrorCode error = ErrorCode::None;
    std::vector<TopicPartition> partitions;
};

} // namespace offsetlab
