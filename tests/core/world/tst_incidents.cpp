// The incidents in the Examples menu check their own outcomes. These are their variants.
#include "core/files/report.h"
#include "core/files/scenario_reader.h"
#include "core/files/scenario_writer.h"
#include "core/protocol/assignor.h"
#include "core/protocol/key_hash.h"
#include "core/scenario/editing.h"
#include "core/scenario/topic_pattern.h"
#include "core/views/directory.h"
#include "tests/core/support/dice.h"
#include "tests/core/support/random_scenario.h"
#include "tests/core/support/scene.h"
#include "tests/core/support/seeded.h"
#include "tests/runner/suite.h"

#include <QTest>

#include <fmt/format.h>

using namespace offsetlab;
using namespace offsetlab::test;
using namespace std::chrono_literals;

namespace {

Scenario incident(const std::string& name, const std::vector<Tweak>& tweaks = {})
{
    return tweaked(scenarioFrom(projectFile("resources/examples/5-incidents/" + name + ".toml")), tweaks);
}

Tweak ofBilling(const std::string& setting, const SettingValue& value)
{
    return {{Scope::Group, "billing"}, {setting, value}};
}

Timeline playedThrough(const Scenario& scenario)
{
    Timeline timeline(scenario);
    timeline.advanceTo(scenario.run.duration);
    return timeline;
}

GroupStatus endOf(const Scenario& scenario)
{
    return groupStatus(playedThrough(scenario).world(), billing);
}

template <typename Body>
std::vector<Body> eventsIn(const Timeline& timeline)
{
    std::vector<Body> found;
    for (const Event& each : timeline.history().events(Importance::Routine).events()) {
        if (const auto* body = std::get_if<Body>(&each.body)) {
            found.push_back(*body);
        }
    }
    return found;
}

Refusal::Reason lastRefusalIn(const Timeline& timeline)
{
    return eventsIn<event::Refused>(timeline).at(timeline.refusals().size() - 1).refusal.reason;
}

} // namespace

class IncidentsTest : public QObject {
    Q_OBJECT

private slots:
    void aResetUnderAReaderWithAssignIsOverwritten()
    {
        Scene scene({.group = "assign = true\ncommit = 'after-batch'"});
        scene.produce(4).at(2s).reset(action::ResetOffsets::ToEarliest{}).at(3s);
        QCOMPARE(scene.last<event::BookmarkMoved>().cost().unheeded, Unheeded::ReaderOutsideGroup);
        QCOMPARE(scene.committed(), 0);
        QCOMPARE(scene.produce(1).at(4s).committed(), 5);
        QCOMPARE(scene.outcome().duplicates, 0);
    }

    void assignTakesOnlyItsPartitionsAndNeverAnAddedOne()
    {
        Scene scene({.group = "assign = [0, 2]\nmetadata.max.age.ms = 100", .topic = "partitions = 2"});
        scene.at(1s).perform(action::AddPartitions{"orders", 3}).produce(1, 0).produce(2, 1).produce(4, 2).at(9s);
        QCOMPARE(scene.outcome().processed, 1);
    }

    void withoutTheRetryALostReplyCostsNothing()
    {
        const GroupStatus end = endOf(incident("02-retry-that-rewinds", {ofBilling("commit", "async")}));
        QCOMPARE(end.outcome.duplicates, 0);
        QCOMPARE(end.partitions.at(0).committed, Offset{6});
    }

    void aLateReplyAloneMovesNothingBack()
    {
        Scene scene({.group = "commit = 'async-retry'\nmax.poll.records = 3"});
        scene.perform(action::DelayReply{"billing-1", 5s}).produce(6).at(1s);
        QCOMPARE(scene.outcome().processed, 6);
        QCOMPARE(scene.at(40s).committed(), 6);
    }

    void offsetsInADatabaseOutrankEveryBookmark()
    {
        Scene scene({.group = "commit = 'never'\noffsets_in_database = true"});
        QCOMPARE(scene.produce(4).at(1s).group().lag, std::nullopt);
        scene.stop().produce(2).reset(action::ResetOffsets::ToLatest{}).start().at(3s);
        QCOMPARE(scene.fateMarks(), "pppppp");
        QCOMPARE(scene.stop().reset(action::ResetOffsets::ToEarliest{}).start().at(5s).outcome().processed, 6);
    }

