#include "core/views/status.h"
#include "core/world/audit.h"
#include "tests/core/support/random_scenario.h"
#include "tests/core/support/seeded.h"
#include "tests/runner/suite.h"

#include <QTest>

#include <set>

using namespace offsetlab;
using namespace offsetlab::test;
using namespace std::chrono_literals;

namespace {

using Page = std::pair<GroupId, TopicPartition>;

/// How often things happened, to show that a property had something to hold against.
struct Coverage {
    std::map<std::string, std::int64_t> counts;

    /// The first that happened fewer than `least` times; empty if there is none.
    QString scarce(std::initializer_list<const char*> names, std::int64_t least = 20)
    {
        const auto* found = std::ranges::find_if(names, [&](const char* name) { return counts[name] < least; });
        return found == names.end() ? QString() : QStringLiteral("%1: %2").arg(*found).arg(counts[*found]);
    }
};

/// Follows a run record by record, without ranges or folding, and objects to whatever cannot be.
class Witness {
public:
    Witness(const Scenario& scenario, Coverage& coverage)
        : m_player(scenario)
        , m_counts(coverage.counts)
    {
    }

    const World& world() const { return m_player.world(); }
    void advanceTo(Millis time) { m_player.advanceTo(time, sink()); }
    void perform(const Action& action) { m_player.perform(action, sink()); }
    std::int64_t runsOf(const Page& page, Offset offset) { return m_runs[page][offset]; }

    void checkLogs()
    {
        for (std::size_t topic = 0; topic < world().broker().topics().size(); ++topic) {
            for (const TopicPartition partition : world().partitionsOf(idAt<TopicId>(topic))) {
                checkLog(world().broker().log(partition), m_logs[partition]);
                require(world().broker().topic(partition.topic).highWatermarks.at(indexOf(partition.partition))
                            == world().broker().log(partition).offsets().end,
                        "the end that consumers see is not the log's");
            }
        }
    }

    void checkOwners(GroupId group)
    {
        const GroupCoordinator& coordinator = world().broker().coordinator(group);
        if (coordinator.state() != GroupState::Stable) {
            return;
        }
        std::vector<TopicPartition> owned;
        for (const auto& member : coordinator.members()) {
            std::ranges::copy(member.assignment, std::back_inserter(owned));
            if (const Consumer* live = runningAs(world(), group, member)) {
                require(live->process->client().fetcher().assignment() == member.assignment,
                        "a member reads other partitions than it was given");
            }
        }
        std::ranges::sort(owned);
        std::vector<TopicPartition> subscribed = world().partitionsOf(group);
        std::erase_if(subscribed, [&](TopicPartition each) { return !world().isWanted(group, each.topic); });
        require(owned == subscribed, "a partition has no owner, or two");
        m_counts["shared groups"] += coordinator.members().size() > 1 ? 1 : 0;
    }

    void checkLedger(GroupId group)
    {
        for (const PartitionStatus& row : groupStatus(world(), group).partitions) {
            const Page page{group, row.partition};
            Outcome expected{.lost = std::ssize(lost(page, row))};
            for (const auto& [offset, runs] : m_runs[page]) {
                expected.processed += runs;
                expected.duplicates += std::max<std::int64_t>(runs - 1, 0);
            }
            require(row.outcome.processed == expected.processed, "the ledger miscounts processed records");
            require(row.outcome.duplicates == expected.duplicates, "the ledger miscounts duplicates");
            require(row.outcome.lost == expected.lost, "the ledger miscounts losses");
            m_counts["losses"] += expected.lost > 0 ? 1 : 0;
            m_counts["folded losses"] += world().ledger().page(group, row.partition).foldedLosses() > 0 ? 1 : 0;
        }
    }

