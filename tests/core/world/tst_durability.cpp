#include "core/views/copies.h"
#include "core/views/sends.h"
#include "tests/core/support/random_extras.h"
#include "tests/core/support/seeded.h"
#include "tests/runner/suite.h"

#include <QTest>

#include <set>

using namespace offsetlab;
using namespace offsetlab::test;
using namespace std::chrono_literals;

namespace {
namespace durability {

constexpr std::int64_t brokers = 3;
constexpr std::int64_t recordsSent = 90;
constexpr Millis troubleEnds = 60s;

/// Left as they are, these are the safe settings.
struct Care {
    Acks acks = Acks::All;
    std::int64_t minInSync = 2;
    bool electsUnclean = false;
    bool isIdempotent = true;
};

/// How often things happened, over all seeds.
using Sightings = std::map<std::string, std::int64_t>;

/// The first that happened too seldom for a property to have been put to the test; empty if there is none.
QString tooRare(Sightings& seen, std::initializer_list<const char*> names)
{
    const auto* found = std::ranges::find_if(names, [&seen](const char* name) { return seen[name] < 5; });
    return found == names.end() ? QString() : QStringLiteral("%1: %2").arg(*found).arg(seen[*found]);
}

Action consumerFault(const GroupSpec& group, Dice& dice)
{
    const std::string name = consumerName(group.name, dice.between(1, group.settings.consumers), {});
    return dice.pick<Action>({action::Crash{name}, action::Stop{name}, action::Freeze{name, 7s}, action::Start{name},
                              action::Start{name}, action::Start{name}});
}

/// A minute of records, each with a key of its own, and of faults. Then everything is started, and left alone.
Scenario stormyScenario(const Care& care, const GroupSpec& group, Dice& dice)
{
    Scenario scenario{.run = {.seed = dice.between(1, 1000), .duration = 200s},
                      .broker = {.initialRebalanceDelay = 0s,
                                 .replicaLagTime = dice.pick({2s, 10s}),
                                 .sessionTimeout = dice.pick({3s, 9s}),
                                 .imbalanceCheckSeconds = dice.pick({15, 300})},
                      .topics = {{"orders",
                                  {.partitions = dice.between(1, 3),
                                   .replicationFactor = brokers,
                                   .minInSync = care.minInSync,
                                   .electsUnclean = care.electsUnclean}}},
                      .producers = {{"shop",
                                     "orders",
                                     {.rate = 0,
                                      .batchSize = dice.pick({200, 16'384}),
                                      .acks = care.acks,
                                      .wantsIdempotence = care.isIdempotent,
                                      .requestTimeout = dice.pick({1s, 4s}),
                                      .deliveryTimeout = dice.pick({5s, 600s, 600s}),
                                      .mostInFlight = dice.pick({1, 5}),
                                      .linger = dice.pick({5ms, 300ms})}}},
                      .groups = {group}};
    const auto add = [&](const Action& action) {
        scenario.actions.push_back({250ms * dice.between(0, troubleEnds / 250ms), false, action});
    };
    for (int i = 0; i < recordsSent; ++i) {
        add(action::Produce{.producer = "shop",
                            .key = std::to_string(i),
                            .poison = group.settings.type == GroupType::Share && dice.oneIn(15)});
    }
    for (int i = 0; i < 36; ++i) {
        add(brokerFault(brokers, dice));
    }
    for (int i = 0; i < 12; ++i) {
        add(i % 3 == 0 ? action::LoseAck{"shop"} : consumerFault(group, dice));
    }
    for (std::int64_t broker = 1; broker <= brokers; ++broker) {
        scenario.actions.push_back({troubleEnds, true, action::StartBroker{BrokerId{broker}}});
    }
    for (std::int64_t ordinal = 1; ordinal <= group.settings.consumers; ++ordinal) {
        scenario.actions.push_back({troubleEnds + 30s, true, action::Start{consumerName(group.name, ordinal, {})}});
    }
    return scenario;
}

void noteFault(const Event& event, Sightings& seen)
{
    using Change = event::BrokerChanged::Change;
    if (const auto* broker = std::get_if<event::BrokerChanged>(&event.body)) {
        seen["broker crashes"] += broker->change == Change::Crashed ? 1 : 0;
        seen["broker stops"] += broker->change == Change::Stopped ? 1 : 0;
        seen["broker freezes"] += broker->change == Change::Frozen ? 1 : 0;
    } else if (const auto* leader = std::get_if<event::LeaderChanged>(&event.body)) {
        seen["cuts"] += leader->cut.empty() ? 0 : 1;
        seen["eligible elections"] += leader->election == event::LeaderChanged::Election::Eligible ? 1 : 0;
        seen["unclean elections"] += leader->election == event::LeaderChanged::Election::Unclean ? 1 : 0;
    } else if (const auto* written = std::get_if<event::BatchWritten>(&event.body)) {
        seen["retries recognised"] += written->wasKnown ? 1 : 0;
    }
    seen["lost acks"] += std::holds_alternative<event::AckDoomed>(event.body) ? 1 : 0;
    seen["consumer crashes"] += std::holds_alternative<event::Crashed>(event.body) ? 1 : 0;
}

/// Compares the copies record by record, with each other and with what once lay below the high watermark.
void inspectCopies(const World& world, TopicPartition partition, std::vector<Record>& exposed, Sightings& seen)
{
    const Copies copies = copiesOf(world, partition);
    // An unclean election can choose a broker whose crash is unnoticed. The old log stands until one that runs leads.
    if (world.broker().topic(partition.topic).settings.electsUnclean && copies.readiness == Readiness::Unled) {
        return;
    }
    const PartitionLog& log = world.broker().log(partition);
    const auto kept = std::ranges::find_if(exposed, [&log](const Record& each) {
        return log.find(each.offset) == nullptr || *log.find(each.offset) != each;
    });
    seen["taken back"] += exposed.end() - kept;
    exposed.erase(kept, exposed.end());
    for (Offset offset{0}; offset < log.offsets().end; offset = offset + 1) {
        const bool isBelow = offset < copies.highWatermark;
        std::int64_t holders = 0;
        for (const Copy& copy : copies.copies) {
            const bool agrees = recordOn(world, copy.broker.id, {partition, offset}) == *log.find(offset);
            require(agrees || !isBelow || !copy.isInSync, "a replica in sync differs below the high watermark");
            holders += agrees ? 1 : 0;
            if (!agrees) {
                ++seen[copy.isInSync ? "differences above the watermark" : "differences outside the set"];
            }
        }
        if (isBelow && indexOf(offset) == exposed.size()) {
            exposed.push_back(*log.find(offset));
        }
        if (isBelow && holders < 2) {
            ++seen["on one broker only"];
        }
    }
}

/// Counts from the logs themselves, and holds the producer's figures to that.
void settleAccounts(const World& world, const std::set<std::string>& processed, Sightings& seen)
{
    std::map<std::string, std::int64_t> written;
    for (const TopicPartition partition : world.partitionsOf(TopicId{0})) {
        const PartitionLog& log = world.broker().log(partition);
        require(log.highWatermark() == log.offsets().end, "the high watermark never caught up");
        for (Offset offset{0}; offset < log.offsets().end; offset = offset + 1) {
            ++written[std::string(log.find(offset)->key.bytes())];
        }
    }
    const SendOutcome sent = sendOutcomeOf(world, ProducerId{0});
    const std::int64_t missing = recordsSent - std::ssize(written);
    require(sent.waiting == 0 && sent.acknowledged + sent.failed == recordsSent, "a record has no outcome");
    // A send that failed may be in the log or not.
    require(missing >= sent.acknowledgedLost && missing <= sent.acknowledgedLost + sent.failed,
            "the ledger miscounts acknowledged losses");
    require(sent.writtenTwice == std::ranges::count_if(written, [](const auto& each) { return each.second > 1; }),
            "the ledger miscounts records written twice");
    seen["failed sends"] += sent.failed;
    seen["acknowledged and lost"] += sent.acknowledgedLost;
    seen["written twice"] += sent.writtenTwice;
    seen["processed and gone"] +=
        std::ranges::count_if(processed, [&written](const std::string& key) { return !written.contains(key); });
    seen["never processed"] +=
        std::ranges::count_if(written, [&processed](const auto& each) { return !processed.contains(each.first); });
}

QString weather(const Care& care, Sightings& seen)
{
    return firstFailure(60, [&](std::int64_t seed) {
        Dice dice(seed, "storm");
        GroupSpec group{"billing",
                        {"orders"},
                        {dice.between(1, 2)},
                        {.commit = CommitMode::AfterBatch,
                         .autoOffsetReset = ResetPolicy::Earliest,
                         .sessionTimeout = 6s,
                         .heartbeatInterval = 1s}};
        rebalanceBy(seed % waysToRebalance, group.consumer);
        const Scenario scenario = stormyScenario(care, group, dice);
        Player player(scenario);
        std::set<std::string> processed;
        const EventSink sink = [&](const Event& event) {
            noteFault(event, seen);
            if (const auto* run = std::get_if<event::Processed>(&event.body)) {
                processed.emplace(run->key.bytes());
            }
        };
        std::map<TopicPartition, std::vector<Record>> exposed;
        for (Millis time = 0s; time <= scenario.run.duration; time += time < troubleEnds ? 1s : 10s) {
            player.advanceTo(time, sink);
            for (const TopicPartition partition : player.world().partitionsOf(TopicId{0})) {
                inspectCopies(player.world(), partition, exposed[partition], seen);
            }
        }
        settleAccounts(player.world(), processed, seen);
    });
}

/// Follows each record of a share group by its events alone.
class LockWitness {
public:
    LockWitness(std::int64_t limit, Sightings& seen)
        : m_limit(limit)
        , m_seen(seen)
    {
    }

    bool isFinished(TopicPartition partition, Offset offset) { return m_loans[{partition, offset}].isFinished; }

    void see(const event::Polled& polled)
    {
        for (const PartitionRecords& records : polled.records) {
            for (Loan* loan : loansOf(records.partition, records.offsets)) {
                require(!loan->holder, "a record is locked by two consumers");
                require(!loan->isFinished, "a finished record was delivered again");
                require(++loan->deliveries <= m_limit, "a record was delivered more often than the limit");
                loan->holder = polled.consumer;
                m_seen["redeliveries"] += loan->deliveries > 1 ? 1 : 0;
            }
        }
    }

    void see(const event::Acknowledged& told)
    {
        for (Loan* loan : loansOf(told.partition, told.offsets.without(told.outcome.refused))) {
            // One for a record that the start offset has passed is ignored, and not refused.
            if (loan->isFinished) {
                continue;
            }
            takeBack(*loan, told.consumer);
            loan->isFinished = told.type != AcknowledgeType::Release;
        }
        archive(told.partition, told.outcome.archived);
        m_seen["late acknowledgements"] += told.outcome.refused.count();
        m_seen["releases"] += told.type == AcknowledgeType::Release ? 1 : 0;
        m_seen["rejections"] += told.type == AcknowledgeType::Reject ? 1 : 0;
    }

    void see(const event::LocksEnded& ended)
    {
        using Cause = event::LocksEnded::Cause;
        RangeSet offsets = ended.available;
        offsets.add(ended.archived);
        for (Loan* loan : loansOf(ended.partition, offsets)) {
            takeBack(*loan, ended.holder);
            // An acquisition is not stored, so the next leader does not count it.
            loan->deliveries -= ended.cause == Cause::LeaderLost ? 1 : 0;
        }
        archive(ended.partition, ended.archived);
        m_seen["locks timed out"] += ended.cause == Cause::TimedOut ? 1 : 0;
        m_seen["locks lost with a leader"] += ended.cause == Cause::LeaderLost ? 1 : 0;
    }

    void see(const auto& /*event*/) { }

private:
    struct Loan {
        std::optional<ConsumerId> holder;
        std::int64_t deliveries = 0;
        bool isFinished = false;
    };

    static void takeBack(Loan& loan, ConsumerId from)
    {
        require(std::exchange(loan.holder, {}) == from, "a lock ended for a consumer that did not hold it");
    }

    void archive(TopicPartition partition, const RangeSet& offsets)
    {
        for (Loan* loan : loansOf(partition, offsets)) {
            require(loan->deliveries == m_limit, "a record was archived short of the limit");
            loan->isFinished = true;
            ++m_seen["limits reached"];
        }
    }

    std::vector<Loan*> loansOf(TopicPartition partition, const RangeSet& offsets)
    {
        std::vector<Loan*> loans;
        for (const OffsetRange range : offsets.ranges()) {
            for (Offset offset = range.begin; offset < range.end; offset = offset + 1) {
                loans.push_back(&m_loans[{partition, offset}]);
            }
        }
        return loans;
    }

    std::int64_t m_limit;
    Sightings& m_seen;
    std::map<std::pair<TopicPartition, Offset>, Loan> m_loans;
};

GroupSpec anyShareGroup(Dice& dice)
{
    const bool isExplicit = dice.oneIn(2);
    return {"billing",
            {"orders"},
            {.consumers = dice.between(1, 4),
             .type = GroupType::Share,
             .shareReset = ResetPolicy::Earliest,
             .lockDuration = dice.pick({1s, 5s}),
             .deliveryLimit = dice.between(2, 5),
             .mostLocks = dice.pick({4, 2000}),
             .shareSessionTimeout = 6s,
             .shareHeartbeatInterval = 1s},
            {.processing = dice.pick({50ms, 400ms}),
             .maxPollRecords = dice.pick({1, 5, 500}),
             .onError = isExplicit && dice.oneIn(2) ? OnError::Retry : OnError::Skip,
             .acknowledgement = isExplicit ? Acknowledgement::Explicit : Acknowledgement::Implicit,
             .acquireMode = dice.pick({AcquireMode::BatchOptimized, AcquireMode::RecordLimit})}};
}

void requireSharesToHold(std::int64_t seed, Sightings& seen)
{
    Dice dice(seed, "shares");
    const GroupSpec group = anyShareGroup(dice);
    const Scenario scenario = stormyScenario({}, group, dice);
    Player player(scenario);
    const World& world = player.world();
    LockWitness witness(group.settings.deliveryLimit, seen);
    const EventSink sink = [&](const Event& event) {
        noteFault(event, seen);
        std::visit([&witness](const auto& body) { witness.see(body); }, event.body);
    };
    std::map<TopicPartition, Offset> starts;
    for (Millis time = 0s; time <= scenario.run.duration; time += 250ms) {
        player.advanceTo(time, sink);
        for (const TopicPartition partition : world.partitionsOf(TopicId{0})) {
            const Offset start = world.broker().coordinator(GroupId{0}).committed(partition).value_or(Offset{0});
            Offset& passed = starts[partition];
            require(start >= passed, "the start offset moved back");
            for (; passed < start; passed = passed + 1) {
                require(witness.isFinished(partition, passed), "the start offset passed an unfinished record");
            }
        }
    }
    for (const auto& [partition, start] : starts) {
        require(start == world.broker().log(partition).offsets().end, "a record was neither accepted nor archived");
    }
}

} // namespace durability
} // namespace

/// What replication, idempotence and locks promise through any faults, and that each setting is needed for it.
class DurabilityTest : public QObject {
    Q_OBJECT

private slots:
    void theSafeSettingsLoseNothingAndWriteNothingTwice()
    {
        durability::Sightings seen;
        QCOMPARE(durability::weather({}, seen), "");
        QCOMPARE(seen["acknowledged and lost"], 0);
        QCOMPARE(seen["written twice"], 0);
        QCOMPARE(seen["taken back"], 0);
        QCOMPARE(seen["on one broker only"], 0);
        QCOMPARE(seen["processed and gone"], 0);
        QCOMPARE(seen["never processed"], 0);
        QCOMPARE(seen["unclean elections"], 0);
        QCOMPARE(durability::tooRare(seen, {"broker crashes", "broker stops", "broker freezes", "lost acks",
                                            "consumer crashes", "cuts", "eligible elections", "retries recognised",
                                            "failed sends", "differences above the watermark",
                                            "differences outside the set"}),
                 "");
    }

