#include "tests/runner/suite.h"
#include "tests/ui/classroom.h"
#include "ui/charts/lag_chart.h"
#include "ui/kit/controls.h"
#include "ui/session/scenario_file.h"
#include "ui/stage/legend.h"
#include "ui/stage/traffic.h"
#include "ui/tables/detail_tabs.h"
#include "ui/tables/event_list.h"
#include "ui/tables/offsets_model.h"
#include "ui/tables/record_details.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QMenuBar>
#include <QMessageBox>
#include <QTemporaryDir>
#include <QTextDocumentFragment>
#include <QTimer>
#include <QToolButton>

using namespace offsetlab;
using namespace std::chrono_literals;

class WindowTest : public QObject {
    Q_OBJECT

    QString write(const QString& name, const QByteArray& content)
    {
        QFile file(m_folder.filePath(name));
        return file.open(QIODevice::WriteOnly) && file.write(content) == content.size() ? file.fileName() : QString();
    }

    QTemporaryDir m_folder;

private slots:
    void initTestCase() { applyBaseLook(); }

    void theClockIsDrivenFromTheToolbar()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        room.choose("step", "Step tick");
        QCOMPARE(room.text("clock"), "00:00.1");
        room.choose("step", "Next event");
        QCOMPARE(room.text("clock"), "00:05.0");
        room.press("Crash", "billing-1");
        room.choose("step", "Restart scene");
        QCOMPARE(room.text("clock"), "00:00.0");
        QCOMPARE(room.text("state", "billing"), "Stable");

