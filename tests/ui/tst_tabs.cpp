#include "tests/runner/suite.h"
#include "tests/ui/classroom.h"
#include "ui/charts/lag_chart.h"
#include "ui/code/code_view.h"
#include "ui/panels/rows_model.h"

#include <QAbstractItemModelTester>

using namespace offsetlab;
using namespace std::chrono_literals;

/// Outputs, code, __consumer_offsets, brokers and the measures of lag.
class TabsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyBaseLook(); }

    void outputsAreInProcessingOrder()
    {
        Classroom room(tenRecords("commit = 'after-batch'\nprocessing = '1s'\neffect = '<b>emailed'"));
        room.type(Qt::Key_4, Qt::ControlModifier);
        for (RowsModel* model : room.window.findChildren<RowsModel*>()) {
            new QAbstractItemModelTester(model, model);
        }
        room.wait(2500ms);
        room.press("Stop", "billing-1");
        room.press("Start", "billing-1");
        room.wait(1s);
        QCOMPARE(rowsIn(room.window, "Outputs of billing"),
                 (QStringList{"P0:0|<b>emailed a: OrderPaid|", "P0:1|<b>emailed b: OrderPaid|",
                              "P0:0|<b>emailed a: OrderPaid|again"}));
        room.session.goTo(1s);
        QCOMPARE(rowsIn(room.window, "Outputs of billing").size(), 1);
    }

    void theCodeFollowsTheSettings_data()
    {
        QTest::addColumn<QString>("settings");
        QTest::addColumn<QStringList>("inOrder");
        QTest::newRow("auto") << "" << QStringList{"enable.auto.commit=true", "consumer.poll(", "handle(record)"};
        QTest::newRow("first") << "commit = 'before-processing'"
                               << QStringList{"consumer.poll(", "commitSync()", "handle(record)"};
        QTest::newRow("batch") << "commit = 'after-batch'"
                               << QStringList{"enable.auto.commit=false", "handle(record)", "commitSync()"};
        QTest::newRow("record") << "commit = 'after-record'" << QStringList{"handle(record)", "record.offset() + 1)"};
        QTest::newRow("off by one") << "commit = 'off-by-one'" << QStringList{"handle(record)", "record.offset());"};
        QTest::newRow("workers") << "workers = 2" << QStringList{"workers.submit", "handle(record)"};
        QTest::newRow("workers that commit") << "workers = 2\ncommit = 'after-record'"
                                             << QStringList{"workers.submit", "commitLater(", "});", "runQueuedCalls"};
        QTest::newRow("retry") << "on_error = 'retry'" << QStringList{"try {", "consumer.seek("};
        QTest::newRow("listener") << "commit_on_revoke = true" << QStringList{"onPartitionsRevoked", "consumer.poll("};
        QTest::newRow("transaction") << "commit = 'transactional'"
                                     << QStringList{"initTransactions", "beginTransaction", "sendOffsetsToTransaction",
                                                    "commitTransaction"};
    }

    void theCodeFollowsTheSettings()
    {
        QFETCH(QString, settings);
        QFETCH(QStringList, inOrder);
        const World world(tenRecords(settings.toStdString()));
        const JavaSource source(world, world.consumers().front(), false);
        QString text;
        for (const JavaSource::Line& line : source.lines()) {
            text += line.code + line.comment + u' ';
        }
        QCOMPARE(text.count(u'{'), text.count(u'}'));
        for (const QString& part : std::as_const(inOrder)) {
            QVERIFY_CONTAINS(text, part);
            text = text.mid(text.indexOf(part));
        }
    }

    void theCodeShowsWhereTheConsumerIs()
    {
        using Step = JavaSource::Step;
        using Marks = QList<CodeView::Mark>;
        Classroom room(tenRecords("commit = 'after-batch'\nprocessing = '1s'"));
        room.choose("itemMenu", "Show its code", "billing-1");
        const auto* code = showing<CodeView>(room.window);
        room.wait(2500ms);
        QCOMPARE(code->marks(), (Marks{{Step::Handle, "← P0:2"}}));
        room.press("Crash", "billing-1");
        QCOMPARE(code->marks(), (Marks{{Step::Handle, "× crashed here", true}}));
        room.session.undo();
        room.wait(7500ms);
        QCOMPARE(code->marks().first().step, Step::Commit);
        room.wait(1s);
        QCOMPARE(code->marks(), (Marks{{Step::Poll, "← waits for records"}}));
    }

    void commitsArriveAsRecordsAndExpireAsTombstones()
    {
        Scenario scenario = tenRecords("commit = 'after-record'\nprocessing = '1s'");
        scenario.broker.offsetsRetentionMinutes = 1;
        scenario.broker.offsetsRetentionCheckInterval = 1s;
        Classroom room(scenario);
        room.type(Qt::Key_6, Qt::ControlModifier);
        room.wait(2500ms);
        QVERIFY_CONTAINS(room.text("hashSum"), "partition 9: its name's hashCode is -109829509");
        QCOMPARE(rowsIn(room.window, "__consumer_offsets"),
                 (QStringList{"0|00:01.0|[billing,orders,0]|1|superseded", "1|00:02.0|[billing,orders,0]|2|current"}));
        room.press("Stop", "billing-1");
        QCOMPARE(room.text("caveat"), "its bookmarks expire in 1 min 1 s");
        room.wait(61s);
        QCOMPARE(rowsIn(room.window, "__consumer_offsets").last(),
                 "2|01:03.0|[billing,orders,0]|null|tombstone: the bookmark is gone");
        QCOMPARE(room.committed(), std::nullopt);
        QCOMPARE(room.session.timeline().history().lag(billing).at(room.session.world().now()), std::nullopt);
    }

    void brokersShowTheirShares()
    {
        Classroom room(scenarioFrom("broker.count = 3\n[[topic]]\nname = 'orders'\npartitions = 2\n[[group]]\nname = "
                                    "'billing'\nrunning = false"));
        room.session.perform(action::Produce{.topic = "orders", .count = 3, .partition = PartitionId{0}});
        room.session.perform(action::Produce{.topic = "orders", .partition = PartitionId{1}});
        room.type(Qt::Key_7, Qt::ControlModifier);
        QCOMPARE(rowsIn(room.window, "Brokers"),
                 (QStringList{"1|P0|75% · 300 B|75% · 300 B|0% · 0 B|billing", "2|P1|25% · 100 B|25% · 100 B|0% · 0 B|",
                              "3|nothing|0% · 0 B|0% · 0 B|0% · 0 B|"}));
    }

    void theChartOffersThreeMeasures()
    {
        Classroom room(tenRecords("commit = 'after-record'\nprocessing = '1s'\nmax.poll.records = 5"));
        room.wait(3s);
        const auto latest = [&room] {
            return qobject_cast<QLineSeries*>(room.window.findChild<LagChart*>()->chart()->series().first())
                ->points()
                .last()
                .y();
        };
        QCOMPARE(latest(), 7);
        room.choose("chartMeasure", "records past the position");
        QCOMPARE(latest(), 5);
        room.choose("chartMeasure", "seconds behind");
        QCOMPARE(latest(), 3);
    }
};

OFFSETLAB_SUITE("tabs", TabsTest)
#include "tst_tabs.moc"