    void theLeadersAcknowledgementAloneLosesRecordsThatNobodyHasRead()
    {
        durability::Sightings seen;
        QCOMPARE(durability::weather({.acks = Acks::Leader}, seen), "");
        QCOMPARE(durability::tooRare(seen, {"acknowledged and lost"}), "");
        QCOMPARE(seen["taken back"], 0);
        QCOMPARE(seen["processed and gone"], 0);
    }

    // No disk is ever lost here, so a partition can always wait for its only copy to come back.
    void oneCopyInSyncLeavesAcknowledgedRecordsOnOneBroker()
    {
        durability::Sightings seen;
        QCOMPARE(durability::weather({.minInSync = 1}, seen), "");
        QCOMPARE(durability::tooRare(seen, {"on one broker only"}), "");
        QCOMPARE(seen["acknowledged and lost"], 0);
    }

    void anUncleanElectionTakesBackWhatLayBelowTheWatermark()
    {
        durability::Sightings seen;
        QCOMPARE(durability::weather({.electsUnclean = true}, seen), "");
        QCOMPARE(durability::tooRare(
                     seen, {"unclean elections", "acknowledged and lost", "taken back", "processed and gone"}),
                 "");
    }

    void withoutIdempotenceARetryIsWrittenTwice()
    {
        durability::Sightings seen;
        QCOMPARE(durability::weather({.isIdempotent = false}, seen), "");
        QCOMPARE(durability::tooRare(seen, {"written twice"}), "");
        QCOMPARE(seen["acknowledged and lost"], 0);
    }

    void aShareGroupLendsEachRecordToOneConsumerUntilItIsFinished()
    {
        durability::Sightings seen;
        QCOMPARE(firstFailure(80, [&seen](std::int64_t seed) { durability::requireSharesToHold(seed, seen); }), "");
        QCOMPARE(durability::tooRare(seen, {"broker crashes", "consumer crashes", "redeliveries", "releases",
                                            "rejections", "late acknowledgements", "locks timed out",
                                            "locks lost with a leader", "limits reached"}),
                 "");
    }
};

OFFSETLAB_SUITE("durability", DurabilityTest)
#include "tst_durability.moc"
