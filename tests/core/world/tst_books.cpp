#include "core/views/fate.h"
#include "core/views/status.h"
#include "tests/core/support/random_scenario.h"
#include "tests/core/support/scene.h"
#include "tests/core/support/seeded.h"
#include "tests/runner/suite.h"

#include <QTest>

#include <set>

using namespace offsetlab;
using namespace offsetlab::test;
using namespace std::chrono_literals;

namespace {

/// Each key's newest record that no transaction has taken back, or still may.
using NewestByKey = std::map<std::string, Record>;

NewestByKey requireLogAddsUp(const PartitionLog& log)
{
    NewestByKey newest;
    const RangeSet open = log.inOpenTransactions();
    std::int64_t records = 0;
    for (Offset each = log.offsets().begin; each < log.offsets().end; each = each + 1) {
        const Record* record = log.find(each);
        require((record == nullptr) == log.gaps().contains(each), "a gap is not listed, or is none");
        require((record != nullptr && record->isMarker()) == log.markers().contains(each), "the markers are wrong");
        if (record != nullptr && !record->isMarker()) {
            ++records;
            if (!record->key.isNull() && !log.aborted().contains(each) && !open.contains(each)) {
                newest[std::string(record->key.bytes())] = *record;
            }
        }
    }
    require(records == log.records(), "the log miscounts its records");
    require(open.within({Offset{0}, log.lastStable()}).empty(), "an open transaction lies below the stable offset");
    std::int64_t bytes = 0;
    for (const Segment& segment : log.segments()) {
        bytes += segment.bytes();
    }
    require(bytes == log.bytes(), "the log miscounts its bytes");
    return newest;
}

void requireNewestSurvive(const NewestByKey& before, const NewestByKey& now, Offset logStart)
{
    for (const auto& [key, record] : before) {
        const auto found = now.find(key);
        require(found != now.end() ? found->second.offset >= record.offset
                                   : record.isTombstone() || record.offset < logStart,
                "compaction took the newest record of a key");
    }
}

std::vector<Record> readToTheEnd(const PartitionLog& log, Offset from, IsolationLevel isolation)
{
    std::vector<Record> records;
    for (FetchResponse part = log.fetch(from, 1000, isolation); part.next != from;
         part = log.fetch(from, 1000, isolation)) {
        std::ranges::copy(test::recordsIn(part), std::back_inserter(records));
        from = part.next;
    }
    return records;
}

void requireLagIsRecordsOrHollow(const World& world, const Group& group, const PartitionStatus& row)
{
    const PartitionLog& log = world.broker().log(row.partition);
    const SharePartition* shared = world.broker().sharePartition(group.id, row.partition);
    const std::int64_t finished = shared != nullptr ? shared->finished().count() : 0;
    if (row.lag >= 0) {
        const Offset from = (group.settings.isShare ? row.startOffset : row.committed).value();
        const auto records = readToTheEnd(log, std::max(from, log.offsets().begin), group.settings.isolation);
        require(*row.lag + finished == std::ssize(records) + hollowLag(world, group.id, row.partition).total(),
                "the lag is not what can be read and what is hollow");
    }
}

void requireOffsetsTopicGivesTheCommits(const World& world, const Group& group)
{
    const OffsetsTopic& offsets = world.broker().offsetsTopic();
    // What waits for a follower is in the log and not yet readable.
    if (const PartitionLog& log = offsets.homeOf(group.id).log; log.highWatermark() < log.offsets().end) {
        return;
    }
    std::map<std::string, std::string> replayed;
    for (const Record& record :
         readToTheEnd(offsets.partition(offsets.partitionOf(group.id)).log, Offset{0}, IsolationLevel::ReadCommitted)) {
        replayed[std::string(record.key.bytes())] = record.value.bytes();
    }
    for (const TopicPartition partition : world.partitionsOf(group.id)) {
        const std::optional<Offset> committed = world.broker().coordinator(group.id).committed(partition);
        const std::string key = "[" + group.name + "," + world.broker().topic(partition.topic).name + ","
                                + std::to_string(number(partition.partition)) + "]";
        // A share group's start offsets have a topic of their own.
        require(replayed[key] == (committed && !group.settings.isShare ? std::to_string(number(*committed)) : ""),
                "replaying __consumer_offsets gives another commit");
    }
}

void requireLedgerAgrees(const World& world, GroupId group, const PartitionStatus& row,
                         const std::multiset<Offset>& runs, std::int64_t copies)
{
    const Outcome& outcome = row.outcome;
    require(outcome.processed == std::ssize(runs), "the ledger miscounts processed records");
    require(outcome.processed - outcome.duplicates == std::ssize(std::set(runs.begin(), runs.end())),
            "the ledger miscounts duplicates");
    require(outcome.effects <= outcome.processed && outcome.repeatedEffects <= outcome.duplicates + copies
                && outcome.wrong <= outcome.effects,
            "there are effects without a run");
    const PartitionLog& log = world.broker().log(row.partition);
    const RangeSet lost = PartitionAudit(world, group, row.partition).lost();
    require(lost.without(log.gaps()).without(log.markers()).without(log.aborted()) == lost,
            "a gap, marker or aborted record counts as lost");
}

void forgetWhatWasCut(const event::LeaderChanged& change, std::map<TopicPartition, NewestByKey>& newest,
                      std::set<TopicId>& startedAfresh)
{
    if (!change.cut.empty()) {
        newest.erase(change.partition);
    }
    // Nobody has read what a clean election cuts off.
    if (change.election == event::LeaderChanged::Election::Unclean) {
        startedAfresh.insert(change.partition.topic);
    }
}

/// Returns the kinds of event that there were.
std::set<std::size_t> requireBooksBalance(const Scenario& scenario)
{
    Player player(scenario);
    const World& world = player.world();
    std::set<std::size_t> kinds;
    std::map<std::pair<GroupId, TopicPartition>, std::multiset<Offset>> runs;
    // Runs of a record that its producer wrote twice repeat an effect, though not an offset.
    std::map<std::pair<GroupId, TopicPartition>, std::int64_t> copies;
    std::map<TopicPartition, NewestByKey> newest;
    std::set<TopicId> startedAfresh;
    const EventSink watch = [&](const Event& event) {
        kinds.insert(event.body.index());
        if (const auto* run = std::get_if<event::Processed>(&event.body)) {
            const std::pair page(world.consumer(run->consumer).identity.group, run->partition);
            runs[page].insert(run->offset);
            copies[page] += static_cast<std::int64_t>(run->isCopy);
        }
        if (const auto* deleted = std::get_if<event::TopicDeleted>(&event.body)) {
            startedAfresh.insert(deleted->topic);
            std::erase_if(newest, [deleted](const auto& each) { return each.first.topic == deleted->topic; });
        }
        if (const auto* change = std::get_if<event::LeaderChanged>(&event.body)) {
            forgetWhatWasCut(*change, newest, startedAfresh);
        }
    };
    // Sooner than the cleaner comes round again, so that each tombstone is seen.
    for (Millis time = 0s; time <= scenario.run.duration; time += 750ms) {
        player.advanceTo(time, watch);
        for (const TopicId topic : world.topicIds()) {
            for (const TopicPartition partition : world.partitionsOf(topic)) {
                const PartitionLog& log = world.broker().log(partition);
                const NewestByKey before = std::exchange(newest[partition], requireLogAddsUp(log));
                requireNewestSurvive(before, newest[partition], log.offsets().begin);
            }
        }
        for (const Group& group : world.groups()) {
            for (const PartitionStatus& row : groupStatus(world, group.id).partitions) {
                // There, one offset has named several records.
                if (!startedAfresh.contains(row.partition.topic)) {
                    requireLedgerAgrees(world, group.id, row, runs[{group.id, row.partition}],
                                        copies[{group.id, row.partition}]);
                }
                requireLagIsRecordsOrHollow(world, group, row);
            }
            if (time % 15s == 0s) {
                requireOffsetsTopicGivesTheCommits(world, group);
            }
        }
    }
    return kinds;
}

} // namespace

