#pragma once

#include "core/base/types.h"

#include <map>
#include <optional>
#include <span>

namespace offsetlab {

/// Which stretch of each of a topic's logs is in view. By default all of it, with the cells shrinking to fit.
class LogCamera {
public:
    /// Expired records that stay in view before the log start.
    static constexpr std::int64_t expiredShown = 4;

    /// Adjusts to the logs as they now are. `naturalSpan` records fit across at their natural width.
    void frame(std::span<const OffsetRange> logs, double naturalSpan);

    void showWholeLog();
    /// Shows the newest records at their natural width.
    void followEnd();
    /// Zooms about an offset of one lane. The other lanes keep to their ends.
    void zoom(double factor, OffsetRange log, PartitionId lane, double fixedOffset);
    void pan(OffsetRange log, PartitionId lane, double records);

    bool showsWholeLog() const { return !m_zoomedSpan; }
    bool followsEnd() const { return m_zoomedSpan && m_anchors.empty(); }
    /// How many records fit across.
    double span() const { return m_zoomedSpan.value_or(m_wholeSpan); }
    /// The offset at the left edge of a lane.
    double origin(OffsetRange log, PartitionId lane) const;

private:
    void anchor(OffsetRange log, PartitionId lane, double origin);

    double m_naturalSpan = 1;
    double m_wholeSpan = 1;
    std::optional<double> m_zoomedSpan;
    std::map<PartitionId, double> m_anchors;
};

} // namespace offsetlab
