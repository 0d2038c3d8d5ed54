#include "core/views/status.h"
#include "tests/runner/suite.h"
#include "tests/ui/classroom.h"
#include "ui/course/course.h"
#include "ui/course/course_commands.h"
#include "ui/kit/controls.h"
#include "ui/session/scenario_file.h"
#include "ui/tables/detail_tabs.h"
#include "ui/text/narrator.h"

#include <QMenuBar>

using namespace offsetlab;
using namespace std::chrono_literals;

/// What the opening scene is tuned for.
class OpeningSceneTest : public QObject {
    Q_OBJECT

    static bool isPainted(QWidget& control)
    {
        QImage blank(control.size(), QImage::Format_ARGB32);
        blank.fill(Qt::transparent);
        QImage picture = blank;
        control.render(&picture, {}, {}, {});
        return picture != blank;
    }

private slots:
    void initTestCase() { applyBaseLook(); }

    void theFirstScreenHasAboutThirtyControls()
    {
        Session session(ScenarioFile::openingScene().scenario, Session::Start::Paused);
        MainWindow window(session, {});
        window.show();
        session.player().skipTo(20s);
        QCoreApplication::processEvents();
        QCOMPARE(window.view().options().view, StageView::Logs);
        QStringList controls;
        for (const QAction* menu : window.menuBar()->actions()) {
            controls << menu->text();
        }
        for (QWidget* each : window.findChildren<QWidget*>()) {
            const bool isControl = each->inherits("QAbstractButton") || each->inherits("QAbstractSlider");
            if (isControl && each->isVisible() && each->isEnabled() && isPainted(*each)) {
                controls << each->property("text").toString();
            }
        }
        QVERIFY(controls.contains("New to Kafka? Start here"));
        QVERIFY2(controls.size() <= 30, qPrintable(controls.join(", ")));
        QVERIFY(showing<DetailTabs>(window) == nullptr);
    }

    void startHereOpensTheFirstLesson()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        room.press("New to Kafka? Start here");
        QTRY_VERIFY(room.window.course().guide() != nullptr);
        QCOMPARE(room.window.course().file()->name, Course::lessons().first().name);
    }

    void aCrashRepeatsSomethingOrIsCalledLuck_data()
    {
        QTest::addColumn<QString>("consumer");
        QTest::newRow("billing-1") << "billing-1";
        QTest::newRow("billing-2") << "billing-2";
    }

    /// Crashes it at every tick of the first five minutes, and plays each on to see what really happens.
    void aCrashRepeatsSomethingOrIsCalledLuck()
    {
        QFETCH(const QString, consumer);
        Timeline timeline(ScenarioFile::openingScene().scenario, Timeline::Keep::Nothing);
        for (Millis at = 100ms; at <= 5min; at += 100ms) {
            timeline.advanceTo(at);
            World world = timeline.world();
            QString banner;
            world.apply(action::Crash{consumer.toStdString()},
                        [&](const Event& event) { banner = Narrator(world).tell(event).whole(); });
            world.advanceTo(at + 12s, [](const Event&) { });
            const Outcome outcome = groupStatus(world, billing).outcome;
            QCOMPARE(outcome.lost, 0);
            QVERIFY_CONTAINS(banner, outcome.duplicates > 0 ? "again" : "Nothing repeats, by luck");
        }
    }

    void recordsExpireInTheFirstMinute()
    {
        Timeline timeline(ScenarioFile::openingScene().scenario);
        timeline.advanceTo(35s);
        const std::vector<PartitionLog>& logs = timeline.world().broker().topic(TopicId{0}).partitions;
        QCOMPARE(logs.size(), 3U);
        for (const PartitionLog& log : logs) {
            QVERIFY(log.offsets().begin > Offset{0});
        }
    }

    void billingKeepsUpAndAnalyticsFallsBehind()
    {
        Timeline timeline(ScenarioFile::openingScene().scenario);
        for (Millis at = 90s; at <= 10min; at += 1s) {
            timeline.advanceTo(at);
            const GroupStatus quick = groupStatus(timeline.world(), billing);
            const GroupStatus slow = groupStatus(timeline.world(), analytics);
            // Its lag is only what arrives between two commits: 5 s at 1.5 a second, and the record in hand.
            QVERIFY(quick.lag <= 9 && slow.lag > 18);
            QVERIFY(quick.outcome.lost == 0 && slow.outcome.lost > 0);
        }
    }
};

OFFSETLAB_SUITE("opening_scene", OpeningSceneTest)
#include "tst_opening_scene.moc"
