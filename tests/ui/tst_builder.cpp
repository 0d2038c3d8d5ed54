#include "core/timeline/playback.h"
#include "tests/runner/suite.h"
#include "tests/ui/classroom.h"
#include "ui/cards/consumer_card.h"
#include "ui/cards/group_card.h"
#include "ui/cards/producer_card.h"
#include "ui/dialogs/item_dialog.h"
#include "ui/dialogs/send_dialog.h"
#include "ui/dialogs/settings_dialog.h"
#include "ui/session/scenario_file.h"

#include <QMessageBox>
#include <QTemporaryDir>

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {

/// Names the item in the dialog that is showing, and confirms. Returns its complaint, if it has one.
QString name(Classroom& room, const QString& text)
{
    const QPointer dialog = showing<ItemDialog>(room.window);
    auto* field = qobject_cast<QLineEdit*>(dialog->focusWidget());
    fillIn(field, text);
    QTest::keyClick(field, Qt::Key_Return);
    return showing<ItemDialog>(room.window) == dialog && dialog ? dialog->findChild<QLabel*>("fault")->text()
                                                                : QString();
}

void chooseFor(Classroom& room, const QString& item, const QString& entry)
{
    const QList<QPushButton*> menus = room.window.findChildren<QPushButton*>("itemMenu");
    chooseFrom(
        *std::ranges::find_if(menus, [&](const QWidget* each) { return each->accessibleName().endsWith(u' ' + item); }),
        entry);
}

SettingEditor& editor(const Classroom& room, const char* setting)
{
    return *showing<SettingsDialog>(room.window)->findChildren<SettingEditor*>(setting).last();
}

/// Returns the complaint, if there is one.
QString enter(const Classroom& room, const char* setting, const QString& text)
{
    const SettingEditor& row = editor(room, setting);
    fillIn(row.findChild<QLineEdit*>(), text);
    QTest::keyClick(row.findChild<QLineEdit*>(), Qt::Key_Return);
    return row.findChild<QLabel*>("fault")->text();
}

template <typename Panel>
qsizetype count(const Classroom& room)
{
    return room.window.findChildren<Panel*>().size();
}

} // namespace

class BuilderTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyBaseLook(); }

    void buildsAScenarioFromNothing()
    {
        Classroom room(tenRecords());
        room.type(Qt::Key_N, Qt::ControlModifier);
        QCOMPARE(count<LogView>(room), 0);
        QVERIFY_CONTAINS(room.banner(), "Add a topic");

        // A producer needs a topic, so that is asked for first.
        room.press("+ Producer");
        QCOMPARE(name(room, "parcels"), "");
        QCOMPARE(name(room, "van"), "");
        room.press("+ Group");
        QCOMPARE(name(room, "tracking"), "");
        room.press("+ Consumer");
        room.choose("itemMenu", "Add a partition", "parcels");
        QCOMPARE(room.log().stage().laneCount(), 4);

        // With classroom timings, a crash is noticed and records expire within a minute.
        room.wait(8s);
        room.press("Crash", "tracking-2");
        room.wait(52s);
        const World& world = room.session.world();
        QCOMPARE(room.text("state", "tracking"), "Stable");
        QVERIFY(room.text("processed", "tracking").toInt() >= 59);
        QVERIFY(world.broker().storedRecords() < 45);
        QVERIFY(world.broker().coordinator(GroupId{0}).owner({{}, PartitionId{3}}) != nullptr);

        const QTemporaryDir folder;
        room.window.files().saveTo(folder.filePath("built.toml"));
        const Playback saved = room.session.timeline().playback();
        room.choose("step", "Restart scene");
        QCOMPARE(count<ConsumerCard>(room), 2);
        QCOMPARE(room.log().stage().laneCount(), 4);

        Classroom other(tenRecords());
        other.window.files().openFile(folder.filePath("built.toml"));
        QVERIFY(other.session.timeline().playback() == saved);
    }

    void aNewProducersKeysReachEveryPartition()
    {
        for (const int partitions : {1, 2, 3, 7, 12}) {
            Classroom room(scenarioFrom("[[topic]]\nname = 't'\npartitions = " + std::to_string(partitions)));
            room.press("+ Producer");
            QCOMPARE(name(room, "van"), "");
            room.wait(5min);
            for (const TopicPartition each : partitionsOf(room.session.world(), TopicId{0})) {
                QVERIFY(!offsetsOf(room.session.world(), each).empty());
            }
        }
    }

    void removesAndUndoesEachKind()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        room.wait(5s);
        const QString stored = room.text("stored");
        room.choose("chartLines", "analytics per partition");
        chooseFor(room, "billing-1", "Remove");
        QCOMPARE(count<ConsumerCard>(room), 2);
        chooseFor(room, "analytics", "Remove");
        QCOMPARE(count<GroupCard>(room), 1);
        QCOMPARE(room.lane().tracks.size(), 1U);
        chooseFor(room, "shop", "Remove");
        room.wait(5s);
        QCOMPARE(count<ProducerCard>(room), 0);
        QCOMPARE(room.text("stored"), stored);
        room.click(&room.log(), room.lane().cell(Offset{0}).center().toPoint());
        chooseFor(room, "orders", "Remove");
        QVERIFY_CONTAINS(room.banner(), "With no other topic, billing went too.");
        QCOMPARE(count<LogView>(room) + count<GroupCard>(room), 0);

        room.scrubTo(2s);
        QCOMPARE(count<ConsumerCard>(room), 3);
        room.scrubTo(10s);
        QCOMPARE(count<LogView>(room), 0);
        for (int step = 0; step < 4; ++step) {
            room.type(Qt::Key_Z, Qt::ControlModifier);
        }
        QCOMPARE(count<ConsumerCard>(room) + count<ProducerCard>(room), 4);
        QVERIFY(!room.window.isWindowModified());
    }

    void aRenameHoldsForTheWholeRun()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        room.wait(10s);
        room.press("Crash", "billing-2");
        room.wait(10s);
        const QString duplicates = room.text("duplicates", "billing");
        chooseFor(room, "billing", "Rename");
        QVERIFY_CONTAINS(name(room, "analytics"), "is taken");
        QCOMPARE(name(room, "<b>R&D</b>"), "");
        QCOMPARE(room.text("duplicates", "<b>R&D</b>"), duplicates);
        chooseFor(room, "<b>R&D</b>-2", "Rename");
        QCOMPARE(name(room, "spare"), "");
        chooseFor(room, "orders", "Rename");
        QVERIFY_CONTAINS(name(room, "my orders"), "Kafka allows only");
        QCOMPARE(name(room, "sales"), "");
        QVERIFY(!room.session.player().isHeld());
        room.scrubTo(10s);
        QVERIFY_CONTAINS(room.banner(), "spare crashed.");
        QCOMPARE(room.log().accessibleName(), "Partitions of sales");
    }

    void aTypedKeyGoesWhereItsHashSays()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        room.choose("itemMenu", "Send a record", "orders");
        const auto* dialog = showing<SendDialog>(room.window);
        // Kafka's own test gives -790332482 for this key.
        fillIn(dialog->findChild<QLineEdit*>("key"), "foobar");
        fillIn(dialog->findChild<QLineEdit*>("value"), "hello");
        QCOMPARE(dialog->findChild<TextLine*>("sum")->text(), "hash 1357151166 mod 3 = P0");
        clickOn(buttonIn(*dialog, "Send"));
        const PartitionLog& log = room.session.world().broker().log(p0);
        QCOMPARE(log.find(log.offsets().end - 1)->key.bytes(), "foobar");
        QCOMPARE(log.find(log.offsets().end - 1)->value.bytes(), "hello");
        QVERIFY_CONTAINS(room.banner(), "The hash of its key, foobar, always chooses P0, unless partitions are added.");
        room.choose("itemMenu", "Add a partition", "orders");
        QCOMPARE(dialog->findChild<TextLine*>("sum")->text(), "hash 1357151166 mod 4 = P2");
    }

    void settingsShowHelpDefaultsAndDifferences()
    {
        Classroom room(tenRecords("auto.commit.interval.ms = '14s'"));
        chooseFor(room, "billing", "Settings");
        for (const Setting<ConsumerSettings>& setting : consumerSettings()) {
            if (setting.name.starts_with("share.")) {
                QVERIFY(room.window.findChild<SettingEditor*>(asText(setting.name)) == nullptr);
                continue;
            }
            const SettingEditor& row = editor(room, std::string(setting.name).c_str());
            QVERIFY(std::ranges::count(row.findChildren<QLabel*>(), asText(setting.help), &QLabel::text) == 1);
            QCOMPARE(row.findChild<QLabel*>("differs")->isVisible(),
                     setting.get(room.session.world().group(billing).settings) != setting.get({}));
        }
        const SettingEditor& interval = editor(room, "auto.commit.interval.ms");
        QVERIFY(interval.findChild<QLabel*>("differs")->isVisible());
        clickOn(buttonIn(interval, "Kafka's default: 5s"));
        QCOMPARE(room.session.world().group(billing).settings.autoCommitInterval, 5s);
        QVERIFY(!interval.findChild<QLabel*>("differs")->isVisible());
        room.session.undo();
        QCOMPARE(interval.findChild<QLineEdit*>()->text(), "14s");
    }

    void aBadSettingSaysWhyAndChangesNothing()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        chooseFor(room, "billing", "Settings");
        QVERIFY_CONTAINS(enter(room, "session.timeout.ms", "2s"), "must be a time from 6s to 30m");
        QVERIFY_CONTAINS(enter(room, "heartbeat.interval.ms", "7s"), "must stay below session.timeout.ms");
        QTest::keyClick(showing<SettingsDialog>(room.window), Qt::Key_Escape);
        chooseFor(room, "orders", "Settings");
        QVERIFY_CONTAINS(enter(room, "partitions", "2"), "can only add partitions");
        QVERIFY(!room.window.isWindowModified());
        QCOMPARE(enter(room, "partitions", " 5 "), "");
        QCOMPARE(room.log().stage().laneCount(), 5);
    }

    void aPartitionTooManyIsNotRecorded()
    {
        Classroom room(scenarioFrom("[[topic]]\nname = 't'\npartitions = 256"));
        room.choose("itemMenu", "Add a partition", "t");
        // Without a window manager, nothing else would part the message from the window.
        const QImage box = showing<QMessageBox>(room.window)->grab().toImage();
        QCOMPARE(box.pixelColor(0, box.height() / 2), Colours().faint);
        QVERIFY_CONTAINS(room.answer("OK"), "256 at most");
        QVERIFY(room.session.timeline().actions().empty());
    }

    void theScenesOwnSettingsHoldFromTheStart()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        room.wait(5s);
        room.type(Qt::Key_Comma, Qt::ControlModifier);
        QCOMPARE(enter(room, "title", "Week [*] 3"), "");
        QCOMPARE(room.window.windowHandle()->title(), "Week [*] 3* – Offset Lab");
        QCOMPARE(enter(room, "seed", "7"), "");
        Scenario reseeded = ScenarioFile::openingScene().scenario;
        reseeded.run.seed = 7;
        Timeline reference(reseeded);
        reference.advanceTo(5s);
        QVERIFY(room.session.world() == reference.world());
    }
};

OFFSETLAB_SUITE("builder", BuilderTest)
#include "tst_builder.moc"
