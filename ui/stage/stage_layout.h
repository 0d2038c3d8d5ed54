#pragma once

#include "ui/stage/lane_metrics.h"
#include "ui/stage/log_camera.h"
#include "ui/stage/log_motion.h"

#include <QRectF>

#include <functional>

namespace offsetlab {

class World;

/// Text as wide as any offset with this many digits, for measuring.
QString widestLike(Offset offset);

/// It always flies to the right of its pole.
struct FlagLayout {
    QRectF body;
    QString text;
    /// It stands for an offset that is out of view.
    bool pinned = false;

    double poleX() const { return body.left(); }
};

/// One group's row under a partition's cells.
struct TrackLayout {
    GroupId group{};
    QRectF row;
    QRectF label;
    QRectF lag;
    /// As it is drawn: the one before, while a commit is on its way.
    std::optional<Offset> bookmark;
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
    double latestWidth = 0;
    /// Segments and each record's fate, without anything being selected.
    bool showsDetail = false;
    std::vector<TrackLayout> tracks;

    QRectF cell(Offset offset) const
    {
        return {QPointF(axis.x(offset), cells.top()), QPointF(axis.x(offset + 1), cells.bottom())};
    }
    /// The box for the log's end, which is at `x`.
    QRectF latest(double x) const
    {
        return {std::clamp(x, axis.left, axis.right), cells.top(), latestWidth, cells.height()};
    }
    const TrackLayout& track(GroupId group) const { return *std::ranges::find(tracks, group, &TrackLayout::group); }
};

/// Which of a topic's lanes and tracks are shown.
struct LaneChoice {
    TopicId topic{};
    std::vector<GroupId> groups;
    /// This one alone, and large.
    std::optional<PartitionId> closeUp;
};

/// Lays out one topic's lanes, and keeps the camera and the motion that they are seen through.
class StageLayout {
public:
    using AwaitsCommit = std::function<bool(GroupId, TopicPartition)>;

    /// Guided, the cells narrow before any is folded away, since a lesson speaks of single records.
    StageLayout(const World& world, LaneChoice choice, const Theme& theme, bool isGuided = false);

    void resize(QSize size);
    /// These get cells of their own before any other does.
    void keepInView(std::vector<PartitionOffset> places) { m_kept = std::move(places); }
    /// Aims the camera and the motion at the world as it now is.
    void follow(const AwaitsCommit& awaitsCommit = {});
    /// Returns whether anything has further to go.
    bool advance(Millis elapsed);
    void finishMotion();

    const std::vector<PartitionId>& lanes() const { return m_lanes; }
    int laneCount() const { return static_cast<int>(m_lanes.size()); }
    int heightAt(LaneMetrics::Density density) const;
    PartitionId laneAt(double y) const;
    LaneLayout lane(PartitionId partition) const;
    /// The middle of a group's track, or of the cells. Cheaper than a whole lane.
    double rowY(PartitionId partition, std::optional<GroupId> group = {}) const;
    /// A flag for `offset` on a track, drawn at `shownAt`, and pinned to the edge if that is out of view.
    FlagLayout flagAt(const OffsetAxis& axis, const QRectF& row, Offset offset, double shownAt) const;

    TopicId topic() const { return m_choice.topic; }
    const std::vector<GroupId>& groups() const { return m_choice.groups; }
    const LaneMetrics& metrics() const { return m_metrics; }
    LogCamera& camera() { return m_camera; }
    const LogCamera& camera() const { return m_camera; }

private:
    /// What a lane is drawn with while it moves.
    struct Sliding {
        OffsetAxis shown;
        OffsetAxis target;
        std::map<GroupId, std::optional<Offset>> bookmarks;
    };

    void followLane(PartitionId lane, const AwaitsCommit& awaitsCommit);
    OffsetAxis axisFor(PartitionId lane, const Sliding* sliding) const;
    double cellsTop(PartitionId partition) const;
    double trackTop(PartitionId partition, GroupId group) const;
    TrackLayout track(const LaneLayout& lane, GroupId group) const;
    void measureColumns();

    const World& m_world;
    LaneChoice m_choice;
    Theme m_theme;
    bool m_isGuided;
    std::vector<PartitionId> m_lanes;
    std::vector<PartitionOffset> m_kept;
    QSize m_size;
    LaneMetrics m_metrics;
    LogCamera m_camera;
    LogMotion m_motion;
    /// Empty where there are too many lanes for motion to be followed.
    std::map<PartitionId, Sliding> m_sliding;
    double m_laneStride = 1;
    double m_titleWidth = 0;
    double m_axisLeft = 0;
    double m_axisRight = 1;
    double m_lagLeft = 0;
    double m_latestWidth = 0;
    /// How many cells a folded lane has.
    std::int64_t m_cells = 1;
};

} // namespace offsetlab
