#include "tests/runner/suite.h"
#include "tests/ui/student.h"
#include "tests/ui/text_audit.h"
#include "ui/charts/lag_chart.h"
#include "ui/session/scenario_file.h"
#include "ui/stage/map_view.h"
#include "ui/stage/wire_layer.h"

#include <QScreen>

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {

std::vector<WireLayer::Drawn> wiresOf(const Classroom& room, GroupId group)
{
    std::vector<WireLayer::Drawn> wires = showing<WireLayer>(room.window)->wires();
    std::erase_if(wires, [group](const WireLayer::Drawn& each) { return each.group != group; });
    return wires;
}

/// What the screen holds, which grab() would paint afresh.
QImage onScreen(const QWidget& window)
{
    QCoreApplication::processEvents();
    return window.screen()->grabWindow(window.winId()).toImage();
}

void doubleClick(Classroom& room, const QWidget& widget, QPointF at)
{
    QTest::mouseDClick(room.window.windowHandle(), Qt::LeftButton, {}, widget.mapTo(&room.window, at.toPoint()));
    settleEvents();
}

StageView viewOf(Classroom& room)
{
    return room.window.view().options().view;
}

/// Six partitions, three groups and seven consumers, of which two groups fall behind.
Scenario sixByThree()
{
    return scenarioFrom(R"(
        broker.group.initial.rebalance.delay.ms = 0
        topic = [{ name = "parcels", partitions = 6 }]
        producer = [{ name = "depot", rate = 6 }]
        group = [{ name = "routing", consumers = 3, processing = "300ms", auto.offset.reset = "earliest" },
                 { name = "customs", consumers = 3, processing = "700ms", auto.offset.reset = "earliest" },
                 { name = "insurance", processing = "400ms", max.poll.records = 10, auto.offset.reset = "earliest" }]
    )");
}

} // namespace

