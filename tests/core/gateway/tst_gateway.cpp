#include "core/files/scenario_reader.h"
#include "core/files/scenario_writer.h"
#include "core/gateway/record_batch.h"
#include "core/scenario/editing.h"
#include "core/teaching/lab_judge.h"
#include "core/timeline/playback.h"
#include "core/views/directory.h"
#include "core/views/fate.h"
#include "core/views/history.h"
#include "core/views/real_clients.h"
#include "core/views/status.h"
#include "tests/core/support/random_scenario.h"
#include "tests/core/support/scene.h"
#include "tests/core/support/seeded.h"
#include "tests/core/support/visitors.h"
#include "tests/runner/suite.h"

#include <QTest>

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {
namespace served {

using gateway::Error;
using Reason = Complaint::Reason;
using test::WireClient;

constexpr TopicPartition first{};

struct Cluster {
    explicit Cluster(const std::string& more = "")
        : timeline(
              test::scenarioFrom("broker.group.initial.rebalance.delay.ms = 0\n[[topic]]\nname = 'orders'\n" + more))
    {
    }

    void wait(Millis time) { timeline.advanceTo(timeline.now() + time); }
    void send(std::int64_t count) { timeline.perform(action::Produce{.topic = "orders", .count = count}); }
    GroupId group(const char* name = "g") const { return findGroup(timeline.world(), name).value(); }

    void admit(WireClient& client, const char* name = "g")
    {
        client.join(name, "orders");
        wait(1ms);
        client.takeJoined(client.resume());
        client.sync("orders", 1);
    }

    template <typename Kind>
    std::vector<Kind> events() const
    {
        std::vector<Kind> found;
        for (const Event& each : timeline.history().events(Importance::Routine).events()) {
            if (const auto* body = std::get_if<Kind>(&each.body)) {
                found.push_back(*body);
            }
        }
        return found;
    }

    std::optional<Reason> lastComplaint() const
    {
        const auto all = events<event::TurnedAway>();
        return all.empty() ? std::nullopt : std::optional(all.back().complaint.reason);
    }

    Timeline timeline;
    Gateway gateway{timeline, 1};
};

} // namespace served
} // namespace

class GatewayTest : public QObject {
    Q_OBJECT

