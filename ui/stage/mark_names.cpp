#include "ui/stage/mark_names.h"

#include "core/views/lane.h"
#include "core/views/shares.h"
#include "core/views/track.h"

#include <QCoreApplication>

namespace offsetlab {

namespace {

struct MarkNames {
    Q_DECLARE_TR_FUNCTIONS(MarkNames)
};

QStringList thoseThatApply(std::initializer_list<std::pair<bool, QString>> candidates)
{
    QStringList names;
    for (const auto& [applies, name] : candidates) {
        if (applies) {
            names << name;
        }
    }
    return names;
}

QStringList marksOnTrack(const World& world, const LaneLayout& lane, const TrackLayout& track, QPointF point)
{
    const Offset offset = lane.axis.cellAt(point.x());
    const TrackMarks marks = trackMarks(world, track.group, lane.partition, {offset, offset + 1});
    const Fate fate = marks.fates.empty() ? Fate::Unread : marks.fates.front().fate;
    const bool onFlag = track.flag.body.adjusted(-6, -6, 6, 6).contains(point);
    if (trackOf(world, track.group, lane.partition).isShare) {
        const std::vector<ShareMark> held = shareMarks(world, track.group, lane.partition, {offset, offset + 1});
        const auto is = [&held](ShareState state) { return !held.empty() && held.front().state == state; };
        return thoseThatApply({
            {onFlag, MarkNames::tr("Start offset")},
            {is(ShareState::Acquired), MarkNames::tr("Lock")},
            {is(ShareState::Available), MarkNames::tr("Released")},
            {is(ShareState::Archived), MarkNames::tr("Archived")},
            {fate == Fate::Duplicated, MarkNames::tr("Duplicate")},
            {fate == Fate::Lost, MarkNames::tr("Lost")},
            {point.x() >= track.lag.left(), MarkNames::tr("Lag")},
            {true, MarkNames::tr("Share group")},
        });
    }
    return thoseThatApply({
        {onFlag && !marks.committed, MarkNames::tr("No bookmark yet")},
        {onFlag, MarkNames::tr("Bookmark")},
        {track.ghost && track.ghost->body.contains(point), MarkNames::tr("Waiting move")},
        {track.positionX && std::abs(*track.positionX - point.x()) < track.row.height(), MarkNames::tr("Position")},
        {fate == Fate::Polled, MarkNames::tr("Polled")},
        {fate == Fate::Processed, MarkNames::tr("Processed")},
        {fate == Fate::Duplicated, MarkNames::tr("Duplicate")},
        {fate == Fate::Replayed, MarkNames::tr("Replayed")},
        {fate == Fate::Lost, MarkNames::tr("Lost")},
        {fate == Fate::Skipped, MarkNames::tr("Skipped")},
        {fate == Fate::ExpiredUnread, MarkNames::tr("Expired unread")},
        {fate == Fate::Wrong, MarkNames::tr("Wrong")},
        {fate == Fate::Unknown, MarkNames::tr("Real client")},
        {!marks.fetchedAhead.empty(), MarkNames::tr("Fetched ahead")},
        {!marks.wouldRepeat.empty(), MarkNames::tr("Would repeat")},
        {!marks.wouldLose.empty(), MarkNames::tr("Would be lost")},
        {marks.isStalled, MarkNames::tr("Paused")},
        {point.x() >= track.lag.left(), MarkNames::tr("Lag")},
        {true, MarkNames::tr("Group")},
    });
}

} // namespace

QStringList marksAt(const World& world, const LaneLayout& lane, QPointF point)
{
    for (const TrackLayout& track : lane.tracks) {
        if (point.y() >= track.row.top() && point.y() < track.row.bottom()) {
            return marksOnTrack(world, lane, track, point);
        }
    }
    const Lane log = laneOf(world, lane.partition);
    const Offset offset = lane.axis.cellAt(point.x());
    const bool isAbove = point.y() < lane.cells.top();
    const bool onCell = !isAbove && point.x() >= lane.axis.left && offset < log.offsets.end;
    const LogCell cell = onCell ? logCellAt(world, lane.partition, offset) : LogCell();
    const std::optional<Record>& record = cell.record;
    return thoseThatApply({
        {isAbove, MarkNames::tr("Segment")},
        {isAbove, MarkNames::tr("Retention")},
        {onCell && offset < log.offsets.begin, MarkNames::tr("Expired")},
        {cell.isGap, MarkNames::tr("Gap")},
        {record && record->isMarker(), MarkNames::tr("Marker")},
        {record && record->isTombstone(), MarkNames::tr("Tombstone")},
        {record && record->poison, MarkNames::tr("Poison")},
        {cell.isAborted, MarkNames::tr("Aborted")},
        {cell.isInOpenTransaction, MarkNames::tr("Open transaction")},
        {cell.isUnreplicated, MarkNames::tr("High watermark")},
        {cell.original.has_value(), MarkNames::tr("Written twice")},
        {log.hasOpenTransaction(), MarkNames::tr("Last stable offset")},
        {record.has_value(), MarkNames::tr("Record")},
        {record.has_value(), MarkNames::tr("Key")},
        {isAbove || offset == log.offsets.begin, MarkNames::tr("Earliest")},
        {offset >= log.offsets.end, MarkNames::tr("Latest")},
        {onCell, MarkNames::tr("Offset")},
        {true, MarkNames::tr("Partition")},
    });
}

} // namespace offsetlab
