#include "core/scenario/editing.h"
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

constexpr Millis sceneEnd = 90s;

/// Adds bursts of records that nobody reads, which make checkpoints due at little cost.
Scenario withBallast(Scenario scenario, Millis interval)
{
    scenario.topics.push_back({"ballast", {.retentionTime = 1ms, .segmentTime = 1ms}});
    forEachSpec(scenario, [](GroupSpec& group) {
        group.topics = group.topics.empty() ? std::vector<std::string>{"topic1"} : group.topics;
    });
    scenario.broker.retentionCheckInterval = 700ms;
    for (Millis at = interval; at < sceneEnd; at += interval) {
        scenario.actions.push_back({at, false, action::Produce{.topic = "ballast", .count = 4000}});
    }
    return scenario;
}

/// Records so unlike one another that packing saves nothing.
Scenario manyKeys()
{
    Scenario scenario = scenarioFrom("[[topic]]\nname = 'orders'\n[[producer]]\nname = 'shop'\nrate = 5000");
    for (int key = 0; key < 5000; ++key) {
        scenario.producers.front().settings.keys.push_back(std::to_string(key));
    }
    return scenario;
}

std::set<Millis> checkpointTimes(const Timeline& timeline)
{
    std::set<Millis> times;
    for (const Playback* each = timeline.checkpoints().latestBy(never); each != nullptr;
         each = timeline.checkpoints().latestBy(each->now() - 1ms)) {
        times.insert(each->now());
    }
    return times;
}

/// Returns how many more calls it took.
int arrive(Timeline& timeline)
{
    int calls = 0;
    for (; timeline.destination(); ++calls) {
        timeline.seek(*timeline.destination());
    }
    return calls;
}

void finishSurvey(Timeline& timeline)
{
    while (!timeline.isSurveyed()) {
        timeline.survey();
    }
}

/// With no timeline and no checkpoint in the way.
Playback playedStraight(const Scenario& scenario, Millis time)
{
    const ActionLog log = Timeline(scenario, Timeline::Keep::Nothing).actions();
    Playback playback(scenario, Keep::History);
    do {
        playback.step(log, time);
    } while (playback.now() < time);
    return playback;
}

/// Mostly onwards, and sometimes into the past.
void wander(Timeline& timeline, Random& dice)
{
    const bool back = dice.below(4) == 0;
    timeline.seek(back ? randomTime(timeline.now(), dice) : std::min(timeline.now() + randomTime(9s, dice), sceneEnd));
}

struct PastState {
    Scenario scenario;
    Playback playback;

    explicit PastState(const Timeline& timeline)
        : scenario(timeline.snapshot())
        , playback(timeline.playback())
    {
    }

    bool operator==(const PastState&) const = default;
};

struct SeekTally {
    std::size_t made = 0;
    std::size_t thinned = 0;
    int interruptions = 0;
};

void requireSeeksToBeExact(const Scenario& scenario, std::int64_t seed, SeekTally& tally)
{
    Random dice(seed, "seeks");
    std::vector<Millis> times{sceneEnd, 0ms};
    std::generate_n(std::back_inserter(times), 16, [&dice] { return randomTime(sceneEnd, dice); });

    Timeline timeline(scenario);
    std::map<Millis, Playback> expected;
    Playback straight(scenario, Keep::History);
    for (const Millis time : std::set(times.begin(), times.end())) {
        do {
            straight.step(timeline.actions(), time);
        } while (straight.now() < time);
        expected.emplace(time, straight);
    }
    require(straight == playedStraight(scenario, sceneEnd), "stopping on the way changed the run");

    if (seed % 2 == 0) {
        timeline.setWorkLimit(150);
    }
    std::set<Millis> seen;
    std::ranges::rotate(times, times.begin() + 5);
    for (const Millis time : times) {
        // Some seeks are given up half way, as when the pointer moves on.
        timeline.seek(randomTime(timeline.reached(), dice));
        timeline.seek(time);
        tally.interruptions += arrive(timeline);
        require(timeline.playback() == expected.at(time), "seeking to " + std::to_string(time.count()) + " differs");
        require(timeline.checkpoints().bytes() <= Checkpoints::budget, "the checkpoints are over their budget");
        seen.merge(checkpointTimes(timeline));
    }
    tally.made += seen.size();
    tally.thinned += seen.size() - checkpointTimes(timeline).size();
}

} // namespace

