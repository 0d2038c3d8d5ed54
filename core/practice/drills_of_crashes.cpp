#include "core/practice/drill.h"
#include "core/practice/drills.h"

// The questions on what a commit stores, and on what a crash then costs.
namespace offsetlab::drill {

using namespace std::chrono_literals;
using std::chrono::seconds;

namespace {

/// A consumer that is part of the way through a batch.
struct MidBatch {
    std::int64_t size;
    std::int64_t begin;
    std::int64_t processed;
    std::int64_t end;
    std::int64_t logEnd;
};

MidBatch inMidBatch(Drill& it, CommitMode mode)
{
    MidBatch batch{.size = it.between(3, 5)};
    batch.begin = batch.size * (batch.size == 3 ? it.between(1, 2) : 1);
    batch.processed = batch.begin + it.between(1, batch.size - 1);
    batch.end = batch.begin + batch.size;
    batch.logEnd = std::min<std::int64_t>(batch.end + it.between(1, 2), 11);
    it.group().consumer.commit = mode;
    it.group().consumer.maxPollRecords = batch.size;
    it.at(0ms, it.send(batch.logEnd));
    it.startAt(seconds{batch.processed} + 500ms);
    it.crashAndRestart();
    return batch;
}

void tellOfCrash(Drill& it, const MidBatch& batch)
{
    it.tell("{} polls {} records at a time, processes them all, and then commits. It is about to crash and restart.",
            it.consumer(), batch.size);
}

} // namespace

void nextCommit(Drill& it)
{
    const std::int64_t batch = it.between(2, 4);
    const std::int64_t rounds = it.between(1, 2);
    const std::int64_t done = batch * rounds;
    const std::int64_t logEnd = done + it.between(2, 3);
    it.group().consumer.commit = CommitMode::ByHand;
    it.group().consumer.maxPollRecords = batch;
    it.at(0ms, it.send(logEnd));
    for (std::int64_t round = 1; round <= rounds; ++round) {
        it.at(500ms, action::Poll{it.consumer()});
        it.at(500ms, action::Process{it.consumer(), batch});
        if (round < rounds) {
            it.at(500ms, action::Commit{it.consumer()});
        }
    }
    it.startAt(1s);
    it.then(action::Commit{it.consumer()});
    it.play(1s);

    it.tell("{} has processed every record that it has polled, and is about to commit.", it.consumer());
    it.ask(Asking::Pin, "committed", "Where will the bookmark be then?");
    it.right(done, fmt::format("The last record processed is {}, and a commit names the next one to read.", done - 1));
    it.wrong(done - 1, belief::commitNamesLast,
             fmt::format("{0} is done. Reading starts at the bookmark, so a restart would do {0} again.", done - 1));
    it.wrong(logEnd, belief::commitIsLatest,
             fmt::format("A bookmark there would pass over {}, never polled.", inWords(records(done, logEnd))));
}

void crashResume(Drill& it)
{
    const MidBatch batch = inMidBatch(it, CommitMode::AfterBatch);
    tellOfCrash(it, batch);
    it.ask(Asking::Pin, Reading::resumedAt, "Which record will it process first after the restart?");
    it.right(batch.begin, fmt::format("Only the bookmark survives a crash, and it is at {}.", batch.begin));
    it.wrong(batch.processed, belief::kafkaRemembers,
             "That is where the work stopped, but only the memory that was wiped knew it.");
    it.wrong(batch.end, belief::pollIsDone, "That was its position, which was in memory and never committed.");
    it.wrong(0, belief::restartFromZero, "It would start there only if it had no bookmark.");
    it.wrong(batch.begin - 1, belief::commitNamesLast,
             "The bookmark names the next record to read, not the last done.");
}

void twoGroups(Drill& it)
{
    const std::int64_t logEnd = it.between(8, 11);
    const std::int64_t own = it.between(2, logEnd - 2);
    const std::int64_t drawn = it.between(2, logEnd - 3);
    const std::int64_t others = drawn < own ? drawn : drawn + 1;
    const std::string other = it.addGroup().name;
    it.at(0ms, it.send(logEnd));
    it.at(seconds{own} + 500ms, action::Stop{it.consumer()});
    it.at(seconds{others} + 500ms, action::Stop{consumerName(other, 1)});
    it.startAt(12s);
    it.then(action::Start{it.consumer()});
    it.play(seconds{logEnd - own} + 500ms);
    it.showLogs();

    it.tell("Two groups read this log, and each has been stopped for a while. {} stopped last. Now {} starts again.",
            own > others ? it.name() : other, it.name());
    it.ask(Asking::Pin, Reading::resumedAt, fmt::format("Which record will {} process first?", it.name()));
    it.right(own, fmt::format("Each group has a bookmark of its own, and that of {} is at {}.", it.name(), own));
    it.wrong(others, belief::sharedBookmark,
             fmt::format("That is the bookmark of {}, which is no concern of others.", other));
    it.wrong(logEnd, belief::missedWhileAway, "The records waited in the log, and so did the bookmark.");
    it.wrong(0, belief::restartFromZero, "Kafka keeps a group's bookmark while it is stopped.");
}

void slowBatch(Drill& it)
{
    const std::int64_t begin = it.between(1, 3);
    const std::int64_t batch = it.between(4, 6);
    const bool fits = it.between(0, 2) == 0;
    const std::int64_t limit = fits ? batch + it.between(1, 3) : batch - it.between(1, 2);
    const std::int64_t logEnd = begin + batch + 2;
    ConsumerSettings& settings = it.group().consumer;
    settings.commit = CommitMode::AfterBatch;
    settings.maxPollRecords = batch;
    settings.maxPollInterval = seconds{limit};
    it.at(0ms, it.send(logEnd));
    it.setBookmark(begin);
    it.startAt(200ms);
    it.play(seconds{batch} + 300ms);

    it.tell("{} has just polled a batch. Each record takes 1 second, and it commits when all are done. Its "
            "`max.poll.interval.ms` is {} seconds.",
            it.consumer(), limit);
    it.ask(Asking::Pin, "committed", "Where will the bookmark be just after it tries to commit?");
    if (fits) {
        it.right(begin + batch, fmt::format("The batch takes {} seconds, within the {} allowed.", batch, limit));
        it.wrong(begin, belief::slowIsEvicted, "A commit is refused only once the consumer has been evicted.");
        it.wrong(begin + batch - 1, belief::commitNamesLast, "A commit names the next record to read.");
        it.wrong(logEnd, belief::commitIsLatest, "It commits its position, and it has not polled that far.");
        return;
    }
    it.right(begin, fmt::format("The batch takes {} seconds, so it is evicted after {}. Its commit is refused.", batch,
                                limit));
    it.wrong(begin + batch, belief::commitsAlwaysCount, "The work was done, but an evicted consumer may not commit.");
    it.wrong(begin + limit, belief::kafkaRemembers, "That much was done in time, but Kafka was never told of it.");
}

void batchRepeat(Drill& it)
{
    const MidBatch batch = inMidBatch(it, CommitMode::AfterBatch);
    tellOfCrash(it, batch);
    it.ask(Asking::Pick, "duplicates", "Which records will be processed twice?");
    it.right(records(batch.begin, batch.processed),
             fmt::format("It starts again at the bookmark, {}. All that was processed from there on is done again.",
                         batch.begin));
    it.wrong(RangeSet(), belief::kafkaRemembers, "You can see the receipts, but Kafka knows only the bookmark.");
    it.wrong(records(batch.begin, batch.end), belief::pollIsDone,
             "They are all polled again, but only those with a receipt had been processed before.");
    it.wrong(records(0, batch.processed), belief::restartFromZero, "What lies before the bookmark is not read again.");
}

void autoCommit(Drill& it)
{
    const std::int64_t begin = it.between(1, 3);
    const std::int64_t batch = it.between(6, 7);
    const std::int64_t interval = it.between(2, 4);
    const std::int64_t done = it.between(interval + 1, batch - 1);
    it.group().consumer.commit = CommitMode::Auto;
    it.group().consumer.autoCommitInterval = seconds{interval};
    it.at(0ms, it.send(begin + batch));
    it.setBookmark(begin);
    it.startAt(200ms);
    it.crashAndRestart(seconds{done});

    it.tell(
        "{} is a Java consumer, with auto-commit every {} seconds. It has just polled a batch, and each record takes "
        "1 second. It will crash when it has processed {} of them, and then restart.",
        it.consumer(), interval, done);
    it.ask(Asking::Pick, "duplicates", "Which records will be processed twice?");
    it.right(records(begin, begin + done),
             fmt::format("Auto-commit happens in a poll, and none came before the crash. The bookmark stayed at {}.",
                         begin));
    it.wrong(records(begin + interval, begin + done), belief::timerSaves,
             fmt::format("The {} seconds did pass, but the commit had to wait for the next poll.", interval));
    it.wrong(RangeSet(), belief::pollIsDone, "The batch was polled, but its position was never committed.");
    it.wrong(records(begin, begin + batch), belief::wholeBatch, "Some of the batch had not been processed even once.");
}

void effects(Drill& it)
{
    const bool isIdempotent = it.toss();
    const MidBatch batch = inMidBatch(it, CommitMode::AfterBatch);
    const std::int64_t again = batch.processed - batch.begin;
    const std::string& effect = it.group().consumer.effect;
    it.group().consumer.idempotent = isIdempotent;

    it.tell(
        "{} commits after each batch of {}, and its work is {}idempotent. It is about to crash, restart and go on to "
        "the end of the log.",
        it.consumer(), batch.size, isIdempotent ? "" : "not ");
    it.ask(Asking::Number, "effects", fmt::format("How many orders get {} in all, counting each repeat?", effect));
    if (isIdempotent) {
        it.right(batch.logEnd, fmt::format("It reads {} again, but does nothing for what it has done already.",
                                           inWords(records(batch.begin, batch.processed))));
        it.wrong(batch.logEnd + again, belief::redeliveryRepeats,
                 "That is how many are processed. Idempotent work takes effect once for each order.");
    } else {
        it.right(batch.logEnd + again,
                 fmt::format("There are {} orders, and it does {} of them again.", batch.logEnd, again));
        it.wrong(batch.logEnd, belief::manualIsSafe, "The work since the last commit is done again, with its effect.");
    }
    it.wrong(batch.logEnd + batch.size, belief::wholeBatch, "Only part of the batch had been processed.");
    it.wrong(batch.logEnd - (batch.end - batch.processed), belief::pollIsDone,
             "What was polled and not committed is polled again, so nothing is missed.");
}

void commitFirst(Drill& it)
{
    const MidBatch batch = inMidBatch(it, CommitMode::BeforeProcessing);
    it.tell(
        "{} polls {} records at a time, commits at once, and then processes them. It is about to crash and restart.",
        it.consumer(), batch.size);
    it.ask(Asking::Pick, "lost", "Which records will never be processed?");
    it.right(
        records(batch.processed, batch.end),
        fmt::format("It starts again at the bookmark, {}, which is past them. They were only in memory.", batch.end));
    it.wrong(RangeSet(), belief::manualIsSafe, "The commit told Kafka that the batch was done, and it was not.");
    it.wrong(records(batch.begin, batch.end), belief::wholeBatch, "Those with a receipt were done before the crash.");
    it.wrong(records(batch.processed, batch.logEnd), belief::crashEndsReading,
             "Everything from the bookmark on is read after the restart.");
}

void noBookmarkYet(Drill& it)
{
    const std::int64_t old = it.between(2, 5);
    const std::int64_t fresh = it.between(3, 5);
    const std::int64_t done = it.between(1, fresh - 1);
    const bool isLatest = it.between(0, 2) > 0;
    const std::int64_t begin = isLatest ? old : 0;
    it.group().consumer.commit = CommitMode::AfterBatch;
    it.group().consumer.autoOffsetReset = isLatest ? ResetPolicy::Latest : ResetPolicy::Earliest;
    if (isLatest) {
        it.at(0ms, it.send(old));
    }
    it.at(1s, it.send(fresh));
    it.startAt(1500ms + seconds{done});
    it.crashAndRestart();

    it.tell(
        "{} is a new group, with `auto.offset.reset` set to `{}`. It commits after each batch, and is in the middle "
        "of its very first. Its consumer is about to crash and restart.",
        it.name(), isLatest ? "latest" : "earliest");
    it.ask(Asking::Pick, "lost", "Which records of that batch will never be processed?");
    const RangeSet waiting = records(begin + done, begin + fresh);
    if (isLatest) {
        it.right(waiting, "There is no bookmark yet, so it looks latest up again, and that is past the whole batch.");
        it.wrong(RangeSet(), belief::manualIsSafe, "Committing after the work is safe only once there is a bookmark.");
    } else {
        it.right(RangeSet(),
                 "There is no bookmark yet, so it starts at earliest again. It repeats, and loses nothing.");
        it.wrong(waiting, belief::pollIsDone, "Its copies were wiped, but the records are still in the log.");
    }
    it.wrong(records(begin, begin + fresh), belief::wholeBatch, "Those with a receipt were done before the crash.");
}

} // namespace offsetlab::drill
