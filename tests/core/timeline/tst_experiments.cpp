#include "core/scenario/classroom.h"
#include "core/timeline/classic_pairs.h"
#include "core/timeline/sweep.h"
#include "core/views/status.h"
#include "tests/core/support/random_scenario.h"
#include "tests/core/support/scene.h"
#include "tests/core/support/seeded.h"
#include "tests/runner/suite.h"

#include <QTest>

using namespace offsetlab;
using namespace offsetlab::test;
using namespace std::chrono_literals;

namespace {

Scenario shipped(const QString& name)
{
    return scenarioFrom(projectFile("resources/scenarios/" + name.toStdString() + ".toml"));
}

std::vector<Sweep::Trial> trialsOf(const Sweep& sweep)
{
    return sweep.run().finish();
}

/// Returns the trials, each checked against the run that a click on it opens.
std::vector<Sweep::Trial> checkedTrials(const Sweep& sweep)
{
    std::vector<Sweep::Trial> trials = trialsOf(sweep);
    for (const Sweep::Trial& trial : trials) {
        const std::string which = sweepCsv({trial});
        const WhatIf whatIf = sweep.whatIf(trial);
        Timeline timeline(whatIf.run(0), Timeline::Keep::Nothing);
        for (const Millis time : {trial.settledAt, trial.settledAt + 20s}) {
            timeline.advanceTo(time);
            const Score score = *scoreOf(timeline, whatIf.group);
            require(score.duplicates == trial.duplicates && score.lost == trial.lost,
                    "the run has other counts at " + std::to_string(time.count()) + " than " + which);
        }
        require((std::get<CommitMode>(trial.mode) == CommitMode::BeforeProcessing ? trial.duplicates : trial.lost) == 0,
                "the commit mode breaks its promise in " + which);
    }
    return trials;
}

/// Every record that is ever produced in the first minute, looked at before retention can take it.
std::map<std::pair<TopicPartition, Offset>, Record> recordsOf(const Scenario& scenario)
{
    std::map<std::pair<TopicPartition, Offset>, Record> records;
    Timeline timeline(scenario, Timeline::Keep::Nothing);
    for (Millis time = 0s; time <= 60s; time += 5s) {
        timeline.advanceTo(time);
        for (const TopicPartition partition : timeline.world().partitionsOf(TopicId{0})) {
            const PartitionLog& log = timeline.world().broker().log(partition);
            for (Offset each = log.offsets().begin; each < log.offsets().end; each = each + 1) {
                records[{partition, each}] = *log.find(each);
            }
        }
    }
    return records;
}

std::array<Score, 2> scoresOf(const WhatIf& whatIf)
{
    const auto scoreOfSide = [&whatIf](std::size_t side) {
        Timeline timeline(whatIf.run(side));
        timeline.advanceTo(60s);
        return *scoreOf(timeline, whatIf.group);
    };
    return {scoreOfSide(0), scoreOfSide(1)};
}

void addShippedScenes()
{
    QTest::addColumn<QString>("name");
    QTest::newRow("online-shop") << "online-shop";
    QTest::newRow("first-look") << "first-look";
}

} // namespace

class ExperimentsTest : public QObject {
    Q_OBJECT

private slots:
    void aTweakCannotTakeASceneBeyondItsLimits()
    {
        std::string toml = "[[topic]]\nname = 'last'\npartitions = 1\n";
        for (int topic = 0; topic < 8; ++topic) {
            toml += "[[topic]]\nname = 't" + std::to_string(topic) + "'\npartitions = 250\n";
        }
        WhatIf whatIf{scenarioFrom(toml)};
        const Tweak fitting{{Scope::Topic, "last"}, {"partitions", 48}};
        QVERIFY(whatIf.set(0, fitting));
        const auto refused = whatIf.set(0, {{Scope::Topic, "last"}, {"partitions", 49}});
        QVERIFY(!refused);
        const Refusal full{Refusal::Reason::SceneFull, "partitions", "2048"};
        QVERIFY(refused.error() == full);
        QCOMPARE(declaredSize(whatIf.run(0)).partitions, 2048);
    }

