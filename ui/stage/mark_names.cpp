#include "ui/stage/mark_names.h"

#include "core/views/fate.h"
#include "core/views/lag.h"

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
    const PartitionAudit audit(world, track.group, lane.partition);
    const Offset offset = lane.axis.cellAt(point.x());
    const bool onRecord = offset >= Offset{0} && offset < audit.log.end;
    const Fate fate = onRecord ? fates(audit, {offset, offset + 1}).front().fate : Fate::Unread;
    const bool onFlag = track.flag.body.adjusted(-6, -6, 6, 6).contains(point);
    return thoseThatApply({
        {onFlag && !reading.committed, MarkNames::tr("No bookmark yet")},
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
        {offset < reading.log.begin && reading.held.contains(offset), MarkNames::tr("Fetched ahead")},
        {reading.wouldRepeat().contains(offset), MarkNames::tr("Would repeat")},
        {reading.wouldLose().contains(offset), MarkNames::tr("Would be lost")},
        {isStalled(world, track.group, lane.partition), MarkNames::tr("Paused")},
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
    const PartitionLog& log = world.broker().log(lane.partition);
    const Offset offset = lane.axis.cellAt(point.x());
    const bool isAbove = point.y() < lane.cells.top();
    const bool onCell = !isAbove && point.x() >= lane.axis.left && offset < log.offsets().end;
    const Record* record = onCell ? log.find(offset) : nullptr;
    return thoseThatApply({
        {isAbove, MarkNames::tr("Segment")},
        {isAbove, MarkNames::tr("Retention")},
        {onCell && offset < log.offsets().begin, MarkNames::tr("Expired")},
        {onCell && record == nullptr && offset >= log.offsets().begin, MarkNames::tr("Gap")},
        {record != nullptr && record->isMarker(), MarkNames::tr("Marker")},
        {record != nullptr && record->isTombstone(), MarkNames::tr("Tombstone")},
        {record != nullptr && record->poison, MarkNames::tr("Poison")},
        {onCell && log.aborted().contains(offset), MarkNames::tr("Aborted")},
        {onCell && log.inOpenTransactions().contains(offset), MarkNames::tr("Open transaction")},
        {log.lastStable() < log.offsets().end, MarkNames::tr("Last stable offset")},
        {record != nullptr, MarkNames::tr("Record")},
        {record != nullptr, MarkNames::tr("Key")},
        {isAbove || offset == log.offsets().begin, MarkNames::tr("Earliest")},
        {offset >= log.offsets().end, MarkNames::tr("Latest")},
        {onCell, MarkNames::tr("Offset")},
        {true, MarkNames::tr("Partition")},
    });
}

} // namespace offsetlab
