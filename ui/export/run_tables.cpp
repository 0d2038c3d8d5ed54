#include "ui/export/run_tables.h"

#include "core/events/event.h"
#include "core/timeline/rerun.h"
#include "core/views/directory.h"
#include "core/views/lag.h"
#include "core/views/track.h"
#include "ui/export/csv.h"
#include "ui/text/narrator.h"

#include <QIODevice>

namespace offsetlab {

namespace {

CsvCell offsetCell(std::optional<Offset> offset)
{
    return offset ? CsvCell(number(*offset)) : CsvCell();
}

QByteArray headerOf(RunTable table)
{
    return table == RunTable::Lag
               ? csvHeader({"time_ms", "group", "topic", "partition", "committed", "position", "log_end", "lag"})
               : csvHeader({"time_ms", "importance", "group", "event", "detail"});
}

class LagRows {
public:
    /// How many partitions it watches.
    std::int64_t size() const { return std::ssize(m_last); }

    QByteArray changesIn(const World& world)
    {
        QByteArray rows;
        for (const GroupId group : groupIds(world)) {
            for (const TopicPartition partition : partitionsOf(world, group)) {
                const Track track = trackOf(world, group, partition);
                const Offsets offsets{track.committed, track.position, track.log.end};
                if (std::exchange(m_last[{group, partition}], offsets) != offsets) {
                    const std::optional<std::int64_t> behind = lag(world, group, partition);
                    rows += csvRow({timeOf(world).count(), asText(nameOf(world, group)),
                                    asText(nameOf(world, partition.topic)), number(partition.partition),
                                    offsetCell(track.committed), offsetCell(track.position), number(track.log.end),
                                    behind ? CsvCell(*behind) : CsvCell()});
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

Task<bool> writeRunTable(RunTable table, Scenario scenario, Millis until, QIODevice& out,
                         std::function<void(const World&)> atEnd)
{
    // Making a row takes far longer than playing what it tells of.
    constexpr std::int64_t workInRow = 60;
    constexpr std::int64_t mostRowsInStep = 200;
    const bool isLag = table == RunTable::Lag;
    QByteArray rows = headerOf(table);
    Rerun run(scenario);
    const World& world = run.world();
    LagRows lags;
    std::function<void(const Event&)> observer;
    if (!isLag) {
        observer = [&rows, &world](const Event& event) { rows += eventRow(event, world); };
    }
    // Events need not wait for the end of their tick, so a busy one is played in parts.
    Millis span = until;
    do {
        const std::int64_t work = run.step(isLag ? until : std::min(timeOf(world) + span, until), observer);
        if (isLag) {
            rows += lags.changesIn(world);
        }
        const std::int64_t count = rows.count('\n');
        span = count > mostRowsInStep ? std::min(span, scenario.run.tick) / 2 + Millis{1} : std::min(2 * span, until);
        if (out.write(rows) < 0) {
            co_return false;
        }
        rows.clear();
        const Progress progress{work + lags.size() + count * workInRow,
                                std::chrono::duration<double>(timeOf(world)) / std::max(until, Millis{1})};
        co_yield progress;
    } while (timeOf(world) < until && !limitReached(world));
    if (atEnd) {
        atEnd(world);
    }
    co_return true;
}

} // namespace offsetlab
