#include "tests/runner/suite.h"
#include "tests/ui/scratch.h"
#include "tests/ui/student.h"
#include "ui/browser/browser_host.h"
#include "ui/browser/browser_tab.h"
#include "ui/course/lesson_player.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QMessageBox>
#include <QTemporaryDir>

using namespace offsetlab;

namespace {

/// Stands in for the page's script, which tests/packages tries in real browsers.
class PretendPage {
public:
    explicit PretendPage(const QString& fragment)
        : replies{{"canKeep", true}, {"address", "https://school.example/lab/" + fragment}}
    {
    }

    QJsonValue tell(const char* name, const QJsonValue& value = {})
    {
        const QByteArray reply = page.receive(QJsonDocument(QJsonArray{name, value}).toJson());
        settleEvents();
        return QJsonDocument::fromJson(reply).array().at(0);
    }

    /// Answers the open question, and returns its name.
    QString answer(const QJsonObject& value)
    {
        const QJsonArray question = calls.take("ask");
        tell("answer", QJsonObject{{"id", question.at(1)}, {"value", value}});
        return question.at(2).toString();
    }

    QString last(const QString& name) const { return calls.value(name).at(1).toString(); }

    QHash<QString, QJsonValue> replies;
    /// The latest of each name.
    QHash<QString, QJsonArray> calls;
    Page page{[this](const QByteArray& message) {
        const QJsonArray words = QJsonDocument::fromJson(message).array();
        calls[words.at(0).toString()] = words;
        return QJsonDocument(QJsonArray{replies.value(words.at(0).toString())}).toJson();
    }};
};

class InBrowser : public PretendPage {
public:
    explicit InBrowser(const QString& fragment = {})
        : PretendPage(fragment)
    {
        room.window.show();
        room.window.files().startRecovery(folder.filePath("recovery"));
    }

    QTemporaryDir folder;
    BrowserHost host{page};
    ScopedHost scope{host};
    Classroom room{tenRecords()};
    BrowserTab tab{page, room.session, room.window};
};

} // namespace

class BrowserTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyBaseLook(); }

    void workIsReplacedOnlyOnceItsSaveHasReachedTheUser()
    {
        InBrowser browser;
        Classroom& room = browser.room;
        // The page takes each file away as it delivers it.
        const auto destination = [path = browser.folder.filePath("week 1.toml")] {
            QFile::remove(path);
            return QJsonObject{{"path", path}};
        };
        room.session.perform(action::Crash{"billing-1"});
        const Scenario work = room.session.timeline().snapshot();

        room.command("First look");
        room.answer("Save");
        settleEvents();
        QCOMPARE(browser.answer({}), "chooseDestination");
        QVERIFY(room.window.isWindowModified());

        room.command("First look");
        room.answer("Save");
        settleEvents();
        browser.answer(destination());
        QCOMPARE(browser.answer({{"error", "the disk is full"}}), "deliver");
        QVERIFY_CONTAINS(room.answer("OK"), "\nweek 1.toml: the disk is full");
        QVERIFY(room.window.isWindowModified());
        QVERIFY(room.session.timeline().snapshot() == work);

        room.command("First look");
        room.answer("Save");
        settleEvents();
        browser.answer(destination());
        QVERIFY(room.window.isWindowModified());
        browser.answer({{"isDownload", true}});
        QVERIFY_CONTAINS(room.answer("It is not"), "week 1.toml");
        settleEvents();
        QVERIFY(room.window.isWindowModified());
        QVERIFY(room.session.timeline().snapshot() == work);

        room.command("First look");
        room.answer("Save");
        settleEvents();
        browser.answer(destination());
        browser.answer({{"isDownload", true}});
        room.answer("It is there");
        settleEvents();
        QVERIFY(room.session.timeline().snapshot() != work);
    }

    void whatIsDoneWhileAFileIsOnItsWayIsUnsaved()
    {
        InBrowser browser;
        Classroom& room = browser.room;
        room.session.perform(action::Crash{"billing-1"});
        room.command("First look");
        room.answer("Save");
        settleEvents();
        browser.answer({{"path", browser.folder.filePath("week 1.toml")}});
        room.session.perform(action::Start{"billing-1"});
        browser.answer({});
        QVERIFY_CONTAINS(room.answer("Save"), "Save what you did");
        settleEvents();
        QCOMPARE(browser.answer({{"path", browser.folder.filePath("week 1.toml")}}), "reuseDestination");
        room.window.files().document().openUnsaved({tenRecords()});
        browser.answer({});
        QCOMPARE(room.window.files().document().origin().path, "");
        QVERIFY(room.window.isWindowModified());
    }

    void aLinkIsCalledCopiedOnlyIfItIs()
    {
        InBrowser browser("?token=secret");
        browser.room.command("Copy link");
        const auto* dialog = showing<QDialog>(browser.room.window);
        browser.answer({{"error", "not allowed"}});
        QCOMPARE(dialog->findChild<QLabel*>("headline")->text(), "Press Ctrl+C to copy the link.");
        QVERIFY(dialog->findChild<QLineEdit*>("link")->selectedText().startsWith("https://school.example/lab/#scene="));
    }

    void anExportIsDelivered()
    {
        InBrowser browser;
        browser.room.command("Export progress");
        browser.answer({{"path", browser.folder.filePath("progress.csv")}});
        QTRY_VERIFY(browser.calls.contains("ask"));
        QVERIFY(test::bytesIn(browser.folder.filePath("progress.csv")).contains("01-the-log"));
        QCOMPARE(browser.answer({{"error", "no room"}}), "deliver");
        QVERIFY_CONTAINS(browser.room.answer("OK"), "progress.csv: no room");
    }

    void leavingIsQuestionedOnlyIfWorkCannotBeKept()
    {
        InBrowser browser;
        QCOMPARE(browser.tell("wouldLoseWork"), false);
        browser.room.session.perform(action::Crash{"billing-1"});
        QCOMPARE(browser.tell("wouldLoseWork"), false);
        QVERIFY(test::bytesIn(browser.last("keep")).contains("crash"));

        browser.replies["keep"] = QJsonObject{{"error", "storage is full"}};
        browser.room.session.restart();
        browser.room.session.undo();
        QCOMPARE(browser.tell("wouldLoseWork"), true);
        QVERIFY_CONTAINS(browser.room.answer("OK"), "storage is full");
    }

    void aBrowserThatKeepsNothingIsSaidTo()
    {
        InBrowser browser;
        browser.replies["canKeep"] = false;
        browser.tab.start();
        QVERIFY_CONTAINS(browser.room.answer("OK"), "keep nothing");
        browser.room.session.perform(action::Crash{"billing-1"});
        QCOMPARE(browser.tell("wouldLoseWork"), true);
    }

    void theAddressFollowsALessonAndThenLetsGo()
    {
        InBrowser browser("#lesson=01-the-log&step=2&v=1");
        browser.tab.start();
        qobject_cast<LessonPlayer*>(browser.room.window.course().guide())->goTo(3);
        QTRY_COMPARE(browser.last("showPlace"), "#lesson=01-the-log&step=4&v=1");
        browser.room.command("Online shop");
        QCOMPARE(browser.last("showPlace"), "");
        QCOMPARE(browser.last("showTitle"), "An online shop – Offset Lab");
    }

    void aNewAddressWaitsForAnOpenDialog()
    {
        InBrowser browser;
        browser.room.command("Forget progress");
        browser.tell("addressChanged", "https://school.example/lab/#lesson=01-the-log&v=1");
        QTest::qWait(300);
        QVERIFY(!browser.room.window.course().guide());
        browser.room.answer("Cancel");
        QTRY_VERIFY(browser.room.window.course().guide());
    }

    void aDialogIsKeptWithinThePage()
    {
        InBrowser browser;
        browser.room.command("Lessons and challenges");
        const auto* dialog = showing<QDialog>(browser.room.window);
        QTRY_VERIFY(dialog->screen()->availableGeometry().contains(dialog->frameGeometry()));
    }

    void presentFillsTheScreenAndEndsWithIt()
    {
        InBrowser browser;
        browser.room.command("Present");
        QCOMPARE(browser.calls["fillScreen"].at(1), true);
        browser.tell("leftFullScreen");
        QVERIFY(!browser.room.window.isFullScreen());
    }
};

OFFSETLAB_SUITE("browser", BrowserTest)
#include "tst_browser.moc"
