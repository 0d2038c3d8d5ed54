// The terminal and the import, used as a person would.
#include "tests/runner/suite.h"
#include "tests/ui/student.h"
#include "ui/course/lesson_player.h"
#include "ui/documents/import_dialog.h"
#include "ui/session/terminal_session.h"

#include <QClipboard>
#include <QPlainTextEdit>
#include <QTextEdit>

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {

constexpr const char* groupsTool = "kafka-consumer-groups --bootstrap-server localhost:9092 --group billing ";

QLineEdit* commandField(const Classroom& room)
{
    settleEvents();
    const QList<QLineEdit*> fields = room.window.findChildren<QLineEdit*>("commandField");
    const auto shown = std::ranges::find_if(fields, &QWidget::isVisible);
    return shown == fields.end() ? nullptr : *shown;
}

void enter(const Classroom& room, const QString& line)
{
    commandField(room)->setText(line);
    QTest::keyClick(commandField(room), Qt::Key_Return);
}

QString printed(const Classroom& room)
{
    return commandField(room)->parent()->findChild<QTextEdit*>()->toPlainText();
}

} // namespace

class FromWorkTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyBaseLook(); }

    void theOpeningScreenHasNoTerminal() { QVERIFY(commandField(Classroom(tenRecords())) == nullptr); }

    void aCommandIsOneStepOfUndo()
    {
        Classroom room(tenRecords("running = false"));
        room.command("Terminal");
        enter(room, QString(groupsTool) + "--reset-offsets \\\n  --topic orders --to-offset 4 --dry-run");
        QVERIFY_CONTAINS(printed(room).simplified(), "NEW-OFFSET billing orders 0 4");
        QCOMPARE(room.committed(), std::nullopt);
        enter(room, QString(groupsTool) + "--reset-offsets --topic orders --to-offset 4 --execute");
        QCOMPARE(room.committed(), Offset{4});
        commandField(room)->setFocus();
        room.type(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(room.committed(), std::nullopt);
    }

    void theKeysAreAShells()
    {
        Classroom room(tenRecords());
        room.window.activateWindow();
        room.command("Terminal");
        QLineEdit* field = commandField(room);
        QCOMPARE(room.window.focusWidget(), field);
        QTest::keyClicks(field, "kafka-g\t\\");
        QTest::keyClick(field, Qt::Key_Return);
        QTest::keyClicks(field, "--boo\t\t--topic \t");
        const QString line = "kafka-get-offsets --bootstrap-server localhost:9092 --topic orders ";
        QCOMPARE(field->text(), line);
        QVERIFY(!room.session.player().isPlaying());
        QTest::keyClick(field, Qt::Key_Return);
        QVERIFY_CONTAINS(printed(room), "orders:0:10");
        QTest::keyClicks(field, "he");
        QTest::keyClick(field, Qt::Key_Up);
        QCOMPARE(field->text(), line);
        QTest::keyClick(field, Qt::Key_Down);
        QCOMPARE(field->text(), "he");
    }

    void whatIsSentIsReadBackAsText()
    {
        Classroom room(tenRecords());
        room.command("Terminal");
        enter(room, "kafka-console-producer --bootstrap-server x --topic orders\n<b>%1 &amp;</b>");
        QTest::keyClick(commandField(room), Qt::Key_C, Qt::ControlModifier);
        enter(room, "kafka-console-consumer --bootstrap-server x --topic orders --partition 0 --offset 10");
        room.session.perform(action::Produce{.topic = "orders", .value = "later"});
        QTRY_VERIFY(printed(room).endsWith("\n<b>%1 &amp;</b>\nlater"));
        room.press("Stop the tool");
        QVERIFY(printed(room).endsWith("Processed a total of 2 messages"));
    }

    void aLessonAsksForCommands()
    {
        Student student("16-reading-describe");
        student.clickGuide("run");
        QVERIFY_CONTAINS(printed(student).simplified(), "labels returns 0 290 296 6 - - -");
        const QString deletion =
            "kafka-consumer-groups --bootstrap-server x --group labels --delete-offsets --topic returns";
        enter(student, deletion);
        QVERIFY_CONTAINS(printed(student), "only for looking");

        auto& player = student.player<LessonPlayer>();
        player.goTo(4);
        enter(student, deletion);
        QTRY_VERIFY(player.hasSolved());
    }

    void aConsumerCanStepOutOfItsGroupAndBack()
    {
        Classroom room(tenRecords());
        for (const GroupState state : {GroupState::Empty, GroupState::Stable}) {
            room.choose("itemMenu", "Read outside the group", "billing-1");
            room.wait(5s);
            QCOMPARE(stateOf(room.session.world(), billing), state);
        }
    }

    void aPastedTableBecomesAScene()
    {
        Classroom room(tenRecords());
        QApplication::clipboard()->setText(
            "GROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG CONSUMER-ID HOST CLIENT-ID\n"
            "mail news 0 7000000001 9000000001 2000000000 - - -\n");
        room.type(Qt::Key_V, Qt::ControlModifier);
        auto* dialog = showing<ImportDialog>(room.window);
        QVERIFY(dialog != nullptr && !buttonIn(*dialog, "Import")->isEnabled());
        QVERIFY_CONTAINS(dialog->findChild<QPlainTextEdit*>("notes")->toPlainText(), "1000000 at most");
        buttonIn(*dialog, "Scale the lag down until it fits")->click();
        clickOn(buttonIn(*dialog, "Import"));
        settleEvents();
        QCOMPARE(nameOf(room.session.world(), GroupId{0}), "mail");
        QCOMPARE(room.committed(), Offset{9'000'000'001 - 200'000});
    }
};

OFFSETLAB_SUITE("from_work", FromWorkTest)
#include "tst_from_work.moc"