    std::vector<Offset> lost(const Page& page, const PartitionStatus& row)
    {
        const Offset logStart = world().broker().log(row.partition).offsets().begin;
        const Offset readNext = row.position.value_or(row.committed.value_or(Offset{0}));
        const std::set<Offset> inMemory = held(page);
        std::vector<Offset> offsets;
        for (Offset each = m_origins.contains(page) ? m_origins[page] : row.logEnd; each < row.logEnd;
             each = each + 1) {
            if ((each < logStart || each < readNext) && runsOf(page, each) == 0 && !inMemory.contains(each)) {
                offsets.push_back(each);
            }
        }
        return offsets;
    }

private:
    struct SeenLog {
        OffsetRange offsets;
        std::optional<Record> newest;
    };

    struct Reader {
        Offset position{};
        std::deque<Offset> polled;
    };

    static void checkLog(const PartitionLog& log, SeenLog& seen)
    {
        const OffsetRange now = log.offsets();
        require(now.begin >= seen.offsets.begin && now.end >= seen.offsets.end && now.begin <= now.end,
                "an end of the log moved back");
        if (seen.newest && now.contains(seen.newest->offset)) {
            require(*log.find(seen.newest->offset) == *seen.newest, "a record changed");
        }
        for (Offset each = std::max(now.begin, seen.offsets.end); each < now.end; each = each + 1) {
            const Record& record = *log.find(each);
            require(record.offset == each && (!seen.newest || record.timestamp >= seen.newest->timestamp),
                    "the log is out of order");
            seen.newest = record;
        }
        seen.offsets = now;
    }

    std::set<Offset> held(const Page& page) const
    {
        std::set<Offset> offsets;
        for (const ConsumerId id : world().group(page.first).consumers) {
            if (const std::optional<PollLoop>& loop = world().consumer(id).process) {
                RangeSet ranges = loop->polled(page.second);
                ranges.add(loop->client().fetcher().buffered(page.second));
                for (const OffsetRange range : ranges.ranges()) {
                    for (Offset each = range.begin; each < range.end; each = each + 1) {
                        offsets.insert(each);
                    }
                }
            }
        }
        return offsets;
    }

    Page pageOf(ConsumerId id, TopicPartition partition) const
    {
        return {world().consumer(id).identity.group, partition};
    }

    void place(ConsumerId id, TopicPartition partition, Offset offset, std::size_t polledKept)
    {
        m_origins.try_emplace(pageOf(id, partition), offset);
        Reader& reader = m_readers[{id, partition}];
        reader.position = offset;
        reader.polled.resize(std::min(reader.polled.size(), polledKept));
    }

    void see(const event::Resumed& resumed)
    {
        for (const event::Resumed::Place& each : resumed.places) {
            place(resumed.consumer, each.partition, each.offset, 0);
        }
    }

    void see(const event::PositionReset& reset)
    {
        place(reset.consumer, reset.partition, reset.to, reset.from ? SIZE_MAX : 0);
        m_counts["out of range"] += reset.from ? 1 : 0;
    }

    void see(const event::Sought& sought)
    {
        const std::optional<ConsumerRecord>& inHand = world().consumer(sought.consumer).process->inHand();
        place(sought.consumer, sought.partition, sought.to, inHand && inHand->partition == sought.partition ? 1 : 0);
        ++m_counts["seeks"];
    }

    void see(const event::BookmarkMoved& moved)
    {
        if (moved.by) {
            place(*moved.by, moved.moves.front().partition, moved.moves.front().to, 0);
        }
        ++m_counts[moved.by ? "drags" : "resets"];
    }

    void see(const event::Polled& polled)
    {
        for (const PartitionRecords& records : polled.records) {
            Reader& reader = m_readers[{polled.consumer, records.partition}];
            const Offset end = reader.position + records.offsets.count();
            require(records.offsets == RangeSet({reader.position, end}), "a poll did not go on from the position");
            for (; reader.position < end; reader.position = reader.position + 1) {
                reader.polled.push_back(reader.position);
            }
        }
    }

