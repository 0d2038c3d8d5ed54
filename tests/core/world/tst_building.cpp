#include "core/files/scenario_reader.h"
#include "core/files/setting_text.h"
#include "core/scenario/classroom.h"
#include "core/scenario/editing.h"
#include "core/scenario/roster.h"
#include "core/views/setting_sheet.h"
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

using Reason = Refusal::Reason;

constexpr auto secondTopic = "[[topic]]\nname = 'refunds'\n";

QString castOf(const World& world)
{
    QStringList names;
    for (const Subject& subject : subjectsOf(world)) {
        names << QString::fromStdString(subject.name);
    }
    return names.join(' ').trimmed();
}

/// None unless the action is refused and changes nothing.
std::optional<Reason> refusalIn(Scene scene, const Action& action)
{
    const World before = scene.world();
    const std::vector<Event>& refusals = scene.perform(action).timeline().refusals();
    return refusals.empty() || scene.world() != before
               ? std::nullopt
               : std::optional(std::get<event::Refused>(refusals.back().body).refusal.reason);
}

/// Every record, commit and count, and no name.
std::pair<std::vector<std::vector<PartitionLog>>, Ledger> substanceOf(const Scenario& scenario)
{
    Timeline timeline(scenario, Timeline::Keep::Nothing);
    timeline.advanceTo(scenario.run.duration);
    std::vector<std::vector<PartitionLog>> logs;
    for (const Topic& topic : timeline.world().broker().topics()) {
        logs.push_back(topic.partitions);
    }
    return {logs, timeline.world().ledger()};
}

void requireOnlyLivePartitions(const World& world)
{
    for (const Consumer& consumer : world.consumers()) {
        for (const TopicPartition partition : consumerStatus(world, consumer.identity.id).partitions) {
            require(!world.broker().topic(partition.topic).removed, "a consumer shows a topic that is gone");
        }
    }
}

} // namespace