        room.press("Play");
        QTRY_VERIFY(room.session.world().now() >= 200ms);
        room.type(Qt::Key_Space);
        QVERIFY(!room.session.player().isPlaying());
    }

    void topSpeedPassesAWeek()
    {
        Classroom room(scenarioFrom("[[topic]]\nname = 't'\n[[action]]\nat = 0\ndo = 'produce'"));
        for (int notch = 0; notch < 10; ++notch) {
            room.type(Qt::Key_BracketRight);
        }
        QCOMPARE(room.session.player().speed(), 86'400.0);
        room.session.player().skipTo(167h);
        QCOMPARE(room.text("stored"), "1 stored · 100 B");
        room.press("Play");
        QTRY_COMPARE(room.text("stored"), "0 stored · 0 B");
        for (int notch = 0; notch < 20; ++notch) {
            room.type(Qt::Key_BracketLeft);
        }
        QCOMPARE(room.session.player().speed(), 0.1);
    }

    void aBadFileLeavesTheSceneAlone()
    {
        Classroom room(tenRecords());
        room.wait(2s);
        room.window.files().openFile(write("bad.toml", "[[topic]]\nname = 't'\npartitons = 5\n"));
        QVERIFY_CONTAINS(room.window.findChild<QMessageBox*>()->text(),
                         R"(bad.toml:3: unknown key "partitons" in [[topic]]; did you mean "partitions"?)");
        QCOMPARE(room.text("clock"), "00:02.0");
        QCOMPARE(room.committed(), Offset{10});
    }

    void aGoodFileReplacesTheScene()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        room.choose("chartLines", "analytics per partition");
        room.click(&room.log(), room.lane({{}, PartitionId{2}}).track(analytics).lag.center().toPoint());
        room.window.files().openFile(
            write("two topics.toml", "[[topic]]\nname = 'a'\n[[topic]]\nname = 'b'\ncompression.type = 'lz4'"));
        QCOMPARE(room.window.windowHandle()->title(), "two topics (two topics.toml) – Offset Lab");
        QCOMPARE(room.window.findChildren<LogView*>().size(), 2);
        QVERIFY(room.session.player().isPlaying());
        QVERIFY(room.window.findChild<QMessageBox*>() == nullptr);
    }

    void presentsInLargeType()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        room.wait(70s);
        room.command("Details");
        room.press("Present");
        QVERIFY(room.window.isFullScreen());
        // The offscreen screen is smaller than a projector's.
        room.window.showNormal();
        room.window.resize(1366, 768);
        QTRY_COMPARE(room.log().visibleRegion().boundingRect(), room.log().rect());
        QTRY_VERIFY(room.log().stage().metrics().density <= LaneMetrics::Density::Slim);
        QVERIFY(showing<LagChart>(room.window)->viewport()->visibleRegion().boundingRect().height() >= 150);
        for (const QWidget* control : {room.button("Send one"), room.button("Reset…", "billing"),
                                       room.window.findChild<QAbstractButton*>("commitMode")}) {
            QCOMPARE(control->visibleRegion().boundingRect(), control->rect());
        }
        QCOMPARE(room.text("clock"), "01:10.0");
        QVERIFY(room.button("Crash", "analytics-1")->visibleRegion().boundingRect().height() > 20);
        for (const QWidget* widget : room.window.findChildren<QWidget*>()) {
            if (widget->isVisible()
                && (widget->inherits("QAbstractButton") || widget->inherits("offsetlab::TextLine"))) {
                QVERIFY2(widget->font().pixelSize() >= 18, widget->metaObject()->className());
            }
        }
        const LaneMetrics& lanes = room.log().stage().metrics();
        for (const QFont& font : {lanes.offsetFont, lanes.flagFont, lanes.noteFont, lanes.theme.font(1)}) {
            QVERIFY(font.pixelSize() >= 18);
        }
        room.type(Qt::Key_Escape);
        QVERIFY(room.window.findChild<DetailTabs*>()->isVisible());
    }

    void zoomsFromThreeQuartersToDouble()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        const auto textSize = [&room] { return room.window.findChild<TextLine*>("stored")->font().pixelSize(); };
        const int normal = textSize();
        QCOMPARE(Preferences::zoomFor({1920, 1080}), 125);
        for (int step = 0; step < 6; ++step) {
            room.type(Qt::Key_Equal, Qt::ControlModifier);
        }
        QCOMPARE(textSize(), 2 * normal);
        QCOMPARE(room.window.size(), QSize(1366, 768));
        QTRY_COMPARE(room.log().visibleRegion().boundingRect().width(), room.log().width());
        for (int step = 0; step < 8; ++step) {
            room.type(Qt::Key_Minus, Qt::ControlModifier);
        }
        QCOMPARE(textSize(), qRound(normal * 0.75));
    }

    void listsEventsNewestFirst()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        room.command("Details");
        QAbstractItemModel* model = room.window.findChild<EventList*>()->model();
        const QAbstractItemModelTester tester(model);
        room.wait(1s);
        room.press("Crash", "billing-2");
        QVERIFY_CONTAINS(model->index(0, 0).data().toString(), "billing-2 crashed.");
        const int notable = model->rowCount();
        room.click(room.window.findChild<DetailTabs*>()->findChild<QCheckBox*>(), QPoint(6, 8));
        QVERIFY(model->rowCount() > notable);
        room.wait(5min);
        room.wait(1s);
        QCOMPARE(model->rowCount(), 500);
    }

    void tabulatesOffsetsAsKafkaDoes()
    {
        Classroom room(tenRecords("processing = '1s'\nmax.poll.records = 1"));
        room.command("Details");
        auto* model = room.window.findChild<OffsetsModel*>();
        const QAbstractItemModelTester tester(model);
        const auto* tabs = room.window.findChild<QTabBar*>();
        room.click(tabs, tabs->tabRect(1).center());
        const auto row = [model] {
            QStringList cells;
            for (const int column : {0, 1, 2, 3, 4, 5, 8}) {
                cells << model->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString() + u'='
                             + model->index(0, column).data().toString();
            }
            return cells.join(u' ');
        };
        QCOMPARE(row(),
                 "GROUP=billing TOPIC=orders PARTITION=0 CURRENT-OFFSET=- LOG-END-OFFSET=10 LAG=- CLIENT-ID=billing-1");
        room.wait(7s);
        QCOMPARE(row(),
                 "GROUP=billing TOPIC=orders PARTITION=0 CURRENT-OFFSET=5 LOG-END-OFFSET=10 LAG=5 CLIENT-ID=billing-1");
    }

    void showsAClickedRecordAsText()
    {
        Classroom room(tenRecords("[[group]]\nname = '<b>R&D</b>'\nrunning = false\n"
                                  "[[action]]\nat = '1s'\ndo = 'produce'\nkey = '<i>k</i>'\nvalue = 'é & %1'"));
        room.wait(3s);
        room.command("Details");
        const QPoint cell = room.lane().cell(Offset{10}).center().toPoint();
        room.click(&room.log(), cell);
        QStringList fields;
        for (const TextLine* line : room.window.findChild<RecordDetails*>()->findChildren<TextLine*>()) {
            if (line->isVisible()) {
                fields << line->text().simplified();
            }
        }
        QCOMPARE(fields.join(u'|'), "Topic|orders|Partition|0|Offset|10|Key|<i>k</i>|Age|2.0 s|Value|é & %1|"
                                    "billing|processed once; not committed|<b>R&D</b>|not read");
        const QString tip =
            plainToolTip(describe(room.session.world(), hitTest(room.session.world(), room.lane(), cell), {}));
        QVERIFY_CONTAINS(QTextDocumentFragment::fromHtml(tip).toPlainText(), "<b>R&D</b>: not read");
    }

    void menusThatDoNotFitOpenWithoutANestedLoop()
    {
        Classroom room(tenRecords());
        room.window.menuBar()->setFixedWidth(150);
        auto* more = room.window.menuBar()->findChild<QToolButton*>();
        QTRY_VERIFY(more->isVisible());
        // In a loop of its own, the press would not return before this has closed the menu.
        QTimer::singleShot(0, more->menu(), &QMenu::close);
        QTest::mousePress(more, Qt::LeftButton);
        QVERIFY(more->menu()->isVisible() && !more->menu()->isEmpty());
    }

    void anotherSceneOpensWhileCommitsAreOnTheirWay()
    {
        const std::string shop = "view = 'logs'\nbroker.group.initial.rebalance.delay.ms = 0\n";
        Classroom room(
            scenarioFrom(shop
                         + "[[topic]]\nname = 'a'\n[[producer]]\nname = 'p'\nrate = 5\n"
                           "[[group]]\nname = 'idle'\nrunning = false\n[[group]]\nname = 'g'\ncommit = 'after-record'"),
            {1366, 768}, {});
        for (int tick = 0; tick < 20; ++tick) {
            room.wait(100ms);
        }
        const auto* traffic = room.window.findChild<Traffic*>();
        QVERIFY(traffic != nullptr && traffic->awaits(Trip::Kind::Commit, GroupId{1}, {}));
        room.session.open(scenarioFrom(shop + "[[topic]]\nname = 'other'\n[[group]]\nname = 'alone'"),
                          Session::Start::Paused);
        QVERIFY_CONTAINS(wordsOn(room.window), "alone");
    }

    void theLegendIsAtHand()
    {
        Classroom room(tenRecords());
        room.command("Legend");
        QVERIFY(room.window.findChild<Legend*>()->isVisible());
    }

    void theSpeedButtonAndTheBannerFollowWhatIsReached()
    {
        Classroom room(scenarioFrom(
            "broker.log.retention.check.interval.ms = 100\n[[topic]]\nname = 't'\nretention.ms = 0\nsegment.ms = 10\n"
            "[[producer]]\nname = 'p'\nrate = 100000"));
        const QString opening = room.banner();
        room.session.player().setSpeed(86'400);
        room.session.player().setPlaying(true);
        const auto* speed = room.window.findChild<QAbstractButton*>("speed");
        QTRY_VERIFY_WITH_TIMEOUT(speed->text().startsWith(u'≈'), 60'000);
        // At the chosen speed, the time to read it would be days of the run.
        QTRY_VERIFY_WITH_TIMEOUT(room.banner() != opening, 60'000);
        room.session.player().setPlaying(false);
        QVERIFY(speed->text().startsWith("1\u00a0d/s"));
    }
};

OFFSETLAB_SUITE("window", WindowTest)
#include "tst_window.moc"
