#include "ui/stage/stage_layout.h"

#include "core/views/directory.h"
#include "core/views/lane.h"
#include "core/views/track.h"
#include "ui/kit/shaped_text.h"
#include "ui/text/words.h"

#include <QFontMetricsF>

namespace offsetlab {
namespace {

using Part = LogMotion::Part;
using Density = LaneMetrics::Density;

double real(Offset offset)
{
    return static_cast<double>(offset);
}

std::int64_t repeatsAndLosses(const World& world, GroupId group, TopicPartition partition, OffsetRange offsets)
{
    std::int64_t count = 0;
    for (const FateRun& run :
         fates(world, group, partition, {std::max(offsets.begin, Offset{0}), std::max(offsets.end, Offset{0})})) {
        count += isRepeatOrLoss(run.fate) ? run.offsets.size() : 0;
    }
    return count;
}

} // namespace

QString widestLike(Offset offset)
{
    return {std::max<qsizetype>(asText(offset).size(), 2), u'0'};
}

StageLayout::StageLayout(const World& world, TopicId topic, const Theme& theme, bool closeUp)
    : m_world(world)
    , m_topic(topic)
    , m_theme(theme)
    , m_closeUp(closeUp)
    , m_groups(groupsReading(world, topic))
    , m_logs(logsOf(world, topic).offsets)
{
    resize({theme.px(800), heightAt(Density::Full)});
}

void StageLayout::resize(QSize size)
{
    m_size = size;
    fitLanes();
    follow();
    m_motion.finish();
}

void StageLayout::follow()
{
    m_logs = logsOf(m_world, m_topic).offsets;
    const std::int64_t longestBefore = m_longestLog;
    for (const OffsetRange log : m_logs) {
        m_longestLog = std::max(m_longestLog, log.size());
    }
    if (m_longestLog > longestBefore) {
        fitLanes();
    }
    measureColumns();
    m_camera.frame(m_logs, std::max((m_axisRight - m_axisLeft) / m_metrics.naturalPitch, 2.0));
    // A step of less than a pixel is not worth easing.
    if (m_camera.span() > m_size.width()) {
        m_motion = {};
        return;
    }
    for (const TopicPartition partition : partitionsOf(m_world, m_topic)) {
        const PartitionId lane = partition.partition;
        const OffsetRange log = offsetsOf(m_world, partition);
        m_motion.aim({Part::Origin, lane}, m_camera.origin(log, lane));
        m_motion.aim({Part::LogStart, lane}, real(log.begin));
        m_motion.aim({Part::LogEnd, lane}, real(log.end));
        for (const GroupId group : m_groups) {
            const Track state = trackOf(m_world, group, partition);
            m_motion.aim({Part::Flag, lane, group}, real(state.committed.value_or(log.begin)));
            if (state.position) {
                m_motion.aim({Part::Position, lane, group}, real(*state.position));
            } else {
                m_motion.forget({Part::Position, lane, group});
            }
        }
    }
}

int StageLayout::heightAt(Density density) const
{
    return laneCount() * LaneMetrics::of(density, m_theme, static_cast<int>(m_groups.size())).laneHeight;
}

PartitionId StageLayout::laneAt(double y) const
{
    return PartitionId{std::clamp(static_cast<int>(y / m_laneStride), 0, laneCount() - 1)};
}

LaneLayout StageLayout::lane(PartitionId partition) const
{
    const OffsetRange log = offsetsOf(m_world, {m_topic, partition});
    LaneLayout lane{.partition = {m_topic, partition},
                    .bounds = QRectF(0, number(partition) * m_laneStride, m_size.width(), m_laneStride)};
    const double top = lane.bounds.top() + std::floor((m_laneStride - m_metrics.laneHeight) / 2) + 1;
    lane.brackets = QRectF(m_axisLeft, top, m_lagLeft - m_axisLeft, m_metrics.bracketHeight);
    lane.cells = QRectF(m_axisLeft, lane.brackets.bottom(), lane.brackets.width(), m_metrics.cellHeight);
    lane.title = QRectF(0, lane.cells.top(), m_axisLeft, lane.cells.height());
    lane.axis = {m_axisLeft, m_axisRight, m_motion.shown({Part::Origin, partition}, m_camera.origin(log, partition)),
                 (m_axisRight - m_axisLeft) / m_camera.span()};
    lane.shownStart = m_motion.shown({Part::LogStart, partition}, real(log.begin));
    lane.shownEnd = m_motion.shown({Part::LogEnd, partition}, real(log.end));

    double trackTop = m_metrics.density == Density::Overlaid ? lane.cells.top() : lane.cells.bottom() + 1;
    for (const GroupId group : m_groups) {
        lane.tracks.push_back(track(lane, group, trackTop));
        trackTop += m_metrics.trackHeight;
    }
    return lane;
}

FlagLayout StageLayout::flagAt(const OffsetAxis& axis, const QRectF& row, Offset offset, double shownAt) const
{
    FlagLayout flag{.text = asText(offset)};
    const double x = axis.x(shownAt);
    // Only a flag that is out of view at both ends of its slide is marked as pinned.
    if (std::max(x, axis.x(offset)) < axis.left - 1) {
        flag = {.text = u'‹' + flag.text, .pinned = true};
    } else if (std::min(x, axis.x(offset)) > axis.right + axis.pitch / 2 + 1 && !m_camera.showsWholeLog()) {
        flag = {.text = flag.text + u'›', .pinned = true};
    }
    const double margin = m_metrics.density <= Density::Slim ? 2 : 0.5;
    const double width = ShapedText::of(m_metrics.flagFont, flag.text).width + row.height() * 0.5;
    flag.body = QRectF(std::clamp(x, axis.left, axis.right), row.top() + margin, width, row.height() - 2 * margin);
    if (flag.pinned && x < axis.left) {
        // In the gutter, where it hides none of the losses that it has usually left behind.
        flag.turnLeft();
    }
    return flag;
}

TrackLayout StageLayout::track(const LaneLayout& lane, GroupId group, double top) const
{
    const Track state = trackOf(m_world, group, lane.partition);
    const PartitionId id = lane.partition.partition;
    const double height = m_metrics.trackHeight;
    TrackLayout track{.group = group,
                      .row = QRectF(m_axisLeft, top, m_lagLeft - m_axisLeft, height),
                      .label = QRectF(m_titleWidth, top, m_axisLeft - m_titleWidth - m_theme.px(8), height),
                      .lag = QRectF(m_lagLeft, top, m_size.width() - m_lagLeft, height)};

    const Offset bookmark = state.committed.value_or(state.log.begin);
    track.flag = flagAt(lane.axis, track.row, bookmark, m_motion.shown({Part::Flag, id, group}, real(bookmark)));
    if (!state.committed) {
        track.flag.text = QStringLiteral("?");
        track.flag.body.setWidth(height);
    }
    const std::int64_t covered = std::max(std::llround(track.flag.body.width() / lane.axis.pitch), 1LL);
    const Offset firstInView = lane.axis.boundaryNear(lane.axis.left);
    const std::int64_t hidden =
        track.flag.pinned ? 0 : repeatsAndLosses(m_world, group, lane.partition, {bookmark, bookmark + covered});
    if (hidden > 0
        && hidden > repeatsAndLosses(m_world, group, lane.partition,
                                     {std::max(bookmark - covered, firstInView), bookmark})) {
        track.flag.turnLeft();
    }
    track.label.setRight(std::min(track.label.right(), track.flag.body.left() - 1));
    if (state.pendingMove) {
        track.ghost = flagAt(lane.axis, track.row, *state.pendingMove, real(*state.pendingMove));
    }
    if (state.position) {
        const double x = lane.axis.x(m_motion.shown({Part::Position, id, group}, real(*state.position)));
        track.positionX = std::clamp(x, lane.axis.left, lane.axis.right);
    }
    return track;
}

void StageLayout::fitLanes()
{
    m_metrics = LaneMetrics::fitting(m_size, m_theme, laneCount(), static_cast<int>(m_groups.size()), m_longestLog,
                                     m_closeUp || laneCount() == 1);
    m_laneStride = std::clamp(m_size.height() / laneCount(), m_metrics.laneHeight, m_metrics.laneHeight * 4);
}

// The columns are measured by the number of digits, so they move only when an offset gains one.
void StageLayout::measureColumns()
{
    const QFontMetricsF flagText(m_metrics.flagFont);

    double names = flagText.horizontalAdvance(QStringLiteral("P00"));
    for (const GroupId group : m_groups) {
        names = std::max(names, flagText.horizontalAdvance(asText(nameOf(m_world, group))));
    }
    Offset highest{0};
    for (const OffsetRange log : m_logs) {
        highest = std::max(highest, log.end);
    }
    const double widestNumber = flagText.horizontalAdvance(widestLike(highest));
    const double latestCell =
        std::max(QFontMetricsF(m_metrics.noteFont).horizontalAdvance(QStringLiteral("latest")), widestNumber * 1.25)
        + m_metrics.trackHeight * 0.5;

    m_titleWidth =
        m_metrics.density == Density::Overlaid ? flagText.horizontalAdvance(QStringLiteral("0000")) + m_theme.px(4) : 0;
    const double gutter = widestNumber + flagText.horizontalAdvance(u'‹') + m_metrics.trackHeight * 0.5;
    m_axisLeft = std::round(m_titleWidth + std::min(names, m_size.width() * 0.16) + gutter);
    m_lagLeft = std::round(m_size.width() - widestNumber * 1.15 - m_theme.px(10));
    m_axisRight = std::max(std::round(m_lagLeft - latestCell), m_axisLeft + 1);
}

} // namespace offsetlab
