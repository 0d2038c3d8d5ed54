#include "core/timeline/playback.h"
#include "tests/runner/suite.h"
#include "tests/ui/classroom.h"
#include "tests/ui/scratch.h"

#include <QFileDialog>
#include <QMimeData>
#include <QProcess>
#include <QSettings>
#include <QTemporaryDir>

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {

const char* const handWritten = R"(# For the first week.
title = "By hand"

[[topic]]
name = "orders"   # Keep it to one partition.
compression.type = "lz4"

[[group]]
# They will ask about this.
name = "billing"
)";

void teach(Classroom& room, const QString& consumer)
{
    room.wait(10s);
    room.press("Crash", consumer);
    room.wait(10s);
}

/// What this program does when a test starts it to be killed: it works, says so, and stays open.
int workUntilKilled(const QString& folder, const QString& consumer)
{
    Classroom room(tenRecords());
    room.window.files().open(ScenarioFile::openingScene(), Session::Start::Paused);
    room.window.files().startRecovery(folder);
    teach(room, consumer);
    QTextStream(stdout) << "working\n";
    return QApplication::exec();
}

} // namespace

class FilesTest : public QObject {
    Q_OBJECT

    QString path(const QString& name) const { return m_folder->filePath(name); }

    QString write(const QString& name, const QByteArray& content) const { return test::putBytes(path(name), content); }

    QStringList copies() const { return QDir(path("recovery")).entryList({"*.toml"}); }

