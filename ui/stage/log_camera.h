#pragma once

#include "ui/stage/offset_axis.h"

#include <map>
#include <optional>
#include <span>

namespace offsetlab {

/// Which stretch of each of a topic's logs is in view, when someone has chosen to see an unfolded one.
class LogCamera {
public:
    enum class Mode : std::uint8_t { Folded, WholeLog, Zoomed };

    /// Expired records that stay in view before the log start.
    static constexpr std::int64_t expiredShown = 2;

    /// Adjusts to the logs as they now are. `naturalSpan` records fit across at their natural width.
    void frame(std::span<const OffsetRange> logs, double naturalSpan);

    /// Zoomed, it shows the newest records at their natural width.
    void setMode(Mode mode);
    /// Zooms about the point `x` of one lane, which is seen through `axis`. The other lanes keep to their ends.
    void zoom(double factor, OffsetRange log, PartitionId lane, const OffsetAxis& axis, double x);
    void pan(OffsetRange log, PartitionId lane, double records);

    Mode mode() const { return m_mode; }
    bool followsEnd() const { return m_mode == Mode::Zoomed && m_anchors.empty(); }
    /// How many records fit across, unfolded.
    double span() const { return m_mode == Mode::Zoomed ? m_zoomedSpan : m_wholeSpan; }
    /// The offset at the left edge of a lane, unfolded.
    double origin(OffsetRange log, PartitionId lane) const;

private:
    void anchor(OffsetRange log, PartitionId lane, double origin);

    Mode m_mode = Mode::Folded;
    double m_naturalSpan = 1;
    double m_wholeSpan = 1;
    double m_zoomedSpan = 1;
    std::map<PartitionId, double> m_anchors;
};

} // namespace offsetlab
