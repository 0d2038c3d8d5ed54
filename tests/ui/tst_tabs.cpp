#include "core/views/history.h"
#include "tests/runner/suite.h"
#include "tests/ui/classroom.h"
#include "ui/charts/lag_chart.h"
#include "ui/kit/rows_model.h"
#include "ui/tables/code_view.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QScrollBar>
#include <QTabWidget>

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
        room.choose("itemMenu", "Stop", "billing-1");
        room.press("Start", "billing-1");
        room.wait(1s);
        QCOMPARE(rowsIn(room.window, "Outputs of billing"),
                 (QStringList{"P0:0|<b>emailed a: OrderPaid|", "P0:1|<b>emailed b: OrderPaid|",
                              "P0:0|<b>emailed a: OrderPaid|again"}));
        room.session.goTo(1s);
        QCOMPARE(rowsIn(room.window, "Outputs of billing").size(), 1);
    }

    void tabsOutOfSightTakeAThemeAfterTheirSubjectsHaveGone()
    {
        Classroom room(scenarioFrom("[[topic]]\nname = 'orders'\nreplication.factor = 3\n[[group]]\nname = 'billing'"));
        room.type(Qt::Key_4, Qt::ControlModifier);
        auto* tabs = room.window.findChild<QTabWidget*>();
        for (int tab = tabs->count() - 1; tab >= 0; --tab) {
            tabs->setCurrentIndex(tab);
        }
        room.session.open(scenarioFrom("[[topic]]\nname = 'other'"), Session::Start::Paused);
        room.command("Dark");
        room.wait(1s);
        room.type(Qt::Key_4, Qt::ControlModifier);
        QVERIFY(!wordsOn(room.window).contains("billing"));
    }

    void theCodeFollowsTheSettings_data()
    {
        QTest::addColumn<QString>("settings");
        QTest::addColumn<QStringList>("inOrder");
        QTest::addColumn<QStringList>("absent");
        const auto row = [](const char* settings, const QStringList& inOrder, const QStringList& absent = {}) {
            QTest::newRow(settings) << settings << inOrder << absent;
        };
        const QString refusal = "catch (CommitFailedException | RebalanceInProgressException e)";
        row("commit = 'auto'",
            {R"("group.id", "billing")", R"("enable.auto.commit", "true")", R"("auto.offset.reset", "earliest")",
             "consumer.poll(", "handle(record)", "catch (SerializationException e) { warn(e); }", "consumer.close()"},
            {"commitSync", "Listener"});
        row("commit = 'before-processing'",
            {"consumer.poll(", "commitSync()", refusal + " { seekBack(records); continue; }", "handle(record)"});
        row("commit = 'after-batch'", {R"("enable.auto.commit", "false")", "handle(record)", "commitSync()", refusal});
        row("commit = 'after-record'",
            {"handle(record)", "warn(e); continue;", "record.offset() + 1)", refusal + " { giveBack(e); }"});
        row("commit = 'off-by-one'", {"handle(record)", "record.offset());", refusal});
        row("commit = 'by-hand'", {"consumer.poll(", "handle(record)", "commitSync()", refusal, "held.removeIf"});
        row("commit = 'auto-timer'",
            {R"("max.poll.records", "1")", R"("enable.auto.commit", "false")", "commitDuring(", "onPartitionsLost"});
        row("commit = 'transactional'\ntransaction.timeout.ms = '9s'",
            {"beginTransaction", "sendOffsetsToTransaction", "commitTransaction", "abort(e); seekBack(records);",
             "newProducer() {", R"("transaction.timeout.ms", "9000")", "initTransactions"});
        row("workers = 2\ncommit = 'after-record'",
            {"newFixedThreadPool(2)", "workers.submit", "handle(record)", "finished()", "commit(record", refusal});
        row("workers = 2\ncommit = 'after-batch'", {"firstBatchIsDone()", refusal, "onPartitionsLost", "owed.forEach"});
        row("workers = 2\non_error = 'crash'", {".get();", "catch (ExecutionException e)", "halt(1)"});
        row("on_error = 'crash'", {"catch (SerializationException e)", "halt(1)"});
        row("on_error = 'close'", {"catch (SerializationException e) { warn(e); return; }", "consumer.close()"});
        row("on_error = 'retry'", {"retry(record);", "consumer.seek("});
        row("commit_on_revoke = true",
            {"onPartitionsRevoked", "commitSync(processedUpTo(gone))", refusal,
             "onPartitionsLost(Collection<TopicPartition> gone) { forget(gone); }", "held.removeIf"});
        row("max.poll.interval.ms = '2s'\nauto.commit.interval.ms = '1s'\nstatic = true",
            {R"("group.instance.id", "billing-1")", R"("auto.commit.interval.ms", "1000")",
             R"("max.poll.interval.ms", "2000")"},
            {"max.poll.records"});
        row("group.instance.id = 'till-7'", {R"("group.instance.id", "till-7")"}, {R"(instance.id", "billing)"});
        row("partition.assignment.strategy = 'cooperative-sticky,range'",
            {"List.of(CooperativeStickyAssignor.class, RangeAssignor.class)"});
    }

    void theCodeFollowsTheSettings()
    {
        QFETCH(QString, settings);
        QFETCH(QStringList, inOrder);
        QFETCH(QStringList, absent);
        const World world(tenRecords(settings.toStdString()));
        const JavaSource source(world, ConsumerId{0});
        QString text;
        for (const JavaSource::Line& line : source.lines()) {
            text += line.code.trimmed() + u' ';
        }
        QCOMPARE(text.count(u'{'), text.count(u'}'));
        for (const QString& part : std::as_const(absent)) {
            QVERIFY2(!text.contains(part), qPrintable(part));
        }
        for (const QString& part : std::as_const(inOrder)) {
            QVERIFY_CONTAINS(text, part);
            text = text.mid(text.indexOf(part));
        }
    }

    void theCodeSetsOnlyWhatItsProtocolTakes()
    {
        const World world(tenRecords());
        ConsumerSettings settings = settingsOf(world, ConsumerId{0});
        settings.sessionTimeout = 7s;
        settings.heartbeatInterval = 1s;
        settings.assignors = {Assignor::Sticky};
        settings.remoteAssignor = RemoteAssignor::Range;
        for (const GroupProtocol protocol : {GroupProtocol::Classic, GroupProtocol::Consumer}) {
            settings.protocol = protocol;
            const QString text = JavaSource::fileOf(JavaSource(world, ConsumerId{0}, settings).lines());
            for (const char* name : {"session.timeout.ms", "heartbeat.interval.ms", "partition.assignment.strategy"}) {
                QCOMPARE(text.contains(name), protocol == GroupProtocol::Classic);
            }
            QCOMPARE(text.contains("group.remote.assignor"), protocol == GroupProtocol::Consumer);
        }
    }

    void theWholeProgramIsCopied()
    {
        Classroom room(tenRecords());
        room.choose("itemMenu", "Show its code", "billing-1");
        clickOn(buttonIn(*showing<CodeView>(room.window), "Copy program"));
        const QString program = QApplication::clipboard()->text();
        QVERIFY_CONTAINS(program, "\nimport org.apache.kafka.clients.consumer.*;\n");
        QVERIFY_CONTAINS(program, "\n  static void handle(");
        QVERIFY(program.endsWith("\n}\n"));
    }

    void theCodeStaysWhereItIsScrolledTo()
    {
        Classroom room(tenRecords("commit = 'after-batch'\nprocessing = '1s'"));
        room.choose("itemMenu", "Show its code", "billing-1");
        const auto* code = showing<CodeView>(room.window);
        QScrollBar* bar = code->verticalScrollBar();
        QVERIFY_CONTAINS(code->lines().at(bar->value()).code, "props.put(");
        bar->triggerAction(QScrollBar::SliderToMinimum);
        room.wait(2500ms);
        QCOMPARE(bar->value(), 0);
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
        room.choose("itemMenu", "Stop", "billing-1");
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
                 (QStringList{"1|P0|75% · 300 B|75% · 300 B|0% · 0 B|billing|",
                              "2|P1|25% · 100 B|25% · 100 B|0% · 0 B||", "3|nothing|0% · 0 B|0% · 0 B|0% · 0 B||"}));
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
        room.choose("chartMeasure", "past the position");
        QCOMPARE(latest(), 5);
        room.choose("chartMeasure", "seconds behind");
        QCOMPARE(latest(), 3);
    }
};

OFFSETLAB_SUITE("tabs", TabsTest)
#include "tst_tabs.moc"