    void see(const event::Processed& processed)
    {
        std::deque<Offset>& polled = m_readers[{processed.consumer, processed.partition}].polled;
        require(!polled.empty() && polled.front() == processed.offset, "a record was processed out of order");
        polled.pop_front();
        const bool first = ++m_runs[pageOf(processed.consumer, processed.partition)][processed.offset] == 1;
        require(first == (processed.delivery == Delivery::First), "a repeat was taken for a first delivery");
        m_counts["duplicates"] += processed.delivery == Delivery::Duplicate ? 1 : 0;
        m_counts["replays"] += processed.delivery == Delivery::Replay ? 1 : 0;
    }

    void see(const event::PartitionsAdded& added)
    {
        for (const Group& group : world().groups()) {
            const auto hasOrigin = [&](TopicPartition each) { return m_origins.contains({group.id, each}); };
            if (group.follows(added.topic) && std::ranges::any_of(world().partitionsOf(group.id), hasOrigin)) {
                for (std::int64_t index = added.before; index < added.total; ++index) {
                    m_origins[{group.id, {added.topic, static_cast<PartitionId>(index)}}] = Offset{0};
                }
            }
        }
    }

    void see(const event::Crashed& /*event*/) { ++m_counts["crashes"]; }
    void see(const event::Expired& /*event*/) { ++m_counts["expiries"]; }
    void see(const event::Failed& /*event*/) { ++m_counts["exceptions"]; }
    void see(const event::CommitRefused& /*event*/) { ++m_counts["refused commits"]; }
    void see(const event::PollIntervalExceeded& /*event*/) { ++m_counts["evictions"]; }
    void see(const auto& /*event*/) { }

    EventSink sink()
    {
        return [this](const Event& event) { std::visit([this](const auto& body) { this->see(body); }, event.body); };
    }

    Player m_player;
    std::map<std::string, std::int64_t>& m_counts;
    std::map<TopicPartition, SeenLog> m_logs;
    std::map<std::pair<ConsumerId, TopicPartition>, Reader> m_readers;
    std::map<Page, std::map<Offset, std::int64_t>> m_runs;
    std::map<Page, Offset> m_origins;
};

/// Seeks or drags, as the dice say, to somewhere from the log start up to `highest`.
Offset moveAtRandom(Witness& witness, const Page& page, Offset highest, Random& dice)
{
    const World& world = witness.world();
    const PartitionAudit audit(world, page.first, page.second);
    const Offset to = audit.log.begin + dice.below(highest - audit.log.begin + 1);
    const std::string& topic = world.broker().topic(page.second.topic).name;
    if (audit.liveOwner != nullptr && dice.below(2) == 0) {
        witness.perform(action::Seek{audit.liveOwner->identity.name, topic, page.second.partition, to});
    } else {
        witness.perform(action::MoveBookmark{world.group(page.first).name, topic, page.second.partition, to});
    }
    return to;
}

/// Stops every second to look at each partition of each group.
void watch(const Scenario& scenario, Witness& witness,
           const std::function<void(const Page&, const PartitionStatus&)>& look)
{
    for (Millis time = 0s; time <= scenario.run.duration; time += 1s) {
        witness.advanceTo(time);
        for (const Group& group : witness.world().groups()) {
            for (std::size_t i = 0; i < witness.world().partitionsOf(group.id).size(); ++i) {
                const PartitionStatus row = groupStatus(witness.world(), group.id).partitions[i];
                look({group.id, row.partition}, row);
            }
        }
    }
}

void requireNoLoss(std::int64_t seed, const Limits& limits, Coverage& coverage)
{
    const Scenario scenario = randomScenario(seed, limits);
    Witness witness(scenario, coverage);
    Random dice(seed, "moves");
    watch(scenario, witness, [&](const Page& page, const PartitionStatus& row) {
        const OffsetRange log = witness.world().broker().log(row.partition).offsets();
        const std::vector<Offset> lost = witness.lost(page, row);
        require(lost.empty() || lost.back() < log.begin, "a record that is still in the log was lost");
        if (dice.below(40) == 0) {
            Offset firstUnprocessed = log.begin;
            while (witness.runsOf(page, firstUnprocessed) > 0) {
                firstUnprocessed = firstUnprocessed + 1;
            }
            moveAtRandom(witness, page, firstUnprocessed, dice);
        }
    });
}

} // namespace