    void aRetryIsAppliedAfterNewerValuesOfItsKey()
    {
        const Timeline run = playedThrough(incident("04-update-came-back-late"));
        std::string values;
        for (const event::Processed& each : eventsIn<event::Processed>(run)) {
            values += each.value.bytes();
        }
        QCOMPARE(values, "v2v3v1");
        QCOMPARE(eventsIn<event::Retried>(run).at(0).overtakenBy, Payload("v3"));
    }

    void whatAlwaysFailsEndsAsADeadLetterWithNoLag()
    {
        Scenario scenario = incident("04-update-came-back-late");
        std::get<action::Produce>(scenario.actions.at(0).action).poison = true;
        const Timeline run = playedThrough(scenario);
        QCOMPARE(offsetsOf(run.world(), {TopicId{2}, {}}), range(0, 1));
        QCOMPARE(groupStatus(run.world(), billing).lag, 0);
        QCOMPARE(groupStatus(run.world(), billing).outcome, (Outcome{.processed = 2, .effects = 2}));
    }

    void aPauseOutlastsARebalanceOnlyWhereThePartitionDoes()
    {
        for (const Tweak& keeps :
             {ofBilling("partition.assignment.strategy", "cooperative-sticky"), ofBilling("client", "librdkafka")}) {
            const GroupStatus end = endOf(incident("05-pause-forgotten", {keeps}));
            QCOMPARE(end.outcome.processed, 3);
            QCOMPARE(end.lag, 3);
        }
    }

    void resumingGoesOnFromWhatWasFetched()
    {
        Scene scene({.group = "max.poll.records = 2"});
        scene.produce(6).at(50ms).perform(action::Pause{"billing-1", "orders"}).at(2s);
        QCOMPARE(scene.fateMarks(), "pp....");
        QCOMPARE(scene.perform(action::Resume{"billing-1", "orders"}).at(3s).fateMarks(), "pppppp");
    }

    void aDroppedTopicsBookmarkExpiresOrCanBeDeleted()
    {
        const TopicPartition refunds{TopicId{1}, {}};
        Timeline run = playedThrough(
            incident("06-phantom-lag", {{{Scope::Broker}, {"offsets.retention.minutes", 1}},
                                        {{Scope::Broker}, {"offsets.retention.check.interval.ms", 1000}}}));
        Timeline waited(run);
        waited.advanceTo(70s);
        run.perform(action::DeleteOffsets{"billing", "orders"});
        QCOMPARE(lastRefusalIn(run), Refusal::Reason::StillSubscribed);
        run.perform(action::DeleteOffsets{"billing", "refunds"});
        for (const Timeline* each : {&run, &waited}) {
            QCOMPARE(committedOffset(each->world(), billing, refunds), std::nullopt);
            QCOMPARE(committedOffset(each->world(), billing, orders()), Offset{3});
        }
    }

    void aGroupCanBeDeletedOnlyWhileEmpty()
    {
        Scene scene({.group = "commit = 'after-batch'"});
        scene.produce(2).at(1s).perform(action::DeleteGroup{"billing"});
        QCOMPARE(lastRefusalIn(scene.timeline()), Refusal::Reason::CannotDeleteGroup);
        QCOMPARE(scene.stop().perform(action::DeleteGroup{"billing"}).group().state, GroupState::Dead);
        QCOMPARE(scene.start().at(3s).fateMarks(), "DD");
    }

    void aStaticMemberThatReturnsWithAnotherTopicIsNotGivenIt()
    {
        Scene scene({.group = "static = true\ntopics = ['orders']", .rest = "[[topic]]\nname = 'refunds'"});
        scene.at(1s)
            .stop()
            .perform(action::Subscribe{{Scope::Group, "billing"}, {{"orders", "refunds"}}})
            .start()
            .at(5s);
        QCOMPARE(scene.owners(), "billing-1 -");
        scene.stop().perform(action::Subscribe{{Scope::Group, "billing"}, {{"refunds"}}}).start().at(9s);
        QCOMPARE(scene.owners(), "- billing-1");
    }