class TimeTravelTest : public QObject {
    Q_OBJECT

private slots:
    void seekingEqualsAnUninterruptedRun()
    {
        SeekTally tally;
        const auto property = [&](std::int64_t seed) {
            const Scenario scenario = randomScenario(seed, {.building = seed % 3 != 0, .extras = seed % 4 < 2});
            requireSeeksToBeExact(withBallast(scenario, 20'030ms), seed, tally);
        };
        QCOMPARE(firstFailure(12, property), "");
        QCOMPARE_GE(tally.made, 40U);
        QCOMPARE_GE(tally.interruptions, 100);
    }

    void seekingIsExactOnceCheckpointsAreThinned()
    {
        SeekTally tally;
        const auto property = [&](std::int64_t seed) {
            requireSeeksToBeExact(withBallast(randomScenario(seed, {.building = true, .extras = seed % 4 < 2}), 1010ms),
                                  seed, tally);
        };
        QCOMPARE(firstFailure(2, property), "");
        QCOMPARE_GE(tally.thinned, 10U);
    }

    void checkpointsOfAGrowingLogCountItsRecordsOnce()
    {
        Timeline timeline(manyKeys());
        timeline.seek(45s);
        const std::size_t newest = timeline.checkpoints().latestBy(never)->bytes();
        QCOMPARE_GE(timeline.checkpoints().bytes(), newest);
        QCOMPARE_LT(timeline.checkpoints().bytes(), newest * 11 / 10);
        QCOMPARE_GE(checkpointTimes(timeline).size(), 10U);
    }

    void aVisitToTheBeginningKeepsALargeRunsCheckpoints()
    {
        Timeline timeline(manyKeys());
        timeline.seek(150s);
        QCOMPARE_GT(timeline.checkpoints().bytes(), Checkpoints::budget);
        const std::set<Millis> before = checkpointTimes(timeline);
        Checkpoints checkpoints = timeline.checkpoints();
        checkpoints.add(Timeline(manyKeys()).playback());
        for (const Millis time : before) {
            QCOMPARE(checkpoints.latestBy(time)->now(), time);
        }
    }

    void aLargeRunsCheckpointsAreFreedAPartAtATime()
    {
        Scenario scenario = manyKeys();
        Timeline timeline(scenario);
        timeline.seek(150s);
        scenario.run.seed += 1;
        timeline.replace(scenario);
        QCOMPARE(timeline.checkpoints().latestBy(never), nullptr);
        QVERIFY(timeline.checkpoints().holdsDropped());
        while (!timeline.isSurveyed()) {
            timeline.survey();
        }
        QVERIFY(!timeline.checkpoints().holdsDropped());
    }

    void checkpointsOfALogThatTurnsOverStayInBudget()
    {
        Scenario scenario = manyKeys();
        scenario.topics.front().settings = {.retentionTime = 3s, .segmentTime = 1s};
        scenario.broker.retentionCheckInterval = 1s;
        Timeline timeline(scenario);
        std::size_t most = 0;
        for (Millis time = 1s; time <= 150s; time += 1s) {
            timeline.seek(time);
            most = std::max(most, timeline.checkpoints().bytes());
        }
        QCOMPARE_LE(most, Checkpoints::budget);
        QCOMPARE_GT(most, Checkpoints::budget * 3 / 4);
    }

    void whatWasDoneLiveEqualsItsReplay()
    {
        int forks = 0;
        const auto property = [&](std::int64_t seed) {
            Random dice(seed, "gestures");
            const Scenario scenario = randomScenario(seed, {.actions = 25, .building = true, .extras = seed % 4 < 2});
            Timeline live(seed % 4 == 0 ? withBallast(scenario, 15s) : scenario);
            if (seed % 2 == 0) {
                live.setWorkLimit(200);
            }
            for (int step = 0; step < 25; ++step) {
                wander(live, dice);
                if (dice.below(3) == 0) {
                    live.survey();
                }
                if (dice.below(8) == 0) {
                    live.edit(&EditedScenario::undo);
                    arrive(live);
                }
                const std::size_t before = live.actions().size();
                live.perform(randomGesture(live.world(), dice));
                forks += live.actions().size() <= before ? 1 : 0;
                if (step % 8 == 0) {
                    require(live.playback() == playedStraight(live.snapshot(), live.now()), "the replay differs");
                }
            }
            Timeline replay(live.snapshot());
            replay.advanceTo(live.reached());
            finishSurvey(live);
            require(live.landmarks() == replay.landmarks(), "the landmarks differ");
        };
        QCOMPARE(firstFailure(40, property), "");
        QCOMPARE_GE(forks, 50);
    }

    void aSurveyFindsTheLandmarksOfAnUninterruptedRun()
    {
        std::set<Cue::Kind> kinds;
        const auto property = [&](std::int64_t seed) {
            Random dice(seed, "seeks");
            Scenario scenario = withBallast(randomScenario(seed, {.building = true, .extras = seed % 4 < 2}), 25s);
            scenario.clock = {0s, sceneEnd};
            Timeline straight(scenario);
            straight.advanceTo(sceneEnd);

            Timeline surveyed(scenario);
            surveyed.setWorkLimit(100);
            while (!surveyed.isSurveyed()) {
                const Millis now = surveyed.now();
                surveyed.survey();
                require(surveyed.now() == now, "a survey moved the clock");
                if (dice.below(10) == 0) {
                    surveyed.seek(randomTime(sceneEnd, dice));
                }
            }
            require(surveyed.landmarks() == straight.landmarks(), "the landmarks differ");
            require(std::ranges::is_sorted(straight.landmarks(), {}, [](const Landmark& it) { return it.first.at; }),
                    "the landmarks are out of order");
            for (const Landmark& each : straight.landmarks()) {
                kinds.insert(each.first.kind);
            }
        };
        QCOMPARE(firstFailure(15, property), "");
        QCOMPARE(kinds.size(), 6U);
    }

    void anImpatientSurveyStillLeavesCheckpoints()
    {
        Scenario scenario = scenarioFrom("[[topic]]\nname = 'orders'\n[[producer]]\nname = 'shop'\nrate = 200");
        scenario.clock = {0s, sceneEnd};
        Timeline timeline(scenario);
        timeline.setWorkLimit(500);
        finishSurvey(timeline);
        QCOMPARE_GE(checkpointTimes(timeline).size(), 3U);
    }

    void undoingEverythingReturnsTheStartAndRedoTheEnd()
    {
        std::set<Edit::Kind> kinds;
        const auto property = [&](std::int64_t seed) {
            Random dice(seed, "edits");
            const Scenario scenario = randomScenario(seed, {.actions = 20, .building = true, .extras = seed % 4 < 2});
            Timeline timeline(seed % 6 == 0 ? withBallast(scenario, 15s) : scenario);
            if (seed % 2 == 0) {
                timeline.setWorkLimit(200);
            }
            std::vector<PastState> beforeEdits;
            for (int step = 0; step < 16; ++step) {
                wander(timeline, dice);
                arrive(timeline);
                beforeEdits.emplace_back(timeline);
                randomEdit(timeline, dice);
                kinds.insert(timeline.nextUndo()->kind);
            }
            arrive(timeline);
            const PastState last(timeline);
            require(last.playback == playedStraight(last.scenario, timeline.now()), "the replay differs");

            for (; !beforeEdits.empty(); beforeEdits.pop_back()) {
                timeline.edit(&EditedScenario::undo);
                arrive(timeline);
                require(PastState(timeline) == beforeEdits.back(), "an undo differs");
            }
            require(timeline.nextUndo() == nullptr, "there is more to undo than was done");
            while (timeline.nextRedo() != nullptr) {
                timeline.edit(&EditedScenario::redo);
            }
            arrive(timeline);
            require(PastState(timeline) == last, "redoing everything differs");
        };
        QCOMPARE(firstFailure(30, property), "");
        QCOMPARE(kinds.size(), 5U);
    }

    void aLossIsCuedInEveryTickInWhichTheCounterRises()
    {
        std::size_t losses = 0;
        const auto property = [&](std::int64_t seed) {
            // A gesture is looked at by itself, so it could show a rise that is gone by the end of its tick.
            Scenario scenario = randomScenario(seed, {.building = seed % 2 == 0, .extras = seed % 4 < 2});
            for (TimedAction& each : scenario.actions) {
                each.after = false;
            }
            const Timeline start(scenario);
            Playback playback(scenario, Keep::Cues);
            std::map<GroupId, std::int64_t> lost;
            while (playback.now() < sceneEnd) {
                std::vector<Cue> cued = playback.step(start.actions(), sceneEnd).cues;
                std::erase_if(cued, [](const Cue& cue) { return cue.kind != Cue::Kind::Loss; });
                std::vector<Cue> risen;
                for (const Group& group : playback.world().groups()) {
                    const std::int64_t count = groupStatus(playback.world(), group.id).outcome.lost;
                    if (count > std::exchange(lost[group.id], count)) {
                        risen.push_back({Cue::Kind::Loss, playback.now(), group.name});
                    }
                }
                require(cued == risen, "cues and counter disagree at " + std::to_string(playback.now().count()));
                losses += risen.size();
            }
        };
        QCOMPARE(firstFailure(80, property), "");
        QCOMPARE_GE(losses, 100U);
        // Retention deletes a poison record between two retries.
        QVERIFY_THROWS_NO_EXCEPTION(property(332));
    }
};

OFFSETLAB_SUITE("time_travel", TimeTravelTest)
#include "tst_time_travel.moc"
