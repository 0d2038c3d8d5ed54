#include "core/files/report.h"
#include "core/views/status.h"
#include "core/world/audit.h"
#include "tests/core/support/random_scenario.h"
#include "tests/core/support/seeded.h"
#include "tests/runner/suite.h"

#include <QTest>

#include <array>
#include <set>

using namespace offsetlab;
using namespace offsetlab::test;
using namespace std::chrono_literals;

namespace {

using Trace = std::vector<std::pair<Millis, std::size_t>>;

void ignore(const Event& /*event*/) { }

EventSink into(Trace& trace)
{
    return [&trace](const Event& event) {
        if (!std::holds_alternative<event::Refused>(event.body)) {
            trace.emplace_back(event.at, event.body.index());
        }
    };
}

std::string stateOf(const Timeline& timeline)
{
    return jsonReport(timeline, [](const Refusal& refusal) { return refusal.subject; }) + fingerprint(timeline.world());
}

std::string played(const Scenario& scenario, Timeline::Keep keep, Millis step)
{
    Timeline timeline(scenario, keep);
    while (timeline.now() < scenario.run.duration) {
        timeline.advanceTo(std::min(timeline.now() + step, scenario.run.duration));
    }
    return stateOf(timeline);
}

std::vector<Record> recordsLeftBy(const Scenario& scenario)
{
    Player player(scenario);
    player.advanceTo(scenario.run.duration, ignore);
    std::vector<Record> records;
    for (const Topic& topic : player.world().broker().topics()) {
        for (const PartitionLog& log : topic.partitions) {
            for (Offset each = log.offsets().begin; each < log.offsets().end; each = each + 1) {
                records.push_back(*log.find(each));
            }
        }
    }
    return records;
}

/// One group of one consumer, left alone with its producers until a random moment.
Player undisturbed(std::int64_t seed, Random& dice)
{
    Scenario scenario =
        randomScenario(seed, {.modes = {CommitMode::Auto, CommitMode::BeforeProcessing, CommitMode::AfterBatch,
                                        CommitMode::AfterRecord, CommitMode::Never},
                              .policies = {ResetPolicy::Earliest, ResetPolicy::Latest},
                              .tightLimits = false,
                              .actions = 0});
    scenario.groups.resize(1);
    scenario.groups.front().settings = {};
    scenario.groups.front().topics = {scenario.producers.front().topic};
    Player player(scenario);
    player.advanceTo(4s + Millis{dice.below(20'000)}, ignore);
    for (const Producer& producer : player.world().producers()) {
        player.perform(action::Set{Scope::Producer, producer.name(), {{"rate", 0.0}}}, ignore);
    }
    return player;
}

/// Starts the consumer if it is down, and lets it read to the end.
void drain(Player& player, const EventSink& sink)
{
    player.perform(action::Start{player.world().consumers().front().identity.name}, sink);
    player.advanceTo(player.world().now() + 10min, sink);
}

RangeSet lostOn(const World& world, TopicPartition partition)
{
    return PartitionAudit(world, GroupId{0}, partition).lost();
}

/// Returns how many repeats and losses were foretold.
std::pair<std::int64_t, std::int64_t> requireExitCostsComeTrue(std::int64_t seed)
{
    Random dice(seed, "exit");
    Player player = undisturbed(seed, dice);
    const Consumer& consumer = player.world().consumers().front();
    std::vector<RestartCost> costs;
    std::map<TopicPartition, RangeSet> repeated;
    const EventSink watch = [&](const Event& each) {
        if (const auto* crashed = std::get_if<event::Crashed>(&each.body)) {
            costs = crashed->costs;
        } else if (const auto* stopped = std::get_if<event::Stopped>(&each.body)) {
            costs = stopped->costs;
        } else if (const auto* done = std::get_if<event::Processed>(&each.body)) {
            if (done->delivery != Delivery::First) {
                repeated[done->partition].add(done->offset);
            }
        }
    };
    const std::string name = consumer.identity.name;
    const std::string otherPolicy = consumer.settings.autoOffsetReset == ResetPolicy::Latest ? "earliest" : "latest";
    const std::array<Action, 4> exits{action::Crash{name}, action::Crash{name}, action::Stop{name},
                                      action::Set{Scope::Consumer, name, {{"auto.offset.reset", otherPolicy}}}};
    player.perform(exits.at(dice.below(exits.size())), watch);
    drain(player, watch);

    require(costs.size() == player.world().partitionsOf(GroupId{0}).size(), "a partition has no cost");
    std::pair<std::int64_t, std::int64_t> totals;
    for (const RestartCost& cost : costs) {
        require(cost.repeats == repeated[cost.partition], "other records were repeated than foretold");
        require(cost.losses == lostOn(player.world(), cost.partition), "other records were lost than foretold");
        totals = {totals.first + cost.repeats.count(), totals.second + cost.losses.count()};
    }
    return totals;
}

MovePlan requireMovePlanComesTrue(std::int64_t seed)
{
    Random dice(seed, "move");
    Player player = undisturbed(seed, dice);
    const World& world = player.world();
    const std::string name = world.consumers().front().identity.name;
    const TopicPartition partition = world.partitionsOf(GroupId{0}).front();
    const std::string& topic = world.broker().topic(partition.topic).name;
    const auto dragTo = [&](Offset offset) {
        return action::MoveBookmark{world.groups().front().name, topic, partition.partition, offset};
    };
    if (dice.below(3) == 0) {
        // Leaves a gap for the move to recover.
        player.perform(action::Produce{.topic = topic, .count = 10, .partition = partition.partition}, ignore);
        player.perform(dragTo(world.broker().log(partition).offsets().end), ignore);
        player.advanceTo(world.now() + 2s, ignore);
    }
    const int situation = dice.below(4);
    if (situation < 2) {
        player.perform(situation == 0 ? Action(action::Crash{name}) : action::Stop{name}, ignore);
    }
    const Offset target{dice.below(number(world.broker().log(partition).offsets().end) + 3)};
    const MovePlan plan = planMove(world, GroupId{0}, partition, target);
    const std::int64_t lostBefore = lostOn(world, partition).count();
    const bool hadPlace = PartitionAudit(world, GroupId{0}, partition).readNext().has_value();

    std::vector<Event> moves;
    std::int64_t repeats = 0;
    const EventSink watch = [&](const Event& each) {
        if (std::holds_alternative<event::BookmarkMoved>(each.body)) {
            moves.push_back(each);
        } else if (const auto* done = std::get_if<event::Processed>(&each.body)) {
            repeats += done->partition == partition && done->delivery != Delivery::First ? 1 : 0;
        }
    };
    player.perform(dragTo(target), watch);
    require(moves.empty() == plan.wait.has_value(), "the move did not wait as planned");
    drain(player, watch);

    require(moves.size() == 1, "the bookmark did not move exactly once");
    const auto& moved = std::get<event::BookmarkMoved>(moves.front().body);
    require(moved.moves.front().to == plan.to && moved.cost() == plan.cost, "the move differs from its plan");
    require(repeats == plan.cost.replayed, "another number was replayed than planned");
    if (hadPlace && world.ledger().page(GroupId{0}, partition).origin() == Offset{0}) {
        require(lostOn(world, partition).count() == lostBefore + plan.cost.skipped - plan.cost.recovered,
                "another number was skipped than planned");
    }
    return plan;
}

} // namespace

/// The same past always has the same future, so replays and forecasts both come true.
class DeterminismTest : public QObject {
    Q_OBJECT

private slots:
    void tickStepAndHistoryDoNotChangeTheOutcome()
    {
        const auto property = [](std::int64_t seed) {
            Scenario scenario = randomScenario(seed, {.building = seed % 3 == 0, .extras = seed % 2 == 0});
            const std::string expected = played(scenario, Timeline::Keep::Nothing, scenario.run.duration);
            require(played(scenario, Timeline::Keep::Nothing, 37ms) == expected, "the step changed the outcome");
            for (const Millis tick : {1ms, 130ms, 7000ms}) {
                scenario.run.tick = tick;
                require(played(scenario, Timeline::Keep::History, tick * 11) == expected,
                        "the tick changed the outcome");
            }
            Player player(scenario);
            player.advanceTo(scenario.run.duration, ignore);
            require(expected.ends_with(fingerprint(player.world())), "a timeline differs from a bare world");
        };
        QCOMPARE(firstFailure(60, property), "");
    }

    void gesturesReplayFromTheActionLog()
    {
        const auto property = [](std::int64_t seed) {
            Scenario scenario = randomScenario(seed, {.extras = seed % 2 == 0});
            std::vector<TimedAction> gestures(scenario.actions.begin() + 30, scenario.actions.end());
            scenario.actions.resize(30);
            std::ranges::stable_sort(gestures, {}, &TimedAction::at);
            Timeline live(scenario);
            for (const TimedAction& gesture : gestures) {
                live.advanceTo(gesture.at);
                live.perform(gesture.action);
            }
            live.advanceTo(scenario.run.duration);
            scenario.actions = live.actions();
            require(scenario.actions.size() == 30 + gestures.size(), "the log lacks an action");
            require(played(scenario, Timeline::Keep::Nothing, 1h) == stateOf(live), "the replay differs");
        };
        QCOMPARE(firstFailure(100, property), "");
    }

    void aCopyRunsOnLikeItsOriginal()
    {
        const auto property = [](std::int64_t seed) {
            Player original(randomScenario(seed, {.extras = seed % 2 == 0}));
            original.advanceTo(Millis{Random(seed, "copy").below(80'000)}, ignore);
            const std::string before = fingerprint(original.world());
            Player copy = original;
            Trace first;
            Trace second;
            original.advanceTo(90s, into(first));
            require(fingerprint(copy.world()) == before, "running the original changed the copy");
            copy.advanceTo(90s, into(second));
            require(first == second && fingerprint(copy.world()) == fingerprint(original.world()), "the copy differs");
        };
        QCOMPARE(firstFailure(100, property), "");
    }

    void consumersDoNotChangeWhatIsProduced()
    {
        std::size_t compared = 0;
        const auto property = [&](std::int64_t seed) {
            Scenario scenario = randomScenario(seed);
            const std::vector<Record> expected = recordsLeftBy(scenario);
            for (GroupSpec& group : scenario.groups) {
                group.consumer = randomScenario(seed + 1).groups.front().consumer;
                ++group.settings.consumers;
            }
            require(recordsLeftBy(scenario) == expected, "other records were produced");
            compared += expected.size();
        };
        QCOMPARE(firstFailure(60, property), "");
        QVERIFY(compared > 1000);
    }

    void aRefusedActionChangesNothing()
    {
        // By kind, since a broker and a consumer share some verbs.
        std::set<std::size_t> carriedOut;
        std::set<std::size_t> refused;
        const auto property = [&](std::int64_t seed) {
            // Processing by hand succeeds only after a poll by hand, which a mixed scenario seldom has.
            const Limits byHand{.modes = {CommitMode::ByHand}, .policies = {ResetPolicy::Earliest}};
            const Limits mixed{.building = seed % 2 == 0, .extras = seed % 3 != 0 || seed > 60};
            Scenario scenario = randomScenario(seed, seed % 5 == 0 ? byHand : mixed);
            Trace withAll;
            Player all(scenario);
            all.advanceTo(90s, into(withAll));

            std::vector<TimedAction> actions = Timeline(scenario, Timeline::Keep::Nothing).actions();
            scenario.actions.clear();
            World world(scenario);
            for (const TimedAction& each : actions) {
                if (each.after) {
                    world.advanceTo(each.at, ignore);
                } else {
                    world.approach(each.at, ignore);
                }
                const std::string before = fingerprint(world);
                bool wasRefused = false;
                world.apply(each.action, [&](const Event& event) {
                    wasRefused = wasRefused || std::holds_alternative<event::Refused>(event.body);
                });
                (wasRefused ? refused : carriedOut).insert(each.action.index());
                require(!wasRefused || fingerprint(world) == before, "a refused action changed the world");
                if (!wasRefused) {
                    scenario.actions.push_back(each);
                }
            }
            Trace withoutRefused;
            Player rest(scenario);
            rest.advanceTo(90s, into(withoutRefused));
            require(withAll == withoutRefused && fingerprint(all.world()) == fingerprint(rest.world()),
                    "a refused action changed what followed");
        };
        QCOMPARE(firstFailure(100, property), "");
        QCOMPARE(carriedOut.size(), std::variant_size_v<Action>);
        QCOMPARE(refused.size(), std::variant_size_v<Action>);
    }

    // Every refusal makes the world look at each actor, which must find nothing that no timer had asked for.
    void nothingWaitsForAnUnrelatedEventToWakeIt()
    {
        const auto property = [](std::int64_t seed) {
            Player left(randomScenario(seed, {.building = seed % 3 == 0, .extras = seed % 2 == 0}));
            Player prodded = left;
            Trace expected;
            Trace actual;
            left.advanceTo(90s, into(expected));
            for (Millis time = 0s; time <= 90s; time += 50ms) {
                prodded.advanceTo(time, into(actual));
                prodded.perform(action::Crash{"nobody"}, into(actual));
            }
            require(actual == expected, "looking at the actors changed what they did");
        };
        QCOMPARE(firstFailure(60, property), "");
    }

    void theForetoldCostOfAnExitComesTrue()
    {
        int withRepeats = 0;
        int withLosses = 0;
        const auto property = [&](std::int64_t seed) {
            const auto [repeats, losses] = requireExitCostsComeTrue(seed);
            withRepeats += repeats > 0 ? 1 : 0;
            withLosses += losses > 0 ? 1 : 0;
        };
        QCOMPARE(firstFailure(300, property), "");
        QVERIFY(withRepeats > 20);
        QVERIFY(withLosses > 20);
    }

    void thePlanOfAMoveComesTrue()
    {
        std::set<std::optional<MoveWait>> waits;
        MoveCost total;
        const auto property = [&](std::int64_t seed) {
            const MovePlan plan = requireMovePlanComesTrue(seed);
            waits.insert(plan.wait);
            total = {total.replayed + plan.cost.replayed, total.skipped + plan.cost.skipped,
                     total.recovered + plan.cost.recovered};
        };
        QCOMPARE(firstFailure(300, property), "");
        QVERIFY(waits.contains(std::nullopt) && waits.contains(MoveWait::RecordInHand)
                && waits.contains(MoveWait::OwnerCrashed));
        QVERIFY(total.replayed > 20 && total.skipped > 20 && total.recovered > 20);
    }
};

OFFSETLAB_SUITE("determinism", DeterminismTest)
#include "tst_determinism.moc"
