#include "core/views/status.h"
#include "tests/runner/suite.h"
#include "tests/ui/classroom.h"
#include "ui/dialogs/builder.h"
#include "ui/dialogs/delete_records_dialog.h"
#include "ui/dialogs/reset_dialog.h"

#include <QClipboard>
#include <QProcess>

using namespace offsetlab;
using namespace std::chrono_literals;

/// The dialogs that stand for Kafka's own tools.
class AdminTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyBaseLook(); }

    void resetIsRefusedUntilTheGroupStops()
    {
        Classroom room(tenRecords());
        room.wait(5s);
        room.type(Qt::Key_O, Qt::ControlModifier | Qt::ShiftModifier);
        auto* dialog = showing<ResetDialog>(room.window);
        QCOMPARE(dialog->findChild<QLabel*>("fault")->text(),
                 "Error: Assignments can only be reset if the group 'billing' is inactive, but the current state is "
                 "Stable.");
        QVERIFY(rowsIn(*dialog, "Dry run").isEmpty() && !buttonIn(*dialog, "Reset")->isEnabled());

        clickOn(buttonIn(*dialog, "Stop the group first"));
        QCOMPARE(rowsIn(*dialog, "Dry run"), QStringList{"orders|0|10|0|replay 10 records"});
        QCOMPARE(room.committed(), Offset{10});
        clickOn(buttonIn(*dialog, "Copy command"));
        QCOMPARE(QApplication::clipboard()->text(),
                 "kafka-consumer-groups.sh --bootstrap-server localhost:9092 --group billing --topic orders "
                 "--reset-offsets --to-earliest --execute");
        clickOn(buttonIn(*dialog, "Reset"));
        QCOMPARE(room.committed(), Offset{0});
        clickOn(buttonIn(*dialog, "Start the group"));
        room.wait(5s);
        QCOMPARE(room.text("duplicates"), "10");
    }

    void noButtonTakesThePlaceOfTheOneJustClicked()
    {
        Classroom room(tenRecords());
        room.wait(5s);
        room.type(Qt::Key_O, Qt::ControlModifier | Qt::ShiftModifier);
        auto* dialog = showing<ResetDialog>(room.window);
        for (const char* text : {"Stop the group first", "Reset"}) {
            const QAbstractButton* button = buttonIn(*dialog, text);
            const QPoint pointer = button->geometry().center();
            clickOn(button);
            const auto* there = qobject_cast<const QAbstractButton*>(dialog->childAt(pointer));
            QVERIFY2(there == nullptr || there == button, text);
        }
    }

    void stoppingTheGroupIsOneStepOfUndo()
    {
        Classroom room(tenRecords("consumers = 3"));
        room.wait(5s);
        room.type(Qt::Key_O, Qt::ControlModifier | Qt::ShiftModifier);
        clickOn(buttonIn(*showing<ResetDialog>(room.window), "Stop the group first"));
        room.session.undo();
        QCOMPARE(groupStatus(room.session.world(), billing).members, 3);
        QCOMPARE(room.session.timeline().nextUndo(), nullptr);
        room.session.redo();
        QCOMPARE(groupStatus(room.session.world(), billing).members, 0);
    }

    void theDialogDoesNotTurnToAnotherGroup()
    {
        Classroom room(tenRecords("running = false\n[[group]]\nname = 'audit'\nrunning = false"));
        room.type(Qt::Key_O, Qt::ControlModifier | Qt::ShiftModifier);
        const auto* dialog = showing<ResetDialog>(room.window);
        room.session.perform(action::RemoveGroup{"billing"});
        QCOMPARE(dialog->findChild<QLabel*>("fault")->text(), "Choose a group.");
        QVERIFY(!buttonIn(*dialog, "Reset")->isEnabled());
    }

    void everyModeHasItsDryRun_data()
    {
        QTest::addColumn<int>("mode");
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("option");
        QTest::addColumn<QString>("newOffset");
        QTest::newRow("latest") << 1 << "" << "--to-latest" << "12";
        QTest::newRow("offset") << 2 << " 4 " << "--to-offset 4" << "4";
        QTest::newRow("beyond the end") << 2 << "99" << "--to-offset 99" << "12";
        QTest::newRow("shift") << 3 << "-3" << "--shift-by -3" << "7";
        QTest::newRow("shift on") << 3 << "+1" << "--shift-by 1" << "11";
        QTest::newRow("duration") << 5 << "90s" << "--by-duration PT1M30S" << "0";
        QTest::newRow("nothing so recent") << 5 << "PT1S" << "--by-duration PT1S" << "12";
        QTest::newRow("no unit") << 5 << "30" << "" << "";
        QTest::newRow("negative offset") << 2 << "-1" << "" << "";
    }

    void everyModeHasItsDryRun()
    {
        QFETCH(int, mode);
        QFETCH(QString, typed);
        QFETCH(QString, option);
        QFETCH(QString, newOffset);
        Classroom room(tenRecords());
        room.wait(5s);
        room.choose("itemMenu", "Stop", "billing-1");
        room.session.perform(action::Produce{.topic = "orders", .count = 2});
        room.wait(5s);
        room.type(Qt::Key_O, Qt::ControlModifier | Qt::ShiftModifier);
        auto* dialog = showing<ResetDialog>(room.window);
        dialog->findChild<QComboBox*>("mode")->setCurrentIndex(mode);
        fillIn(dialog->findChild<QLineEdit*>("value"), typed);
        QCOMPARE(rowsIn(*dialog, "Dry run").value(0).section(u'|', 3, 3), newOffset);
        QCOMPARE(
            dialog->findChild<QLabel*>("command")->text().section("--reset-offsets ", 1).section(" --execute", 0, 0),
            option);
        QCOMPARE(dialog->findChild<QLabel*>("fault")->isVisible(), newOffset.isEmpty());
    }

    void aTimeBecomesARealDate_data()
    {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<int>("secondsAgo");
        QTest::addColumn<QString>("newOffset");
        QTest::newRow("clock") << "00:03" << 597 << "10";
        QTest::newRow("the start") << "0s" << 600 << "0";
        QTest::newRow("yet to come") << "15m" << -300 << "12";
    }

    void aTimeBecomesARealDate()
    {
        QFETCH(QString, typed);
        QFETCH(int, secondsAgo);
        QFETCH(QString, newOffset);
        Classroom room(tenRecords("running = false"));
        room.wait(5s);
        room.session.perform(action::Produce{.topic = "orders", .count = 2});
        room.session.goTo(10min);
        QTRY_COMPARE(room.session.world().now(), Millis(10min));
        room.type(Qt::Key_O, Qt::ControlModifier | Qt::ShiftModifier);
        auto* dialog = showing<ResetDialog>(room.window);
        dialog->findChild<QComboBox*>("mode")->setCurrentIndex(4);
        fillIn(dialog->findChild<QLineEdit*>("value"), typed);
        QCOMPARE(rowsIn(*dialog, "Dry run").value(0).section(u'|', 3, 3), newOffset);

        const QDateTime before = QDateTime::currentDateTimeUtc();
        clickOn(buttonIn(*dialog, "Copy command"));
        const QString date = QApplication::clipboard()->text().section("--to-datetime ", 1).section(u' ', 0, 0);
        const QDateTime copiedAt = QDateTime::fromString(date, Qt::ISODateWithMs).addSecs(secondsAgo);
        QVERIFY2(before <= copiedAt && copiedAt <= QDateTime::currentDateTimeUtc(), qPrintable(date));
        QVERIFY_CONTAINS(dialog->findChild<QLabel*>("command")->text(), date);
    }

    void aShellGivesTheToolTheNameAsItIs_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"it's $(x)", "a --topic b", "-x", R"(~ * \ "`x`" !)", "two\nlines", "%2 é"}) {
            QTest::newRow(name) << QString::fromUtf8(name);
        }
    }

    void aShellGivesTheToolTheNameAsItIs()
    {
        QFETCH(QString, name);
        Scenario scenario = tenRecords("running = false");
        scenario.groups.front().name = name.toStdString();
        Classroom room(scenario);
        room.type(Qt::Key_O, Qt::ControlModifier | Qt::ShiftModifier);
        const auto* dialog = showing<ResetDialog>(room.window);
        clickOn(buttonIn(*dialog, "Copy command"));
        for (const QString& command :
             {QApplication::clipboard()->text(), dialog->findChild<QLabel*>("command")->text()}) {
            QProcess shell;
            shell.start("sh", {"-c", "printf '%s|' " + command});
            QVERIFY(shell.waitForFinished());
            QCOMPARE(QString::fromUtf8(shell.readAllStandardOutput()),
                     "kafka-consumer-groups.sh|--bootstrap-server|localhost:9092|--group|" + name
                         + "|--topic|orders|--reset-offsets|--to-earliest|--execute|");
        }
    }

    void recordsAreDeletedBeforeTheSelectedOne()
    {
        Classroom room(tenRecords("running = false"));
        room.click(&room.log(), room.lane().cell(Offset{4}).center().toPoint());
        room.window.findChild<Builder*>()->deleteRecords({});
        auto* dialog = showing<DeleteRecordsDialog>(room.window);
        QVERIFY_CONTAINS(dialog->findChild<QLabel*>("preview")->text(), "This deletes 0–3 at once");
        clickOn(buttonIn(*dialog, "Delete"));
        QVERIFY_CONTAINS(room.banner(), "kafka-delete-records deleted 0–3 on P0");
        QCOMPARE(room.session.world().broker().log(p0).offsets().begin, Offset{4});
    }
};

OFFSETLAB_SUITE("admin", AdminTest)
#include "tst_admin.moc"