/// The Logs and the Map, and the ways between the views.
class ViewsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyBaseLook(); }

    void aWireJoinsEachTrackToItsOwnerAndBreaksInACrash()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        room.wait(2s);
        const auto endsAt = [&room](const WireLayer::Drawn& wire, const char* consumer) {
            const QWidget* card = room.button("Crash", consumer)->parentWidget();
            const QPoint end = card->mapFromGlobal(showing<WireLayer>(room.window)->mapToGlobal(wire.to.toPoint()));
            return card->rect().adjusted(-3, 0, 0, 0).contains(end);
        };
        QVERIFY(endsAt(wiresOf(room, billing).at(0), "billing-1"));
        QVERIFY(endsAt(wiresOf(room, billing).at(2), "billing-2"));
        room.press("Crash", "billing-2");
        QCOMPARE(wiresOf(room, billing).at(0).wire.state, Wire::State::Live);
        QCOMPARE(wiresOf(room, billing).at(2).wire.state, Wire::State::Broken);
        room.wait(8s);
        QVERIFY(endsAt(wiresOf(room, billing).at(2), "billing-1"));
    }

    void aRebalanceMovesEveryWireOrOnlyThoseThatChangeHands_data()
    {
        QTest::addColumn<QString>("assignor");
        QTest::addColumn<int>("moved");
        QTest::newRow("eager") << "range" << 6;
        QTest::newRow("cooperative") << "cooperative-sticky" << 2;
    }

    void aRebalanceMovesEveryWireOrOnlyThoseThatChangeHands()
    {
        QFETCH(const QString, assignor);
        Scenario scenario =
            tenRecords("consumers = 2\npartition.assignment.strategy = '" + assignor.toStdString() + "'");
        scenario.topics.front().settings.partitions = 6;
        Classroom room(scenario, {1366, 768}, {.motion = true});
        MotionClock& clock = room.window.view().motionClock();
        clock.detachFromWallClock();
        std::set<PartitionId> movers;
        const auto watchFor = [&](Millis time) {
            for (; time > 0ms; time -= 100ms) {
                room.session.player().stepTick();
                clock.advance(100ms);
                for (const WireLayer::Drawn& each : wiresOf(room, billing)) {
                    if (each.reach < 1 || each.wire.state != Wire::State::Live) {
                        movers.insert(each.partition.partition);
                    }
                }
            }
        };
        watchFor(5s);
        movers.clear();
        room.session.perform(action::AddConsumer{"billing"});
        watchFor(6s);
        QTEST(static_cast<int>(movers.size()), "moved");
    }

    void aCommitTravelsBackBeforeItsFlagMoves()
    {
        Classroom room(firstLook(), {1366, 768}, {.motion = true});
        MotionClock& clock = room.window.view().motionClock();
        clock.detachFromWallClock();
        room.press("Poll");
        clock.advance(200ms);
        QVERIFY_CONTAINS(wordsOn(*showing<WireLayer>(room.window)), "|0");
        clock.advance(1s);
        room.press("Commit");
        clock.advance(300ms);
        QCOMPARE(wordsOn(*showing<WireLayer>(room.window)), "|3|");
        QCOMPARE(room.lane().track(billing).flag.text, "?");
        clock.advance(1s);
        QCOMPARE(room.lane().track(billing).flag.text, "3");
    }

    void whatTravelsLeavesNoTrace_data()
    {
        QTest::addColumn<bool>("goesBack");
        QTest::newRow("a change of pace") << false;
        QTest::newRow("a jump in time") << true;
    }

    void whatTravelsLeavesNoTrace()
    {
        QFETCH(const bool, goesBack);
        Classroom room(firstLook(), {1366, 768}, {.motion = true});
        MotionClock& clock = room.window.view().motionClock();
        clock.detachFromWallClock();
        room.wait(1s);
        room.press("Poll");
        clock.advance(130ms);
        auto* wires = showing<WireLayer>(room.window);
        QVERIFY_CONTAINS(wordsOn(*wires), "|0");
        if (goesBack) {
            room.session.goTo(0s);
        } else {
            room.session.player().setPlaying(true);
            wires->repaint();
            room.session.player().setPlaying(false);
        }
        clock.advance(1s);

        const QImage left = onScreen(room.window);
        QCOMPARE(left.size(), room.window.size());
        room.window.repaint();
        QCOMPARE(left, onScreen(room.window));
    }

    void aDroppedFlagStaysWhereItWasDropped()
    {
        Classroom room(tenRecords(), {1366, 768}, {.motion = true});
        room.window.view().motionClock().detachFromWallClock();
        room.wait(3s);
        for (int second = 0; second < 5; ++second) {
            room.window.view().motionClock().advance(1s);
        }
        room.drag(billing, Offset{2});
        QCOMPARE(room.lane().track(billing).flag.text, "2");
    }

    void theCloseUpOpensOnTheLatestCrashAndTheWorldKeepsItsRepeatInSight()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        room.wait(9s);
        room.press("Crash", "billing-2");
        room.wait(8s);
        QVERIFY_CONTAINS(wordsOn(room.window), "|again!|");
        room.show(StageView::CloseUp);
        QVERIFY_CONTAINS(wordsOn(room.window), "|P2 only|");
    }

    void offsetsStayReadableWithSixPartitionsAndThreeGroups()
    {
        Classroom room(sixByThree());
        room.wait(10min);
        QCOMPARE(room.log().visibleRegion().boundingRect(), room.log().rect());
        const std::vector<PaintedText> texts = paintedTexts(room.log());
        for (const TopicPartition partition : partitionsOf(room.session.world(), TopicId{0})) {
            const LaneLayout lane = room.lane(partition);
            const OffsetRange log = offsetsOf(room.session.world(), partition);
            std::int64_t counted = 0;
            for (const PaintedText& each : texts) {
                const QRectF cells(QPointF(lane.axis.left, lane.cells.top()),
                                   QPointF(lane.axis.x(log.end), lane.cells.bottom()));
                if (cells.contains(each.ink.center())) {
                    QVERIFY(each.pixelSize >= 12);
                    counted += each.text.startsWith(u'+') ? each.text.toInt() : 1;
                }
            }
            // Every record has its number written or is counted in a gap.
            QVERIFY(log.size() > 100);
            QCOMPARE(counted, log.size());
        }
    }

    void aLogThatFitsIsFoldedOnlyToShowWhatMustBeSeen()
    {
        const OffsetRange log{Offset{10}, Offset{20}};
        QVERIFY(OffsetAxis::choose({}, {Offset{2}}, log, 10) == RangeSet(log));
        const RangeSet shown = OffsetAxis::choose({Offset{2}}, {}, log, 10);
        QVERIFY(shown.contains(Offset{2}) && shown.contains(Offset{19}));
        QVERIFY(shown.count() < 10);
    }

    void flagsPointRightAndPositionsStayInTheirRow()
    {
        Classroom room(sixByThree());
        for (int second = 0; second < 40; ++second) {
            room.wait(1s);
            for (const TopicPartition partition : partitionsOf(room.session.world(), TopicId{0})) {
                const LaneLayout lane = room.lane(partition);
                for (const TrackLayout& track : lane.tracks) {
                    QVERIFY(!track.bookmark || std::abs(track.flag.body.left() - lane.axis.x(*track.bookmark)) < 0.01);
                    QVERIFY(track.row.contains(track.flag.body));
                }
            }
        }
    }

    void aGroupKeepsItsColourWhenAnotherGoesOrIsHidden()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        const auto colourOfFlag = [&room] {
            const QPointF corner = room.lane().track(analytics).flag.body.topLeft() + QPointF(3, 3);
            return room.log().grab().toImage().pixelColor(corner.toPoint());
        };
        QCOMPARE(colourOfFlag(), Colours().series(1));
        room.choose("itemMenu", "Hide", "Consumers of billing");
        settleEvents();
        QCOMPARE(room.lane().tracks.size(), 1U);
        QCOMPARE(colourOfFlag(), Colours().series(1));
        room.press("Show all");
        QCOMPARE(room.lane().tracks.size(), 2U);
        room.session.perform(action::RemoveGroup{"billing"});
        settleEvents();
        QCOMPARE(colourOfFlag(), Colours().series(1));
    }

    void goingBackToBeforeAChosenGroupAndANewConsumerCameIsSafe()
    {
        for (const StageView view : {StageView::Logs, StageView::CloseUp, StageView::Map}) {
            Classroom room(tenRecords("[[group]]\nname = 'b'\n[[group]]\nname = 'c'\n[[group]]\nname = 'd'"));
            room.show(view);
            room.wait(2s);
            for (const char* name : {"e", "f"}) {
                room.session.perform(action::AddGroup{{.name = name, .topics = {"orders"}}});
            }
            room.session.perform(action::AddConsumer{"billing"});
            room.window.view().set(&ViewOptions::hiddenGroups, {GroupId{5}});
            room.window.view().select(view == StageView::CloseUp ? Selection(ConsumerId{6}) : Selection(GroupId{4}));
            room.wait(2s);
            room.scrubTo(1s);
            QVERIFY(room.window.view().options().hiddenGroups.empty());
            QVERIFY(!wordsOn(room.window).contains("billing-2"));
        }
    }

    void aTopicCanBeShownAlone()
    {
        Classroom room(example("Exactly once"));
        room.choose("itemMenu", "Show only this", "invoices");
        settleEvents();
        QCOMPARE(room.window.findChildren<LogView*>().size(), 1);
        QCOMPARE(room.log().stage().topic(), TopicId{1});
    }

    void theLargeSceneOpensWholeOnTheMap()
    {
        Classroom room(tenRecords());
        room.session.open(ScenarioFile::load(":/scenarios/large.toml").value().scenario, Session::Start::Paused);
        room.wait(6s);
        QCOMPARE(viewOf(room), StageView::Map);
        const MapView& map = *showing<MapView>(room.window);
        const QRectF inSight = map.visibleRegion().boundingRect();
        QCOMPARE(map.map().rows.size(), 8U);
        for (const MapRow& row : map.map().rows) {
            QCOMPARE(row.cells.size(), 64U);
            for (const MapCell& cell : row.cells) {
                const QRectF place = map.rectOf(cell.partition.partition, row.group);
                QVERIFY(inSight.contains(place) && place.width() >= 12);
            }
        }

        const QRectF cell = map.rectOf(PartitionId{20}, GroupId{1});
        QTest::mouseMove(room.window.windowHandle(), map.mapTo(&room.window, cell.center().toPoint()));
        QTRY_VERIFY(map.findChild<QAbstractButton*>() != nullptr);
        room.press("Crash", "email-3");
        QVERIFY_CONTAINS(room.banner(), "email-3 crashed");
        room.wait(12s);
        const QString chart = wordsOn(*showing<LagChart>(room.window));
        QVERIFY_CONTAINS(chart, "email");
        QVERIFY(!chart.contains("billing"));
    }

    void aDoubleClickGoesCloserAndEscapeGoesBack()
    {
        constexpr TopicPartition p4{TopicId{0}, PartitionId{4}};
        Classroom room(sixByThree());
        room.wait(20s);
        room.show(StageView::Map);
        const MapView* map = showing<MapView>(room.window);
        doubleClick(room, *map, map->rectOf(p4.partition, GroupId{1}).center());
        QCOMPARE(viewOf(room), StageView::Logs);
        QVERIFY(room.window.view().selection() == Selection(SelectedLag{GroupId{1}, p4}));

        doubleClick(room, room.log(), room.lane(p4).track(GroupId{2}).label.center());
        QCOMPARE(viewOf(room), StageView::CloseUp);
        QVERIFY(room.log().stage().lanes() == std::vector{p4.partition});
        QVERIFY(room.log().stage().groups() == std::vector{GroupId{2}});

        room.type(Qt::Key_Escape);
        QCOMPARE(viewOf(room), StageView::Logs);
        room.type(Qt::Key_Escape);
        QCOMPARE(viewOf(room), StageView::Map);
    }

    void theMapIsWorkedFromTheKeyboardAndItsSelectionCarriesOver()
    {
        Classroom room(sixByThree());
        room.wait(20s);
        room.type(Qt::Key_3);
        auto* map = showing<MapView>(room.window);
        map->setFocus();
        room.type(Qt::Key_Down);
        room.type(Qt::Key_Right);
        QVERIFY_CONTAINS(map->spoken(), QRegularExpression("^customs on P1: lag .* owned by customs-1"));
        room.type(Qt::Key_Tab);
        room.type(Qt::Key_Return);
        QVERIFY_CONTAINS(map->spoken(), "customs-1, which is down");
        room.type(Qt::Key_1);
        QVERIFY(room.log().stage().lanes() == std::vector{PartitionId{1}});
        QVERIFY(room.button("Restart", "customs-1")->isEnabled());
    }
};

OFFSETLAB_SUITE("views", ViewsTest)
#include "tst_views.moc"
