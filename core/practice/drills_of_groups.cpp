#include "core/practice/drill.h"
#include "core/practice/drills.h"

// The questions on where a group starts, how it shares its work, and how it is sent back.
namespace offsetlab::drill {

using namespace std::chrono_literals;
using std::chrono::seconds;

namespace {

/// A log that has lost its oldest records, and a group that is about to start on it.
struct Start {
    std::int64_t logStart;
    std::int64_t logEnd;
    bool isLatest;
};

Start aboutToStart(Drill& it, std::int64_t logStart, std::optional<std::int64_t> bookmark)
{
    const Start start{logStart, logStart + it.between(4, 6), it.toss()};
    it.group().settings.running = false;
    it.group().consumer.processing = 500ms;
    it.group().consumer.autoOffsetReset = start.isLatest ? ResetPolicy::Latest : ResetPolicy::Earliest;
    it.at(0ms, it.send(start.logEnd));
    if (bookmark) {
        it.setBookmark(*bookmark);
    }
    it.at(0ms, action::DeleteRecords{it.topicName(), {}, Offset{logStart}});
    it.then(action::Start{it.consumer()});
    it.then(it.send(1), 2s);
    it.play(5s);
    it.showLogs();
    it.withhold(Spoiler::Earliest);
    it.withhold(Spoiler::Latest);
    it.tell(
        "The dashed records have been deleted. {} is about to start, with `auto.offset.reset` set to `{}`. A little "
        "later, the shop will send one more record.",
        it.name(), start.isLatest ? "latest" : "earliest");
    it.ask(Asking::Pin, Reading::resumedAt, "Which offset will it process first?");
    return start;
}

void answerByPolicy(Drill& it, const Start& start, std::string_view cause)
{
    if (start.isLatest) {
        it.right(start.logEnd,
                 fmt::format("{}, so it starts at latest: the offset that the next record will get.", cause));
        it.wrong(start.logEnd - 1, belief::latestIsNewest, "Latest is one past the newest record.");
        it.wrong(start.logStart, belief::newGroupReadsAll, "That is what `earliest` would do. The setting decides.");
    } else {
        it.right(start.logStart, fmt::format("{}, so it starts at earliest: the oldest record that is left.", cause));
        it.wrong(0, belief::earliestIsZero, "Earliest rises as records are deleted.");
        it.wrong(start.logEnd, belief::newGroupSkipsAll, "That is what `latest`, the default, would do.");
    }
}

/// Returns the log's end.
std::int64_t caughtUp(Drill& it)
{
    const std::int64_t logEnd = it.between(8, 11);
    it.group().consumer.processing = 300ms;
    it.at(0ms, it.send(logEnd));
    it.startAt(6s);
    it.play(4s);
    it.showLogs({Control::Groups});
    return logEnd;
}

} // namespace

void newGroup(Drill& it)
{
    const std::int64_t logStart = it.between(2, 4);
    if (it.toss()) {
        answerByPolicy(it, aboutToStart(it, logStart, std::nullopt), "It has no bookmark");
        return;
    }
    const std::int64_t bookmark = logStart + it.between(1, 2);
    const Start start = aboutToStart(it, logStart, bookmark);
    it.right(bookmark, "It has a bookmark, and that is in range, so the setting is not used.");
    it.wrong(start.isLatest ? start.logEnd : start.logStart, belief::policyBeatsBookmark,
             "The setting is only for a group with no bookmark, or one that is out of range.");
    it.wrong(bookmark + 1, belief::commitNamesLast, "The bookmark names the next record to read, not the last done.");
}

void outOfRange(Drill& it)
{
    const std::int64_t logStart = it.between(3, 5);
    const std::int64_t bookmark = it.between(1, logStart - 1);
    answerByPolicy(it, aboutToStart(it, logStart, bookmark), "Its bookmark is out of range");
    it.wrong(bookmark, belief::bookmarkProtects, "The bookmark is still there, but its record is not.");
}

void throughput(Drill& it)
{
    const std::int64_t partitions = it.between(1, 4);
    const std::int64_t drawn = it.between(2, partitions == 1 ? 4 : 3);
    const std::int64_t consumers = partitions > 1 && drawn >= partitions ? drawn + 1 : drawn;
    const std::int64_t span = it.between(2, 3);
    const std::int64_t working = std::min(partitions, consumers);
    it.topic().partitions = partitions;
    it.group().settings.consumers = consumers;
    for (std::int64_t partition = 0; partition < partitions; ++partition) {
        it.then(it.send(partitions == 1 ? 11 : 6, partition));
    }
    it.startAt(3s);
    it.play(seconds{span} + 200ms);
    it.showLogs();

    it.tell("{} has {} consumers, and each takes 1 second over a record. The shop is about to put {} records on {}.",
            it.name(), consumers, partitions == 1 ? 11 : 6, partitions == 1 ? "the one partition" : "each partition");
    it.ask(Asking::Number, Reading{{.group = it.name()}, "processed"},
           fmt::format("How many will be done after {} seconds?", span));
    it.right(working * span,
             fmt::format("A partition has one owner, and a consumer does one record at a time. So {} of the "
                         "{} can work, for {} seconds.",
                         working, consumers, span));
    it.wrong(consumers * span, belief::partitionsShared, "Consumers beyond the number of partitions are idle.");
    it.wrong(partitions * span, belief::partitionsInParallel, "A consumer with several partitions takes them in turn.");
    it.wrong(span, belief::oneAtATime, "The owners of different partitions work at the same time.");
    it.wrong(partitions == 1 ? 11 : 6 * partitions, belief::pollIsDone,
             "They are polled at once, but the work takes time.");
}

void handover(Drill& it)
{
    const std::int64_t partitions = it.between(2, 4);
    const std::int64_t each = it.between(1, 3);
    const bool crashes = it.toss();
    const std::string leaver = consumerName(it.name(), it.between(1, partitions));
    it.topic().partitions = partitions;
    it.group().settings.consumers = partitions;
    it.group().consumer.processing = 200ms;
    it.startAt(3s);
    it.then(crashes ? Action(action::Crash{leaver}) : action::Stop{leaver});
    for (std::int64_t partition = 0; partition < partitions; ++partition) {
        it.then(it.send(each, partition));
    }
    it.play(4s);
    it.showLogs({Control::Groups});

    it.tell(
        "{} is about to {}, just as the shop puts {} on each partition. The work is quick, and the session timeout is "
        "6 seconds.",
        leaver, crashes ? "crash" : "close cleanly", each == 1 ? "1 record" : fmt::format("{} records", each));
    it.ask(Asking::Number, Reading{{.group = it.name()}, "processed"},
           "How many records will be done after 4 seconds?");
    if (crashes) {
        it.right((partitions - 1) * each, fmt::format("{} keeps its partition until its session ends.", leaver));
        it.wrong(partitions * each, belief::crashIsNoticed, "A crash sends no word, so nobody takes over yet.");
    } else {
        it.right(partitions * each, "Closing tells the broker, so the rebalance begins at once.");
        it.wrong((partitions - 1) * each, belief::closeWaits, "The session matters only when a consumer falls silent.");
    }
    it.wrong(0, belief::groupStalls, "The other owners carry on.");
}

void replayFrom(Drill& it)
{
    const std::int64_t logEnd = caughtUp(it);
    const std::int64_t target = it.between(2, logEnd - 3);
    it.then(action::MoveBookmark{it.name(), it.topicName(), PartitionId{0}, Offset{target}});

    it.tell("{} has processed the whole log, but got record {} wrong. Its bookmark is about to be moved back to {}.",
            it.name(), target, target);
    it.ask(Asking::Pick, "duplicates", "Which records will it process a second time?");
    it.right(records(target, logEnd), "A replay repeats everything from the bookmark on, right or wrong.");
    it.wrong(records(target, target + 1), belief::replayIsOne, "A bookmark is a place to start, and it reads on.");
    it.wrong(records(target + 1, logEnd), belief::commitNamesLast,
             "The record at the bookmark is the first to be read.");
    it.wrong(RangeSet(), belief::kafkaRemembers, "Kafka keeps no list of what was processed.");
}

void resetCommand(Drill& it)
{
    using Reset = action::ResetOffsets;
    const std::int64_t logEnd = caughtUp(it);
    const std::int64_t logStart = it.between(2, 3);
    const bool isRunning = it.between(0, 2) == 0;
    const std::int64_t back = it.toss() ? it.between(2, 4) : 0;
    const std::int64_t target = back > 0 ? logEnd - back : logStart;
    it.at(4s, action::DeleteRecords{it.topicName(), {}, Offset{logStart}});
    if (!isRunning) {
        it.at(4s, action::Stop{it.consumer()});
    }
    it.then(
        Reset{it.name(), it.topicName(), {}, back > 0 ? Reset::Target(Reset::ShiftBy{-back}) : Reset::ToEarliest{}});
    it.play(1s);
    it.withhold(Spoiler::Earliest);

    it.tell("{} is {}, and the dashed records have been deleted. Someone runs `kafka-consumer-groups` for {}, with "
            "`--reset-offsets {} --execute`.",
            it.consumer(), isRunning ? "running" : "stopped", it.name(),
            back > 0 ? fmt::format("--shift-by -{}", back) : "--to-earliest");
    it.ask(Asking::Pin, "committed", "Where will the bookmark be afterwards?");
    if (isRunning) {
        it.right(logEnd, "The tool refuses: a reset from outside needs a group with no members.");
        it.wrong(target, belief::resetAnyTime, "That is where it would go if the group were stopped first.");
    } else {
        it.right(target,
                 back > 0 ? fmt::format("The group is stopped, so the bookmark goes from {} back by {}.", logEnd, back)
                          : "The group is stopped, and earliest is the oldest record that is left.");
        it.wrong(logEnd, belief::resetNeverWorks, "A reset is refused only while the group has members.");
    }
    if (back > 0) {
        it.wrong(target - 1, belief::latestIsNewest,
                 "A shift counts from the bookmark, and not from the newest record.");
    } else {
        it.wrong(0, belief::earliestIsZero, "Earliest rises as records are deleted.");
    }
}

} // namespace offsetlab::drill
