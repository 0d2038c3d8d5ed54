#include "app/text_report.h"

#include "core/events/event.h"
#include "core/files/report.h"
#include "core/views/directory.h"
#include "core/views/log_size.h"
#include "ui/course/course.h"
#include "ui/text/challenge_text.h"
#include "ui/text/narrator.h"
#include "ui/text/status_text.h"

namespace offsetlab {
namespace {

struct Phrases {
    Q_DECLARE_TR_FUNCTIONS(TextReport)
};

/// Each column is as wide as its widest cell, or as `leastWidths` says.
QString table(const QStringList& columns, QList<QStringList> rows, const QList<qsizetype>& leastWidths)
{
    rows.prepend(columns);
    for (qsizetype column = 0; column + 1 < columns.size(); ++column) {
        qsizetype width = leastWidths.at(column);
        for (const QStringList& row : std::as_const(rows)) {
            width = std::max(width, row[column].size());
        }
        for (QStringList& row : rows) {
            row[column] = row[column].leftJustified(width);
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
    for (const TopicId topic : topicIds(world)) {
        for (const TopicPartition partition : partitionsOf(world, topic)) {
            const OffsetRange offsets = offsetsOf(world, partition);
            const LogSize size = logSizeOf(world, partition);
            rows.append({asText(nameOf(world, topic)), asText(number(partition.partition)), asText(offsets.begin),
                         asText(offsets.end), asText(size.records), asText(size.bytes)});
        }
    }
    return table({"TOPIC", "PARTITION", "LOG-START-OFFSET", "LOG-END-OFFSET", "RECORDS", "BYTES"}, rows,
                 {15, 10, 17, 15, 15});
}

/// What kafka-consumer-groups --describe prints, to the letter, and so not translated.
QString description(const World& world, GroupId group, GroupState state)
{
    QString text;
    if (state == GroupState::Empty) {
        text = phrase(QStringLiteral("Consumer group '%1' has no active members.\n\n"), nameOf(world, group));
    } else if (state != GroupState::Stable && state != GroupState::Dead) {
        text = phrase(QStringLiteral("Warning: Consumer group '%1' is rebalancing.\n\n"), nameOf(world, group));
    }
    const QStringList columns = StatusText::describeColumns();
    const qsizetype member = columns.indexOf(QLatin1String("CONSUMER-ID"));
    QList<QStringList> rows = StatusText::describeRows(world, group);
    QHash<QString, qsizetype> shares;
    for (const QStringList& row : std::as_const(rows)) {
        shares[row[member]] += row[member] == u'-' ? 0 : 1;
    }
    // Member by member, the largest share first, and what nobody owns last.
    std::ranges::stable_sort(rows, {}, [&](const QStringList& row) {
        return std::tuple(-shares.value(row[member]), row.last(), row[member], row[1]);
    });
    return rows.isEmpty() ? text : text + table(columns, rows, {15, 15, 10, 15, 15, 15, 15, 15});
}

QString groupSection(const World& world, GroupId group)
{
    const GroupStatus status = groupStatus(world, group);
    return description(world, group, status.state)
           + phrase(Phrases::tr("%1 is %2: %3\n"), nameOf(world, group), StatusText::groupState(status),
                    StatusText::outcome(status.outcome));
}

} // namespace

QString textReport(const Timeline& timeline)
{
    const World& world = timeline.world();
    QStringList sections{phrase(Phrases::tr("%1, at %2\n"), timeline.scenario().run.title, Words::clock(timeOf(world))),
                         logTable(world)};
    for (const GroupId group : groupIds(world)) {
        sections << groupSection(world, group);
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

QString lessonReport(const Script& script)
{
    QList<QStringList> rows;
    for (std::size_t index = 0; index < script.size(); ++index) {
        const Script::Result& result = script.result(index);
        rows.append({asText(rows.size() + 1), Words::clock(result.start), Words::clock(result.end),
                     script.step(index).question ? asText(asInFile(result.outcome)) : QStringLiteral("-"),
                     asText(script.step(index).title).simplified()});
    }
    return table({"STEP", "FROM", "TO", "ANSWER", "TITLE"}, rows, {5, 9, 9, 8});
}

QString challengeReport(const Scenario& scenario, const Challenge& challenge)
{
    const Judge judge(scenario, challenge);
    const std::array verdicts{judge.judge({}).finish(), judge.judge(challenge.solution).finish()};
    QList<QStringList> rows;
    for (std::size_t index = 0; index <= challenge.goals.size(); ++index) {
        const bool isPar = index == challenge.goals.size();
        const QString goal =
            ChallengeText::goal(isPar ? challenge.par : challenge.goals[index], ChallengeText::namesGroups(scenario));
        QStringList& row = rows.emplace_back(QStringList{isPar ? phrase(Phrases::tr("Par. %1"), goal) : goal});
        for (const Verdict& verdict : verdicts) {
            const Verdict::Finding& finding = isPar ? verdict.par : verdict.goals[index];
            QStringList figures;
            for (const std::int64_t value : finding.values) {
                figures << ChallengeText::figure(finding.goal.measure, value);
            }
            row << figures.join(QLatin1String(", ")) + u' ';
        }
    }
    return table({"GOAL", "UNTOUCHED", "SOLUTION"}, rows, {15, 15});
}

QString courseReport(const QList<ScenarioFile>& files)
{
    QList<QStringList> rows;
    for (const ScenarioFile& file : files) {
        rows.append({file.name, file.script ? Phrases::tr("lesson") : Phrases::tr("challenge"),
                     asText(Course::minutesOf(file)), asText(file.scenario.run.title)});
    }
    return table({"NAME", "KIND", "MINUTES", "TITLE"}, rows, {15, 10, 8});
}

} // namespace offsetlab
