#include "ui/export/run_tables.h"

#include "core/scenario/editing.h"
#include "core/world/audit.h"
#include "core/views/lag.h"
#include "core/timeline/playback.h"
#include "ui/export/csv.h"
#include "ui/text/narrator.h"
#include "core/views/directory.h"

#include <QIODevice>

namespace offsetlab {

namespace {

CsvCell offsetCell(std::optional<Offset> offset)
{
    return offset ? CsvCell(number(*offset)) : CsvCell();
}

class LagRows {
public:
    QByteArray changesIn(const World& world)
    {
        QByteArray rows;
        for (const GroupId group : groupIds(world)) {
            for (const TopicPartition partition : partitionsOf(world, group)) {
                const PartitionAudit audit(world, group, partition);
                const Offsets offsets{audit.committed, audit.position, audit.log.end};
                if (std::exchange(m_last[{group, partition}], offsets) != offsets) {
                    const std::optional<std::int64_t> behind = lag(world, group, partition);
                    rows += csvRow({timeOf(world).count(), asText(nameOf(world, group)),
                                    asText(nameOf(world, partition.topic)), number(partition.partition),
                                    offsetCell(audit.committed), offsetCell(audit.position),
                                    number(audit.log.end), behind ? CsvCell(*behind) : CsvCell()});
                }
            }
        }
        return rows;
    }

private:
    using Offsets = std::array<std::optional<Offset>, 3>;
    std::map<std::pair<GroupId, TopicPartition>, Offsets> m_last;
};

QByteArray eventRow(const Event& event, const World& world)
{
    constexpr std::array<std::string_view, 4> levels{"silent", "routine", "notable", "milestone"};
    const Importance importance = importanceOf(event);
    if (importance == Importance::Silent) {
        return {};
    }
    const Narrator narrator(world);
    const Sentence sentence = narrator.tell(event);
    const std::optional<GroupId> group = narrator.groupOf(event);
    return csvRow({event.at.count(), asText(levels.at(indexOf(importance))),
                   group ? asText(nameOf(world, *group)) : QString(), sentence.headline, sentence.detail});
}

} // namespace

bool writeRunTable(RunTable table, const Scenario& scenario, Millis until, QIODevice& out,
                   const TableProgress& progress)
{
    const bool isLag = table == RunTable::Lag;
    QByteArray rows =
        isLag ? csvHeader({"time_ms", "group", "topic", "partition", "committed", "position", "log_end", "lag"})
              : csvHeader({"time_ms", "importance", "group", "event", "detail"});
    const ActionLog actions = inRunningOrder(scenario.actions);
    Playback playback(scenario, Playback::Keep::Cues);
    LagRows lags;
    do {
        playback.step(actions, until,
                      [&](const Event& event) { rows += isLag ? QByteArray() : eventRow(event, playback.world()); });
        rows += isLag ? lags.changesIn(playback.world()) : QByteArray();
        if (out.write(std::exchange(rows, {})) < 0 || (progress && !progress(playback.world()))) {
            return false;
        }
    } while (playback.now() < until && !limitReached(playback.world()));
    return true;
}

} // namespace offsetlab