class InvariantsTest : public QObject {
    Q_OBJECT

private slots:
    void logsOrderOwnersAndLedgerHoldThroughAnything()
    {
        Coverage coverage;
        const auto property = [&](std::int64_t seed) {
            // An added partition rightly has no owner until the group finds it.
            const bool building = seed % 5 == 0;
            const Scenario scenario = randomScenario(seed, {.building = building});
            Witness witness(scenario, coverage);
            for (Millis time = 0s; time <= scenario.run.duration; time += 500ms) {
                witness.advanceTo(time);
                witness.checkLogs();
                for (const Group& group : witness.world().groups()) {
                    if (!building) {
                        witness.checkOwners(group.id);
                    }
                    witness.checkLedger(group.id);
                }
            }
        };
        QCOMPARE(firstFailure(250, property), "");
        QCOMPARE(coverage.scarce({"crashes", "duplicates", "replays", "losses", "folded losses", "expiries", "seeks",
                                  "drags", "resets", "out of range", "exceptions", "evictions", "refused commits",
                                  "shared groups"}),
                 "");
    }

    void committingAfterProcessingLosesNothingThatRetentionKept()
    {
        Coverage coverage;
        const Limits limits{.modes = {CommitMode::AfterBatch, CommitMode::AfterRecord, CommitMode::Never},
                            .policies = {ResetPolicy::Earliest},
                            .moves = false};
        QCOMPARE(firstFailure(120, [&](std::int64_t seed) { requireNoLoss(seed, limits, coverage); }), "");
        QCOMPARE(coverage.scarce({"crashes", "duplicates", "expiries", "evictions", "seeks", "drags"}), "");
    }

    // Closing commits what was polled, so auto-commit is safe only from crashes.
    void autoCommitLosesNothingToCrashes()
    {
        Coverage coverage;
        const Limits limits{
            .modes = {CommitMode::Auto}, .policies = {ResetPolicy::Earliest}, .moves = false, .closes = false};
        QCOMPARE(firstFailure(80, [&](std::int64_t seed) { requireNoLoss(seed, limits, coverage); }), "");
        QCOMPARE(coverage.scarce({"crashes", "duplicates", "expiries", "evictions", "seeks", "drags"}), "");
    }

    void committingFirstRepeatsNothingUnasked()
    {
        Coverage coverage;
        const auto property = [&](std::int64_t seed) {
            const Scenario scenario = randomScenario(seed, {.modes = {CommitMode::BeforeProcessing}, .moves = false});
            Witness witness(scenario, coverage);
            Random dice(seed, "moves");
            std::map<Page, std::vector<Offset>> targets;
            watch(scenario, witness, [&](const Page& page, const PartitionStatus& row) {
                for (Offset each{0}; each < row.logEnd; each = each + 1) {
                    const auto asked = std::ranges::count_if(targets[page], [each](Offset to) { return to <= each; });
                    require(witness.runsOf(page, each) <= 1 + asked, "a record was repeated unasked");
                }
                coverage.counts["losses"] += row.outcome.lost > 0 ? 1 : 0;
                if (seed % 2 == 0 && dice.below(60) == 0) {
                    targets[page].push_back(moveAtRandom(witness, page, row.logEnd, dice));
                }
            });
        };
        QCOMPARE(firstFailure(120, property), "");
        QCOMPARE(coverage.scarce({"crashes", "losses", "replays", "evictions", "refused commits"}), "");
    }
};

OFFSETLAB_SUITE("invariants", InvariantsTest)
#include "tst_invariants.moc"
