#include "ui/export/run_tables.h"

#include "core/model/editing.h"
#include "core/sim/audit.h"
#include "core/sim/lag.h"
#include "core/sim/playback.h"
#include "ui/export/csv.h"
#include "ui/narration/narrator.h"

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
        for (const GroupId group : world.groupIds()) {
            for (const TopicPartition partition : world.partitionsOf(group)) {
                const Reading reading(world, group, partition);
                const Offsets offsets{reading.committed, reading.position, reading.log.end};
                if (std::exchange(m_last[{group, partition}], offsets) != offsets) {
                    const std::optional<std::int64_t> behind = lag(world, group, partition);
                    rows += csvRow({world.now().count(), asText(world.group(group).name),
                                    asText(world.broker().topic(partition.topic).name), number(partition.partition),
                                    offsetCell(reading.committed), offsetCell(reading.position),
                                    number(reading.log.end), behind ? CsvCell(*behind) : CsvCell()});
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
                   group ? asText(world.group(*group).name) : QString(), sentence.headline, sentence.detail});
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
    } while (playback.now() < until && !playback.world().limitReached());
    return true;
}

} // namespace offsetlab
