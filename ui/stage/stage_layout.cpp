#include "ui/stage/stage_layout.h"

#include "core/views/directory.h"
#include "core/views/lane.h"
#include "core/views/notable_offsets.h"
#include "core/views/track.h"
#include "ui/kit/shaped_text.h"
#include "ui/text/words.h"

namespace offsetlab {
namespace {

using Part = LogMotion::Part;
using Density = LaneMetrics::Density;

constexpr int mostSlidingLanes = 16;

struct FlagWords {
    Q_DECLARE_TR_FUNCTIONS(StageLayout)
};

double widthOf(const QFont& font, const QString& words)
{
    return ShapedText::of(font, words).width;
}

QString onFlag(const LaneMetrics& metrics, const QString& offset)
{
    return metrics.isCloseUp ? phrase(FlagWords::tr("bookmark %1"), offset) : offset;
}

double flagWidth(const LaneMetrics& metrics, const QString& words)
{
    return widthOf(metrics.flagFont, words) + metrics.trackHeight * (metrics.isCloseUp ? 0.7 : 0.5);
}

} // namespace

QString widestLike(Offset offset)
{
    return Words::isAbridged(offset) ? QStringLiteral("…000")
                                     : QString(std::max<qsizetype>(asText(offset).size(), 2), u'0');
}

StageLayout::StageLayout(const World& world, LaneChoice choice, const Theme& theme, bool isGuided)
    : m_world(world)
    , m_choice(std::move(choice))
    , m_theme(theme)
    , m_isGuided(isGuided)
{
    for (const TopicPartition each : partitionsOf(world, topic())) {
        if (m_choice.closeUp.value_or(each.partition) == each.partition) {
            m_lanes.push_back(each.partition);
        }
    }
    resize({theme.px(800), heightAt(Density::Full)});
}

void StageLayout::resize(QSize size)
{
    m_size = size;
    m_metrics = m_choice.closeUp ? LaneMetrics::closeUp(size, m_theme)
                                 : LaneMetrics::fitting(size, m_theme, laneCount(), static_cast<int>(groups().size()));
    m_laneStride = std::clamp(m_size.height() / laneCount(), m_metrics.laneHeight, m_metrics.laneHeight * 4);
    follow();
    finishMotion();
}

void StageLayout::follow(const AwaitsCommit& awaitsCommit)
{
    measureColumns();
    for (const PartitionId lane : laneCount() <= mostSlidingLanes ? m_lanes : std::vector<PartitionId>()) {
        followLane(lane, awaitsCommit);
    }
}

void StageLayout::followLane(PartitionId lane, const AwaitsCommit& awaitsCommit)
{
    const TopicPartition partition{topic(), lane};
    const OffsetRange log = offsetsOf(m_world, partition);
    Sliding& sliding = m_sliding[lane];
    m_motion.aim({Part::LogStart, lane}, real(log.begin));
    m_motion.aim({Part::LogEnd, lane}, real(log.end));
    for (const GroupId group : groups()) {
        const Track state = trackOf(m_world, group, partition);
        std::optional<Offset>& bookmark = sliding.bookmarks.try_emplace(group, state.committed).first->second;
        bookmark = awaitsCommit && awaitsCommit(group, partition) ? bookmark : state.committed;
        m_motion.aim({Part::Flag, lane, group}, real(bookmark.value_or(log.begin)));
        if (state.position) {
            m_motion.aim({Part::Position, lane, group}, real(*state.position));
        } else {
            m_motion.forget({Part::Position, lane, group});
        }
    }
    sliding.target = axisFor(lane, &sliding);
    // A long slide would only be a blur.
    if (sliding.shown.distanceTo(sliding.target) > 6 * m_metrics.naturalPitch) {
        sliding.shown = sliding.target;
        m_motion.forget({Part::LogEnd, lane});
    }
}

bool StageLayout::advance(Millis elapsed)
{
    bool moves = m_motion.advance(elapsed);
    for (auto& [lane, sliding] : m_sliding) {
        moves = sliding.shown.approach(sliding.target, LogMotion::shareOfSlide(elapsed)) || moves;
    }
    return moves;
}

void StageLayout::finishMotion()
{
    m_motion.finish();
    for (auto& [lane, sliding] : m_sliding) {
        sliding.shown = sliding.target;
    }
}

OffsetAxis StageLayout::axisFor(PartitionId lane, const Sliding* sliding) const
{
    const TopicPartition partition{topic(), lane};
    const OffsetRange log = offsetsOf(m_world, partition);
    const double width = m_axisRight - m_axisLeft;
    if (m_camera.mode() != LogCamera::Mode::Folded) {
        return OffsetAxis::even(m_axisLeft, m_axisRight, width / m_camera.span(), m_camera.origin(log, lane));
    }
    std::vector<Offset> musts;
    for (const PartitionOffset& kept : m_kept) {
        if (kept.partition == partition) {
            musts.push_back(kept.offset);
        }
    }
    std::vector<Offset> wishes;
    if (sliding != nullptr) {
        for (const GroupId group : groups()) {
            if (const std::optional<Offset> bookmark = sliding->bookmarks.at(group)) {
                wishes.push_back(*bookmark);
            }
        }
    }
    const Scrutiny scrutiny = m_choice.closeUp ? Scrutiny::Close : Scrutiny::Distant;
    std::ranges::copy(notableOffsets(m_world, groups(), partition, scrutiny), std::back_inserter(wishes));
    return OffsetAxis::folded(m_axisLeft, m_axisRight, width / static_cast<double>(m_cells),
                              OffsetAxis::choose(musts, wishes, log, m_cells), log);
}

int StageLayout::heightAt(Density density) const
{
    if (m_choice.closeUp) {
        return LaneMetrics::closeUp(density == Density::Full ? QSize(m_theme.px(800), m_theme.px(150)) : QSize(),
                                    m_theme)
            .laneHeight;
    }
    return laneCount() * LaneMetrics::of(density, m_theme, static_cast<int>(groups().size())).laneHeight;
}

PartitionId StageLayout::laneAt(double y) const
{
    return m_lanes.at(indexOf(std::clamp(static_cast<int>(y / m_laneStride), 0, laneCount() - 1)));
}

double StageLayout::cellsTop(PartitionId partition) const
{
    const int index = number(partition) - number(m_lanes.front());
    return index * m_laneStride + std::floor((m_laneStride - m_metrics.laneHeight) / 2) + 1 + m_metrics.bracketHeight;
}

double StageLayout::trackTop(PartitionId partition, GroupId group) const
{
    const auto index = static_cast<double>(std::ranges::find(groups(), group) - groups().begin());
    return cellsTop(partition) + (m_metrics.density == Density::Overlaid ? 0 : m_metrics.cellHeight + 1)
           + index * m_metrics.trackHeight;
}

double StageLayout::rowY(PartitionId partition, std::optional<GroupId> group) const
{
    return group ? trackTop(partition, *group) + m_metrics.trackHeight / 2.0
                 : cellsTop(partition) + m_metrics.cellHeight / 2.0;
}

LaneLayout StageLayout::lane(PartitionId partition) const
{
    const OffsetRange log = offsetsOf(m_world, {topic(), partition});
    const int index = number(partition) - number(m_lanes.front());
    LaneLayout lane{.partition = {topic(), partition},
                    .bounds = QRectF(0, index * m_laneStride, m_size.width(), m_laneStride),
                    .latestWidth = m_latestWidth,
                    .showsDetail = m_isGuided};
    lane.cells = QRectF(m_axisLeft, cellsTop(partition), m_lagLeft - m_axisLeft, m_metrics.cellHeight);
    lane.brackets =
        QRectF(m_axisLeft, lane.cells.top() - m_metrics.bracketHeight, lane.cells.width(), m_metrics.bracketHeight);
    lane.title = QRectF(0, lane.cells.top(), m_axisLeft, lane.cells.height());
    const auto sliding = m_sliding.find(partition);
    lane.axis = sliding != m_sliding.end() ? sliding->second.shown : axisFor(partition, nullptr);
    lane.shownStart = m_motion.shown({Part::LogStart, partition}, real(log.begin));
    lane.shownEnd = m_motion.shown({Part::LogEnd, partition}, real(log.end));
    for (const GroupId group : groups()) {
        lane.tracks.push_back(track(lane, group));
    }
    return lane;
}

FlagLayout StageLayout::flagAt(const OffsetAxis& axis, const QRectF& row, Offset offset, double shownAt) const
{
    FlagLayout flag{.text = Words::tile(offset)};
    const double x = axis.x(shownAt);
    // Only a flag that is out of view at both ends of its slide is marked as pinned.
    if (std::max(x, axis.x(offset)) < axis.left - 1) {
        flag = {.text = u'‹' + flag.text, .pinned = true};
    } else if (std::min(x, axis.x(offset)) > axis.right + axis.pitch / 2 + 1
               && m_camera.mode() == LogCamera::Mode::Zoomed) {
        flag = {.text = flag.text + u'›', .pinned = true};
    }
    flag.text = onFlag(m_metrics, flag.text);
    const double margin = m_metrics.density <= Density::Slim ? 2 : 0.5;
    flag.body = QRectF(std::clamp(x, axis.left, axis.right), row.top() + margin, flagWidth(m_metrics, flag.text),
                       row.height() - 2 * margin);
    return flag;
}

TrackLayout StageLayout::track(const LaneLayout& lane, GroupId group) const
{
    const Track state = trackOf(m_world, group, lane.partition);
    const PartitionId id = lane.partition.partition;
    const double top = trackTop(id, group);
    const double height = m_metrics.trackHeight;
    const auto sliding = m_sliding.find(id);
    TrackLayout track{.group = group,
                      .row = QRectF(m_axisLeft, top, m_lagLeft - m_axisLeft, height),
                      .label = QRectF(m_titleWidth, top, m_axisLeft - m_titleWidth - m_theme.px(4), height),
                      .lag = QRectF(m_lagLeft, top, m_size.width() - m_lagLeft, height),
                      .bookmark = sliding != m_sliding.end() ? sliding->second.bookmarks.at(group) : state.committed};

    const Offset bookmark = track.bookmark.value_or(state.log.begin);
    track.flag = flagAt(lane.axis, track.row, bookmark, m_motion.shown({Part::Flag, id, group}, real(bookmark)));
    if (!track.bookmark) {
        track.flag.text = m_metrics.isCloseUp ? FlagWords::tr("no bookmark") : QStringLiteral("?");
        track.flag.body.setWidth(std::max(flagWidth(m_metrics, track.flag.text), height));
    }
    if (m_metrics.isCloseUp && state.isShare) {
        track.flag.text =
            track.bookmark ? phrase(FlagWords::tr("start %1"), Words::tile(bookmark)) : FlagWords::tr("not begun");
    }
    if (m_metrics.isCloseUp) {
        const double right = std::max(lane.axis.pinnedX(state.log.end), track.flag.body.right());
        track.lag = QRectF(track.flag.poleX(), track.row.bottom(), right - track.flag.poleX(), m_metrics.sumHeight());
    }
    if (state.pendingMove) {
        track.ghost = flagAt(lane.axis, track.row, *state.pendingMove, real(*state.pendingMove));
    }
    if (state.position) {
        const double x = lane.axis.x(m_motion.shown({Part::Position, id, group}, real(*state.position)));
        track.positionX = std::clamp(x, lane.axis.left, lane.axis.right);
        // Where the flag is in the way, it leans on the pole.
        if (const QRectF& flag = track.flag.body;
            !m_metrics.isCloseUp && track.positionX > flag.left() - height * 0.3 && track.positionX < flag.right()) {
            track.positionX = flag.left() - height * 0.36;
        }
    }
    return track;
}

// The columns are measured by the number of digits, so they move only when an offset gains one.
void StageLayout::measureColumns()
{
    const std::vector<OffsetRange> all = logsOf(m_world, topic()).offsets;
    const auto logs = std::span(all).subspan(indexOf(m_lanes.front()), m_lanes.size());
    const Offset furthest = std::ranges::max(logs, {}, &OffsetRange::end).end;
    const QString digits = widestLike(furthest);
    const QString lagDigits = Words::isAbridged(furthest) ? QStringLiteral("00000") : digits;
    const double widestFlag = flagWidth(m_metrics, onFlag(m_metrics, digits));
    const double widestCell = widthOf(m_metrics.offsetFont, digits) / 0.8;

    if (m_metrics.isCloseUp) {
        m_axisLeft = 2;
        m_lagLeft = m_size.width();
        m_latestWidth = m_metrics.naturalPitch;
    } else {
        double names = widthOf(m_metrics.offsetFont, QStringLiteral("P00"));
        for (const GroupId group : groups()) {
            names = std::max(names, widthOf(m_metrics.flagFont, asText(nameOf(m_world, group))));
        }
        m_titleWidth = m_metrics.density == Density::Overlaid
                           ? widthOf(m_metrics.flagFont, QStringLiteral("0000")) + m_theme.px(4)
                           : 0;
        m_axisLeft = std::round(m_titleWidth + std::min(names, m_size.width() * 0.22) + m_metrics.trackHeight * 0.7);
        m_lagLeft = std::round(m_size.width() - widthOf(m_metrics.flagFont, lagDigits) * 1.15 - m_theme.px(10));
        m_latestWidth =
            std::max(widthOf(m_metrics.noteFont, FlagWords::tr("latest")) + m_metrics.trackHeight * 0.5, widestFlag);
    }
    m_axisRight = std::max(std::round(m_lagLeft - std::max(m_latestWidth, widestFlag)), m_axisLeft + 1);

    const double width = m_axisRight - m_axisLeft;
    const double pitch = std::max<double>(m_metrics.naturalPitch, widestCell);
    m_cells = std::max<std::int64_t>(std::llround(width / pitch - 0.25), 3);
    // With fewer than a dozen, the folds would take the place of most records.
    if (!m_metrics.isCloseUp && !m_isGuided) {
        const double squeezed = std::max(pitch * 0.72, widestCell);
        m_cells = std::max(m_cells, static_cast<std::int64_t>(std::min(12.0, width / squeezed)));
    }
    m_camera.frame(logs, static_cast<double>(m_cells));
    if (m_isGuided) {
        const double narrowest = m_metrics.isCloseUp ? LaneMetrics::narrowestCell(pitch, m_camera.span(), width)
                                                     : widthOf(m_theme.font(13, QFont::DemiBold), digits) / 0.65;
        m_cells = std::max(m_cells, static_cast<std::int64_t>(std::min(m_camera.span(), width / narrowest)));
    }
}

} // namespace offsetlab
