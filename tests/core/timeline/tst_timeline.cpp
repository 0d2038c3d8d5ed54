#include "core/scenario/classroom.h"
#include "core/views/status.h"
#include "tests/core/support/scene.h"
#include "tests/runner/suite.h"

#include <QTest>

using namespace offsetlab;
using namespace offsetlab::test;
using namespace std::chrono_literals;

namespace {

using Kind = Cue::Kind;

std::string scripted(const std::string& at, const std::string& verb, const std::string& keys = "consumer = 'billing-1'")
{
    return "[[action]]\nat = '" + at + "'\ndo = '" + verb + "'\n" + keys + "\n";
}

Timeline shop(const std::string& actions = {}, const std::string& group = {}, const std::string& topic = {})
{
    return Timeline(scenarioFrom(
        SceneText{.group = group, .topic = topic, .rest = "[[producer]]\nname = 'shop'\n" + actions}.toml()));
}

void performAt(Timeline& timeline, Millis time, const Action& action)
{
    timeline.seek(time);
    timeline.perform(action);
}

/// Each action as "SECONDS VERB", in running order.
QString script(const Timeline& timeline)
{
    QStringList lines;
    for (const TimedAction& each : timeline.actions()) {
        lines << QString::fromStdString(std::to_string(each.at / 1s) + " " + std::string(verbOf(each.action)));
    }
    return lines.join(", ");
}

/// As "MILLISECONDS SUBJECT".
QString next(const Timeline& timeline, const std::set<Kind>& kinds, Millis after = 0s, Millis limit = 60s)
{
    const std::optional<Cue> cue = timeline.nextCue(kinds, after, limit);
    return cue ? QString::fromStdString(std::to_string(cue->at.count()) + " " + cue->subject) : "none";
}

} // namespace

class TimelineTest : public QObject {
    Q_OBJECT

private slots:
    void playingOnFromThePastReplaysTheGestures()
    {
        Timeline timeline = shop();
        performAt(timeline, 5s, action::Crash{"billing-1"});
        timeline.seek(2s);
        QVERIFY(timeline.world().consumers()[0].process);
        QCOMPARE(timeline.reached(), 5s);
        timeline.advanceTo(5s);
        QVERIFY(!timeline.world().consumers()[0].process);
    }

    void actingInThePastDropsLaterGesturesAndKeepsTheScript()
    {
        Timeline timeline = shop(scripted("8s", "crash") + scripted("40s", "start"));
        performAt(timeline, 3s, action::Produce{"orders"});
        performAt(timeline, 12s, action::Start{"billing-1"});
        timeline.seek(20s);
        performAt(timeline, 3s, action::AddConsumer{"billing"});
        QCOMPARE(script(timeline), "3 produce, 3 add-consumer, 8 crash, 40 start");
        QCOMPARE(timeline.reached(), 3s);

        timeline.edit(&EditedScenario::undo);
        QCOMPARE(script(timeline), "3 produce, 8 crash, 12 start, 40 start");
        QCOMPARE(timeline.snapshot().clock, (Clock{3s, 20s}));
        QCOMPARE(timeline.nextRedo()->verb, "add-consumer");
        timeline.perform(action::Produce{"orders"});
        QVERIFY(timeline.nextRedo() == nullptr);
    }

    void forgettingTheFutureMakesThisThePresent()
    {
        Timeline timeline = shop(scripted("8s", "produce", ""));
        performAt(timeline, 10s, action::Crash{"billing-1"});
        timeline.seek(4s);
        timeline.edit(&EditedScenario::forgetFuture);
        QCOMPARE(script(timeline), "8 produce");
        QCOMPARE(timeline.reached(), 4s);
        QVERIFY(timeline.landmarks().back().until <= 4s);
    }

