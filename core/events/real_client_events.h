#pragma once

#include "core/base/family.h"
#include "core/events/importance.h"
#include "core/protocol/complaint.h"
#include "core/settings/settings.h"

// What the broker sees of real clients, which is all that is known of them.
namespace offsetlab {
namespace event {

struct RealJoined {
    static constexpr bool isAudited = false;

    ConsumerId consumer{};
    /// How long the group must still wait for a silent member's session to end.
    std::optional<Millis> blockedFor;

    Importance importance() const { return Importance::Milestone; }
    bool operator==(const RealJoined&) const = default;
};

struct RealLeft {
    static constexpr bool isAudited = false;

    ConsumerId consumer{};

    Importance importance() const { return Importance::Notable; }
    bool operator==(const RealLeft&) const = default;
};

/// Its connection has closed, and it is still a member.
struct RealHungUp {
    static constexpr bool isAudited = false;

    ConsumerId consumer{};
    std::optional<Millis> noticedIn;

    Importance importance() const { return Importance::Milestone; }
    bool operator==(const RealHungUp&) const = default;
};

struct RealFetched {
    static constexpr bool isAudited = true;

    /// None unless exactly one member with that client id owns the partition.
    std::optional<ConsumerId> consumer;
    std::string clientId;
    TopicPartition partition;
    OffsetRange offsets;
    /// Set if it asked for an offset outside this, which is the log.
    std::optional<OffsetRange> missed;
    /// It does not go on from that member's last fetch.
    bool isNewPlace = false;
    std::optional<Offset> committed;

    Importance importance() const { return notableIf(isNewPlace || missed); }
    bool operator==(const RealFetched&) const = default;
};

struct RealCommitted {
    static constexpr bool isAudited = true;

    struct Move {
        TopicPartition partition;
        std::optional<Offset> from;
        Offset to{};

        bool operator==(const Move&) const = default;
    };

    GroupId group{};
    /// None for a tool, or a consumer that uses assign().
    std::optional<ConsumerId> consumer;
    /// Only the offsets that differ from those stored before.
    std::vector<Move> moves;

    Importance importance() const
    {
        const auto isRemarkable = [](const Move& each) { return !each.from || each.to < each.from; };
        return moves.empty() ? Importance::Silent : notableIf(std::ranges::any_of(moves, isRemarkable));
    }
    bool operator==(const RealCommitted&) const = default;
};

struct RealProduced {
    static constexpr bool isAudited = false;

    std::string clientId;
    TopicPartition partition;
    OffsetRange offsets;
    bool isFirst = false;

    Importance importance() const { return notableIf(isFirst); }
    bool operator==(const RealProduced&) const = default;
};

struct TurnedAway {
    static constexpr bool isAudited = false;

    Complaint complaint;

    Importance importance() const { return Importance::Notable; }
    bool operator==(const TurnedAway&) const = default;
};

} // namespace event

using RealClientEvents = Family<event::RealJoined, event::RealLeft, event::RealHungUp, event::RealFetched,
                                event::RealCommitted, event::RealProduced, event::TurnedAway>;

} // namespace offsetlab