    void everyAssignorGivesATopicOnlyToItsSubscribers()
    {
        const auto property = [](std::int64_t seed) {
            Dice dice(seed, "subscriptions");
            std::vector<Subscription> members;
            for (std::int64_t left = dice.between(2, 5); left > 0; --left) {
                members.push_back(
                    {std::to_string(left),
                     {},
                     dice.pick<std::vector<TopicId>>({{TopicId{0}}, {TopicId{1}}, {TopicId{0}, TopicId{1}}})});
            }
            members.front().topics = {TopicId{0}, TopicId{1}};
            const TopicSizes sizes{{TopicId{0}, dice.between(1, 7)}, {TopicId{1}, dice.between(1, 7)}};
            for (const Assignor assignor : {Assignor::Range, Assignor::RoundRobin, Assignor::Sticky}) {
                Assignment shares = assign(assignor, members, sizes);
                std::set<TopicPartition> given;
                for (const Subscription& member : members) {
                    for (const TopicPartition each : shares[member.member]) {
                        require(std::ranges::count(member.topics, each.topic) == 1 && given.insert(each).second,
                                "a partition went astray");
                    }
                }
                require(std::ssize(given) == sizes[0].second + sizes[1].second, "a partition has no owner");
            }
        };
        QCOMPARE(firstFailure(200, property), "");
    }

    void underEarliestAPatternIsOnlyLate()
    {
        const Timeline run =
            playedThrough(incident("08-pattern-too-late", {ofBilling("auto.offset.reset", "earliest")}));
        QCOMPARE(groupStatus(run.world(), billing).outcome, (Outcome{.processed = 3, .effects = 3}));
    }

    void aPatternMatchesWholeNamesAndCannotRunAway()
    {
        QVERIFY(matchesTopic("orders-.*", "orders-eu") && !matchesTopic("orders", "orders-eu"));
        QVERIFY(!isTopicPattern("orders-(") && !isTopicPattern(std::string(201, 'a')));
        QVERIFY(!matchesTopic("(a*)*b", std::string(249, 'a')));
        QVERIFY(matchesTopic("(?!test-).*", "orders") && !isTopicPattern("(?=.*(?=.*x))"));
    }

