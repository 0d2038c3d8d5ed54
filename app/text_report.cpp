#include "app/text_report.h"

#include "ui/narration/narrator.h"
#include "ui/narration/status_text.h"

namespace offsetlab {
namespace {

struct Phrases {
    Q_DECLARE_TR_FUNCTIONS(TextReport)
};

QString table(const QStringList& columns, QList<QStringList> rows)
{
    rows.prepend(columns);
    for (qsizetype column = 0; column + 1 < columns.size(); ++column) {
        qsizetype width = 0;
        for (const QStringList& row : std::as_const(rows)) {
            width = std::max(width, row[column].size());
        }
        for (QStringList& row : rows) {
            row[column] = row[column].leftJustified(width + 1);
        }
    }
    QString text;
    for (const QStringList& row : std::as_const(rows)) {
        text += row.join(u' ') + u'\n';
    }
    return text;
}

QString logTable(const World& world)
{
    QList<QStringList> rows;
    for (const Topic& topic : world.broker().topics()) {
        std::int64_t partition = 0;
        for (const PartitionLog& log : topic.partitions) {
            const OffsetRange offsets = log.offsets();
            rows.append({asText(topic.name), asText(partition++), asText(offsets.begin), asText(offsets.end),
                         asText(log.records()), asText(log.bytes())});
        }
    }
    return table({"TOPIC", "PARTITION", "LOG-START-OFFSET", "LOG-END-OFFSET", "RECORDS", "BYTES"}, rows);
}

QString groupSection(const World& world, const Group& group)
{
    const GroupStatus status = groupStatus(world, group.id);
    const QList<QStringList> rows = StatusText::describeRows(world, group.id);
    return (rows.isEmpty() ? QString() : table(StatusText::describeColumns(), rows))
           + phrase(Phrases::tr("%1 is %2: %3\n"), group.name, StatusText::groupState(status),
                    StatusText::outcome(status.outcome));
}

} // namespace

QString textReport(const Timeline& timeline)
{
    const World& world = timeline.world();
    QStringList sections{phrase(Phrases::tr("%1, at %2\n"), timeline.scenario().run.title, Words::clock(world.now())),
                         logTable(world)};
    for (const GroupId group : world.groupIds()) {
        sections << groupSection(world, world.group(group));
    }
    QString refusals;
    for (const Event& refusal : timeline.refusals()) {
        refusals += phrase(QStringLiteral("%1  %2\n"), Words::clock(refusal.at), Narrator(world).tell(refusal).whole());
    }
    if (!refusals.isEmpty()) {
        sections << refusals;
    }
    return sections.join(u'\n');
}

} // namespace offsetlab
