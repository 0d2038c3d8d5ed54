#include "tests/runner/suite.h"
#include "tests/ui/classroom.h"
#include "ui/session/scenario_file.h"
#include "ui/stage/log_painter.h"

#include <QWheelEvent>

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {

void turnWheel(LogView& log, QPointF at, int notches, Qt::KeyboardModifiers modifiers)
{
    QWheelEvent event(at, log.mapToGlobal(at), {}, {0, notches * QWheelEvent::DefaultDeltasPerStep}, Qt::NoButton,
                      modifiers, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(&log, &event);
}

} // namespace

class StageTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyBaseLook(); }

    void noBookmarkIsOutOfSight_data()
    {
        QTest::addColumn<QSize>("size");
        QTest::addColumn<int>("partitions");
        QTest::addColumn<bool>("keepsAll");
        for (const QSize size : {QSize(1366, 768), QSize(1920, 1080)}) {
            for (const int partitions : {1, 3, 12}) {
                QTest::addRow("%d wide, %d, expiring", size.width(), partitions) << size << partitions << false;
                QTest::addRow("%d wide, %d, kept", size.width(), partitions) << size << partitions << true;
            }
        }
    }

    void noBookmarkIsOutOfSight()
    {
        QFETCH(const QSize, size);
        QFETCH(const int, partitions);
        QFETCH(const bool, keepsAll);
        Scenario scenario = ScenarioFile::openingScene().scenario;
        scenario.topics[0].settings.partitions = partitions;
        if (keepsAll) {
            scenario.topics[0].settings.retentionTime = unlimitedTime;
        }
        Classroom room(scenario, size);
        room.wait(10min);
        QCOMPARE(room.window.size(), size);
        const QRectF inSight = room.log().visibleRegion().boundingRect();
        for (const TopicPartition partition : room.session.world().partitionsOf(TopicId{0})) {
            const LaneLayout lane = room.lane(partition);
            const OffsetRange log = room.session.world().broker().log(partition).offsets();
            QVERIFY(lane.axis.x(log.begin) >= lane.axis.left && lane.axis.x(log.end) <= lane.axis.right + 0.01);
            for (const TrackLayout& track : lane.tracks) {
                QVERIFY(inSight.contains(track.flag.body));
                QVERIFY(!track.flag.body.intersects(track.lag));
                QVERIFY(track.flag.text.endsWith(asText(room.committed(track.group, partition))));
            }
        }
    }

    void zoomingPinsFlagsAtEitherEdge()
    {
        Classroom room(tenRecords("commit = 'after-batch'\n[[group]]\nname = 'analytics'\nrunning = false\n"
                                  "[[action]]\nat = 0\ndo = 'produce'\ncount = 190\n"
                                  "[[action]]\nat = 0\ndo = 'reset-offsets'\ngroup = 'analytics'\nto = 3"));
        room.wait(30s);
        room.choose("camera", "whole log");
        const QPointF middle(room.lane().axis.x(Offset{100}), room.lane().cells.center().y());
        turnWheel(room.log(), middle, 6, Qt::ControlModifier);
        QCOMPARE(room.lane().axis.boundaryNear(middle.x()), Offset{100});
        QCOMPARE(room.lane().track(billing).flag.text, "200›");
        QCOMPARE(room.lane().track(analytics).flag.text, "‹3");

        turnWheel(room.log(), middle, 100, Qt::ShiftModifier);
        QCOMPARE(room.lane().track(analytics).flag.text, "3");
        turnWheel(room.log(), middle, -10, Qt::ControlModifier);
        QCOMPARE(room.lane().track(billing).flag.text, "200");
    }

    void anArrivingRecordDoesNotShowThroughTheLatestCell()
    {
        Classroom room(tenRecords());
        room.wait(1s);
        LaneLayout lane = room.lane();
        lane.shownEnd -= 0.5;
        QImage image(room.log().size(), QImage::Format_RGB32);
        QPainter painter(&image);
        const ViewState view;
        LogPainter(painter, room.log().stage().metrics(), lane, room.session.world(), view, room.session.keyTints(), {})
            .paint();
        const QPointF inBoth(lane.axis.x(lane.shownEnd + 0.25), lane.cells.top() + 2);
        QCOMPARE(image.pixelColor(inBoth.toPoint()), Colours().inset);
    }

    void selectingAKeyDimsTheOthers()
    {
        Classroom room(tenRecords());
        const auto tint = [&room](std::int64_t offset) {
            const QRectF cell = room.lane().cell(Offset{offset});
            return room.log().grab().toImage().pixelColor(QPointF(cell.left() + 8, cell.center().y()).toPoint());
        };
        const QColor keyA = tint(4);
        const QColor keyB = tint(5);
        QVERIFY(keyA != keyB);
        room.click(&room.log(), room.lane().cell(Offset{2}).center().toPoint());
        QCOMPARE(tint(4), keyA);
        QVERIFY(tint(5).lightness() > keyB.lightness());
        room.type(Qt::Key_Escape);
        QCOMPARE(tint(5), keyB);
    }

    void selectingAConsumerLightsItsPartitions()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        const auto isLit = [&room](int partition) {
            const QRectF label = room.lane({{}, PartitionId{partition}}).track(billing).label;
            const QPointF corner(label.right() - 1, label.top() + 3);
            return room.log().grab().toImage().pixelColor(corner.toPoint()) != Colours().card;
        };
        QVERIFY(!isLit(2));
        room.click(room.button("Crash", "billing-2")->parentWidget(), QPoint(60, 12));
        QCOMPARE((QList{isLit(0), isLit(1), isLit(2)}), (QList{false, false, true}));
    }

    void selectingALagShowsItsSum()
    {
        Classroom room(tenRecords("commit = 'after-record'\nprocessing = '1s'"));
        room.wait(2500ms);
        const auto sumIsShown = [&room] {
            const QRectF lag = room.lane().track(billing).lag;
            return room.log().grab().toImage().pixelColor(QPointF(lag.left(), lag.top() + 2).toPoint())
                   == Colours().ink;
        };
        QVERIFY(!sumIsShown());
        room.click(&room.log(), room.lane().track(billing).lag.center().toPoint());
        QVERIFY(sumIsShown());
    }
};

OFFSETLAB_SUITE("stage", StageTest)
#include "tst_stage.moc"
