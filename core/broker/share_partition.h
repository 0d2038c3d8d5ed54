#pragma once

#include "core/broker/partition_log.h"
#include "core/events/share_events.h"
#include "core/protocol/requests.h"

#include <deque>
#include <functional>

namespace offsetlab {

/// What a share group has in place of a bookmark: a start offset, and a state for each record that it has handed out
/// since.
class SharePartition {
public:
    struct InFlight {
        ShareState state = ShareState::Available;
        std::int64_t deliveries = 0;
        /// As last written to __share_group_state, which an acquisition is not.
        std::int64_t storedDeliveries = 0;
        ConsumerId holder{};
        Millis lockEnds{};
        /// The records with which it was first handed out.
        OffsetRange batch;

        bool isFinished() const { return state == ShareState::Acknowledged || state == ShareState::Archived; }
        bool operator==(const InFlight&) const = default;
    };

    explicit SharePartition(Offset start)
        : m_start(start)
    {
    }

    /// Lowest offset first.
    std::vector<Offset> acquire(const PartitionLog& log, const ShareFetchRequest& request,
                                const GroupSettings& settings, Millis now);
    ShareAcknowledgeResponse acknowledge(const ShareAcknowledgeRequest& request, const GroupSettings& settings);
    /// Takes back the acquired records that `ends` picks. The events, one for each holder, lack their group and
    /// partition.
    std::vector<event::LocksEnded> endLocks(event::LocksEnded::Cause cause,
                                            const std::function<bool(const InFlight&)>& ends,
                                            const GroupSettings& settings);

    Offset start() const { return m_start; }
    /// From the start offset on.
    const std::deque<InFlight>& inFlight() const { return m_inFlight; }
    /// Acknowledged or archived, and not yet passed by the start offset.
    RangeSet finished() const;
    /// No lock ends sooner.
    Millis nextDue() const { return m_nextDue; }

    bool operator==(const SharePartition&) const = default;

private:
    Offset end() const { return m_start + std::ssize(m_inFlight); }
    InFlight& at(Offset offset) { return m_inFlight.at(indexOf(offset - m_start)); }
    void passWhatIsGone(const PartitionLog& log);
    /// Returns whether more may follow in the same fetch.
    bool chooseAgain(OffsetRange batch, std::int64_t most, const GroupSettings& settings, std::vector<Offset>& chosen);
    void chooseNew(const PartitionLog& log, std::int64_t most, const GroupSettings& settings,
                   std::vector<Offset>& chosen);
    void advanceStart();

    Offset m_start;
    std::deque<InFlight> m_inFlight;
    Millis m_nextDue = never;
};

} // namespace offsetlab
