#include "core/views/commit_log.h"
#include "core/views/consumer_memory.h"
#include "core/views/health.h"
#include "tests/core/support/printing.h"
#include "tests/core/support/scene.h"
#include "tests/runner/suite.h"

#include <QTest>

using namespace offsetlab;
using namespace offsetlab::test;
using namespace std::chrono_literals;

/// What the cards and the tables are told of a group and its consumers.
class HealthTest : public QObject {
    Q_OBJECT

    static GroupHealth health(const Scene& scene) { return healthOf(scene.world(), billing); }
    static ConsumerMemory memory(const Scene& scene) { return memoryOf(scene.world(), ConsumerId{0}); }
    static LoopStep step(const Scene& scene)
    {
        return latestStep(scene.world(), scene.timeline().history(), ConsumerId{0});
    }

private slots:
    void aCrashUnsettlesAGroupBeforeTheBrokerKnows()
    {
        Scene scene({});
        QVERIFY(health(scene.at(1s)).isSteady);
        QCOMPARE(health(scene.crash()).state, GroupState::Stable);
        QVERIFY(!health(scene).isSteady);
    }

    void effectsMatterToAllOnceTheyDoToOne()
    {
        QVERIFY(!health(Scene({})).effectsMatter);
        QVERIFY(health(Scene({.rest = "[[group]]\nname = 'email'\nidempotent = true"})).effectsMatter);
        QVERIFY(health(Scene({.rest = "[[group]]\nname = 'email'\ncommit = 'transactional'"})).effectsMatter);
    }

    void oneConsumersBugIsTheGroups()
    {
        Scene scene({.group = "consumers = 2"});
        QVERIFY(!health(scene).hasBug);
        QVERIFY(health(scene.at(1s).perform(action::Set{Scope::Consumer, "billing-2", {{"bug", true}}})).hasBug);
    }

    void expiryIsToldOnlyInItsLastHour()
    {
        Scene scene({.group = "commit = 'after-record'",
                     .broker = "group.initial.rebalance.delay.ms = 0\noffsets.retention.minutes = 61\n"
                               "offsets.retention.check.interval.ms = 1000"});
        QVERIFY(!health(scene.produce(1).at(2s)).bookmarksExpireIn);
        QVERIFY(!health(scene.stop()).bookmarksExpireIn);
        const Millis left = health(scene.at(31min + 2s)).bookmarksExpireIn.value();
        QVERIFY(left >= 30min && left <= 30min + 1s);
    }

    void onlyTheClassicProtocolHasAnAssignorOfItsOwn()
    {
        QVERIFY(!health(Scene({}).at(1s)).hasOwnAssignor);
        QVERIFY(health(Scene({.group = "partition.assignment.strategy = 'sticky'"}).at(1s)).hasOwnAssignor);
        const SceneText text{.rest = "[[group]]\nname = 'email'\ngroup.protocol = 'consumer'"};
        const GroupHealth email = healthOf(Scene(text).at(1s).world(), GroupId{1});
        QVERIFY(email.protocol == GroupProtocol::Consumer && !email.hasOwnAssignor);
    }

    void aCrashWipesWhatWasInHand()
    {
        Scene scene({.group = "processing = '1s'"});
        QVERIFY(memory(scene.at(1s)).isPolling);
        scene.produce(3).at(2500ms);
        QVERIFY(memory(scene).inHand == (std::vector<PartitionOffset>{{orders(), Offset{1}}}));
        QVERIFY(!memory(scene).isPolling && !memory(scene).isDead());
        const ConsumerMemory wiped = memory(scene.crash());
        QVERIFY(wiped.isDead() && wiped.endedInHandler && wiped.inHand.empty());
        QVERIFY(!memory(scene.start().at(20s).stop()).isDead());
    }

    void aCommitIsTheLatestStepOnlyBriefly()
    {
        Scene scene({.group = "commit = 'after-record'\nprocessing = '1s'"});
        QVERIFY(step(scene.at(1s).produce(1).at(2100ms)) == LoopStep::Commit);
        QVERIFY(step(scene.at(2500ms)) == LoopStep::None);
    }

    void aStepByHandStaysTheLatest()
    {
        Scene scene({.group = "commit = 'by-hand'"});
        QVERIFY(step(scene.at(1s).produce(2).poll().at(3s)) == LoopStep::Poll);
        QVERIFY(step(scene.process(1).at(5s)) == LoopStep::Handle);
        QVERIFY(step(scene.commit().at(7s)) == LoopStep::Commit);
    }

    void theLatestCommitOfAKeySupersedesTheRest()
    {
        Scene scene({.group = "commit = 'after-record'"});
        scene.produce(3).at(5s);
        QCOMPARE(commitLogOf(scene.world(), billing).partition, PartitionId{9});
        const std::vector<CommitRow> rows = commitRows(scene.world(), billing, 2);
        QCOMPARE(std::ssize(rows), 2);
        QVERIFY(rows.front().role == CommitRow::Role::Superseded && rows.front().offsets == range(1, 2));
        QVERIFY(rows.back().role == CommitRow::Role::Current && rows.back().record->value.bytes() == "3");
    }
};

OFFSETLAB_SUITE("health", HealthTest)
#include "tst_health.moc"
