#include "ui/stage/stage_hit.h"

#include "core/base/overloaded.h"
#include "core/views/directory.h"
#include "core/views/track.h"
#include "ui/text/status_text.h"

namespace offsetlab {
namespace {

struct Tips {
    Q_DECLARE_TR_FUNCTIONS(StageHit)
};

QString describeFlag(const World& world, const BookmarkId& bookmark)
{
    const Track track = trackOf(world, bookmark.group, bookmark.partition);
    const std::string& group = nameOf(world, bookmark.group);
    if (!track.committed) {
        return phrase(
            Tips::tr("%1 has no bookmark here yet, so auto.offset.reset decides where it starts. Drag to set one."),
            group);
    }
    if (track.committed != track.restartAt) {
        return phrase(Tips::tr("The bookmark of %1: committed offset %2, which is outside the log, so after a restart "
                               "auto.offset.reset decides. Drag it into the log."),
                      group, track.committed);
    }
    return phrase(
        Tips::tr("The bookmark of %1: committed offset %2, the next to read after a restart. Drag it, or click "
                 "it and use the arrow keys and Enter."),
        group, track.committed);
}

QString describeRecord(const World& world, const SelectedRecord& record, const ViewOptions& options)
{
    const QString partition = Words::partition(world, record.partition);
    const QString kind = StatusText::kindAt(world, record.partition, record.offset);
    QStringList lines{kind.isEmpty() ? phrase(Tips::tr("Offset %1 on %2"), record.offset, partition)
                                     : phrase(Tips::tr("Offset %1 on %2 (%3)"), record.offset, partition, kind)};
    for (const GroupId group :
         options.onlyWhatKafkaKnows ? std::vector<GroupId>() : groupsReading(world, record.partition.topic)) {
        lines << phrase(Tips::tr("%1: %2"), nameOf(world, group),
                        StatusText::fate(world, group, record.partition, record.offset));
    }
    return lines.join(u'\n');
}

} // namespace

StageHit hitTest(const World& world, const LaneLayout& lane, QPointF point)
{
    constexpr double slack = 6;
    for (const TrackLayout& track : lane.tracks) {
        if (track.lag.contains(point)) {
            return SelectedLag{track.group, lane.partition};
        }
        if (point.y() < track.row.top() || point.y() >= track.row.bottom()) {
            continue;
        }
        for (const FlagLayout& flag : {track.ghost.value_or(track.flag), track.flag}) {
            if (point.x() >= flag.body.left() - slack && point.x() <= flag.body.right() + slack / 2) {
                return FlagHit{{track.group, lane.partition}, flag.poleX()};
            }
        }
    }

    const Offset offset = lane.axis.cellAt(point.x());
    const double bottom = lane.tracks.empty() ? lane.cells.bottom() : lane.tracks.back().row.bottom();
    const QRectF records(QPointF(lane.axis.left, lane.cells.top()), QPointF(lane.axis.right, bottom));
    if (!records.contains(point) || !lane.axis.cells().contains(offset)
        || offset >= offsetsOf(world, lane.partition).end) {
        return {};
    }
    return recordAt(world, {lane.partition, offset});
}

QRectF rectOf(const StageLayout& stage, const StageHit& hit)
{
    return std::visit(Overloaded{
                          [](std::monostate) { return QRectF(); },
                          [&](const FlagHit& it) {
                              return stage.lane(it.bookmark.partition.partition).track(it.bookmark.group).flag.body;
                          },
                          [&](const SelectedRecord& it) { return stage.lane(it.partition.partition).cell(it.offset); },
                          [&](const SelectedLag& it) { return stage.lane(it.partition.partition).track(it.group).lag; },
                      },
                      hit);
}

SelectedRecord recordAt(const World& world, PartitionOffset place)
{
    return {place.partition, place.offset, recordAt(world, place.partition, place.offset)};
}

QString describe(const World& world, const StageHit& hit, const ViewOptions& options)
{
    return std::visit(
        Overloaded{
            [](std::monostate) { return QString(); },
            [&](const FlagHit& flag) { return describeFlag(world, flag.bookmark); },
            [&](const SelectedRecord& record) { return describeRecord(world, record, options); },
            [](const SelectedLag&) { return Tips::tr("Lag is latest minus the bookmark. Click to see the sum."); },
        },
        hit);
}

} // namespace offsetlab