class BuildingTest : public QObject {
    Q_OBJECT

private slots:
    void whatIsAddedStartsAtOnce()
    {
        Scene scene({});
        scene.at(10s).perform(action::AddTopic{classroom::topic("refunds", 2)});
        scene.perform(action::AddProducer{classroom::producer("app", "refunds")});
        scene.perform(action::AddGroup{classroom::group("audit", {}, 2)}).at(15'900ms);
        QCOMPARE(castOf(scene.world()), "orders refunds app billing billing-1 audit audit-1 audit-2");
        QCOMPARE(scene.world().broker().storedRecords(), 5);
        QCOMPARE(groupStatus(scene.world(), GroupId{1}).outcome.processed, 5);
        QCOMPARE(scene.last<event::Added>().topics, (std::vector<std::string>{"orders", "refunds"}));
        QCOMPARE(scene.group().partitions.size(), 1U);
    }

    void aTopicTakesWithItWhatHadNoOther()
    {
        Scene scene({.rest = std::string(secondTopic)
                             + "[[producer]]\nname = 'app'\ntopic = 'refunds'\n"
                               "[[group]]\nname = 'audit'\ntopics = ['refunds']"});
        scene.at(5s).perform(action::RemoveTopic{"refunds"});
        QCOMPARE(scene.last<event::Removed>().alongWith, (std::vector<std::string>{"app", "audit"}));
        scene.produce(2).at(10s);
        QCOMPARE(castOf(scene.world()), "orders billing billing-1");
        QCOMPARE(scene.owners(), "billing-1");
        QCOMPARE(scene.outcome().processed, 2);
    }

    void aRemovedProducerLeavesItsRecords()
    {
        Scene scene({.rest = "[[producer]]\nname = 'shop'"});
        scene.at(3500ms).perform(action::RemoveProducer{"shop"}).at(10s);
        QCOMPARE(scene.world().broker().storedRecords(), 3);
        QCOMPARE(castOf(scene.world()), "orders billing billing-1");
    }

    void aGroupAddedAgainHasNoBookmarks()
    {
        Scene scene({.group = "commit = 'after-record'"});
        scene.produce(3).at(1s).perform(action::RemoveGroup{"billing"});
        QCOMPARE(castOf(scene.world()), "orders");
        scene.perform(action::AddGroup{classroom::group("billing", {"orders"}, 1)}).at(4s);
        QCOMPARE(groupStatus(scene.world(), *scene.world().findGroup("billing")).outcome,
                 (Outcome{.processed = 3, .effects = 3}));
    }

    void aRemovedConsumerLeavesCleanlyAndKeepsItsNumber()
    {
        Scene scene({.group = "consumers = 2", .topic = "partitions = 2"});
        scene.at(3s).perform(action::RemoveConsumer{"billing-2"}).at(4s);
        QCOMPARE(scene.owners(), "billing-1 billing-1");
        scene.perform(action::AddConsumer{"billing"}).at(6s);
        QCOMPARE(scene.owners(), "billing-1 billing-3");
    }

    void addedPartitionsAreFoundAtTheNextMetadataRefresh()
    {
        Scene scene({.group = "metadata.max.age.ms = '10s'"});
        scene.at(13s).perform(action::AddPartitions{"orders", 2}).produce(3, 1);
        QCOMPARE(scene.last<event::PartitionsAdded>().notices.at(0).in, 7s);
        QCOMPARE(scene.at(19'999ms).owners(), "billing-1 -");
        QCOMPARE(scene.at(20s).owners(), "billing-1 billing-1");
        QCOMPARE(scene.at(60s).outcome(), (Outcome{.processed = 3, .effects = 3}));
        QCOMPARE(scene.timesOf<event::MetadataChanged>(), std::vector<Millis>{20s});
    }

    void latestLosesWhatAnAddedPartitionGotBeforeItWasFound()
    {
        Scene scene({.group = "metadata.max.age.ms = '10s'", .reset = "latest"});
        scene.at(3s).perform(action::AddPartitions{"orders", 2}).produce(3, 1);
        QCOMPARE(scene.at(9999ms).outcome().lost, 0);
        QCOMPARE(scene.at(10s).produce(1, 1).at(11s).outcome(), (Outcome{.processed = 1, .lost = 3, .effects = 1}));
    }

    void whatCannotBeBuiltIsRefused()
    {
        Scene scene({.topic = "partitions = 2", .rest = "[[producer]]\nname = 'shop'\nrate = 0"});
        const auto named = [](std::vector<std::string> consumers) {
            return action::AddGroup{{.name = "audit", .settings = {2}, .consumerNames = std::move(consumers)}};
        };
        QCOMPARE(refusalIn(scene, action::AddTopic{{"orders"}}), Reason::NameTaken);
        QCOMPARE(refusalIn(scene, action::AddProducer{{"shop", "orders"}}), Reason::NameTaken);
        QCOMPARE(refusalIn(scene, action::AddProducer{{"app", "refunds"}}), Reason::UnknownName);
        QCOMPARE(refusalIn(scene, action::AddGroup{{"billing"}}), Reason::NameTaken);
        QCOMPARE(refusalIn(scene, action::AddGroup{{"audit", {"orders", "refunds"}}}), Reason::UnknownName);
        QCOMPARE(refusalIn(scene, named({"ann", "billing-1"})), Reason::NameTaken);
        QCOMPARE(refusalIn(scene, named({"ann", "ann"})), Reason::NameTaken);
        QCOMPARE(refusalIn(scene, action::AddPartitions{"orders", 2}), Reason::NotAnIncrease);
        QCOMPARE(refusalIn(scene, action::AddPartitions{"orders", mostPartitions + 1}), Reason::BadSetting);
        scene.perform(action::RemoveTopic{"orders"});
        QCOMPARE(refusalIn(scene, action::AddGroup{{"audit"}}), Reason::NoTopic);
        QCOMPARE(refusalIn(scene, action::AddPartitions{"orders", 3}), Reason::UnknownName);
        QCOMPARE(refusalIn(scene, action::RemoveTopic{"orders"}), Reason::UnknownName);
        QCOMPARE(refusalIn(scene, action::RemoveProducer{"shop"}), Reason::UnknownName);
        QCOMPARE(refusalIn(scene, action::RemoveGroup{"billing"}), Reason::UnknownName);
        QCOMPARE(refusalIn(scene, action::RemoveConsumer{"billing-1"}), Reason::UnknownName);
    }

    void aFaultyBuildingActionIsAnErrorAtItsLine_data()
    {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* keys, const char* message) { QTest::newRow(message) << keys << message; };
        row("do = 'add-topic'\nname = 'my orders'", "Kafka does not allow");
        row("do = 'add-topic'\nname = 'refunds'\npartitions = 0", "partitions must be");
        row("do = 'add-producer'\nname = ' '", "name cannot be empty");
        row("do = 'add-producer'\nname = 'app'\ntopic = 'order'", R"(no topic named "order")");
        row("do = 'add-group'\nname = 'audit'\ntopics = []", "at least one topic");
        row("do = 'add-group'\nname = 'audit'\nnames = ['']", "a consumer's name cannot be empty");
        row("do = 'add-group'\nname = 'audit'\nheartbeat.interval.ms = '1m'", "must be less than");
        row("do = 'add-partitions'\ntotal = 257", "total must be");
        row("do = 'remove-topic'\ntopic = 'refunds'", R"(no topic named "refunds")");
        row("do = 'remove-producer'\nproducer = 'shop'", "no producer named");
        row("do = 'remove-group'\ngroup = 'biling'", "no group named");
        row("do = 'remove-consumer'\nconsumer = 'billing-2'", "no consumer named");
    }

    void aFaultyBuildingActionIsAnErrorAtItsLine()
    {
        QFETCH(QString, keys);
        QFETCH(QString, message);
        const std::string text = SceneText{.rest = "[[action]]\nat = 0\n" + keys.toStdString()}.toml();
        const auto loaded = readScenario(text);
        QVERIFY(!loaded);
        QVERIFY2(QString::fromStdString(loaded.error().message).contains(message), loaded.error().message.c_str());
        QCOMPARE(loaded.error().line, std::ranges::count(text, '\n') + 1);
    }

    void nothingStillShowsARemovedTopic()
    {
        Scene scene({.rest = secondTopic});
        scene.at(1s).crash().perform(action::RemoveTopic{"refunds"});
        QCOMPARE(scene.consumer().partitions, std::vector{orders()});

        const auto property = [](std::int64_t seed) {
            Timeline timeline(randomScenario(seed, {.building = true, .extras = seed % 4 < 2}),
                              Timeline::Keep::Nothing);
            for (const TimedAction& each : timeline.actions()) {
                timeline.advanceTo(each.at);
                requireOnlyLivePartitions(timeline.world());
            }
        };
        QCOMPARE(firstFailure(40, property), "");
    }

    void aRenameChangesNoRecordAndNoOutcome()
    {
        const auto property = [](std::int64_t seed) {
            const Scenario original = randomScenario(seed, {.building = true, .extras = seed % 4 < 2});
            Scenario scenario = original;
            char letter = 'z';
            for (const Subject& subject : subjectsOf(original)) {
                if (!subject.name.empty()) {
                    // Round robin deals topics in the order of their names, as in Kafka.
                    const std::string name =
                        subject.scope == Scope::Topic ? "new-" + subject.name : letter-- + std::to_string(seed);
                    require(!checkRename(scenario, subject, name), "a free name was refused");
                    scenario = renamed(scenario, subject, name);
                    require(!Roster(scenario).has(subject), "the old name is still there");
                }
            }
            require(substanceOf(scenario) == substanceOf(original), "the run differs");
        };
        QCOMPARE(firstFailure(40, property), "");
    }

    void aRenameBackLeavesNoTrace()
    {
        const Scenario scenario = scenarioFrom(projectFile("tests/conformance/cases/auto-commit-crash-repeats.toml"));
        for (const Subject& subject : subjectsOf(World(scenario))) {
            if (!subject.name.empty()) {
                QVERIFY(renamed(renamed(scenario, subject, "x"), {subject.scope, "x"}, subject.name) == scenario);
            }
        }
    }

    void aNewNameMustBeFreeForTheWholeRun()
    {
        Scene scene({.group = "names = ['audit-1']\nconsumers = 2"});
        scene.at(5s).perform(action::AddTopic{{"refunds"}}).perform(action::RemoveTopic{"refunds"});
        const Scenario& scenario = scene.timeline().scenario();
        QCOMPARE(checkRename(scenario, {Scope::Topic, "orders"}, "refunds"), NameFault::Taken);
        QCOMPARE(checkRename(scenario, {Scope::Topic, "orders"}, "my orders"), NameFault::NotATopicName);
        QCOMPARE(checkRename(scenario, {Scope::Group, "billing"}, " "), NameFault::Empty);
        QCOMPARE(checkRename(scenario, {Scope::Consumer, "billing-2"}, "audit-1"), NameFault::Taken);
        QCOMPARE(checkRename(scenario, {Scope::Consumer, "billing-2"}, "billing-3"), NameFault::Taken);
        QCOMPARE(checkRename(scenario, {Scope::Consumer, "audit-1"}, "billing-1"), std::nullopt);
        QCOMPARE(checkRename(scenario, {Scope::Group, "billing"}, "orders"), std::nullopt);
    }

    void aConsumerIsRenamedInEveryGroupThatHadItsName()
    {
        Scene scene({.group = "names = ['ann']"});
        scene.perform(action::RemoveGroup{"billing"});
        scene.perform(action::AddGroup{{.name = "audit", .consumerNames = {"ann"}}});
        const Timeline timeline(renamed(scene.timeline().scenario(), {Scope::Consumer, "ann"}, "bob"));
        QCOMPARE(castOf(timeline.world()), "orders audit bob");
    }

    void aSettingIsReadBackAsItIsShown()
    {
        const auto property = [](std::int64_t seed) {
            Scenario scenario = randomScenario(seed, {.building = true, .extras = seed % 4 < 2});
            scenario.run.title = awkwardTexts()[indexOf(seed) % awkwardTexts().size()];
            scenario.producers[0].settings.values = {scenario.run.title};
            for (const Subject& subject : subjectsOf(scenario)) {
                for (const auto& [info, value, byDefault] : declaredSettings(scenario, subject)) {
                    for (const SettingValue& each : {value, byDefault}) {
                        const std::string shown = showSetting(*info, each);
                        require(parseSetting(*info, shown) == each, std::string(info->name) + " = " + shown);
                    }
                }
            }
        };
        QCOMPARE(firstFailure(30, property), "");
    }

    void aMistypedSettingSaysWhatIsAccepted()
    {
        const SettingInfo& keys = *findSetting(producerSettings(), "keys");
        const SettingInfo& rate = *findSetting(producerSettings(), "rate");
        QVERIFY(parseSetting(keys, " a,, b c ,") == SettingValue(std::vector<std::string>{"a", "b c"}));
        QVERIFY(parseSetting(keys, "[1").error().starts_with("keys must be a list"));
        QVERIFY(parseSetting(keys, "[1]").error().starts_with("keys must be a list"));
        for (const char* text : {"", "fast", "-1", "nan", "1e9"}) {
            QVERIFY(parseSetting(rate, text).error().starts_with("rate must be a number from 0 to 100000"));
        }
    }
};

OFFSETLAB_SUITE("building", BuildingTest)
#include "tst_building.moc"
