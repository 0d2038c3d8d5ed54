#include "core/broker/offsets_topic.h"
#include "core/client/partitioner.h"
#include "core/protocol/assignor.h"
#include "core/protocol/key_hash.h"
#include "core/world/world.h"
#include "tests/core/support/scene.h"
#include "tests/runner/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

#include <array>
#include <set>

using namespace offsetlab;
using namespace offsetlab::test;
using namespace std::chrono_literals;

namespace {

/// What Kafka's own code gave, as scripts/conformance has recorded it.
QJsonArray kafkaVectors(const char* name)
{
    return QJsonDocument::fromJson(QByteArray::fromStdString(projectFile("tests/conformance/vectors.json")))[name]
        .toArray();
}

TopicId topicIdOf(const QString& name, QStringList& known)
{
    if (!known.contains(name)) {
        known << name;
    }
    return static_cast<TopicId>(known.indexOf(name));
}

std::vector<Subscription> subscriptionsIn(const QJsonObject& members, QStringList& topics)
{
    std::vector<Subscription> subscriptions;
    for (const QString& id : members.keys()) {
        Subscription& added = subscriptions.emplace_back(Subscription{id.toStdString()});
        if (const QJsonValue instance = members[id]["instance_id"]; instance.isString()) {
            added.instanceId = instance.toString().toStdString();
        }
        for (const auto& topic : members[id]["topics"].toArray()) {
            added.topics.push_back(topicIdOf(topic.toString(), topics));
        }
    }
    return subscriptions;
}

Assignment assignmentIn(const QJsonObject& members, QStringList& topics)
{
    Assignment assignment;
    for (const QString& id : members.keys()) {
        std::vector<TopicPartition>& share = assignment[id.toStdString()];
        for (const auto& partition : members[id].toArray()) {
            const QStringList parts = partition.toString().split(u'-');
            share.push_back({topicIdOf(parts[0], topics), PartitionId{parts[1].toInt()}});
        }
        std::ranges::sort(share);
    }
    return assignment;
}

std::vector<std::int32_t> choices(int count, const Payload& key, const ProducerSettings& settings)
{
    Partitioner partitioner(Random(1, "test"));
    std::vector<std::int32_t> chosen(static_cast<std::size_t>(count));
    std::ranges::generate(chosen, [&] { return number(partitioner.choose(key, 3, settings, Millis{0})); });
    return chosen;
}

Scene producing(const std::string& settings)
{
    return Scene({.group = "running = false", .rest = "[[producer]]\nname = 'shop'\n" + settings});
}

std::int64_t produced(const Scene& scene)
{
    return number(scene.world().broker().log(orders()).offsets().end);
}

} // namespace

/// Where and when records are written, and which member gets which partition.
class PlacementTest : public QObject {
    Q_OBJECT

private slots:
    void hashesMatchKafkas()
    {
        const QJsonArray cases = kafkaVectors("hashes");
        QVERIFY(!cases.isEmpty());
        for (const QJsonValue each : cases) {
            QCOMPARE(murmur2(QByteArray::fromHex(each["hex"].toString().toLatin1()).toStdString()),
                     each["murmur2"].toInt());
        }
    }

    void keysLandWhereKafkaPutsThem()
    {
        const QJsonArray cases = kafkaVectors("keys");
        QVERIFY(!cases.isEmpty());
        for (const QJsonValue each : cases) {
            const std::string key = each["key"].toString().toStdString();
            for (const QString& count : each["partition"].toObject().keys()) {
                QCOMPARE(number(partitionForKey(key, count.toInt())), each["partition"][count].toInt());
            }
        }
    }

    void rangeAssignmentsMatchKafkas()
    {
        const QJsonArray cases = kafkaVectors("assignments");
        QVERIFY(!cases.isEmpty());
        for (const QJsonValue each : cases) {
            QStringList topics;
            std::map<TopicId, std::int32_t> counts;
            for (const QString& topic : each["partitions"].toObject().keys()) {
                counts[topicIdOf(topic, topics)] = each["partitions"][topic].toInt();
            }
            const Assignment actual = assignByRange(subscriptionsIn(each["members"].toObject(), topics), counts);
            QVERIFY2(actual == assignmentIn(each["range"].toObject(), topics),
                     QJsonDocument(each.toObject()).toJson(QJsonDocument::Compact).constData());
        }
    }

    void roundRobinAssignmentsMatchKafkas()
    {
        const QJsonArray cases = kafkaVectors("assignments");
        QVERIFY(!cases.isEmpty());
        for (const QJsonValue each : cases) {
            QStringList topics;
            TopicSizes sizes;
            for (const QString& topic : each["partitions"].toObject().keys()) {
                sizes.emplace_back(topicIdOf(topic, topics), each["partitions"][topic].toInt());
            }
            const Assignment actual = assignByRoundRobin(subscriptionsIn(each["members"].toObject(), topics), sizes);
            QVERIFY2(actual == assignmentIn(each["roundrobin"].toObject(), topics),
                     QJsonDocument(each.toObject()).toJson(QJsonDocument::Compact).constData());
        }
    }

    void groupsMapWhereKafkaPutsThem()
    {
        const QJsonArray cases = kafkaVectors("groups");
        QVERIFY(!cases.isEmpty());
        for (const QJsonValue each : cases) {
            const std::string group = each["group"].toString().toStdString();
            QCOMPARE(javaHashCode(group), each["hash"].toInt());
            QCOMPARE(number(OffsetsTopic::partitionFor(group)), each["partition"].toInt());
        }
    }