    void aForkEndsASpellAtItsLastCue()
    {
        Timeline losing =
            shop({}, "processing = '5s'\nmax.partition.fetch.bytes = 0", "retention.ms = 1\nsegment.ms = 1");
        losing.seek(40s);
        const Landmark spell = losing.landmarks().back();
        QVERIFY(spell.first.kind == Kind::Loss && spell.first.at < 20s && spell.until > 30s);
        losing.seek(20'500ms);
        losing.edit(&EditedScenario::forgetFuture);
        QCOMPARE(losing.landmarks().back().until, 20s);
    }

    void restartKeepsWhatBuiltTheScene()
    {
        Timeline timeline = shop(scripted("30s", "crash"));
        timeline.perform(action::AddPartitions{"orders", 2});
        timeline.perform(action::Produce{"orders"});
        performAt(timeline, 5s, action::AddTopic{classroom::topic("refunds", 1)});
        performAt(timeline, 6s, action::AddGroup{classroom::group("audit", {"refunds"}, 1)});
        performAt(timeline, 7s, action::AddConsumer{"audit"});
        performAt(timeline, 8s, action::Crash{"audit-2"});
        performAt(timeline, 9s, action::RemoveProducer{"shop"});
        timeline.edit(&EditedScenario::restart);
        QCOMPARE(script(timeline),
                 "0 add-partitions, 0 produce, 0 add-topic, 0 add-group, 0 remove-producer, 30 crash");
        QCOMPARE(timeline.snapshot().clock, Clock{});
        QVERIFY(timeline.refusals().empty());

        timeline.edit(&EditedScenario::undo);
        QCOMPARE(timeline.now(), 9s);
        QVERIFY(timeline.world().findConsumer("audit-2"));
    }

    void restartKeepsWhatWasSetUpAndUndoesWhatWasPlayed()
    {
        const action::Set slower{Scope::Group, "billing", {{"processing", 900}}};
        Timeline timeline = shop("");
        timeline.performAll({action::Stop{"billing-1"}, action::Produce{"orders"}, action::Start{"billing-1"},
                             action::Crash{"billing-1"}, action::Produce{"orders"}});
        timeline.advanceTo(2s);
        timeline.performAll({slower, action::Produce{"orders"}}, Phase::Preparing);
        performAt(timeline, 4s, slower);
        performAt(timeline, 6s, action::AddGroup{classroom::group("audit", {}, 1)});
        timeline.perform(action::Set{Scope::Group, "audit", {{"commit", "never"}}});
        timeline.edit(&EditedScenario::restart);
        QCOMPARE(script(timeline), "0 stop, 0 produce, 0 start, 0 set, 0 add-group, 0 set");
    }

    void restartLeavesSavedGesturesInSight()
    {
        Timeline saved = shop("");
        performAt(saved, 8s, action::Crash{"billing-1"});
        saved.advanceTo(20s);
        Timeline reopened(saved.snapshot());
        reopened.edit(&EditedScenario::restart);
        reopened.survey();
        QCOMPARE(reopened.reached(), 8s);
        QCOMPARE(reopened.landmarks().back().first.kind, Kind::Crash);
    }

    void restartBuildsNoSoonerThanWhatItBuildsOn()
    {
        Timeline timeline = shop(scripted("10s", "add-topic", "name = 'refunds'"));
        performAt(timeline, 15s, action::AddProducer{classroom::producer("app", "orders")});
        performAt(timeline, 20s, action::AddGroup{classroom::group("audit", {"refunds"}, 1)});
        performAt(timeline, 25s, action::RemoveGroup{"audit"});
        timeline.edit(&EditedScenario::restart);
        QCOMPARE(script(timeline), "0 add-producer, 10 add-topic, 10 add-group, 10 remove-group");
        timeline.seek(30s);
        QVERIFY(timeline.refusals().empty());
    }

    void eachKindOfCueIsFoundAhead()
    {
        const Timeline timeline =
            shop(scripted("7500ms", "crash") + scripted("8s", "start")
                     + scripted("30s", "move-bookmark", "group = 'billing'\npartition = 0\noffset = 25"),
                 {}, "retention.ms = '20s'\nsegment.ms = '5s'");
        QCOMPARE(next(timeline, {Kind::Commit}), "5000 billing");
        QCOMPARE(next(timeline, {Kind::Crash}), "7500 billing-1");
        QCOMPARE(next(timeline, {Kind::ActionTaken}, 7500ms), "8000 billing-1");
        QCOMPARE(next(timeline, {Kind::Rebalance}), "13000 billing");
        QCOMPARE(next(timeline, {Kind::Duplicate}), "13100 billing");
        QCOMPARE(next(timeline, {Kind::Expiry}), "27000 orders");
        QCOMPARE(next(timeline, {Kind::BookmarkMove}), "30000 billing");
        QCOMPARE(next(timeline, {Kind::Loss}), "none");
        QCOMPARE(next(timeline, {Kind::Expiry, Kind::Crash}), "7500 billing-1");
        QCOMPARE(next(timeline, {Kind::Crash}, 0s, 7500ms), "7500 billing-1");
        QCOMPARE(next(timeline, {Kind::Crash}, 0s, 7499ms), "none");
        QCOMPARE(timeline.now(), 0s);
    }

    void aLossIsCuedAtTheTickThatCountsIt()
    {
        Timeline timeline = shop(scripted("3250ms", "crash"), "commit = 'before-processing'\nprocessing = '900ms'");
        timeline.seek(3260ms);
        QCOMPARE(next(timeline, {Kind::Loss}), "3300 billing");
        timeline.seek(3200ms);
        QCOMPARE(next(timeline, {Kind::Loss}), "3300 billing");
        QCOMPARE(groupStatus(timeline.world(), billing).outcome.lost, 0);
        timeline.seek(3300ms);
        QCOMPARE(groupStatus(timeline.world(), billing).outcome.lost, 1);
        QCOMPARE(next(timeline, {Kind::Loss}, 3300ms), "none");
    }
};

OFFSETLAB_SUITE("timeline", TimelineTest)
#include "tst_timeline.moc"
