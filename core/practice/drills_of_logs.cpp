#include "core/practice/drill.h"
#include "core/practice/drills.h"

#include <fmt/ranges.h>

#include <numeric>

// The questions on what a log holds, how far behind it a group is, and what retention takes from it.
namespace offsetlab::drill {

using namespace std::chrono_literals;
using std::chrono::seconds;

namespace {

constexpr std::int64_t recordBytes = 100;

Reading ofLog(const Drill& it, std::string field, std::size_t partition = 0)
{
    return {{.topic = it.topicName(), .partition = idAt<PartitionId>(partition)}, std::move(field)};
}

/// A log whose oldest records are about to outlive its retention, and a group that has stopped.
struct Ageing {
    std::int64_t perSegment;
    std::int64_t bookmark;
    /// The newest record that will be too old.
    std::int64_t lastOld;
    std::int64_t logStart;
};

Ageing ageing(Drill& it, std::int64_t fewestSegmentsGone)
{
    constexpr seconds retention{30};
    Ageing log{.perSegment = it.between(3, 4)};
    log.bookmark = it.between(1, log.perSegment - 1);
    log.logStart = log.perSegment * it.between(fewestSegmentsGone, 2);
    log.lastOld = log.logStart + it.between(0, log.perSegment - 2);
    it.broker().retentionCheckInterval = 500ms;
    it.topic().retentionTime = retention;
    it.topic().segmentBytes = log.perSegment * recordBytes;
    for (std::int64_t offset = 0; offset < 3 * log.perSegment; ++offset) {
        it.at(seconds{2 * offset}, it.send(1));
    }
    it.at(seconds{2 * log.bookmark} - 500ms, action::Stop{it.consumer()});
    it.startAt(retention - 1s);
    it.play(seconds{2 * log.lastOld + 2});
    it.showLogs();
    it.withhold(Spoiler::Hatching);
    it.tell(
        "Each segment of this log holds {} records, and {} has stopped. Soon every record up to and including {} will "
        "be older than the retention, and the others will not. The broker checks then.",
        log.perSegment, it.name(), log.lastOld);
    return log;
}

} // namespace

void logSize(Drill& it)
{
    const std::int64_t written = it.between(5, 8);
    const std::int64_t read = it.between(2, written - 1);
    const std::int64_t fresh = it.between(2, 3);
    it.at(0ms, it.send(written));
    it.at(seconds{read} + 500ms, action::Stop{it.consumer()});
    it.startAt(seconds{read + 1});
    it.then(it.send(fresh + 1));
    it.play(1s);
    it.showLogs();
    it.withhold(Spoiler::Latest);

    it.tell(
        "{} has read the records that have a check mark. Now the shop sends {} new orders, and cancels one that is in "
        "the log.",
        it.name(), fresh);
    it.ask(Asking::Number, ofLog(it, "records"), "How many records will the log hold then?");
    it.right(written + fresh + 1,
             fmt::format("It had {}, and it gains {} orders and a cancellation. Nothing leaves it.", written, fresh));
    it.wrong(written + fresh, belief::recordsAreEdited,
             "A cancellation is one more record. The order stays as it was.");
    it.wrong(written + fresh + 1 - read, belief::readingDeletes, "A consumer gets copies, and the records stay.");
}

void sameKey(Drill& it)
{
    const std::int64_t partitions = it.between(2, 3);
    const std::int64_t fresh = partitions * it.between(1, 2);
    const std::string key = it.keys().at(indexOf(it.between(0, std::ssize(it.keys()) - 1)));
    it.topic().partitions = partitions;
    it.group().settings.running = false;
    action::Produce everyone = it.send(1);
    everyone.keys = it.keys();
    it.at(0ms, everyone);
    const std::vector<std::int64_t> own = it.countsOf(key);
    const std::size_t home = indexOf(std::ranges::max_element(own) - own.begin());
    const std::size_t asked = it.toss() ? home : (home + 1) % own.size();
    const std::int64_t held = it.countsOf({}).at(asked);
    action::Produce more = it.send(fresh);
    more.key = key;
    it.then(more);
    it.play(1s);
    it.showLogs();

    it.tell("The shop is about to send {} more records, each with the key {}.", fresh, key);
    it.ask(Asking::Number, ofLog(it, "records", asked), fmt::format("How many records will P{} hold then?", asked));
    it.right(asked == home ? held + fresh : held,
             fmt::format("{} has a record in P{}, and the same key goes to the same partition.", key, home));
    it.wrong(held + fresh / partitions, belief::roundRobin, "The key chooses the partition, and not whose turn it is.");
    it.wrong(asked == home ? held : held + fresh, belief::keyIsIgnored,
             "The earlier record with that key shows where they will go.");
}

void lagAndWork(Drill& it)
{
    const std::int64_t batch = it.between(3, 4);
    const std::int64_t processed = batch + it.between(2, batch - 1);
    const std::int64_t written = 2 * batch + it.between(1, 2);
    const std::int64_t fresh = it.between(2, 4);
    const std::int64_t logEnd = written + fresh;
    it.group().consumer.commit = CommitMode::AfterBatch;
    it.group().consumer.maxPollRecords = batch;
    it.at(0ms, it.send(written));
    it.startAt(seconds{processed} + 200ms);
    it.then(it.send(fresh));
    it.withhold(Spoiler::Hatching);

    it.tell("{} is in the middle of a batch. Before it gets any further, the shop sends {} more records.",
            it.consumer(), fresh);
    it.ask(Asking::Number, "lag", "What will the lag be then?");
    it.right(logEnd - batch, fmt::format("Latest will be {}, and the bookmark is at {}.", logEnd, batch));
    it.wrong(logEnd - processed, belief::lagIsWork,
             "That many are not done. Lag also counts work that is not committed.");
    it.wrong(logEnd - 2 * batch, belief::lagFromPosition, "The position is in memory. Lag goes by the bookmark.");
    it.wrong(logEnd - batch - 1, belief::latestIsNewest, "Count to latest, which is one past the newest record.");
}

void lagOfPartitions(Drill& it)
{
    const std::int64_t partitions = it.between(2, 3);
    it.topic().partitions = partitions;
    it.group().settings.running = false;
    std::vector<std::int64_t> lags;
    std::int64_t written = 0;
    for (std::int64_t partition = 0; partition < partitions; ++partition) {
        const std::int64_t bookmark = it.between(1, 5);
        const std::int64_t logEnd = bookmark + lags.emplace_back(it.between(2, 5));
        it.at(0ms, it.send(logEnd, partition));
        it.setBookmark(bookmark, partition);
        written += logEnd;
    }
    const std::int64_t total = std::accumulate(lags.begin(), lags.end(), std::int64_t{0});
    it.showLogs();

    it.tell("{} has stopped, with a bookmark on each of these {} partitions.", it.name(), partitions);
    it.ask(Asking::Number, Reading{{.group = it.name()}, "lag"}, "What is the lag of the whole group?");
    it.right(total, fmt::format("On each partition it is latest minus the bookmark, and they add up: {}.",
                                fmt::join(lags, " + ")));
    it.wrong(total - partitions, belief::latestIsNewest, "Count to latest, which is one past the newest record.");
    it.wrong(std::ranges::max(lags), belief::lagIsWorst, "That is one partition's. A group's lag is their sum.");
    it.wrong(written, belief::lagIsLength, "What lies before a bookmark does not count.");
}

void holes(Drill& it)
{
    const std::int64_t aborted = it.between(1, 2);
    it.group().settings.running = false;
    it.group().consumer.isolation = IsolationLevel::ReadCommitted;
    it.group().consumer.processing = 500ms;
    std::vector<std::int64_t> sizes;
    for (std::int64_t transaction = 0; transaction < 3; ++transaction) {
        action::Produce batch = it.send(sizes.emplace_back(it.between(1, 3)));
        batch.transaction = transaction == aborted ? TransactionEnd::Abort : TransactionEnd::Commit;
        it.at(0ms, batch);
    }
    const std::int64_t written = std::accumulate(sizes.begin(), sizes.end(), std::int64_t{0});
    it.setBookmark(0);
    it.then(action::Start{it.consumer()});
    it.play(4s);
    it.showLogs();

    it.tell("The shop wrote 3 transactions. Each dark cell is a marker, and the records with a slash were aborted. {} "
            "starts now, with `read_committed`.",
            it.name());
    it.ask(Asking::Number, "processed", "How many records will it process?");
    it.right(written - sizes.at(indexOf(aborted)), "Markers and aborted records have offsets, but reach no program.");
    it.wrong(written + 3, belief::offsetsAreRecords, "That is its lag, which counts offsets.");
    it.wrong(written, belief::abortedAreRead, "`read_uncommitted` would get the aborted ones too.");
    it.wrong(sizes.front(), belief::holeStops, "A consumer passes over a hole, with no error.");
}

void segmentsByAge(Drill& it)
{
    const Ageing log = ageing(it, 0);
    it.ask(Asking::Pin, ofLog(it, "log_start"), "Where will earliest be afterwards?");
    it.right(log.logStart,
             fmt::format("A segment goes whole, once its newest record is too old. That of {} is not yet.",
                         inWords(records(log.logStart, log.logStart + log.perSegment))));
    it.wrong(log.lastOld + 1, belief::deletedOneByOne, "A record waits for the rest of its segment.");
    it.wrong(log.logStart + log.perSegment, belief::oldestDecides,
             "It is the newest record that sets a segment's time.");
    if (log.logStart > 0) {
        it.wrong(log.bookmark, belief::bookmarkProtects, "Retention takes no notice of bookmarks.");
        it.wrong(0, belief::earliestIsZero, "Offsets are never renumbered, so earliest rises as records go.");
    }
}

void segmentsBySize(Drill& it)
{
    const std::int64_t perSegment = it.between(2, 3);
    const std::int64_t logEnd = 3 * perSegment + it.between(1, perSegment);
    const std::int64_t logStart = perSegment * it.between(1, 2);
    const std::int64_t limit = logEnd - logStart - it.between(1, perSegment - 1);
    it.broker().retentionCheckInterval = 1s;
    it.topic().segmentBytes = perSegment * recordBytes;
    it.group().settings.running = false;
    it.at(0ms, it.send(logEnd));
    it.setBookmark(0);
    it.then(action::Set{Scope::Topic, it.topicName(), {{"retention.bytes", limit * recordBytes}}});
    it.play(2s);
    it.showLogs();

    it.tell("Each segment of this log holds {} records of {} bytes. Its `retention.bytes` is about to be set to {}.",
            perSegment, recordBytes, limit * recordBytes);
    it.ask(Asking::Pin, ofLog(it, "log_start"), "Where will earliest be after the broker's next check?");
    it.right(logStart,
             fmt::format("A segment goes only if {} bytes or more are left without it.", limit * recordBytes));
    it.wrong(logEnd - limit, belief::deletedOneByOne, "That would leave just the limit, but segments go whole.");
    it.wrong(logStart + perSegment, belief::sizeIsCeiling,
             "That would leave less than the limit, so that segment stays.");
    it.wrong(0, belief::bookmarkProtects, "Nobody has read them, but retention takes no notice of that.");
}

void overtaken(Drill& it)
{
    const Ageing log = ageing(it, 1);
    it.ask(Asking::Pick, "lost", fmt::format("Which records will be deleted before {} has read them?", it.name()));
    it.right(records(log.bookmark, log.logStart),
             fmt::format("Whole segments go, up to {}, and {} had read up to its bookmark.", log.logStart, it.name()));
    it.wrong(RangeSet(), belief::bookmarkProtects, "Retention takes no notice of bookmarks.");
    it.wrong(records(log.bookmark, log.lastOld + 1), belief::deletedOneByOne,
             "A record waits for the rest of its segment.");
    it.wrong(records(0, log.logStart), belief::deletedIsLost, "Those before the bookmark were read in time.");
}

} // namespace offsetlab::drill