    /// Returns once the other window's copy has caught up with its work.
    void startOtherWindow(QProcess& process, const QString& consumer) const
    {
        const QStringList before = copies();
        process.start(QCoreApplication::applicationFilePath(),
                      {"files", "--work-until-killed", path("recovery"), consumer});
        QVERIFY(process.waitForReadyRead(60'000));
        QTRY_VERIFY_WITH_TIMEOUT(
            std::ranges::any_of(copies(),
                                [&](const QString& copy) {
                                    return !before.contains(copy)
                                           && test::bytesIn(path("recovery/" + copy)).contains(R"(time = "20s")");
                                }),
            30'000);
    }

    std::optional<QTemporaryDir> m_folder;

private slots:
    void initTestCase() { applyBaseLook(); }
    void init() { m_folder.emplace(); }

    void aSavedSceneReopensExactly()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        teach(room, "billing-2");
        room.drag(analytics, Offset{1});
        room.wait(10s);
        room.scrubTo(15s);
        QVERIFY(room.window.isWindowModified());
        room.type(Qt::Key_S, Qt::ControlModifier);
        auto* dialog = showing<QFileDialog>(room.window);
        QCOMPARE(QFileInfo(dialog->selectedFiles().value(0)).fileName(), "an-online-shop.toml");
        fillIn(dialog->findChild<QLineEdit*>(), path("week 1"));
        clickOn(buttonIn(*dialog, "Save"));
        QVERIFY(!room.window.isWindowModified());

        Classroom other(tenRecords());
        other.window.files().openFile(path("week 1.toml"));
        const Timeline& reopened = other.session.timeline();
        QVERIFY(!other.session.player().isPlaying());
        QVERIFY(reopened.snapshot() == room.session.timeline().snapshot());
        QVERIFY(reopened.playback() == room.session.timeline().playback());
        QTRY_VERIFY(reopened.landmarks() == room.session.timeline().landmarks());
    }

    void savingOverAHandWrittenFileKeepsItsText()
    {
        Classroom room(tenRecords());
        room.window.files().openFile(write("hand.toml", handWritten));
        room.press("Crash");
        room.type(Qt::Key_S, Qt::ControlModifier);
        const QByteArray saved = test::bytesIn(path("hand.toml"));
        QVERIFY(saved.contains(R"(do = "crash")"));
        for (const QByteArray& line : QByteArray(handWritten).split('\n')) {
            QVERIFY2(saved.split('\n').contains(line), line.constData());
        }
        QCOMPARE(QDir(path({})).entryList(QDir::Files), QStringList("hand.toml"));
    }

    void textThatIsNotTheScenesOwnIsKeptBeside()
    {
        const QByteArray lesson = QByteArray(handWritten) + "[[step]]\nsay = 'Watch the flag.'\n";
        Classroom room(tenRecords());
        room.window.files().saveTo(write("lesson.toml", lesson));
        QVERIFY_CONTAINS(room.answer("OK"), "lesson.toml.bak");
        QCOMPARE(test::bytesIn(path("lesson.toml.bak")), lesson);

        const QByteArray edited = test::bytesIn(path("lesson.toml")) + "# Added in an editor meanwhile.\n";
        write("lesson.toml", edited);
        room.type(Qt::Key_S, Qt::ControlModifier);
        QVERIFY_CONTAINS(room.answer("OK"), "lesson.toml.2.bak");
        QCOMPARE(test::bytesIn(path("lesson.toml.2.bak")), edited);
        QCOMPARE(test::bytesIn(path("lesson.toml.bak")), lesson);
    }

    void aFailedSaveSaysWhyAndLeavesTheOldFile()
    {
        Classroom room(tenRecords());
        room.press("Crash");
        room.window.files().saveTo(path("gone/scene.toml"));
        QVERIFY_CONTAINS(room.answer("OK"), "scene.toml: No such file or directory");

        // The longest name there can be leaves no room for the file that is written beside it, even for root.
        const QString longest = write(QString(250, u'a') + ".toml", handWritten);
        room.window.files().saveTo(longest);
        QVERIFY_CONTAINS(room.answer("OK"), "too long");
        QCOMPARE(test::bytesIn(longest), handWritten);
        QCOMPARE(QDir(path({})).entryList(QDir::Files).size(), 1);
        QVERIFY(room.window.isWindowModified());
    }

    void aSaveOnAFullDiskNamesTheCauseAndLeavesTheOldFile()
    {
        Classroom room(tenRecords());
        room.window.files().saveTo(path("scene.toml"));
        const QByteArray saved = test::bytesIn(path("scene.toml"));
        // The second has room for the scene, but not for the copy of what it would replace.
        const QByteArray foreign(5000, '#');
        room.press("Crash");
        for (const auto& [old, bytesFree] : {std::pair(saved, rlim_t{100}), std::pair(foreign, rlim_t{4000})}) {
            write("scene.toml", old);
            {
                const test::FullDisk full(bytesFree);
                room.window.files().save();
            }
            QVERIFY_CONTAINS(room.answer("OK"), ": File too large");
            QCOMPARE(test::bytesIn(path("scene.toml")), old);
            QCOMPARE(QDir(path({})).entryList(QDir::Files), QStringList("scene.toml"));
            QVERIFY(room.window.isWindowModified());
        }
    }

    void theRecoveryCopyWaitsUntilAfterTheGestureUnlessTheWindowCloses()
    {
        Classroom room(tenRecords());
        room.window.files().startRecovery(path("recovery"));
        room.session.perform(action::Crash{"billing-1"});
        QCOMPARE(copies(), QStringList());
        QVERIFY(!room.window.close());
        QCOMPARE(copies().size(), 1);
        QVERIFY(test::bytesIn(path("recovery/" + copies().first())).contains(R"(consumer = "billing-1")"));
    }

    void aRecoveryCopyOutlastsAFullDisk()
    {
        Classroom room(tenRecords());
        room.window.files().startRecovery(path("recovery"));
        room.press("Crash");
        QTRY_COMPARE(copies().size(), 1);
        const QByteArray good = test::bytesIn(path("recovery/" + copies().first()));
        const test::FullDisk full(100);
        room.wait(1s);
        QTRY_VERIFY_WITH_TIMEOUT(showing<QMessageBox>(room.window) != nullptr, 30'000);
        QVERIFY_CONTAINS(room.answer("OK"), ": File too large");
        QCOMPARE(test::bytesIn(path("recovery/" + copies().first())), good);
    }

    void recoveryThatCannotEvenLockNamesTheCause()
    {
        Classroom room(tenRecords());
        room.window.files().startRecovery(path("recovery"));
        const test::FullDisk full(0);
        room.press("Crash");
        QTRY_VERIFY(showing<QMessageBox>(room.window) != nullptr);
        QVERIFY_CONTAINS(room.answer("OK"), ": File too large");
    }

    void anIniFileSaysWhatQSettingsWould()
    {
        const QStringList texts{"", "plain", " a, b; c=d ", "@Invalid()", R"("q" \n\)", "x\r\n[y]\t\0017", "订单 😀"};
        QVariantMap values{{"list", texts}, {"none", QStringList()}, {"number", -3}, {"truth", true}};
        for (const QString& text : texts) {
            values["s" + QString(text).remove(u'\\') + "%41/key"] = text;
        }
        QVERIFY(IniFile(path("new/a.ini")).change([&values](QVariantMap& held) { held = values; }));
        const QSettings settings(path("new/a.ini"), QSettings::IniFormat);
        QCOMPARE(settings.allKeys().size(), values.size());
        for (const QString& key : values.keys()) {
            const bool isList = values[key].typeId() == QMetaType::QStringList;
            QCOMPARE(isList ? settings.value(key).toStringList() : QStringList(settings.value(key).toString()),
                     isList ? values[key].toStringList() : QStringList(values[key].toString()));
        }
        QCOMPARE(settings.status(), QSettings::NoError);
    }

    void preferencesOutlastAFullDisk()
    {
        IniFile file(write("offsetlab.conf", "[General]\nrecentFiles=/a.toml, \"/b, c.toml\"\nzoom=150\n"));
        {
            const test::FullDisk full(10);
            const auto written = Preferences::noteRecent(file, "/d.toml");
            QVERIFY(!written);
            QVERIFY_CONTAINS(written.error(), "offsetlab.conf: File too large");
        }
        IniFile nextTime(file.path());
        const Preferences kept = Preferences::read(nextTime, {1366, 768});
        QCOMPARE(kept.zoomPercent, 150);
        QCOMPARE(kept.recentFiles, (QStringList{"/a.toml", "/b, c.toml"}));
    }

    void aNewerFormatIsRefusedByName()
    {
        Classroom room(tenRecords());
        room.window.files().openFile(write("future.toml", "format = 7\nnovelty = true\n[[wonder]]"));
        QVERIFY_CONTAINS(room.answer("OK"), "future.toml:1: this file has format 7");
    }

    void aDroppedFileOpensAndBecomesRecent()
    {
        IniFile settings(path("preferences.ini"));
        Classroom room(tenRecords());
        connect(&room.window.files(), &FileCommands::fileUsed, this,
                [&](const QString& file) { Preferences::noteRecent(settings, file); });
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(write("R&D é.toml", "title = 'Dropped'\n[[topic]]\nname = 't'"))});
        QDragEnterEvent enter({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(room.window.windowHandle(), &enter);
        QCoreApplication::sendEvent(room.window.windowHandle(), &drop);
        QTRY_COMPARE(room.window.files().document().title(), "Dropped");

        Classroom nextTime(tenRecords(), {1366, 768}, Preferences::read(settings, {1366, 768}));
        auto* recent = nextTime.window.findChild<QMenu*>("recent");
        recent->popup({});
        QVERIFY_CONTAINS(recent->actions().first()->text(), "R&&D é.toml");
        QTest::mouseClick(recent, Qt::LeftButton, {}, recent->actionGeometry(recent->actions().first()).center());
        QCOMPARE(nextTime.window.files().document().title(), "Dropped");
    }

    void unsavedWorkIsNeverReplacedUnasked()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        room.window.files().saveTo(path("scene.toml"));
        room.press("Crash", "billing-1");
        room.command("First look");
        QVERIFY_CONTAINS(room.answer("Cancel"), "Save what you did in “An online shop”?");
        room.window.close();
        room.answer("Cancel");
        QVERIFY(room.window.isVisible() && room.window.isWindowModified());

        room.command("First look");
        room.answer("Save");
        QVERIFY(test::bytesIn(path("scene.toml")).contains(R"(do = "crash")"));
        QCOMPARE(room.window.files().document().title(), "First look");
        room.press("Poll");
        room.window.close();
        room.answer("Don't save");
        QVERIFY(!room.window.isVisible());
    }

    void workIsOfferedBackAfterAKill()
    {
        QProcess other;
        startOtherWindow(other, "billing-2");
        other.kill();
        QVERIFY(other.waitForFinished());
        QCOMPARE(other.exitStatus(), QProcess::CrashExit);

        Classroom same(ScenarioFile::openingScene().scenario);
        teach(same, "billing-2");
        Classroom room(tenRecords());
        room.window.files().startRecovery(path("recovery"));
        QVERIFY_CONTAINS(room.answer("Restore it"), "“An online shop” was at 00:20.0");
        QVERIFY(room.session.timeline().playback() == same.session.timeline().playback());
        QVERIFY(room.window.isWindowModified());
        QCOMPARE(copies().size(), 1);

        room.window.files().saveTo(path("scene.toml"));
        QVERIFY(test::bytesIn(path("scene.toml")).contains("# Keeps up, and auto-commits"));
        QVERIFY(!test::bytesIn(path("scene.toml")).contains("Unsaved work"));
        QVERIFY(QDir(path("recovery")).isEmpty());
    }

    void twoWindowsKeepTheirOwnCopies()
    {
        QProcess killed;
        QProcess alive;
        startOtherWindow(killed, "billing-1");
        startOtherWindow(alive, "analytics-1");
        QCOMPARE(copies().size(), 2);
        {
            Classroom third(tenRecords());
            third.window.files().startRecovery(path("recovery"));
            QCOMPARE(showing<QMessageBox>(third.window), nullptr);
            third.press("Crash");
            QTRY_COMPARE(copies().size(), 3);
            third.window.close();
            third.answer("Don't save");
            QCOMPARE(copies().size(), 2);
        }
        killed.kill();
        QVERIFY(killed.waitForFinished());
        for (const char* choice : {"Ask next time", "Discard it"}) {
            Classroom room(tenRecords());
            room.window.files().startRecovery(path("recovery"));
            room.answer(choice);
            QCOMPARE(showing<QMessageBox>(room.window), nullptr);
        }
        QCOMPARE(copies().size(), 1);
        QVERIFY(test::bytesIn(path("recovery/" + copies().first())).contains(R"(consumer = "analytics-1")"));
        alive.kill();
        QVERIFY(alive.waitForFinished());
    }

    void aDamagedCopyIsReportedOnceAndKept()
    {
        QVERIFY(QDir(path({})).mkdir("recovery"));
        write("recovery/a.toml", "[[topic");
        Classroom room(tenRecords());
        room.window.files().startRecovery(path("recovery"));
        QVERIFY_CONTAINS(room.answer("OK"), "a.toml.unreadable");
        QCOMPARE(test::bytesIn(path("recovery/a.toml.unreadable")), "[[topic");
        QVERIFY(copies().isEmpty());
    }
};

namespace {

int runFilesSuite(const QStringList& arguments)
{
    return arguments.value(1) == "--work-until-killed" ? workUntilKilled(arguments.value(2), arguments.value(3))
                                                       : test::runSuite<FilesTest>(arguments);
}

const bool registeredFilesTest = test::registerSuite("files", runFilesSuite);

} // namespace
#include "tst_files.moc"
