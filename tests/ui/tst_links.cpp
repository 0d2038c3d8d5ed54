#include "core/timeline/playback.h"
#include "tests/app/program.h"
#include "tests/runner/suite.h"
#include "tests/ui/scratch.h"
#include "tests/ui/student.h"
#include "ui/course/lesson_player.h"
#include "ui/shell/link_commands.h"
#include "ui/shell/link_dialogs.h"

#include <QClipboard>
#include <QLabel>
#include <QRandomGenerator>
#include <QSignalSpy>
#include <QTemporaryDir>

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {

QString copyLinkIn(Classroom& room)
{
    room.command("Copy link");
    showing<CopyLinkDialog>(room.window)->reject();
    return QGuiApplication::clipboard()->text();
}

void pasteInto(Classroom& room, const QString& text)
{
    QGuiApplication::clipboard()->setText(text);
    room.type(Qt::Key_V, Qt::ControlModifier);
    settleEvents();
}

QString linkToPacked(const QByteArray& packed)
{
    return "#scene=" + packed.toBase64(QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals) + "&v=1";
}

QString linkToShop()
{
    return Link{.scene = ScenarioFile::openingScene().text, .view = StageView::Map}.fragment().value();
}

} // namespace

class LinksTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyBaseLook(); }

    void aLinkHoldsTheSceneItsMomentAndItsView()
    {
        Classroom teacher(ScenarioFile::openingScene().scenario);
        teacher.wait(10s);
        teacher.press("Crash", "billing-2");
        teacher.wait(10s);
        teacher.scrubTo(15s);
        const Focus focus{analytics, TopicPartition{TopicId{0}, PartitionId{2}}};
        teacher.window.view().setFocus(focus);
        teacher.show(StageView::CloseUp);
        const QString link = copyLinkIn(teacher);
        QVERIFY2(link.size() < 2000, qPrintable(link));

        Classroom student(tenRecords());
        pasteInto(student, link);
        QVERIFY(student.session.timeline().snapshot() == teacher.session.timeline().snapshot());
        QVERIFY(student.session.timeline().playback() == teacher.session.timeline().playback());
        QVERIFY(!student.session.player().isPlaying());
        QCOMPARE(student.window.view().options().view, StageView::CloseUp);
        QVERIFY(student.window.view().focus().partition == focus.partition);
        QVERIFY(student.window.view().focus() == teacher.window.view().focus());
    }

    void aLinkHoldsALessonAndItsStep()
    {
        Student teacher("04-crash-and-resume");
        teacher.player<LessonPlayer>().goTo(2);
        const QString link = copyLinkIn(teacher);
        QCOMPARE(link, "#lesson=04-crash-and-resume&step=3&v=1");

        Student student("01-the-log");
        pasteInto(student, link);
        QCOMPARE(student.window.course().file()->name, "04-crash-and-resume");
        QCOMPARE(student.player<LessonPlayer>().index(), 2);
    }

    void aTeachersLessonTravelsWholeAndHasProgressOfItsOwn()
    {
        const QTemporaryDir folder;
        const QByteArray text = Course::lessons().first().text + "\n# Mine\n";
        Student teacher(ScenarioFile::load(test::putBytes(folder.filePath("01-the-log.toml"), text)).value());
        teacher.player<LessonPlayer>().goTo(1);

        Student student("02-partitions");
        CourseProgress& progress = student.window.course().progress();
        progress.keepIn(folder.filePath("progress.ini"));
        pasteInto(student, copyLinkIn(teacher));
        QCOMPARE(student.window.course().file()->text, text);
        QCOMPARE(progress.of(*student.window.course().file()).step, 2);
        QCOMPARE(progress.of(Course::lessons().first()).step, 0);
    }

    void theSiteIsAskedForOnceAndThenRemembered()
    {
        Classroom room(tenRecords());
        const QSignalSpy changes(&room.window, &MainWindow::preferencesChanged);
        room.command("Copy link");
        auto* dialog = showing<CopyLinkDialog>(room.window);
        fillIn(dialog->findChild<QLineEdit*>("site"), "file:///etc");
        QVERIFY(!buttonIn(*dialog, "Copy")->isEnabled());
        fillIn(dialog->findChild<QLineEdit*>("site"), " me:secret@school.example/offset lab/#old ");
        clickOn(buttonIn(*dialog, "Copy"));
        const QString start = "https://school.example/offset%20lab/#scene=";
        QCOMPARE(QGuiApplication::clipboard()->text().left(start.size()), start);

        const QTemporaryDir folder;
        IniFile written(folder.filePath("offsetlab.conf"));
        QVERIFY(changes.last().first().value<Preferences>().write(written));
        IniFile read(written.path());
        Classroom later(tenRecords(), {1366, 768}, Preferences::read(read, {1366, 768}));
        QCOMPARE(copyLinkIn(later).left(start.size()), start);
    }

    void aLinkSurvivesChatsAndMail_data()
    {
        const QString link = "https://school.example/lab/" + linkToShop();
        QString wrapped = link;
        for (qsizetype at = 72; at < wrapped.size(); at += 76) {
            wrapped.insert(at, "\r\n> ");
        }
        QTest::addColumn<QString>("text");
        QTest::newRow("in a sentence") << "See #general, or " + link + ". Good luck";
        QTest::newRow("before a number") << link + " 10 minutes";
        QTest::newRow("in brackets") << "<" + link + ">";
        QTest::newRow("as Markdown") << "[the crash](" + link + ")";
        QTest::newRow("wrapped and quoted") << wrapped;
        QTest::newRow("from HTML") << QString(link).replace("&", "&amp;");
        QTest::newRow("with a tracker") << QString(link).replace("#", "?utm_source=chat&v=7#");
        QTest::newRow("with an unknown key") << QString(link).replace("&v=1", "&colour=red&v=1");
    }

    void aLinkSurvivesChatsAndMail()
    {
        QFETCH(const QString, text);
        const auto link = Link::read(text);
        QVERIFY2(link, qPrintable(link ? QString() : link.error()));
        QVERIFY(*link == Link::read(linkToShop()).value());
    }

    void aBadLinkSaysWhyAndChangesNothing_data()
    {
        const QString link = linkToShop();
        QByteArray bomb = qCompress(QByteArray(20'000'000, '#'));
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cause");
        QTest::newRow("cut") << link.left(200) << "Its end is missing";
        QTest::newRow("cut in the middle") << QString(link).remove(100, 40) << "missing or has been changed";
        QTest::newRow("newer") << "#anything=new&v=2" << "newer Offset Lab";
        QTest::newRow("far newer") << "#v=99999999999999999999" << "newer Offset Lab";
        QTest::newRow("outsize") << "#scene=" + QString(5'000'000, 'A') + "&v=1" << "longer than the 64,000";
        QTest::newRow("inflates too far") << linkToPacked(bomb) << "more than a link can hold";
        QTest::newRow("hides its size") << linkToPacked(bomb.replace(0, 4, QByteArray("\0\0\1\0", 4)))
                                        << "missing or has been changed";
        QTest::newRow("no scenario") << linkToPacked(qCompress("[[topic]]\nnam = 'a'")) << "name";
        QTest::newRow("newer scenario") << linkToPacked(qCompress("format = 2")) << "format";
        const QByteArray busy =
            "[[topic]]\nname = 'a'\nretention.ms = 1000\n[[producer]]\nname = 'p'\ntopic = 'a'\nrate = 10000\n"
            + QByteArray("[[step]]\ntitle = 'On'\ntext = 'On.'\nplay = '10s'\n").repeated(100);
        QTest::newRow("a busy lesson") << linkToPacked(qCompress(busy)) << "too much happens up to this step";
        QTest::newRow("unknown lesson") << "#lesson=99-next-year&v=1" << "no lesson or challenge named “99-next-year”";
        QTest::newRow("a path") << "#lesson=..%2Fscenarios%2Flarge&v=1" << "no lesson or challenge named";
        QTest::newRow("step too late") << "#lesson=01-the-log&step=99&v=1" << "step 99";
        QTest::newRow("step no number") << "#lesson=01-the-log&step=x&v=1" << "whole number";
    }

    void aBadLinkSaysWhyAndChangesNothing()
    {
        QFETCH(const QString, text);
        QFETCH(const QString, cause);
        Classroom room(tenRecords());
        room.press("Crash");
        const Scenario before = room.session.timeline().snapshot();
        pasteInto(room, text);
        QVERIFY_CONTAINS(room.answer("OK"), cause);
        QVERIFY(room.session.timeline().snapshot() == before);
        QVERIFY(room.window.isWindowModified());
    }

    void noCutOfALinkOpens()
    {
        for (const QString& link : {linkToShop(), QString("#lesson=12-sharing-work&step=10&v=1")}) {
            for (qsizetype length = 0; length < link.size(); ++length) {
                QVERIFY2(!Link::read(link.left(length)), qPrintable(link.left(length)));
            }
        }
    }

    void aSceneTooLargeForALinkIsRefusedWhenItIsCopied()
    {
        QRandomGenerator random(1);
        QByteArray noise(Link::longest, '\0');
        std::ranges::generate(noise, [&random] { return static_cast<char>(random.bounded(128)); });
        QVERIFY_CONTAINS(Link{.scene = noise}.fragment().error(), "too large for a link");
        QVERIFY(!Link{.scene = QByteArray(Link::largestScene + 1, '#')}.fragment());
        const Link largest{.scene = QByteArray(Link::largestScene, '#')};
        QVERIFY(Link::read(largest.fragment().value()) == largest);
    }

    void aLinkAsksBeforeItReplacesUnsavedWork()
    {
        Classroom room(tenRecords());
        room.press("Crash");
        const Scenario before = room.session.timeline().snapshot();
        pasteInto(room, "#lesson=01-the-log&step=2&v=1");
        QVERIFY_CONTAINS(room.answer("Cancel"), "Save what you did");
        QVERIFY(room.session.timeline().snapshot() == before);

        room.window.links().open("#lesson=01-the-log&step=2&v=1");
        room.answer("Don't save");
        settleEvents();
        QCOMPARE(qobject_cast<LessonPlayer*>(room.window.course().guide())->index(), 1);
    }

    void theDialogStaysOpenOnABadLink()
    {
        Classroom room(tenRecords());
        pasteInto(room, "a shopping list");
        QVERIFY(!showing<QDialog>(room.window));
        room.command("Open link");
        auto* dialog = showing<OpenLinkDialog>(room.window);
        fillIn(dialog->findChild<QLineEdit*>(), "https://school.example/");
        clickOn(buttonIn(*dialog, "Open"));
        QVERIFY_CONTAINS(dialog->findChild<QLabel*>("note")->text(), "no scene or lesson");
        fillIn(dialog->findChild<QLineEdit*>(), "https://school.example/#lesson=03-wrong-labels&v=1");
        clickOn(buttonIn(*dialog, "Open"));
        settleEvents();
        QVERIFY(room.window.course().file()->challenge);
    }

    void aLinkOfTheFirstFormatStillOpens()
    {
        const QString link = test::bytesIn(test::projectPath("tests/fixtures/links-1/crash.txt"));
        Classroom room(tenRecords());
        pasteInto(room, link);
        QCOMPARE(room.window.files().document().title(), "An online shop");
        QVERIFY_CONTAINS(room.window.files().document().text(), "at = \"7.1s\"\nafter = true\ndo = \"crash\"");
        QVERIFY(room.session.timeline().now() > 7100ms);
        QVERIFY(room.button("Restart", "billing-1"));
    }

    void theCommandLineRefusesABadLink()
    {
        const test::Result result = test::runProgram({"https://school.example/#scene=AAAA"});
        QCOMPARE(result.status, 2);
        QVERIFY_CONTAINS(result.err, "Its end is missing");
    }
};

OFFSETLAB_SUITE("links", LinksTest)
#include "tst_links.moc"
