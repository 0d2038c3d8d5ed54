#include "tests/runner/suite.h"
#include "tests/ui/classroom.h"
#include "ui/session/scenario_file.h"

#include <QFile>
#include <QScopeGuard>
#include <QTemporaryDir>

#include <sys/resource.h>
#include <unistd.h>

#include <fstream>

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {

/// Lets this process map only so much more, for as long as the result lasts.
auto limitMemory(rlim_t more)
{
    rlimit before{};
    getrlimit(RLIMIT_AS, &before);
    rlim_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    const rlimit lowered{pages * static_cast<rlim_t>(getpagesize()) + more, before.rlim_max};
    setrlimit(RLIMIT_AS, &lowered);
    return qScopeGuard([before] { setrlimit(RLIMIT_AS, &before); });
}

/// At 1 s, each of its groups polls the whole backlog into memory.
Scenario greedyScene()
{
    std::string text = "[broker]\ngroup.initial.rebalance.delay.ms = 1000\n[[topic]]\nname = 'a'\n[[action]]\nat = "
                       "0\ndo = 'produce'\ncount = 50000\n";
    for (int index = 0; index < 100; ++index) {
        text += "[[group]]\nname = 'g" + std::to_string(index)
                + "'\nauto.offset.reset = 'earliest'\nmax.poll.records = 50000\nmax.partition.fetch.bytes = 5000000\n";
    }
    return scenarioFrom(text);
}

} // namespace

class SafeguardsTest : public QObject {
    Q_OBJECT

private slots:
    void aSceneWithAnUnmodelledSettingWaitsUntilThatIsTakenOut()
    {
        const QTemporaryDir folder;
        const QByteArray kept = "# Mine\n[[topic]]\nname = 'orders'\n[[group]]\nname = 'billing'\n";
        QFile file(folder.filePath("scene.toml"));
        QVERIFY(file.open(QIODevice::ReadWrite | QIODevice::Unbuffered)
                && file.write(kept + "fetch.min.bytes = 9\n") > 0);

        Classroom room(tenRecords());
        room.window.files().openFile(file.fileName());
        QVERIFY_CONTAINS(room.answer("Stay paused"), "Line 6: fetch.min.bytes would change the outcome");
        QVERIFY(room.session.world().findGroup("billing"));
        room.session.player().stepTick();
        room.session.perform(action::AddConsumer{"billing"});
        room.window.files().save();
        room.session.player().setPlaying(true);
        QVERIFY(!room.session.player().isPlaying());
        QCOMPARE(room.session.timeline().now(), 0ms);

        QCoreApplication::processEvents();
        room.answer("Take it out");
        QTRY_VERIFY(!room.window.files().document().text().contains("fetch.min.bytes"));
        QVERIFY(room.window.files().document().text().contains(kept));
        QVERIFY(room.window.files().document().isModified() && room.session.world().findConsumer("billing-2"));
        QVERIFY(file.seek(0) && file.readAll().contains("fetch.min.bytes"));
        room.session.player().setPlaying(true);
        QVERIFY(room.session.player().isPlaying());
    }

    void restartKeepsWhatWasSetInTheFirstPause()
    {
        Session session(ScenarioFile::openingScene().scenario, Session::Start::Playing);
        const auto pauseToSet = [&session](std::int64_t processing) {
            session.player().playFor(200ms);
            session.player().setPlaying(false);
            session.perform(action::Set{Scope::Group, "billing", {{"processing", processing}}});
            session.player().setPlaying(true);
        };
        pauseToSet(111);
        pauseToSet(222);
        session.restart();
        QCOMPARE(session.world().group(*session.world().findGroup("billing")).settings.processing, 111ms);
    }

    void playingPausesBeforeMemoryRunsOut()
    {
        Session session(tenRecords(), Session::Start::Playing);
        const auto limit = limitMemory(30'000'000);
        session.player().playFor(200ms);
        QVERIFY(!session.player().isPlaying() && session.timeline().now() > 0ms);
        QVERIFY_CONTAINS(session.banner().whole(), "memory is running out");
    }

    void workOutlastsRunningOutOfMemory()
    {
        Session session(greedyScene(), Session::Start::Paused);
        session.perform(action::AddConsumer{"g0"});
        const Scenario work = session.timeline().scenario();
        {
            const auto limit = limitMemory(30'000'000);
            session.goTo(3s);
            QTRY_VERIFY_WITH_TIMEOUT(!session.timeline().destination(), 120'000);
        }
        QVERIFY_CONTAINS(session.banner().whole(), "Memory ran out");
        QVERIFY(session.timeline().scenario() == work);
        session.player().stepTick();
        QVERIFY(session.world().findConsumer("g0-2"));
    }
};

OFFSETLAB_SUITE("safeguards", SafeguardsTest)

#include "tst_safeguards.moc"