    void aTopicThatAnActionAddsCountsLikeAnyOther()
    {
        const std::string topic = "name = 't'\nreplication.factor = 3\n";
        const Scenario declared = scenarioFrom("[[topic]]\n" + topic);
        const Scenario built = scenarioFrom("[[action]]\nat = 0\ndo = 'add-topic'\n" + topic);
        const auto slowness = [](const Scenario& scene) { return Sweep(scene, BrokerId{1}, 0s, 10s).addedSlowness(); };
        QVERIFY(!slowness(built).empty() && slowness(built) == slowness(declared));
        QCOMPARE(WhatIf{built}.set(0, {{Scope::Broker}, {"count", 2}}).error().reason, Refusal::Reason::TooFewBrokers);
    }

    void aSweepShowsWhatEachModeRisks_data() { addShippedScenes(); }

    void aSweepShowsWhatEachModeRisks()
    {
        QFETCH(QString, name);
        const Scenario scenario = shipped(name);
        const Sweep sweep(scenario, *Sweep::defaultConsumer(scenario), 3950ms, 6s);
        std::vector<Sweep::Trial> trials;
        QCOMPARE(firstFailure(1, [&](std::int64_t) { trials = checkedTrials(sweep); }), "");
        QCOMPARE(sweep.moments(), 21);
        QCOMPARE(trials.size(), 21 * sweep.modes().size());
        std::map<CommitMode, std::int64_t> costs;
        for (const Sweep::Trial& trial : trials) {
            costs[std::get<CommitMode>(trial.mode)] += trial.duplicates + trial.lost;
        }
        QCOMPARE_GT(costs[CommitMode::Auto], 0);
        QCOMPARE_GT(costs[CommitMode::BeforeProcessing], 0);
        QCOMPARE_GT(costs[CommitMode::AfterBatch], 0);
        QCOMPARE(costs[CommitMode::AfterRecord], 0);
    }

    void everyTrialAgreesWithItsRun()
    {
        std::int64_t duplicates = 0;
        std::int64_t lost = 0;
        const auto property = [&](std::int64_t seed) {
            Random dice(seed, "span");
            Scenario scenario = randomScenario(
                seed, {.policies = {ResetPolicy::Earliest}, .closes = false, .tightLimits = false, .actions = 20});
            const Millis from = randomTime(20s, dice);
            scenario.run.tick = 700ms;
            for (const Sweep::Trial& trial : checkedTrials({scenario, "group1-1", from, from + 2s})) {
                duplicates += trial.duplicates;
                lost += trial.lost;
            }
        };
        QCOMPARE(firstFailure(40, property), "");
        QCOMPARE_GE(duplicates, 50);
        QCOMPARE_GE(lost, 20);
    }

    void aSweepHasTheUncrashedRunAsItsBaseline()
    {
        // Each batch outlasts max.poll.interval.ms, so the consumer is evicted again and again.
        const Scenario scenario = scenarioFrom(projectFile("tests/fixtures/sweep-baseline.toml"));
        const Sweep sweep(scenario, "billing-1", 1500ms, 25s);
        const std::vector<Sweep::Trial> trials = trialsOf(sweep);
        const auto scoreAt = [](const Scenario& run, Millis time) {
            Timeline timeline(run, Timeline::Keep::Nothing);
            timeline.advanceTo(time);
            return *scoreOf(timeline, "billing");
        };
        int withOwnDuplicates = 0;
        for (std::size_t index = 0; index < trials.size(); index += 23) {
            const Sweep::Trial& trial = trials[index];
            const Scenario uncrashed = tweaked(scenario, {commitTweak("billing", std::get<CommitMode>(trial.mode))});
            const Score with = scoreAt(sweep.whatIf(trial).run(0), trial.settledAt);
            const Score without = scoreAt(uncrashed, trial.settledAt);
            QCOMPARE(trial.addedDuplicates, std::max<std::int64_t>(with.duplicates - without.duplicates, 0));
            QCOMPARE(trial.addedLost, std::max<std::int64_t>(with.lost - without.lost, 0));
            QCOMPARE(trial.baseline.until, 30s);
            QCOMPARE(trial.baseline.duplicates, scoreAt(uncrashed, 30s).duplicates);
            QCOMPARE(trial.baseline.lost, scoreAt(uncrashed, 30s).lost);
            withOwnDuplicates += trial.duplicates > trial.addedDuplicates ? 1 : 0;
        }
        QCOMPARE_GT(withOwnDuplicates, 0);
        QVERIFY(sweepCsv(trials).find("\nafter-batch,1500,0,0,14,0,0,0\n") != std::string::npos);
    }