/// Logs, lag, __consumer_offsets and the ledger agree with each other, whatever the settings.
class BooksTest : public QObject {
    Q_OBJECT

private slots:
    void theyBalanceThroughAnything()
    {
        std::set<std::size_t> kinds;
        const auto property = [&](std::int64_t seed) {
            kinds.merge(requireBooksBalance(randomScenario(seed, {.extras = true})));
        };
        QCOMPARE(firstFailure(240, property), "");
        // Chance seldom has a consumer read what an unclean election then cuts off.
        kinds.merge(requireBooksBalance(scenarioFrom(R"(duration = "30s"
            broker = {replica.lag.time.max.ms = "2s", broker.session.timeout.ms = "3s", count = 3}
            topic = [{name = "orders", replication.factor = 2, unclean.leader.election.enable = true}]
            producer = [{name = "shop", rate = 2}]
            group = [{name = "billing", auto.offset.reset = "earliest"}]
            action = [{at = "4s", do = "freeze", broker = 2, for = "20s"}, {at = "12s", do = "crash", broker = 1}])")));
        // Left out are real clients, and adding and removing: Added, Removed and PartitionsAdded.

        QCOMPARE(kinds.size(), std::variant_size_v<EventBody> - std::variant_size_v<RealClientEvents::Variant> - 3);
    }
};

OFFSETLAB_SUITE("books", BooksTest)
#include "tst_books.moc"
