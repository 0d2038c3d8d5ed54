#include "ui/text/lesson_text.h"

#include "core/scenario/roster.h"
#include "core/views/directory.h"
#include "core/views/fate.h"
#include "core/views/status.h"
#include "ui/text/action_text.h"
#include "ui/text/words.h"

#include <QRegularExpression>

namespace offsetlab {

namespace {

/// A hand-in lists them one by one.
constexpr std::int64_t mostPicked = 1000;

} // namespace

std::vector<LessonText::Chore> LessonText::chores(const std::vector<Action>& tasks, bool nameTopics)
{
    std::vector<Chore> chores;
    for (std::size_t index = 0; index < tasks.size(); ++index) {
        if (index > 0 && tasks[index] == tasks[index - 1]) {
            ++chores.back().times;
        } else {
            chores.push_back({ActionText::task(tasks[index], nameTopics)});
        }
    }
    return chores;
}

QString LessonText::way(const Step& step, const Scenario& scene)
{
    const bool nameTopics = Roster(scene).names(Scope::Topic).size() > 1;
    std::vector<Action> atOnce = step.tasks;
    atOnce.insert(atOnce.end(), step.actions.begin(), step.actions.end());
    QStringList sentences;
    for (const auto& [words, times] : chores(atOnce, nameTopics)) {
        sentences << (times == 1 ? phrase(tr("%1."), words)
                                 : phrase(tr("%1 (%2 times)."), words, static_cast<std::int64_t>(times)));
    }
    for (const auto& [delay, action] : step.later) {
        sentences << phrase(tr("After %1: %2."), Words::duration(delay), ActionText::task(action, nameTopics));
    }
    return sentences.join(u' ');
}

std::pair<QString, QString> LessonText::partsOf(const Step& step)
{
    // The mark is part of a lesson's file format, and so is not translated.
    const QLatin1String mark("**In free play:**");
    const QString text = asText(step.text);
    return {text.section(mark, 0, 0).trimmed(), text.section(mark, 1)};
}

QString LessonText::command(const QString& line)
{
    constexpr qsizetype widest = 26;
    QStringList lines;
    for (const QString& word : line.simplified().split(u' ')) {
        if (lines.isEmpty() || lines.last().size() + word.size() >= widest) {
            lines << word;
        } else {
            lines.last() += u' ' + word;
        }
    }
    return phrase(tr("**Type in the terminal:**\n\n    %1"), lines.join(QLatin1String(" \\\n    ")));
}

QString LessonText::howToAnswer(Asking asking)
{
    switch (asking) {
    case Asking::Number: return tr("Type the number, or use − and +.");
    case Asking::Pin: return tr("Click in the log to place your pin.");
    case Asking::Pick: return tr("Click each of them in the log.");
    case Asking::Choice: break;
    }
    return {};
}

std::optional<Reply> LessonText::readReply(const QString& typed, Asking asking)
{
    static const QRegularExpression whole(QStringLiteral(R"(^[-−+]?[0-9]{1,15}$)"));
    static const QRegularExpression between(QStringLiteral(R"((?:[\s,;&]|\band\b)+)"));
    static const QRegularExpression through(QStringLiteral(R"(\s*(?:[-−–—]|\.\.|\bto\b)\s*)"));
    static const QRegularExpression run(QStringLiteral(R"(^([0-9]{1,15})(?:-([0-9]{1,15}))?$)"));
    QString text = typed.normalized(QString::NormalizationForm_KC).trimmed().toLower();
    if (asking != Asking::Pick) {
        return whole.match(text).hasMatch() ? std::optional<Reply>(std::int64_t{text.replace(u'−', u'-').toLongLong()})
                                            : std::nullopt;
    }
    RangeSet records;
    if (text == QLatin1String("none")) {
        return records;
    }
    for (const QString& item : text.replace(through, QStringLiteral("-")).split(between, Qt::SkipEmptyParts)) {
        const QRegularExpressionMatch ends = run.match(item);
        const OffsetRange range{Offset{ends.captured(1).toLongLong()},
                                Offset{ends.captured(ends.hasCaptured(2) ? 2 : 1).toLongLong() + 1}};
        if (!ends.hasMatch() || range.empty() || range.size() > mostPicked - records.count()
            || range.end > Offset{largestOffset}) {
            return std::nullopt;
        }
        records.add(range);
    }
    return records.empty() ? std::nullopt : std::optional<Reply>(records);
}

QString LessonText::gap(const Reply& given, const Reply& outcome, Asking asking)
{
    const auto* picked = std::get_if<RangeSet>(&given);
    const auto* found = std::get_if<RangeSet>(&outcome);
    if (picked != nullptr && found != nullptr) {
        const RangeSet extra = picked->without(*found);
        const RangeSet missed = found->without(*picked);
        return paragraph({extra.empty() ? QString() : phrase(tr("You should not have picked %1."), inWords(extra)),
                          missed.empty() ? QString() : phrase(tr("You left out %1."), inWords(missed))});
    }
    const auto* said = std::get_if<std::int64_t>(&given);
    const auto* was = std::get_if<std::int64_t>(&outcome);
    if (said == nullptr || was == nullptr) {
        return phrase(tr("You said %1."), inWords(given));
    }
    const QString over = asking == Asking::Pin ? tr("Your pin at %1 is %2 too far on.") : tr("%1 is %2 too many.");
    const QString under = asking == Asking::Pin ? tr("Your pin at %1 is %2 too far back.") : tr("%1 is %2 too few.");
    return phrase(*said > *was ? over : under, *said, std::abs(*said - *was));
}

QString LessonText::spot(const Spot& spot)
{
    using enum Spot::Kind;
    QString log = spot.partition ? phrase(tr("P%1"), number(*spot.partition)) : asText(spot.topic);
    switch (spot.kind) {
    case Topic:
    case Partition: return log;
    case Records: return phrase(tr("%1 on %2"), inWords(RangeSet(spot.offsets)), log);
    case Earliest: return phrase(tr("earliest on %1"), log);
    case Latest: return phrase(tr("latest on %1"), log);
    case Track: return phrase(tr("the row of %1 on %2"), spot.name, log);
    case Bookmark: return phrase(tr("the bookmark of %1 on %2"), spot.name, log);
    case Position: return phrase(tr("the position of %1 on %2"), spot.name, log);
    case Lag: return phrase(tr("the lag of %1 on %2"), spot.name, log);
    case Counters: return phrase(tr("the counters of %1"), spot.name);
    case Panel: return tr("the panel");
    case Banner: return tr("the banner");
    case Producer:
    case Group:
    case Consumer: break;
    }
    return asText(spot.name);
}

QString LessonText::skill(Skill skill)
{
    switch (skill) {
    case Skill::ResumePoint: return tr("Resume point");
    case Skill::Duplicates: return tr("Duplicates");
    case Skill::Losses: return tr("Losses");
    case Skill::Lag: return tr("Lag");
    case Skill::ResetPolicy: return tr("Reset policy");
    case Skill::Retention: return tr("Retention");
    case Skill::PartitionAssignment: return tr("Assignment");
    case Skill::Replay: break;
    }
    return tr("Replay");
}

QString LessonText::standing(Standing standing)
{
    switch (standing) {
    case Standing::NotStarted: return tr("not started");
    case Standing::Started: return tr("started");
    case Standing::Seen: return tr("seen");
    case Standing::Answered: return tr("answered");
    case Standing::Right: break;
    }
    return tr("✓ got right");
}

QString LessonText::scene(const World& world)
{
    QStringList sentences;
    for (const TopicId topic : topicIds(world)) {
        for (const TopicPartition partition : partitionsOf(world, topic)) {
            sentences << describeLog(world, partition);
        }
    }
    for (const GroupId group : groupIds(world)) {
        for (const PartitionStatus& row : groupStatus(world, group).partitions) {
            RangeSet done;
            for (const FateRun& run : fates(world, group, row.partition, {Offset{0}, row.logEnd})) {
                done.add(run.timesProcessed > 0 ? run.offsets : OffsetRange());
            }
            sentences << phrase(row.committed ? tr("On %1, %2 has processed %3, and its bookmark is at %4.")
                                              : tr("On %1, %2 has processed %3, and has no bookmark.%4"),
                                Words::partition(world, row.partition), nameOf(world, group), inWords(done),
                                row.committed ? asText(row.committed) : QString());
        }
    }
    return sentences.join(u' ');
}

QString LessonText::describeLog(const World& world, TopicPartition partition)
{
    const OffsetRange log = offsetsOf(world, partition);
    return log.empty()
               ? phrase(tr("%1 is empty."), Words::partition(world, partition))
               : phrase(tr("%1 has the offsets %2."), Words::partition(world, partition), inWords(RangeSet(log)));
}

} // namespace offsetlab
