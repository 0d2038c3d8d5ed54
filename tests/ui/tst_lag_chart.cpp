#include "core/views/status.h"
#include "tests/runner/suite.h"
#include "tests/ui/classroom.h"
#include "ui/charts/lag_chart.h"
#include "ui/charts/lag_panel.h"
#include "ui/session/scenario_file.h"

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {

/// Replays the room's actions on a separate timeline, and asks the core for the lag at each point's time.
void compareWithCore(const Classroom& room, const QAbstractSeries* series, GroupId group,
                     std::optional<TopicPartition> partition)
{
    Scenario scenario = room.session.timeline().scenario();
    scenario.actions = room.session.timeline().actions();
    Timeline reference(scenario, Timeline::Keep::Nothing);
    const QList<QPointF> points = qobject_cast<const QLineSeries*>(series)->points();
    QVERIFY(points.size() > 20);
    QVERIFY(points.size() <= 300);
    for (const QPointF point : points) {
        const Millis at{qRound64(point.x() * 1000)};
        QVERIFY(at >= reference.now());
        reference.advanceTo(at);
        QCOMPARE(qRound64(point.y()),
                 *(partition ? lag(reference.world(), group, *partition) : groupStatus(reference.world(), group).lag));
    }
    QCOMPARE(reference.now(), room.session.world().now());
}

} // namespace

class LagChartTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyBaseLook(); }

    void pointsEqualTheCoresLag_data()
    {
        QTest::addColumn<int>("seconds");
        QTest::addColumn<QString>("span");
        QTest::newRow("the first minute") << 30 << "recent";
        QTest::newRow("after scrolling") << 200 << "recent";
        QTest::newRow("a thinned hour") << 3600 << "whole run";
    }

    void pointsEqualTheCoresLag()
    {
        QFETCH(const int, seconds);
        QFETCH(const QString, span);
        Classroom room(ScenarioFile::openingScene().scenario);
        room.choose("chartSpan", span);
        room.wait(15s);
        room.drag(billing, Offset{1});
        room.press("Crash", "billing-2");
        room.wait(std::chrono::seconds{seconds});

        const QChart* chart = room.window.findChild<LagChart*>()->chart();
        QCOMPARE(chart->series().size(), 2);
        compareWithCore(room, chart->series().at(0), billing, std::nullopt);
        compareWithCore(room, chart->series().at(1), analytics, std::nullopt);

        room.choose("chartLines", "analytics per partition");
        QCOMPARE(chart->series().size(), 3);
        for (int index = 0; index < 3; ++index) {
            compareWithCore(room, chart->series().at(index), analytics, TopicPartition{{}, PartitionId{index}});
        }
    }

    void itFollowsGroupsAndTheThemeInPlace()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        const QPointer view = room.window.findChild<LagChart*>();
        const auto lines = [&view] {
            QStringList names;
            for (const QAbstractSeries* series : view ? view->chart()->series() : QList<QAbstractSeries*>()) {
                names << series->name();
            }
            return names.join(u' ');
        };
        room.session.perform(action::AddGroup{{"audit"}});
        QCOMPARE(lines(), "billing analytics audit");
        room.choose("chartLines", "audit per partition");
        room.session.perform(action::AddPartitions{"orders", 4});
        QCOMPARE(lines(), "P0 P1 P2 P3");
        room.session.perform(action::RemoveGroup{"audit"});
        QCOMPARE(lines(), "billing analytics");
        QCOMPARE(room.window.findChild<ChoiceButton*>("chartLines")->text(), "per group ▾");

        const Theme larger = Theme::zoomed(200);
        room.window.findChild<LagPanel*>()->setTheme(larger);
        QCOMPARE(qobject_cast<QLineSeries*>(view->chart()->series().first())->pen().width(), larger.px(2));
    }

    void marksCrashesRebalancesAndRewinds()
    {
        Classroom room(tenRecords());
        room.wait(2s);
        room.drag(billing, Offset{4});
        room.wait(2s);
        room.press("Crash");
        room.press("Restart");
        room.wait(10s);
        QStringList marks;
        for (const LagChart::Marker& marker : room.window.findChild<LagChart*>()->markers()) {
            marks << phrase("%1 %2", marker.label, marker.at.count());
        }
        QCOMPARE(marks, (QStringList{"bookmark back 2000", "crash 4000", "rebalance 10000"}));
    }

    void readsOutUnderThePointer()
    {
        Classroom room(tenRecords("commit = 'after-record'\nprocessing = '4s'"));
        room.wait(30s);
        auto* view = room.window.findChild<LagChart*>();
        const QPoint atTenSeconds = view->mapFromScene(view->chart()->mapToPosition({10, 5}));
        QTest::mouseMove(room.window.windowHandle(), view->mapTo(&room.window, atTenSeconds));
        QVERIFY_CONTAINS(room.bubble().headline, QRegularExpression("00:(09.9|10.[012])"));
        QCOMPARE(room.bubble().detail, "billing: 8\nClick to go back in time");
    }

    void atSpeedItSpansNoMoreThanTheRunNeeds()
    {
        Classroom room(tenRecords());
        room.wait(30min);
        const QChart* chart = room.window.findChild<LagChart*>()->chart();
        const auto* axis = qobject_cast<QValueAxis*>(chart->axes(Qt::Horizontal).first());
        room.session.player().setSpeed(60);
        QCOMPARE(std::pair(axis->min(), axis->max()), std::pair(18 * 60.0, 30 * 60.0));
        room.session.player().setSpeed(86'400);
        QCOMPARE(std::pair(axis->min(), axis->max()), std::pair(0.0, 30 * 60.0));
    }

    void scalesCoverTheirData()
    {
        for (Millis now = 1ms; now < longestRun; now = now * 3 / 2 + 1ms) {
            const TimeScale whole = TimeScale::endingNear(now, std::max<Millis>(now, 1min));
            QCOMPARE(whole.from, 0ms);
            QVERIFY(whole.to >= now && whole.to / whole.step <= 6);
            const TimeScale recent = TimeScale::endingNear(now, 1min);
            QVERIFY(recent.from < now && now <= recent.to && recent.to - recent.from == 1min);
        }
        const LagScale negative = LagScale::covering(-7, 23);
        QCOMPARE(std::tuple(negative.from, negative.to, negative.step), std::tuple(-10, 30, 10));
    }
};

OFFSETLAB_SUITE("lag_chart", LagChartTest)
#include "tst_lag_chart.moc"
