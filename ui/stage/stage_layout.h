#pragma once

#include "ui/stage/lane_metrics.h"
#include "ui/stage/log_camera.h"
#include "ui/stage/log_motion.h"
#include "ui/stage/offset_axis.h"

#include <QRectF>

namespace offsetlab {

class World;

/// Text as wide as any offset with this many digits, for measuring.
QString widestLike(Offset offset);

struct FlagLayout {
    QRectF body;
    QString text;
    /// It stands for an offset that is out of view.
    bool pinned = false;
    /// Flags fly to the right of their poles, unless that would hide a repeat or a loss.
    bool fliesLeft = false;

    double poleX() const { return fliesLeft ? body.right() : body.left(); }
    void turnLeft()
    {
        body.moveRight(poleX());
        fliesLeft = true;
    }
};

/// One group's row under a partition's cells.
struct TrackLayout {
    GroupId group{};
    QRectF row;
    QRectF label;
    QRectF lag;
    /// The bookmark, or the handle that stands in for it before the first commit.
    FlagLayout flag;
    /// A drop that is waiting to be applied.
    std::optional<FlagLayout> ghost;
    std::optional<double> positionX;
};

/// Where everything in one lane is. Painting, hit testing and the tests all read this.
struct LaneLayout {
    TopicPartition partition;
    QRectF bounds;
    QRectF title;
    QRectF brackets;
    QRectF cells;
    OffsetAxis axis;
    /// The ends of the log as drawn, which trail the true ones while cells fade.
    double shownStart = 0;
    double shownEnd = 0;
    std::vector<TrackLayout> tracks;

    QRectF cell(Offset offset) const { return {axis.x(offset), cells.top(), axis.pitch, cells.height()}; }
    const TrackLayout& track(GroupId group) const { return *std::ranges::find(tracks, group, &TrackLayout::group); }
};

/// Lays out one topic's lanes, and keeps the camera and the motion that they are seen through.
class StageLayout {
public:
    /// `closeUp` is for logs that will stay short, as a lesson's do.
    StageLayout(const World& world, TopicId topic, const Theme& theme, bool closeUp = false);

    void resize(QSize size);
    /// Aims the camera and the motion at the world as it now is.
    void follow();

    int laneCount() const { return static_cast<int>(m_logs.size()); }
    int heightAt(LaneMetrics::Density density) const;
    PartitionId laneAt(double y) const;
    LaneLayout lane(PartitionId partition) const;
    /// A flag for `offset` on a track, drawn at `shownAt`, and pinned to the edge if that is out of view.
    FlagLayout flagAt(const OffsetAxis& axis, const QRectF& row, Offset offset, double shownAt) const;

    TopicId topic() const { return m_topic; }

    const std::vector<GroupId>& groups() const { return m_groups; }
    const LaneMetrics& metrics() const { return m_metrics; }
    LogCamera& camera() { return m_camera; }
    const LogCamera& camera() const { return m_camera; }
    LogMotion& motion() { return m_motion; }

private:
    TrackLayout track(const LaneLayout& lane, GroupId group, double top) const;
    void fitLanes();
    void measureColumns();

    const World& m_world;
    TopicId m_topic;
    Theme m_theme;
    bool m_closeUp;
    std::vector<GroupId> m_groups;
    /// As of the last follow().
    std::vector<OffsetRange> m_logs;
    QSize m_size;
    LaneMetrics m_metrics;
    LogCamera m_camera;
    LogMotion m_motion;
    /// It never goes down, so that the type does not swell and shrink with each segment.
    std::int64_t m_longestLog = 0;
    double m_laneStride = 1;
    double m_titleWidth = 0;

    double m_axisLeft = 0;
    double m_axisRight = 1;
    double m_lagLeft = 0;
};

} // namespace offsetlab
