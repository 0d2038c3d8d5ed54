#include "core/protocol/partition_sets.h"
#include "core/views/status.h"
#include "tests/core/support/random_extras.h"
#include "tests/core/support/scene.h"
#include "tests/core/support/seeded.h"
#include "tests/runner/suite.h"

#include <QTest>

#include <set>

using namespace offsetlab;
using namespace offsetlab::test;
using namespace std::chrono_literals;

namespace {

using KeyCounts = std::map<std::string, std::int64_t>;
using Shares = std::map<ConsumerId, std::vector<TopicPartition>>;

constexpr GroupId theGroup{0};
constexpr TopicId outputTopic{2};

/// One group that reads two topics and may write to a third. Left alone, each of its batches fits its poll interval.
Scenario calmScenario(std::int64_t way, Dice& dice)
{
    ConsumerSettings consumer{.processing = dice.pick({0ms, 30ms, 150ms}),
                              .autoOffsetReset = ResetPolicy::Earliest,
                              .autoCommitInterval = 2s,
                              .maxPollRecords = dice.pick({1, 5, 20}),
                              .maxPollInterval = dice.pick({4s, 300s}),
                              .sessionTimeout = 6s,
                              .heartbeatInterval = 1s,
                              .metadataMaxAge = 5s,
                              .isolation = IsolationLevel::ReadCommitted,
                              .transactionTimeout = dice.pick({2s, 60s})};
    rebalanceBy(way, consumer);
    return {.run = {.seed = dice.between(1, 1000), .duration = 130s},
            .broker = {.initialRebalanceDelay = dice.pick({0s, 1s}),
                       .consumerSessionTimeout = 6s,
                       .consumerHeartbeatInterval = 1s},
            .topics = {{"orders", {dice.between(1, 7)}}, {"clicks", {dice.between(1, 3)}}, {"results", {2}}},
            .groups = {{"billing", {"orders", "clicks"}, {dice.between(1, 4)}, consumer}}};
}

/// A minute of records, each with a key of its own, and of trouble. Then every consumer is started, and left alone.
Scenario troubledScenario(std::int64_t way, bool withStops, Dice& dice)
{
    Scenario scenario = calmScenario(way, dice);
    GroupSpec& group = scenario.groups.front();
    group.consumer.isStatic = dice.oneIn(3);
    const auto add = [&](Action action) {
        scenario.actions.push_back({250ms * dice.between(0, 240), false, std::move(action)});
    };
    std::int64_t keys = 0;
    for (int i = 0; i < 30; ++i) {
        action::Produce produce{.topic = dice.pick({"orders", "orders", "clicks"})};
        for (std::int64_t count = dice.between(1, 12); count > 0; --count) {
            produce.keys.push_back(std::to_string(++keys));
        }
        if (dice.oneIn(4)) {
            produce.transaction = dice.pick({TransactionEnd::Commit, TransactionEnd::Abort});
        }
        add(produce);
    }
    const std::int64_t consumers = group.settings.consumers + 1;
    for (int i = 0; i < 12; ++i) {
        const std::string name = consumerName(group.name, dice.between(1, consumers));
        add(dice.pick<Action>({action::Crash{name}, withStops ? Action(action::Stop{name}) : action::Crash{name},
                               action::Freeze{name, dice.pick({1s, 5s, 12s})}}));
        add(action::Start{name});
        add(action::Start{name});
    }
    add(action::AddConsumer{group.name});
    // As in Kafka, a static leader that returns to its place overlooks partitions that were added meanwhile.
    if (!group.consumer.isStatic) {
        add(action::AddPartitions{"clicks", 4});
    }
    for (std::int64_t ordinal = 1; ordinal <= consumers; ++ordinal) {
        scenario.actions.push_back({75s, false, action::Start{consumerName(group.name, ordinal)}});
    }
    return scenario;
}

// A static member that misses a join keeps its place, but is fenced by its old generation like any that is put out.
bool isEvicted(const Consumer& consumer, const GroupCoordinator& coordinator)
{
    const GroupCredentials& credentials = consumer.process->client().membership().credentials();
    return coordinator.member(credentials.member) == nullptr
           || (consumer.settings.isStatic && consumer.settings.protocol == GroupProtocol::Classic
               && credentials.generation != coordinator.generation());
}

/// What each running member reads.
Shares sharesIn(const World& world)
{
    Shares shares;
    for (const Consumer& each : world.consumers()) {
        if (each.process && !isEvicted(each, world.broker().coordinator(theGroup))) {
            shares[each.identity.id] = each.process->client().fetcher().assignment();
        }
    }
    return shares;
}

std::size_t requireOneReaderAtMost(const World& world)
{
    std::set<TopicPartition> read;
    for (const auto& [consumer, partitions] : sharesIn(world)) {
        for (const TopicPartition partition : partitions) {
            require(read.insert(partition).second, "two members read one partition");
        }
    }
    return read.size();
}

void requireSettledAndBalanced(const World& world)
{
    require(world.broker().coordinator(theGroup).state() == GroupState::Stable, "the group has not settled");
    require(requireOneReaderAtMost(world) == world.partitionsOf(theGroup).size(), "a partition has no reader");
    const ConsumerSettings& settings = world.group(theGroup).settings;
    const bool byTopic = settings.protocol == GroupProtocol::Classic ? settings.assignors.front() == Assignor::Range
                                                                     : settings.remoteAssignor == RemoteAssignor::Range;
    for (const TopicId topic : world.group(theGroup).topics) {
        std::set<std::int64_t> sizes;
        for (const auto& [consumer, partitions] : sharesIn(world)) {
            sizes.insert(byTopic ? std::ranges::count(partitions, topic, &TopicPartition::topic)
                                 : std::ssize(partitions));
        }
        require(*sizes.rbegin() - *sizes.begin() <= 1, "the shares are uneven");
    }
}

KeyCounts readCommitted(const World& world, const std::vector<TopicPartition>& partitions)
{
    KeyCounts counts;
    for (const TopicPartition partition : partitions) {
        // The whole log fits one segment.
        const FetchResponse all =
            world.broker().log(partition).fetch(Offset{0}, 1'000'000'000, IsolationLevel::ReadCommitted);
        for (const Record& record : test::recordsIn(all)) {
            ++counts[std::string(record.key.bytes())];
        }
    }
    return counts;
}

struct Ending {
    KeyCounts inputs;
    KeyCounts runs;
    KeyCounts outputs;
    Outcome outcome;
    /// Whether anything was lost at any time, if only for a while.
    bool hadLosses = false;
};

/// Checks on the way what holds in every commit mode.
Ending playThrough(const Scenario& scenario)
{
    Player player(scenario);
    const World& world = player.world();
    Ending ending;
    const EventSink watch = [&](const Event& event) {
        if (const auto* run = std::get_if<event::Processed>(&event.body)) {
            ++ending.runs[std::string(run->key.bytes())];
        } else if (std::holds_alternative<event::Resumed>(event.body)
                   || std::holds_alternative<event::PositionReset>(event.body)
                   || std::holds_alternative<event::Polled>(event.body)) {
            requireOneReaderAtMost(world);
        }
    };
    for (Millis time = 0s; time <= scenario.run.duration; time += 2s) {
        player.advanceTo(time, watch);
        ending.outcome = groupStatus(world, theGroup).outcome;
        ending.hadLosses = ending.hadLosses || ending.outcome.lost > 0;
    }
    requireSettledAndBalanced(world);
    ending.inputs = readCommitted(world, world.partitionsOf(theGroup));
    ending.outputs = readCommitted(world, world.partitionsOf(outputTopic));
    return ending;
}

/// One of the loops that commit only what is processed. Auto-commit is one for as long as nobody closes it.
Scenario atLeastOnceScenario(std::int64_t way, Dice& dice)
{
    using enum CommitMode;
    const CommitMode mode = dice.pick({Auto, AfterBatch, AfterBatch, AfterRecord, OffByOne, Never});
    Scenario scenario = troubledScenario(way, mode != Auto, dice);
    ConsumerSettings& consumer = scenario.groups.front().consumer;
    consumer.commit = mode;
    consumer.commitOnRevoke = dice.oneIn(2);
    if ((mode == AfterBatch || mode == Never) && dice.oneIn(2)) {
        consumer.workers = 3;
        consumer.jitter = 400ms;
    }
    return scenario;
}

/// The fewest partitions that members who stay must give up, for the shares to be even.
std::int64_t fewestMoves(const Shares& before, const Shares& after, std::int64_t partitions)
{
    const std::int64_t quota = partitions / std::ssize(after);
    std::int64_t extras = partitions % std::ssize(after);
    std::int64_t moves = 0;
    for (const auto& [consumer, share] : before) {
        if (after.contains(consumer) && std::ssize(share) > quota) {
            moves += std::ssize(share) - quota - (extras-- > 0 ? 1 : 0);
        }
    }
    return moves;
}

/// One member comes or goes. Returns how many partitions that took from those who stay.
std::int64_t requireNoNeedlessMoves(Player& player, Dice& dice)
{
    const World& world = player.world();
    const ConsumerSettings& settings = world.group(theGroup).settings;
    const Shares before = sharesIn(world);
    const std::string leaver =
        world.consumer(std::next(before.begin(), dice.between(0, std::ssize(before) - 1))->first).identity.name;
    std::map<ConsumerId, std::set<TopicPartition>> revoked;
    const EventSink watch = [&revoked](const Event& event) {
        if (const auto* revocation = std::get_if<event::Revoked>(&event.body)) {
            revoked[revocation->consumer].insert(revocation->partitions.begin(), revocation->partitions.end());
        }
    };
    player.perform(before.size() == 1 || dice.oneIn(2)
                       ? action::AddConsumer{"billing"}
                       : dice.pick<Action>({action::Crash{leaver}, action::Stop{leaver}}),
                   watch);
    player.advanceTo(world.now() + 12s, watch);
    requireSettledAndBalanced(world);

    const Shares after = sharesIn(world);
    std::int64_t moves = 0;
    for (const auto& [consumer, share] : before) {
        if (after.contains(consumer)) {
            const std::vector<TopicPartition> gone = except(share, after.at(consumer));
            require(std::ranges::equal(revoked[consumer],
                                       settings.rebalanceStyle() == RebalanceStyle::Eager ? share : gone),
                    "a member stopped reading other partitions than its protocol asks");
            moves += std::ssize(gone);
        }
    }
    const bool isSticky = settings.protocol == GroupProtocol::Classic
                              ? settings.assignors.front() == Assignor::Sticky
                                    || settings.assignors.front() == Assignor::CooperativeSticky
                              : settings.remoteAssignor == RemoteAssignor::Uniform;
    require(!isSticky || moves == fewestMoves(before, after, std::ssize(world.partitionsOf(theGroup))),
            "more partitions moved than had to");
    return moves;
}

} // namespace

/// What groups and commit modes promise, under each assignor of both protocols.
class GuaranteesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<int>("way");
        int way = 0;
        for (const char* name : {"range", "round-robin", "sticky", "cooperative-sticky", "uniform", "remote range"}) {
            QTest::newRow(name) << way++;
        }
        QCOMPARE(way, waysToRebalance);
    }

    void aRebalanceIsEvenAndDisturbsNoMoreThanItMust()
    {
        QFETCH_GLOBAL(int, way);
        std::int64_t moves = 0;
        const auto property = [&](std::int64_t seed) {
            Dice dice(seed, "rebalances");
            Player player(calmScenario(way, dice));
            player.advanceTo(10s, [](const Event&) { });
            for (int change = 0; change < 8; ++change) {
                moves += requireNoNeedlessMoves(player, dice);
            }
        };
        QCOMPARE(firstFailure(30, property), "");
        QCOMPARE_GT(moves, 50);
    }

    void committingAfterProcessingLosesNothing()
    {
        QFETCH_GLOBAL(int, way);
        std::int64_t duplicates = 0;
        const auto property = [&](std::int64_t seed) {
            Dice dice(seed, "at least once");
            const Ending ending = playThrough(atLeastOnceScenario(way, dice));
            require(!ending.hadLosses, "a record counted as lost");
            require(std::ranges::equal(ending.runs, ending.inputs, {}, &KeyCounts::value_type::first,
                                       &KeyCounts::value_type::first),
                    "other records were processed than written");
            duplicates += ending.outcome.duplicates;
        };
        QCOMPARE(firstFailure(60, property), "");
        QCOMPARE_GT(duplicates, 100);
    }

    void committingBeforeProcessingRepeatsNothing()
    {
        QFETCH_GLOBAL(int, way);
        std::int64_t lost = 0;
        const auto property = [&](std::int64_t seed) {
            Dice dice(seed, "at most once");
            Scenario scenario = troubledScenario(way, true, dice);
            scenario.groups.front().consumer.commit = CommitMode::BeforeProcessing;
            scenario.groups.front().consumer.processing = 150ms;
            scenario.groups.front().consumer.maxPollRecords = 20;
            const Ending ending = playThrough(scenario);
            require(ending.outcome.duplicates == 0, "a record was repeated");
            require(std::ssize(ending.runs) + ending.outcome.lost == std::ssize(ending.inputs),
                    "a record is neither processed nor lost");
            lost += ending.outcome.lost;
        };
        QCOMPARE(firstFailure(30, property), "");
        QCOMPARE_GT(lost, 10);
    }

    void aTransactionalOutputHoldsEachInputOnce()
    {
        QFETCH_GLOBAL(int, way);
        std::int64_t duplicates = 0;
        const auto property = [&](std::int64_t seed) {
            Dice dice(seed, "transactions");
            Scenario scenario = troubledScenario(way, true, dice);
            scenario.groups.front().consumer.commit = CommitMode::Transactional;
            scenario.groups.front().consumer.output = "results";
            const Ending ending = playThrough(scenario);
            require(ending.outputs == ending.inputs, "the output differs from the input");
            require(ending.outcome.effects == std::ssize(ending.inputs) && ending.outcome.repeatedEffects == 0,
                    "the effects are miscounted");
            duplicates += ending.outcome.duplicates;
        };
        QCOMPARE(firstFailure(60, property), "");
        QCOMPARE_GT(duplicates, 20);
    }

    void anIdempotentHandlerHasEachEffectOnce()
    {
        QFETCH_GLOBAL(int, way);
        std::int64_t duplicates = 0;
        const auto property = [&](std::int64_t seed) {
            Dice dice(seed, "idempotence");
            Scenario scenario = atLeastOnceScenario(way, dice);
            scenario.groups.front().consumer.idempotent = true;
            scenario.groups.front().consumer.output = "results";
            const Ending ending = playThrough(scenario);
            require(ending.outputs == ending.inputs, "the output differs from the input");
            require(ending.outcome.effects == std::ssize(ending.inputs) && ending.outcome.repeatedEffects == 0,
                    "the effects are miscounted");
            duplicates += ending.outcome.duplicates;
        };
        QCOMPARE(firstFailure(30, property), "");
        QCOMPARE_GT(duplicates, 50);
    }
};

OFFSETLAB_SUITE("guarantees", GuaranteesTest)
#include "tst_guarantees.moc"
