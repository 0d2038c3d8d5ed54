#include "app/text_report.h"

#include "core/events/event.h"
#include "core/files/report.h"
#include "core/tools/group_tables.h"
#include "core/views/copies.h"
#include "core/views/directory.h"
#include "core/views/log_size.h"
#include "core/views/real_clients.h"
#include "core/views/sends.h"
#include "ui/course/course.h"
#include "ui/text/challenge_text.h"
#include "ui/text/narrator.h"
#include "ui/text/status_text.h"

namespace offsetlab {
namespace {

struct Phrases {
    Q_DECLARE_TR_FUNCTIONS(TextReport)
};

QString table(std::vector<tools::Table::Column> columns, const QList<QStringList>& rows)
{
    tools::Table table{std::move(columns)};
    for (const QStringList& row : rows) {
        std::ranges::transform(row, std::back_inserter(table.rows.emplace_back()), &QString::toStdString);
    }
    return asText(table.text());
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
    return table({{"TOPIC", 15},
                  {"PARTITION", 10},
                  {"LOG-START-OFFSET", 17},
                  {"LOG-END-OFFSET", 15},
                  {"RECORDS", 15},
                  {"BYTES"}},
                 rows);
}

QString replicaTable(const World& world)
{
    QList<QStringList> rows;
    for (const TopicId topic : topicIds(world)) {
        for (const TopicPartition partition : partitionsOf(world, topic)) {
            const Copies state = copiesOf(world, partition);
            QStringList inSync;
            for (const Copy& copy : state.copies) {
                inSync << (copy.isInSync ? asText(copy.broker.id) : QString());
            }
            inSync.removeAll(QString());
            rows.append({asText(nameOf(world, topic)), asText(number(partition.partition)), asText(state.leader),
                         asText(number(state.epoch)), asText(state.highWatermark),
                         inSync.isEmpty() ? QStringLiteral("-") : inSync.join(u',')});
        }
    }
    return table(
        {{"TOPIC", 15}, {"PARTITION", 10}, {"LEADER", 7}, {"LEADER-EPOCH", 13}, {"HIGH-WATERMARK", 15}, {"ISR"}}, rows);
}

/// Empty while all is as a producer would expect.
QString producerTable(const World& world)
{
    QList<QStringList> rows;
    bool matters = isReplicated(world);
    for (const ProducerId producer : producerIds(world)) {
        const SendOutcome sends = sendOutcomeOf(world, producer);
        matters = matters || sends.writtenTwice > 0 || sends.waiting > 0 || (sends.failed > 0 && hasHadFailures(world));
        rows.append({asText(nameOf(world, producer)), asText(sends.acknowledged), asText(sends.failed),
                     asText(sends.acknowledgedLost), asText(sends.writtenTwice)});
    }
    return matters && !rows.isEmpty() ? table({{"PRODUCER", 15},
                                               {"ACKNOWLEDGED", 13},
                                               {"FAILED", 7},
                                               {"ACKNOWLEDGED-LOST", 18},
                                               {"WRITTEN-TWICE"}},
                                              rows)
                                      : QString();
}

/// The tool sets each of its parts off with an empty line before it, and here that comes after a warning.
QString description(const World& world, GroupId group)
{
    const QString text = asText(tools::describe(world, group)).mid(1);
    return text.count(u'\n') == 1 ? text + u'\n' : text;
}

QString groupSection(const World& world, GroupId group)
{
    const GroupStatus status = groupStatus(world, group);
    QString outcome = StatusText::outcome(status.outcome);
    if (hasHadRealClients(world, group)) {
        const QString unknown = Phrases::tr("what its real clients did is unknown");
        outcome = isWhollyReal(world, group) ? unknown : phrase(Phrases::tr("%1; %2"), outcome, unknown);
    }
    return description(world, group)
           + phrase(Phrases::tr("%1 is %2: %3\n"), nameOf(world, group), StatusText::groupState(status), outcome);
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
    sections << (isReplicated(world) || hasHadFailures(world) ? replicaTable(world) : QString()) << producerTable(world)
             << refusals;
    sections.removeAll(QString());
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
    return table({{"STEP", 5}, {"FROM", 9}, {"TO", 9}, {"ANSWER", 8}, {"TITLE"}}, rows);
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
    return table({{"GOAL", 15}, {"UNTOUCHED", 15}, {"SOLUTION"}}, rows);
}

QString courseReport(const QList<ScenarioFile>& files)
{
    QList<QStringList> rows;
    for (const ScenarioFile& file : files) {
        rows.append({file.name, file.script ? Phrases::tr("lesson") : Phrases::tr("challenge"),
                     asText(Course::minutesOf(file)), asText(file.scenario.run.title)});
    }
    return table({{"NAME", 15}, {"KIND", 10}, {"MINUTES", 8}, {"TITLE"}}, rows);
}

} // namespace offsetlab