    using Cluster = served::Cluster;
    using Error = gateway::Error;
    using WireClient = test::WireClient;

private slots:
    void recordsComeBackByteForByteUnderEveryCodec()
    {
        for (int codec = 0; codec <= 4; ++codec) {
            Cluster cluster;
            cluster.gateway.setStartDate(1'000'000ms);
            WireClient client(cluster.gateway, "app");
            const std::vector<test::SentRecord> records{{std::nullopt, "", {"\4\2h\1\2h\2x"}, 999'000},
                                                        {"", std::nullopt, {'\0'}, 998'000},
                                                        {"\xff", "\xfe", {'\0'}, 0}};
            QCOMPARE(client.produce("orders", 0, client.batch(records, static_cast<gateway::Codec>(codec))),
                     std::pair(Error::None, Offset{0}));
            // As after a pause.
            cluster.gateway.setStartDate(5'000'000ms);
            QCOMPARE(client.fetch("orders", 0, 0).value().batches, client.batch(records));
            QVERIFY(recordAt(cluster.timeline.world(), served::first, Offset{1}).value().isTombstone());
        }
    }

    void theChecksumIsCastagnolis() { QCOMPARE(gateway::crc32c("123456789"), 0xe3069283U); }

    void aRetryWithTheSameSequenceIsWrittenOnce()
    {
        Cluster cluster;
        WireClient client(cluster.gateway, "app");
        const auto send = [&](int sequence) {
            return client.produce("orders", 0, client.batch({{}}, {}, 9, sequence)).value();
        };
        QCOMPARE(send(0), std::pair(Error::None, Offset{0}));
        QCOMPARE(send(0), std::pair(Error::None, Offset{0}));
        QCOMPARE(send(2).first, Error::OutOfOrderSequenceNumber);
        QCOMPARE(offsetsOf(cluster.timeline.world(), served::first).end, Offset{1});
    }

    void aProducerThatTheLogDoesNotKnowMayBeginAnywhere()
    {
        Cluster cluster;
        WireClient client(cluster.gateway, "app");
        QCOMPARE(client.produce("orders", 0, client.batch({{}}, {}, 9, 5)), std::pair(Error::None, Offset{0}));
        QCOMPARE(client.produce("orders", 0, client.batch({{}}, {}, 9, 6)), std::pair(Error::None, Offset{1}));
    }

    void aRecordIsFoundByItsOwnDateThoughTheClockHasStoodStill()
    {
        Cluster cluster;
        WireClient client(cluster.gateway, "app");
        cluster.gateway.setStartDate(1'000'000ms);
        client.produce("orders", 0, client.batch({{.date = 999'000}, {.date = 999'400}, {.date = 999'800}}));
        for (const Millis start : {1'000'000ms, 5'000'000ms, 1000ms}) {
            if (start != 1'000'000ms) {
                cluster.gateway.setStartDate(start);
            }
            QCOMPARE(client.offsetAt("orders", 0, 999'000), 0);
            QCOMPARE(client.offsetAt("orders", 0, 999'400), 1);
            QCOMPARE(client.offsetAt("orders", 0, 999'401), 2);
            QCOMPARE(client.offsetAt("orders", 0, 999'801), -1);
        }
    }

    void underLogAppendTimeEachDateHasABatchThatSaysSo()
    {
        Cluster cluster("message.timestamp.type = 'LogAppendTime'");
        cluster.send(2);
        cluster.wait(1s);
        cluster.send(1);
        WireClient client(cluster.gateway, "app");
        const std::string batches = client.fetch("orders", 0, 0).value().batches;
        std::vector<std::pair<std::int64_t, std::int64_t>> offsetsAndDates;
        for (gateway::FieldReader in(batches); !in.rest().empty();) {
            const std::int64_t base = in.int64();
            gateway::FieldReader batch(in.blob());
            batch.take(9);
            QCOMPARE(batch.int16(), 8);
            batch.take(12);
            offsetsAndDates.emplace_back(base, batch.int64());
        }
        QCOMPARE(offsetsAndDates, (decltype(offsetsAndDates){{0, 0}, {2, 1000}}));
    }

    void aCommitThatWaitsOutlivesOneOfItsTopics()
    {
        Cluster cluster("replication.factor = 2\n[[topic]]\nname = 'other'");
        for (const std::int64_t broker : {1, 2}) {
            cluster.timeline.perform(action::FreezeBroker{BrokerId{broker}, 2s});
        }
        cluster.timeline.perform(action::AddGroup{{.name = "g", .topics = {"orders"}, .settings = {.consumers = 0}}});
        const BrokerId coordinator = cluster.timeline.world().broker().coordinatorOf(cluster.group()).value();
        WireClient client(cluster.gateway, "app", coordinator);
        QVERIFY(!client.send(client.request(8, {5}, [](gateway::FieldWriter& out) {
            out.text("g");
            out.int32(noGeneration);
            out.text("");
            out.structs(std::array{"other", "orders"}, [&out](const char* topic) {
                out.text(topic);
                out.int32(1);
                out.int32(0);
                out.int64(7);
                out.text("");
            });
        })));
        cluster.timeline.perform(action::DeleteTopic{"other"});
        cluster.wait(3s);
        QVERIFY(client.resume());
        QCOMPARE(cluster.timeline.world().broker().coordinator(cluster.group()).committed(served::first), Offset{7});
    }

    void aFetchWaitsForARecordOrItsTime()
    {
        Cluster cluster;
        WireClient client(cluster.gateway, "app");
        QVERIFY(!client.fetch("orders", 0, 0, 500));
        cluster.wait(499ms);
        QVERIFY(!client.resume());
        cluster.wait(1ms);
        QCOMPARE(WireClient::fetchedIn(client.resume().value()).batches, "");
        QVERIFY(cluster.timeline.scenario().journal.empty());
        QVERIFY(!client.fetch("orders", 0, 0, 500));
        cluster.send(1);
        QVERIFY(!WireClient::fetchedIn(client.resume().value()).batches.empty());
        QCOMPARE(client.fetch("orders", 0, 2, 500).value().error, Error::OffsetOutOfRange);
    }

    void aBatchCarriesAClientPastWhatWasAborted()
    {
        Cluster cluster;
        cluster.timeline.perform(action::Produce{.topic = "orders", .count = 2, .transaction = TransactionEnd::Abort});
        WireClient client(cluster.gateway, "app");
        const std::string batches = client.fetch("orders", 0, 0).value().batches;
        gateway::FieldReader in(batches);
        const std::int64_t base = in.int64();
        in.take(15);
        QCOMPARE(base + in.int32() + 1, 3);
        in.take(30);
        QCOMPARE(in.int32(), 0);
    }

    void onlyTheLeaderTakesAWriteAndAcksAllWaitsForItsFollowers()
    {
        Cluster cluster("replication.factor = 2");
        WireClient follower(cluster.gateway, "app", BrokerId{2});
        QCOMPARE(follower.produce("orders", 0, follower.batch({{}})).value().first, Error::NotLeaderOrFollower);
        cluster.timeline.perform(action::FreezeBroker{BrokerId{2}, 2s});
        WireClient client(cluster.gateway, "app");
        QVERIFY(!client.produce("orders", 0, client.batch({{}})));
        cluster.wait(1s);
        QVERIFY(!client.resume());
        cluster.wait(1s);
        QVERIFY(client.resume());
    }

    void aMemberIsKnownOnlyByWhatItSends()
    {
        Cluster cluster;
        cluster.send(5);
        std::optional<WireClient> client(std::in_place, cluster.gateway, "app");
        cluster.admit(*client);
        client->fetch("orders", 0, 0);
        QCOMPARE(client->commit("orders", 0, 3), Error::None);
        const World& world = cluster.timeline.world();
        const ConsumerId consumer = findConsumer(world, "app").value();
        QCOMPARE(groupStatus(world, cluster.group()).lag, 2);
        QCOMPARE(groupStatus(world, cluster.group()).outcome, Outcome());
        QCOMPARE(fateOf(world, cluster.group(), served::first, Offset{4}).fate, Fate::Unknown);
        QVERIFY(!groupStatus(world, cluster.group()).hasUnnoticedCrash);

        client.reset();
        QCOMPARE(realStatusOf(world, consumer).value().standing, RealStatus::Standing::Silent);
        cluster.timeline.perform(action::MoveBookmark{"g", "orders", {}, Offset{1}});
        QCOMPARE(cluster.events<event::MoveWaiting>().at(0).reason, MoveWait::RealMembers);
        cluster.wait(5900ms);
        QCOMPARE(committedOffset(world, cluster.group(), served::first), Offset{3});
        cluster.wait(100ms);
        QCOMPARE(realStatusOf(world, consumer).value().standing, RealStatus::Standing::Expired);
        QCOMPARE(committedOffset(world, cluster.group(), served::first), Offset{1});
        cluster.timeline.perform(action::Start{"app"});
        QCOMPARE(cluster.events<event::Refused>().at(0).refusal.reason, Refusal::Reason::RealConsumer);
    }

    void whatARealMemberCommitsPastIsNotCountedAsLost()
    {
        Cluster cluster("[[group]]\nname = 'g'\ncommit = 'after-record'\nauto.offset.reset = 'earliest'");
        cluster.send(2);
        cluster.wait(1s);
        cluster.timeline.perform(action::Stop{"g-1"});
        cluster.send(3);
        WireClient client(cluster.gateway, "g-1");
        cluster.admit(client);
        QCOMPARE(client.commit("orders", 0, 5), Error::None);
        const GroupStatus status = groupStatus(cluster.timeline.world(), cluster.group());
        QCOMPARE(status.outcome.processed, 2);
        QCOMPARE(status.outcome.lost, 0);
        QCOMPARE(status.partitions.at(0).owner.value().clientId, "g-1 (2)");
    }

    void whatIsDeletedBeforeARealMemberIsSentItStaysLost()
    {
        Cluster cluster;
        cluster.send(2);
        WireClient client(cluster.gateway, "app");
        cluster.admit(client);
        client.fetch("orders", 0, 0);
        QCOMPARE(client.commit("orders", 0, 1), Error::None);
        cluster.send(4);
        cluster.timeline.perform(action::DeleteRecords{"orders", PartitionId{0}, Offset{5}});
        const auto lost = [&cluster] { return groupStatus(cluster.timeline.world(), cluster.group()).outcome.lost; };
        QCOMPARE(lost(), 3);
        client.fetch("orders", 0, 5);
        QCOMPARE(client.commit("orders", 0, 6), Error::None);
        QCOMPARE(lost(), 3);
    }

    void membersNeedAnAssignorInCommon()
    {
        Cluster cluster("[[group]]\nname = 'g'\npartition.assignment.strategy = 'round-robin'");
        cluster.wait(1s);
        WireClient client(cluster.gateway, "app");
        client.join("g", "orders", "RoundRobinAssigner");
        QCOMPARE(client.joinError, Error::InconsistentGroupProtocol);
    }

    void badInputDropsOneConnectionAndSaysWhy()
    {
        using enum served::Reason;
        const auto one = [](const WireClient& client, gateway::Codec codec, std::int64_t size) {
            return client.batch({{"", std::string(indexOf(size), 'x')}}, codec);
        };
        using Attack = std::function<void(WireClient&)>;
        const std::vector<std::pair<served::Reason, Attack>> attacks{
            {Garbage, [](WireClient& it) { it.send("x"); }},
            {Garbage, [](WireClient& it) { it.send(it.request(3, {1}, [](auto& out) { out.int32(1'000'000); })); }},
            {UnknownRequest, [](WireClient& it) { it.send(it.request(71, {0}, [](auto&) { })); }},
            {UnknownRequest, [](WireClient& it) { it.send(it.request(1, {18}, [](auto&) { })); }},
            {AsksTooMuch,
             [](WireClient& it) {
                 it.send(
                     it.request(15, {0}, [](auto& out) { out.int32s(std::vector<int>(mostEntriesInRequest + 1)); }));
             }},
            {AsksTooMuch,
             [](WireClient& it) {
                 it.produce("orders", 0,
                            it.batch(std::vector<test::SentRecord>(mostRecordsInRequest + 1), gateway::Codec::Gzip));
             }},
            {ExpandsTooFar,
             [&](WireClient& it) { it.produce("orders", 0, one(it, gateway::Codec::Gzip, largestExpansion)); }},
            {ExpandsTooFar,
             [&](WireClient& it) { it.produce("orders", 0, one(it, gateway::Codec::Snappy, largestExpansion)); }},
            {ExpandsTooFar,
             [&](WireClient& it) { it.produce("orders", 0, one(it, gateway::Codec::Lz4, largestExpansion)); }},
            {ExpandsTooFar,
             [&](WireClient& it) { it.produce("orders", 0, one(it, gateway::Codec::Zstd, largestExpansion)); }},
        };
        for (const auto& [reason, attack] : attacks) {
            Cluster cluster;
            WireClient other(cluster.gateway, "other");
            WireClient client(cluster.gateway, "app");
            attack(client);
            QVERIFY(client.wasDropped());
            QCOMPARE(cluster.lastComplaint(), reason);
            QCOMPARE(other.produce("orders", 0, other.batch({{}})), std::pair(Error::None, Offset{0}));
        }
    }

    void whatKafkaHasAnErrorForGetsThat()
    {
        Cluster cluster;
        WireClient client(cluster.gateway, "app");
        std::string damaged = client.batch({{"k", "v"}});
        damaged.back() = 'x';
        QCOMPARE(client.produce("orders", 0, damaged).value().first, Error::CorruptMessage);
        QCOMPARE(client.produce("orders", 0, client.batch({{"", std::string(1'100'000, 'x')}})).value().first,
                 Error::MessageTooLarge);
        QCOMPARE(client.produce("orders", 1, client.batch({{}})).value().first, Error::UnknownTopicOrPartition);
        QCOMPARE(client.produce("orders", 0, client.batch({{.date = 7'200'000}})).value().first,
                 Error::InvalidTimestamp);
        const std::string versions = client.send(client.request(18, {99, true}, [](auto&) { })).value();
        QCOMPARE(static_cast<Error>(gateway::FieldReader(versions).int16()), Error::UnsupportedVersion);
        client.join(" ", "orders");
        QCOMPARE(client.joinError, Error::InvalidGroupId);
        QVERIFY(!client.wasDropped());
    }

    void lengthsAndConnectionsAreLimited()
    {
        Cluster cluster;
        const Gateway::Line line = cluster.gateway.open(BrokerId{1}).value();
        QCOMPARE(cluster.gateway.lengthOf(line, {"\0\x3d\x09\0", 4}), largestRequest);
        QCOMPARE(cluster.gateway.lengthOf(line, {"\0\x3d\x09\1", 4}), std::nullopt);
        QCOMPARE(cluster.lastComplaint(), served::Reason::RequestTooLarge);
        QCOMPARE(cluster.gateway.lengthOf(line, "GET "), std::nullopt);
        QCOMPARE(cluster.lastComplaint(), served::Reason::Garbage);
        for (std::int64_t count = 1; count < mostConnections; ++count) {
            QVERIFY(cluster.gateway.open(BrokerId{1}));
        }
        QVERIFY(!cluster.gateway.open(BrokerId{1}));
        QCOMPARE(cluster.lastComplaint(), served::Reason::TooManyConnections);
    }

    void anyVisitIsReplayedSavedAndReopenedWithoutItsClients()
    {
        std::set<std::size_t> kinds;
        const auto property = [&kinds](std::int64_t seed) {
            Scenario scenario = test::randomScenario(seed, {.building = seed % 4 == 0, .extras = seed % 2 == 0});
            dropDangling(scenario);
            Timeline live(scenario);
            test::Visitors visitors(live);
            test::Dice dice(seed, "visit");
            for (int act = 0; act < 500; ++act) {
                visitors.act(dice);
                if (const std::vector<TopicId> topics = topicIds(live.world()); dice.oneIn(40) && !topics.empty()) {
                    live.perform(action::Produce{.topic = nameOf(live.world(), topics.front()), .key = "k"});
                }
            }
            for (const Event& each : live.history().events(Importance::Notable).events()) {
                if (RealClientEvents::visit(each.body, [](const auto&) { })) {
                    kinds.insert(each.body.index());
                }
            }
            test::require(!live.world().limitReached(), "it ran away");
            Timeline sought = live;
            sought.seek(live.now() / 3);
            sought.seek(live.now());
            test::require(sought.world() == live.world(), "seeking gave another world");
            test::require(sought.history() == live.history(), "seeking gave another history");

            const std::string text = writeScenario(live.snapshot());
            const auto reread = readScenario(text);
            test::require(reread.has_value(), reread ? "" : reread.error().message);
            test::require(writeScenario(reread->scenario, text) == text, "saving again changed the file");
            Timeline reopened(reread->scenario);
            reopened.seek(live.now());
            test::require(reopened.world() == live.world(), "reopening gave another world");
        };
        QCOMPARE(test::firstFailure(60, property), "");
        QCOMPARE(kinds.size(), std::variant_size_v<RealClientEvents::Variant>);
    }

    void aJournalIsSafeInAnyOtherWorld()
    {
        const auto property = [](std::int64_t seed) {
            Scenario other = test::randomScenario(seed + 1000, {.building = true, .extras = true});
            other.journal = test::visited(test::randomScenario(seed, {}), seed, 300).journal;
            Timeline timeline(other);
            timeline.advanceTo(90s);
            test::require(!timeline.world().limitReached(), "it ran away");
        };
        QCOMPARE(test::firstFailure(30, property), "");
    }

    void actingInThePastDropsTheLaterCallsUntilItIsUndone()
    {
        Cluster cluster;
        WireClient client(cluster.gateway, "app");
        // Enough to fill several pieces of the journal.
        for (int second = 0; second < 10; ++second) {
            cluster.wait(1s);
            client.produce("orders", 0, client.batch({{"", std::string(7000, 'x')}}));
        }
        const auto endAt = [&cluster](Millis time) {
            cluster.timeline.seek(time);
            return offsetsOf(cluster.timeline.world(), served::first).end;
        };
        QCOMPARE(endAt(7500ms), Offset{7});
        cluster.send(1);
        QCOMPARE(endAt(10s), Offset{8});
        cluster.timeline.edit(&EditedScenario::undo);
        QCOMPARE(endAt(10s), Offset{10});
        cluster.timeline.edit(&EditedScenario::restart);
        QCOMPARE(endAt(10s), Offset{0});
    }

    void aSavedJournalSurvivesAnEditorAndReportsDamage()
    {
        const Scenario scenario = test::visited(Cluster().timeline.scenario(), 1, 100);
        const QString text = QString::fromStdString(writeScenario(scenario));
        const QString edited = "\ufeff# mine\n" + text + "\n[[topic]]\nname = 'later'\n";
        QVERIFY(readScenario(QString(edited).replace("\n", " \r\n").toStdString()).value().scenario.journal
                == scenario.journal);
        QCOMPARE(readScenario((edited + "nonsense = 1").toStdString()).error().line, edited.count('\n') + 1);
        const qsizetype inside = text.size() - 50;
        for (const QString& damaged : {text.first(inside), QString(text).remove(inside - 200, 4)}) {
            QVERIFY(readScenario(damaged.toStdString()).error().message.find("damaged or cut short")
                    != std::string::npos);
        }
    }

    void theLabWantsEachStepInItsTurn()
    {
        Cluster cluster;
        cluster.send(6);
        const auto step = [&cluster] {
            LabJudge judge;
            for (const Event& each : cluster.timeline.history().events(Importance::Routine).events()) {
                judge.see(each, cluster.timeline.world());
            }
            return judge.step();
        };
        std::optional<WireClient> client;
        const auto run = [&](std::int64_t from) {
            cluster.admit(client.emplace(cluster.gateway, "app"));
            client->fetch("orders", 0, from);
        };
        QCOMPARE(step(), LabStep::Join);
        run(0);
        QCOMPARE(step(), LabStep::Commit);
        client->commit("orders", 0, 3);
        client->leave();
        cluster.wait(10s);
        run(3);
        QCOMPARE(step(), LabStep::Die);
        cluster.wait(10s);
        QCOMPARE(step(), LabStep::Resume);
        run(4);
        QCOMPARE(step(), LabStep::Resume);
        client->fetch("orders", 0, 3);
        QCOMPARE(step(), LabStep::Replay);
        client->fetch("orders", 0, 2);
        QCOMPARE(step(), LabStep::Done);
    }
};

OFFSETLAB_SUITE("gateway", GatewayTest)
#include "tst_gateway.moc"
