#pragma once

#include "core/protocol/complaint.h"
#include "core/protocol/requests.h"

#include <string>
#include <variant>

// What a real client asks of the broker, in the terms of the simulated clients' requests. Only what can change the
// world is a call, since a run keeps every one in its journal.
namespace offsetlab {

namespace call {

struct Produce {
    std::string clientId;
    /// The first on its connection.
    bool isFirst = false;
    ProduceBatchRequest request;
};

/// It names no group and no member, as on the wire.
struct Fetch {
    std::string clientId;
    FetchRequest request;
};

/// The connection over which a member reached its coordinator has closed.
struct HangUp {
    GroupId group{};
    MemberId member;
};

} // namespace call

/// Saved runs hold these by their place, so a new one goes at the end.
struct Call
    : std::variant<call::Produce, call::Fetch, JoinGroupRequest, SyncGroupRequest, HeartbeatRequest, LeaveGroupRequest,
                   ConsumerHeartbeatRequest, OffsetCommitRequest, MetadataRequest, call::HangUp, Complaint> {
    using Kinds = variant;
    using Kinds::Kinds;

    const Kinds& kind() const { return *this; }
};

/// A call that never reaches the broker gets a bare error, whatever its kind. A SyncGroup may be held back.
struct CallReply {
    std::variant<ErrorCode, ProduceBatchResponse, FetchResponse, MemberId, std::optional<SyncGroupResponse>,
                 ConsumerHeartbeatResponse, OffsetCommitResponse>
        value;
};

/// No timestamp lies further from the start of a run, so that differences cannot overflow.
inline constexpr Millis furthestTimestamp{std::int64_t{1} << 54};

/// A client's name for something, without whatever is not printable UTF-8.
std::string legible(std::string_view name);

} // namespace offsetlab