    void aPatternThatMatchesNothingOutlivesOtherTopics()
    {
        const Timeline timeline = playedThrough(scenarioFrom(R"(
            topic = [{ name = "a" }, { name = "b" }]
            group = [{ name = "billing", pattern = "z.*" }]
            action = [{ at = "5s", do = "remove-topic", topic = "a" }])"));
        QVERIFY(exists(timeline.world(), billing));
    }

    void aRecordOfANewTopicFailsAndIsRetriedByItself()
    {
        const Timeline timeline = playedThrough(scenarioFrom(R"(
            topic = [{ name = "a" }, { name = "again" }]
            group = [{ name = "billing", topics = ["a"], retry_topics = ["again"], "auto.offset.reset" = "earliest" }]
            action = [{ at = "5s", do = "produce", topic = "a", fails = 1 },
                      { at = "15s", do = "delete-topic", topic = "a" },
                      { at = "30s", do = "produce", topic = "a", fails = 1 }])"));
        QCOMPARE(eventsIn<event::Retried>(timeline).size(), 2U);
    }

    void whichTwinIsFencedDependsOnTheProtocol()
    {
        const auto failureOf = [](const Timeline& run) { return eventsIn<event::Failed>(run).at(0); };
        const Timeline classic = playedThrough(incident("09-twins"));
        QCOMPARE(failureOf(classic), (event::Failed{ConsumerId{0}, {ClientException::FencedInstanceId}}));
        const Timeline newer = playedThrough(incident("09-twins", {ofBilling("group.protocol", "consumer")}));
        QCOMPARE(failureOf(newer), (event::Failed{ConsumerId{1}, {ClientException::UnreleasedInstanceId}}));
        QCOMPARE(groupStatus(newer.world(), billing).outcome.duplicates, 0);
    }

    void anOrdinaryCloseHandsOverWithinAHeartbeat()
    {
        Timeline run(incident("10-closed-not-gone", {ofBilling("on_close", "default")}));
        run.advanceTo(6s);
        QCOMPARE(groupStatus(run.world(), billing).partitions.at(1).owner->clientId, "billing-1");
    }

    void eachClientHasItsOwnHashAndDefaults()
    {
        QCOMPARE(hashOf("alice", KeyHash::Murmur2), 1'951'417'749);
        QCOMPARE(hashOf("alice", KeyHash::Crc32), 663'665'735);
        QCOMPARE(partitionForKey("c-1", 3, KeyHash::Crc32), partitionForKey("c-1", 3));
        const Timeline run = playedThrough(
            incident("11-one-key-two-partitions", {{{Scope::Producer, "go-shop"}, {"partitioner", "murmur2_random"}}}));
        QCOMPARE(offsetsOf(run.world(), orders(1)), range(0, 4));

        const auto settingsWith = [](const std::string& more) {
            return scenarioFrom("topic = [{ name = 't' }]\n[[group]]\nname = 'g'\nclient = 'librdkafka'\n" + more)
                .groups.at(0)
                .consumer;
        };
        QCOMPARE(settingsWith("enable.auto.commit = true"), defaultsOf<ConsumerSettings>(ClientLibrary::Librdkafka));
        QCOMPARE(settingsWith("").isolation, IsolationLevel::ReadCommitted);
        QCOMPARE(settingsWith("isolation.level = 'read_uncommitted'").isolation, IsolationLevel::ReadUncommitted);
        QCOMPARE(settingsWith("auto.offset.reset = 'error'").autoOffsetReset, ResetPolicy::None);
    }

    void underLogAppendTimeOldStampsDoNoHarm()
    {
        const Timeline run = playedThrough(
            incident("12-born-expired", {{{Scope::Topic, "backfill"}, {"message.timestamp.type", "LogAppendTime"}}}));
        QCOMPARE(offsetsOf(run.world(), orders()), range(0, 3));
    }

    void aResetByTimeFindsTheLowestOffsetAndNotTheNearest()
    {
        for (const char* segments : {"", "segment.bytes = 100"}) {
            Scene scene({.group = "running = false", .topic = segments});
            for (const Millis stamp : {10s, 50s, 20s, 30s}) {
                scene.perform(action::Produce{.topic = "orders", .skew = stamp});
            }
            QCOMPARE(scene.reset(Millis(25s)).committed(), 1);
            QCOMPARE(scene.perform(action::DeleteRecords{"orders", {}, Offset{2}}).reset(Millis(25s)).committed(), 3);
            scene.perform(action::Produce{.topic = "orders", .skew = 61min});
            QCOMPARE(lastRefusalIn(scene.timeline()), Refusal::Reason::BadTimestamp);
        }
    }

    void aTopicThatIsMadeAgainIsReadFromItsStartUnderEarliest()
    {
        QCOMPARE(endOf(incident("13-same-name-new-topic", {ofBilling("auto.offset.reset", "earliest")})).outcome,
                 (Outcome{.processed = 8, .effects = 8}));
    }

    void onlyAClassicMemberThatMissesTheGapKeepsItsPosition()
    {
        for (const auto& [protocol, marks] : {std::pair("classic", "LLLLLpp"), std::pair("consumer", "ppppppp")}) {
            Scenario scenario = incident("13-same-name-new-topic", {ofBilling("auto.offset.reset", "earliest"),
                                                                    ofBilling("group.protocol", protocol)});
            scenario.actions.at(2).at = scenario.actions.at(3).at = scenario.actions.at(1).at;
            std::get<action::Produce>(scenario.actions.at(3).action).count = 7;
            QCOMPARE(endOf(scenario).outcome.lost, QString(marks).count(u'L'));
            QCOMPARE(endOf(scenario).outcome.processed, 5 + QString(marks).count(u'p'));
        }
    }

    void aRunningClientBringsADeletedTopicBack()
    {
        Scene scene({.topic = "partitions = 3"});
        scene.produce(2, 2).at(1s).perform(action::DeleteTopic{"orders"}).at(5s);
        QVERIFY(scene.last<event::TopicCreated>().isAutomatic);
        QCOMPARE(scene.owners(), "billing-1");
        QCOMPARE(scene.outcome().processed, 2);
    }

    void aLogInTheBillionsTakesNoMoreMemory()
    {
        const auto memoryFrom = [](std::int64_t start) {
            const Scene scene({.topic = fmt::format("log_start = {}\nlog_end = {}", start, start + 5000)});
            return scene.world().broker().log(orders()).segments().at(0).memory();
        };
        QCOMPARE(memoryFrom(5'000'000'000), memoryFrom(0));
    }

    void aMistakeInTheNewKeysIsNamed_data()
    {
        QTest::addColumn<QString>("topic");
        QTest::addColumn<QString>("group");
        QTest::addColumn<QString>("cause");
        QTest::newRow("backwards") << "log_start = 9\nlog_end = 3" << "" << "below log_start";
        QTest::newRow("too many") << "log_end = 1000001" << "" << "1000000 records at most";
        QTest::newRow("too long") << "log_start = [1, 2]" << "" << "no more than the 1 of its partitions";
        QTest::newRow("lags") << "min.compaction.lag.ms = 9\nmax.compaction.lag.ms = 3" << "" << "cannot be less";
        QTest::newRow("pattern") << "" << "pattern = '('" << "regular expression";
        QTest::newRow("both") << "" << "pattern = 'a'\ntopics = ['orders']" << "remove one";
        QTest::newRow("retry") << "" << "retry_topics = ['order']" << R"(did you mean "orders")";
        QTest::newRow("owner") << "" << "bookmarks = [{ partition = 0, owner = 'x' }]" << "no consumer in this group";
        QTest::newRow("twice") << "" << "bookmarks = [{ partition = 0 }, { partition = 0 }]" << "two bookmarks";
        QTest::newRow("assign") << "" << "assign = 'first'" << "assign must be";
    }

    void aMistakeInTheNewKeysIsNamed()
    {
        QFETCH(const QString, topic);
        QFETCH(const QString, group);
        QFETCH(const QString, cause);
        const auto loaded = readScenario(SceneText{group.toStdString(), topic.toStdString()}.toml());
        QVERIFY(!loaded);
        QVERIFY2(QString::fromStdString(loaded.error().message).contains(cause), loaded.error().message.c_str());
    }

    void aCommitThatIsRefusedAgainAndAgainDoesNotStopTheClock()
    {
        // The topic comes back with one partition, while the consumer still commits two.
        const Timeline run = playedThrough(scenarioFrom(R"(duration = "5s"
            broker.group.initial.rebalance.delay.ms = 0
            topic = [{name = "orders", partitions = 2}]
            producer = [{name = "shop", rate = 20}]
            group = [{name = "billing", commit = "before-processing", auto.offset.reset = "earliest"}]
            action = [{at = "2s", do = "delete-topic", topic = "orders"}])"));
        QVERIFY(!run.world().limitReached());
        const auto refusals = std::ssize(eventsIn<event::CommitRefused>(run));
        QVERIFY2(refusals > 2 && refusals < 100, qPrintable(QString::number(refusals)));
    }

    void anyOfItCanBeSavedAndSoughtThrough()
    {
        const auto property = [](std::int64_t seed) {
            Scenario scenario = randomScenario(3 * seed, {.extras = true});
            dropDangling(scenario);
            const auto reread = readScenario(writeScenario(scenario));
            require(reread.has_value(), reread ? "" : reread.error().message);
            require(reread->scenario == scenario, "it was read back as another scene");
            Timeline there = playedThrough(scenario);
            require(!there.world().limitReached(), "it ran away");
            const World end = there.world();
            there.seek(41s);
            there.seek(scenario.run.duration);
            require(there.world() == end, "seeking gave another world");
        };
        QCOMPARE(firstFailure(150, property), "");
    }
};

OFFSETLAB_SUITE("incidents", IncidentsTest)
#include "tst_incidents.moc"
