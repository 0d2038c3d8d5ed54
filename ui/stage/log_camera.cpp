#include "ui/stage/log_camera.h"

#include <algorithm>
#include <cmath>

namespace offsetlab {
namespace {

struct Extent {
    double first;
    double end;
};

Extent extentOf(OffsetRange log)
{
    const Offset first = std::max(log.begin - LogCamera::expiredShown, Offset{0});
    return {static_cast<double>(first), static_cast<double>(log.end)};
}

} // namespace

void LogCamera::frame(std::span<const OffsetRange> logs, double naturalSpan)
{
    double needed = 0;
    for (const OffsetRange log : logs) {
        const Extent extent = extentOf(log);
        needed = std::max(needed, extent.end - extent.first);
    }
    // Cells change size in steps, and grow back reluctantly, so that the picture does not breathe with every record.
    if (needed > m_wholeSpan || needed < m_wholeSpan * 0.66 || naturalSpan != m_naturalSpan) {
        m_wholeSpan = needed <= naturalSpan ? naturalSpan : std::ceil(needed * 1.08);
    }
    m_naturalSpan = naturalSpan;
}

void LogCamera::setMode(Mode mode)
{
    m_mode = mode;
    m_zoomedSpan = m_naturalSpan;
    m_anchors.clear();
}

void LogCamera::zoom(double factor, OffsetRange log, PartitionId lane, const OffsetAxis& axis, double x)
{
    const bool unfolds = m_mode == Mode::Folded && factor > 1;
    const double after =
        std::max(unfolds ? std::min(m_naturalSpan, span() / factor) : span() / factor, m_naturalSpan / 2);
    if (after >= m_wholeSpan) {
        setMode(Mode::WholeLog);
        return;
    }
    m_mode = Mode::Zoomed;
    m_zoomedSpan = after;
    anchor(log, lane, axis.offsetAt(x) - after * (x - axis.left) / (axis.right - axis.left));
}

void LogCamera::pan(OffsetRange log, PartitionId lane, double records)
{
    if (m_mode == Mode::Zoomed) {
        anchor(log, lane, origin(log, lane) + records);
    }
}

double LogCamera::origin(OffsetRange log, PartitionId lane) const
{
    const Extent extent = extentOf(log);
    const double atEnd = std::max(extent.first, extent.end - std::floor(span()));
    const auto anchored = m_anchors.find(lane);
    return anchored == m_anchors.end() ? atEnd : std::clamp(anchored->second, extent.first, atEnd);
}

// A lane that is moved to its end follows the end again.
void LogCamera::anchor(OffsetRange log, PartitionId lane, double origin)
{
    m_anchors.erase(lane);
    if (origin < this->origin(log, lane)) {
        m_anchors[lane] = origin;
    }
}

} // namespace offsetlab