    void aGroupNameIsHashedByItsUtf16Units()
    {
        QCOMPARE(javaHashCode("ab"), 31 * 'a' + 'b');
        QCOMPARE(javaHashCode("é"), 0xe9);
        QCOMPARE(javaHashCode("🛒"), 31 * 0xd83d + 0xded2);
        QCOMPARE(javaHashCode("a//b/"), (((31 * 'a' + '/') * 31 + '/') * 31 + 'b') * 31 + '/');
        // Masking the sign bit would give 5 instead.
        QCOMPARE(javaHashCode("payroll"), -786522843);
        QCOMPARE(number(OffsetsTopic::partitionFor("payroll")), 43);
    }

    void roundRobinDealsToStaticMembersFirstAndSkipsNonSubscribers()
    {
        const std::vector<TopicId> both{TopicId{0}, TopicId{1}};
        const auto clicks = [](std::int32_t index) { return TopicPartition{TopicId{1}, PartitionId{index}}; };
        QCOMPARE(assignByRoundRobin({{"a", {}, both}, {"b", {}, {TopicId{0}}}, {"z", "fixed", both}},
                                    {{TopicId{0}, 4}, {TopicId{1}, 3}}),
                 (Assignment{{"z", {orders(0), orders(3), clicks(1)}},
                             {"a", {orders(1), clicks(0), clicks(2)}},
                             {"b", {orders(2)}}}));
    }

    void theLaterOfTwoClaimsToAPartitionHolds()
    {
        const std::vector<TopicId> topics{TopicId{0}};
        QCOMPARE(
            assignStickily({{"a", {}, topics, {orders(0)}, 3}, {"b", {}, topics, {orders(0)}, 4}}, {{TopicId{0}, 2}}),
            (Assignment{{"a", {orders(1)}}, {"b", {orders(0)}}}));
    }

    // The values come from a separate MurmurHash2: every length of tail, and bytes with the top bit set.
    void hashesEveryLengthOfKey()
    {
        QCOMPARE(murmur2("c-10"), -502622711);
        QCOMPARE(murmur2("c-101"), 46721467);
        QCOMPARE(murmur2("c-1024"), -1633235189);
        QCOMPARE(murmur2("c-10240"), -1185766323);
        QCOMPARE(murmur2("Zoë-ü"), -1128798028);
        QCOMPARE(number(partitionForKey("c-101", 7)), 2);
    }

    void rangeGivesConsecutiveRunsWithExtrasToTheFirst()
    {
        const std::vector<TopicId> topics{TopicId{0}};
        const Assignment actual = assignByRange({{"b", {}, topics}, {"a", {}, topics}, {"c"}}, {{TopicId{0}, 5}});
        QCOMPARE(actual,
                 (Assignment{{"a", {orders(0), orders(1), orders(2)}}, {"b", {orders(3), orders(4)}}, {"c", {}}}));
    }

    void membersSortAsStrings()
    {
        QCOMPARE(Scene({.group = "consumers = 10", .topic = "partitions = 3"}).owners(),
                 "billing-1 billing-10 billing-2");
    }

    void roundRobinIgnoresKeys()
    {
        QCOMPARE(choices(5, Payload("key"), {.partitioner = PartitionerKind::RoundRobin}),
                 (std::vector{0, 1, 2, 0, 1}));
    }

    void anEmptyKeyIsHashed()
    {
        QCOMPARE(choices(20, Payload(""), {.batchSize = 0}), std::vector(20, number(partitionForKey("", 3))));
    }

    void recordsWithoutAKeyStickForABatch()
    {
        const std::vector<std::int32_t> chosen = choices(120, Payload(), {.size = 100, .batchSize = 400});
        for (std::size_t i = 0; i < chosen.size(); ++i) {
            QCOMPARE(chosen[i], chosen[i - i % 4]);
        }
        QCOMPARE(std::set(chosen.begin(), chosen.end()), (std::set{0, 1, 2}));
    }

    void fractionalRatesDoNotDrift()
    {
        Scene slow = producing("rate = 0.3");
        QCOMPARE(produced(slow.at(3333ms)), 0);
        QCOMPARE(produced(slow.at(3334ms)), 1);
        QCOMPARE(produced(slow.at(1000s)), 300);
        QCOMPARE(produced(producing("rate = 2500.5").at(2s)), 5001);
        QCOMPARE(produced(producing("rate = 0").at(1h)), 0);
    }

    void aNewRateKeepsTheProgressMade()
    {
        Scene scene = producing("rate = 0.1");
        scene.at(5s).perform(action::Set{Scope::Producer, "shop", {{"rate", 1.0}}});
        QCOMPARE(produced(scene.at(5499ms)), 0);
        QCOMPARE(produced(scene.at(5500ms)), 1);
    }

    void eachKeyCyclesThroughTheValues()
    {
        Scene scene = producing("keys = ['a', 'b']\nvalues = ['new', 'paid', 'sent']");
        const PartitionLog& log = scene.at(30s).world().broker().log(orders());
        const std::array<std::string_view, 3> values{"new", "paid", "sent"};
        std::map<std::string_view, std::size_t> seen;
        for (const Record& record : test::recordsIn(log.fetch(Offset{0}, 1'000'000))) {
            QCOMPARE(record.value.bytes(), values.at(seen[record.key.bytes()]++ % 3));
        }
        QCOMPARE(seen.size(), 2U);
    }
};

OFFSETLAB_SUITE("placement", PlacementTest)
#include "tst_placement.moc"
