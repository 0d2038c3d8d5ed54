#include "core/timeline/causes.h"
#include "core/views/directory.h"
#include "tests/core/support/printing.h"
#include "tests/core/support/random_scenario.h"
#include "tests/core/support/scene.h"
#include "tests/core/support/seeded.h"
#include "tests/runner/suite.h"

#include <QTest>

using namespace offsetlab;
using namespace offsetlab::test;
using namespace std::chrono_literals;

namespace {

template <typename... Bodies>
bool isStoryOf(const std::vector<Event>& story)
{
    auto next = story.begin();
    return story.size() == sizeof...(Bodies) && (std::holds_alternative<Bodies>((next++)->body) && ...);
}

std::vector<Event> why(const Scene& scene, std::int64_t offset, Mishap mishap)
{
    return causesOf(scene.timeline(), billing, {orders(), Offset{offset}}, mishap).finish();
}

void requireAStory(const Timeline& timeline, GroupId group, Mishap mishap)
{
    const std::optional<PartitionOffset> record = latestMishap(timeline.world(), group, mishap);
    if (!record) {
        return;
    }
    const std::vector<Event> story = causesOf(timeline, group, *record, mishap).finish();
    require(story.size() <= 10, "a story is short");
    require(std::ranges::is_sorted(story, {}, &Event::at), "a story is in order");
    if (mishap == Mishap::Loss) {
        require(!story.empty(), "a loss has a cause");
        return;
    }
    const auto isItsRun = [&record](const Event& each) {
        const auto* run = std::get_if<event::Processed>(&each.body);
        return run != nullptr && PartitionOffset{run->partition, run->offset} == record;
    };
    require(std::ranges::count_if(story, isItsRun) == 2 && isItsRun(story.back()), "it ends with the second run");
    // The cause may come before both, as when an evicted consumer finishes what its successor has begun.
    require(story.size() >= 3, "a repeat has a cause");
}

} // namespace

/// The events that "Why?" steps through.
class CausesTest : public QObject {
    Q_OBJECT

private slots:
    void aCrashBeforeTheCommitRepeats()
    {
        Scene scene({.group = "commit = 'by-hand'"});
        scene.produce(3).at(1s).poll().process(1).commit().at(2s);
        scene.produce(2).poll().process(3).crash().at(10s).start().at(11s).poll().process(1);
        const std::vector<Event> story = why(scene, 3, Mishap::Repeat);
        QVERIFY((isStoryOf<event::Processed, event::Crashed, event::Resumed, event::Processed>(story)));
        QCOMPARE(story.front().at, 2s);
        QCOMPARE(story.back().at, 11s);
    }

    void aCrashAfterAnEarlyCommitLoses()
    {
        Scene scene({.group = "commit = 'by-hand'"});
        scene.produce(3).at(1s).poll().commit().process(1).crash();
        QVERIFY((isStoryOf<event::Polled, event::Committed, event::Crashed>(why(scene, 2, Mishap::Loss))));
    }

    void aDragIsTheCauseOfItsReplayAndOfItsSkip()
    {
        Scene scene({.group = "commit = 'after-batch'"});
        scene.produce(3).at(2s).stop().drag(1).start().at(5s);
        QVERIFY((isStoryOf<event::Processed, event::BookmarkMoved, event::Resumed, event::Processed>(
            why(scene, 2, Mishap::Repeat))));
        scene.stop().produce(3).drag(6);
        QVERIFY(isStoryOf<event::BookmarkMoved>(why(scene, 4, Mishap::Loss)));
    }

    void retentionIsTheCauseOfWhatExpiredUnread()
    {
        Scene scene({.group = "commit = 'after-batch'", .topic = "retention.ms = '5s'"});
        scene.produce(1).at(1s).stop().produce(2).at(20s);
        QVERIFY(isStoryOf<event::Expired>(why(scene, 2, Mishap::Loss)));
    }

    void aCauseIsFoundLongAfterTheHistoryHasDroppedIt()
    {
        Scene scene({.group = "commit = 'after-batch'\nprocessing = '100ms'"});
        scene.produce(10).at(500ms).crash().at(8s).start().at(10s).produce(5000).at(1h);
        QVERIFY(scene.timesOf<event::Crashed>().empty());
        QVERIFY((isStoryOf<event::Processed, event::Crashed, event::PositionReset, event::Processed>(
            why(scene, 0, Mishap::Repeat))));
    }

    void aPausedMomentIsShownUpToAnEventAndThenWhole()
    {
        Scene scene({.group = "commit = 'by-hand'"});
        scene.produce(3).at(1s).poll().commit().crash();
        Timeline timeline = scene.timeline();
        const std::vector<Event> story = why(scene, 2, Mishap::Loss);
        timeline.showUpTo(story.at(1));
        QCOMPARE(committedOffset(timeline.world(), billing, orders()), Offset{3});
        QVERIFY(isRunning(timeline.world(), ConsumerId{0}));
        timeline.showUpTo(story.at(0));
        QVERIFY(!committedOffset(timeline.world(), billing, orders()));
        timeline.seek(1s);
        QVERIFY(timeline.playback() == scene.timeline().playback());
    }

    void everyRepeatAndLossHasAShortStory()
    {
        QCOMPARE(firstFailure(150,
                              [](std::int64_t seed) {
                                  Timeline timeline(randomScenario(seed, {.actions = 25, .extras = seed % 2 == 0}));
                                  timeline.advanceTo(90s);
                                  for (const GroupId group : groupIds(timeline.world())) {
                                      requireAStory(timeline, group, Mishap::Repeat);
                                      requireAStory(timeline, group, Mishap::Loss);
                                  }
                              }),
                 "");
    }
};

OFFSETLAB_SUITE("causes", CausesTest)
#include "tst_causes.moc"