    void aSweepPausesOftenAndReportsItsProgress()
    {
        const Sweep sweep(shipped("online-shop"), "billing-1", 30s, 30'200ms);
        std::vector<double> reports;
        for (auto task = sweep.run(); task.advance();) {
            reports.push_back(task.progress().done);
        }
        QVERIFY(std::ranges::is_sorted(reports));
        QCOMPARE_GE(reports.size(), 12U);
        QCOMPARE(reports.back(), 1.0);
    }

    void aCoarserSweepHasTheSameTrialsAtItsMoments()
    {
        const Sweep fine(shipped("online-shop"), "billing-1", 4s, 6s);
        std::vector<Sweep::Trial> expected = trialsOf(fine);
        std::erase_if(expected, [](const Sweep::Trial& trial) { return trial.crashAt % 500ms != 0ms; });
        QCOMPARE(expected.size(), 5 * fine.modes().size());
        QVERIFY(trialsOf(fine.withStep(450ms)) == expected);
    }

    void aSweepKnowsRoughlyWhatItWillTake()
    {
        const Sweep sweep(shipped("online-shop"), "billing-1", 0s, 20s);
        const Sweep::Estimate estimate = sweep.estimate().finish();
        std::int64_t work = 0;
        for (auto task = sweep.run(); task.advance();) {
            work += task.progress().work;
        }
        QCOMPARE_LT(estimate.total(sweep.moments()), 2 * work);
        QCOMPARE_GT(estimate.total(sweep.moments()), work / 2);

        QCOMPARE(sweep.stepWithin(estimate, estimate.total(201), 5), 100ms);
        QCOMPARE(sweep.stepWithin(estimate, estimate.total(50), 5), 500ms);
        QCOMPARE(sweep.stepWithin(estimate, 0, 5), 5s);
    }

    void aSweepPassesOverAConsumerThatIsNotRunning()
    {
        const Scenario scenario = scenarioFrom(
            SceneText{.group = "running = false", .rest = "[[action]]\nat = '2s'\ndo = 'start'\nconsumer = 'billing-1'"}
                .toml());
        QCOMPARE(sweepCsv(trialsOf({scenario, "billing-1", 1s, 2s})),
                 "commit,crash_ms,duplicates,lost,baseline_duplicates,baseline_lost,added_duplicates,added_lost\n"
                 "auto,2000,0,0,0,0,0,0\nbefore-processing,2000,0,0,0,0,0,0\nafter-batch,2000,0,0,0,0,0,0\n"
                 "after-record,2000,0,0,0,0,0,0\n");
        QVERIFY(trialsOf({scenario, "billing-1", 3s, 2s}).empty());
        QVERIFY(!Sweep::defaultConsumer(scenarioFrom(SceneText{.group = "consumers = 0"}.toml())));
    }

    void bothSidesOfAClassicPairGetTheSameRecords_data() { addShippedScenes(); }

    void bothSidesOfAClassicPairGetTheSameRecords()
    {
        QFETCH(QString, name);
        using enum ClassicPair;
        for (const ClassicPair pair :
             {CommitBeforeOrAfter, ShortOrLongRetention, OneConsumerOrThree, EagerOrCooperative}) {
            const WhatIf whatIf = classicWhatIf(shipped(name), pair).finish();
            QVERIFY(!recordsOf(whatIf.run(0)).empty());
            QVERIFY(recordsOf(whatIf.run(0)) == recordsOf(whatIf.run(1)));
        }
    }

    void committingBeforeLosesWhereCommittingAfterRepeats_data() { addShippedScenes(); }

    void committingBeforeLosesWhereCommittingAfterRepeats()
    {
        QFETCH(QString, name);
        const WhatIf whatIf = classicWhatIf(shipped(name), ClassicPair::CommitBeforeOrAfter).finish();
        QVERIFY(whatIf.addedCrash);
        const auto [before, after] = scoresOf(whatIf);
        QCOMPARE(before.duplicates, 0);
        QCOMPARE_GT(after.duplicates, 0);
        QCOMPARE_GT(before.lost, 0);
        QCOMPARE(after.lost, 0);
        QVERIFY(!classicWhatIf(whatIf.scenario, ClassicPair::CommitBeforeOrAfter).finish().addedCrash);
    }

    void longRetentionStoresMoreAndLosesNothing_data() { addShippedScenes(); }

    void longRetentionStoresMoreAndLosesNothing()
    {
        QFETCH(QString, name);
        const auto [brief, lasting] =
            scoresOf(classicWhatIf(shipped(name), ClassicPair::ShortOrLongRetention).finish());
        QCOMPARE_LT(brief.bytesStored, lasting.bytesStored);
        QCOMPARE(lasting.lost, 0);
        QCOMPARE(brief.lost > 0, name == "online-shop");
    }

    void threeConsumersLagLessThanOne()
    {
        const auto [one, three] =
            scoresOf(classicWhatIf(shipped("online-shop"), ClassicPair::OneConsumerOrThree).finish());
        QCOMPARE_GT(one.peakLag, 2 * three.peakLag);
    }

    void eagerStallsMoreThanCooperative_data() { addShippedScenes(); }

    void eagerStallsMoreThanCooperative()
    {
        QFETCH(QString, name);
        const auto [eager, cooperative] =
            scoresOf(classicWhatIf(shipped(name), ClassicPair::EagerOrCooperative).finish());
        QCOMPARE_GT(cooperative.stalledMillis, 0);
        QCOMPARE_GT(eager.stalledMillis, 2 * cooperative.stalledMillis);
    }

    void eachPairTellsOnASceneThatKeepsUp()
    {
        const Scenario built{.broker = classroom::broker,
                             .topics = {classroom::topic("orders", 3)},
                             .producers = {classroom::producer("shop", "orders")},
                             .groups = {classroom::group("billing", {}, 1)}};
        const auto [before, after] = scoresOf(classicWhatIf(built, ClassicPair::CommitBeforeOrAfter).finish());
        QVERIFY(before.lost > 0 && before.duplicates == 0 && after.lost == 0 && after.duplicates > 0);
        const auto [brief, lasting] = scoresOf(classicWhatIf(built, ClassicPair::ShortOrLongRetention).finish());
        QVERIFY(brief.lost > 0 && lasting.lost == 0);
        const auto [one, three] = scoresOf(classicWhatIf(built, ClassicPair::OneConsumerOrThree).finish());
        QCOMPARE_GT(one.peakLag, 2 * three.peakLag);
        const auto [eager, cooperative] = scoresOf(classicWhatIf(built, ClassicPair::EagerOrCooperative).finish());
        QCOMPARE_GT(eager.stalledMillis, 2 * cooperative.stalledMillis);
    }

    void theCommitPairAsksAboutTheCrashThatWasStaged()
    {
        Scenario shop = shipped("online-shop");
        shop.actions.push_back({23'300ms, true, action::Crash{"billing-1"}});
        const WhatIf whatIf = classicWhatIf(shop, ClassicPair::CommitBeforeOrAfter).finish();
        QCOMPARE(whatIf.group, "billing");
        QVERIFY(!whatIf.addedCrash);
    }

    void aTweakHoldsForTheWholeRun()
    {
        Scene scene({.group = "consumers = 3"});
        scene.at(1s).perform(action::Set{Scope::Consumer, "billing-2", {{"processing", 7}, {"commit", "never"}}});
        scene.perform(action::AddConsumer{"billing"}).crash(4);
        Timeline timeline(tweaked(scene.timeline().scenario(), {commitTweak("billing", CommitMode::AfterRecord),
                                                                {{Scope::Group, "billing"}, {"consumers", 1}}}));
        timeline.advanceTo(1s);
        QCOMPARE(timeline.world().consumers().size(), 1U);
        const Consumer& only = timeline.world().consumers().front();
        QCOMPARE(only.settings.commit, CommitMode::AfterRecord);
        QCOMPARE(only.settings.processing, 7ms);
        QCOMPARE(only.exit, Consumer::Exit::Crashed);
    }
};

OFFSETLAB_SUITE("experiments", ExperimentsTest)
#include "tst_experiments.moc"
