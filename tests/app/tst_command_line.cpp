#include "tests/app/program.h"
#include "tests/runner/paths.h"
#include "tests/runner/suite.h"

#include <QDir>
#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QTest>

using namespace offsetlab;
using test::Result;
using test::runProgram;

namespace {

QString source(const char* path)
{
    return test::projectPath(path);
}

QString textOfFile(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

} // namespace

class CommandLineTest : public QObject {
    Q_OBJECT

    QString write(const QByteArray& content)
    {
        QFile file(m_folder.filePath("scène.toml"));
        return file.open(QIODevice::WriteOnly) && file.write(content) == content.size() ? file.fileName() : QString();
    }

    QTemporaryDir m_folder;

private slots:
    void printsHelpAndVersion()
    {
        const Result help = runProgram({"--help"});
        QCOMPARE(help.status, 0);
        QVERIFY(help.out.contains("offsetlab run FILE [--until TIME] [--seed N] [--json]"));
        const Result version = runProgram({"--version"});
        QCOMPARE(version.status, 0);
        QVERIFY(version.out.contains(QRegularExpression(R"(^offsetlab \d+\.\d+\.\d+\n$)")));
    }

    void runPrintsKafkasTableAndTheOutcome()
    {
        const Result result = runProgram({"run", source("tests/conformance/cases/reset-needs-an-empty-group.toml")});
        QCOMPARE(result.status, 0);
        QCOMPARE(result.err, "");
        for (const char* part :
             {"GROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG CONSUMER-ID HOST CLIENT-ID billing orders 0 10 "
              "10 0 billing-1-",
              "billing is Stable: processed 20, duplicates 10 (10 replayed on purpose), lost 0",
              "00:05.0 Refused: reset-offsets. Offsets can only be reset while a group has no members"}) {
            QVERIFY2(result.out.simplified().contains(part), qPrintable(result.out));
        }
    }

    void importWritesASceneThatRunDescribesAlike()
    {
        const QString row = "mail news 0 5000000001 5000000008 7 - - -";
        const QString paste = write(
            "GROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG CONSUMER-ID HOST CLIENT-ID\r\n" + row.toUtf8());
        const QString scene = m_folder.filePath("imported.toml");
        const Result imported = runProgram({"import", paste, "-o", scene});
        QCOMPARE(imported.status, 0);
        QVERIFY2(imported.err.contains("assumed"), qPrintable(imported.err));
        QVERIFY(runProgram({"run", scene, "--until", "0"}).out.simplified().contains(row));
        QCOMPARE(runProgram({"import", paste, "-o", paste}).status, 2);
        QCOMPARE(runProgram({"import", source("README.md"), "-o", scene}).status, 2);
        QVERIFY(textOfFile(scene).contains("5000000008"));
    }

    void runReportsJsonAtAGivenTime()
    {
        const Result result = runProgram(
            {"run", source("tests/conformance/cases/reset-needs-an-empty-group.toml"), "--until", "5.5s", "--json"});
        const QJsonDocument report = QJsonDocument::fromJson(result.out.toUtf8());
        QCOMPARE(report["time_ms"].toInt(), 5500);
        QCOMPARE(report["groups"]["billing"]["partitions"][0]["committed"].toInt(), 10);
        QCOMPARE(report["refused"].toArray().size(), 1);
        QVERIFY(report["refused"][0]["reason"].toString().endsWith("billing is Stable."));
    }

    void theSeedDecidesTheRun()
    {
        const auto run = [](const char* seed) {
            return runProgram({"run", source("resources/scenarios/online-shop.toml"), "--json", "--seed", seed}).out;
        };
        QCOMPARE(run("7"), run("7"));
        QVERIFY(run("7") != run("8"));
    }

    void aFailedExpectationGivesOne()
    {
        const QString file = write("[[topic]]\nname = 't'\n[[expect]]\nat = '5s'\npartition = 0\nlog_end = 3\n");
        const Result failed = runProgram({"run", file});
        QCOMPARE(failed.status, 1);
        QCOMPARE(failed.err, file + ":6: at 5s, log_end is 0 and not the expected 3\n");
    }

    void anExpectationIsCheckedWhereverItLies_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QStringList>("options");
        const QByteArray scene = "duration = '5s'\n[[topic]]\nname = 'orders'\n";
        const auto fixture = [](const char* name) { return textOfFile(source("tests/fixtures/course-1/") + name); };
        const QByteArray lesson = fixture("lesson.toml").toUtf8();
        const QByteArray challenge = fixture("challenge-with-settings.toml").toUtf8();
        const QStringList early{"--until", "1s"};
        QTest::newRow("beyond the duration") << scene << QStringList();
        QTest::newRow("beyond --until") << scene << early;
        QTest::newRow("beyond a lesson") << lesson << QStringList();
        QTest::newRow("in a lesson, beyond --until") << lesson << early;
        QTest::newRow("beyond a challenge") << challenge << QStringList();
        QTest::newRow("in a challenge, beyond --until") << challenge << early;
    }

    void anExpectationIsCheckedWhereverItLies()
    {
        QFETCH(const QByteArray, text);
        QFETCH(const QStringList, options);
        const auto run = [&](const QByteArray& refused) {
            return runProgram(QStringList{"run", write(text + "\n[[expect]]\nat = '10m'\nrefused = " + refused)}
                              + options);
        };
        const Result wrong = run("99");
        QCOMPARE(wrong.status, 1);
        QVERIFY2(wrong.err.endsWith(", refused is 0 and not the expected 99\n"), qPrintable(wrong.err));
        QCOMPARE(run("0").status, 0);
    }

    void aLateExpectationDoesNotMoveTheReport()
    {
        const QString file = write("duration = '5s'\n[[topic]]\nname = 't'\n[[expect]]\nat = '10s'\nrefused = 0");
        QCOMPARE(QJsonDocument::fromJson(runProgram({"run", file, "--json"}).out.toUtf8())["time_ms"], 5000);
    }

    void aStepsExpectationIsCheckedBeyondUntil()
    {
        const QString file = write("[[topic]]\nname = 't'\n[[step]]\ntitle = 'Wait'\ntext = 'Watch.'\nplay = '5s'\n"
                                   "expect = [{ partition = 0, log_end = 3 }]");
        const Result result = runProgram({"run", file, "--until", "1s"});
        QVERIFY2(result.err.contains("at 5s, log_end is 0 and not the expected 3"), qPrintable(result.err));
        QCOMPARE(result.status, 1);
    }

    void aSettingThatCannotMatterIsAcceptedQuietly()
    {
        const Result result = runProgram(
            {"run", write("[[topic]]\nname = 't'\n[[group]]\nname = 'g'\nbootstrap.servers = 'x'"), "--json"});
        QCOMPARE(result.status, 0);
        QCOMPARE(result.err, "");
        QVERIFY(QJsonDocument::fromJson(result.out.toUtf8()).isObject());
    }

    void everyCommandRefusesASettingThatWouldChangeTheOutcome()
    {
        const QString file = write("[[topic]]\nname = 't'\n[[group]]\nname = 'g'\nfetch.min.bytes = 9");
        for (const QStringList& arguments : QList<QStringList>{{"run", file},
                                                               {"sweep", file},
                                                               {"export", file, "--lag", "-o", "-"},
                                                               {"render", file, "--at", "0", "-o", "-"}}) {
            const Result result = runProgram(arguments);
            QCOMPARE(result.status, 2);
            QCOMPARE(result.out, "");
            QVERIFY2(result.err.contains("scène.toml:5: fetch.min.bytes would change the outcome"),
                     qPrintable(result.err));
        }
    }

    void badInputGivesTwo_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("cause");
        const QString good = source("resources/scenarios/first-look.toml");
        const QString bad = write("[[topic]]\nname = 't'\npartitions = 0\n");
        const QString image = m_folder.filePath("out.png");
        QTest::newRow("bad file") << QStringList{"run", bad} << "scène.toml:3: partitions must be";
        QTest::newRow("bad file for the window") << QStringList{bad} << "scène.toml:3: partitions must be";
        QTest::newRow("no display") << QStringList{good} << "there is no display";
        QTest::newRow("missing file") << QStringList{"run", "nowhere.toml"} << "nowhere.toml: ";
        QTest::newRow("folder") << QStringList{"run", m_folder.path()} << "this is a folder";
        QTest::newRow("no file") << QStringList{"run"} << "needs exactly one scenario file";
        QTest::newRow("unknown command") << QStringList{"rnu", good} << "run or render";
        QTest::newRow("unknown option") << QStringList{"run", good, "--fast"} << "fast";
        QTest::newRow("misplaced option") << QStringList{"run", good, "--at", "5s"} << "'at' does not go with run";
        QTest::newRow("bad time") << QStringList{"run", good, "--until", "soon"} << "--until must be a time";
        QTest::newRow("negative time") << QStringList{"run", good, "--until=-5"} << "--until must be a time";
        QTest::newRow("nobody to crash") << QStringList{
            "sweep", source("tests/fixtures/layouts/only-an-added-topic.toml"), "--consumer",
            "x"} << "there is no consumer named";
        QTest::newRow("misspelt consumer")
            << QStringList{"sweep", source("resources/scenarios/online-shop.toml"), "--consumer", "biling-1"}
            << R"(did you mean "billing-1"?)";
        QTest::newRow("empty span") << QStringList{"sweep",  source("resources/scenarios/online-shop.toml"),
                                                   "--from", "9s",
                                                   "--to",   "2s"}
                                    << "ends at 2s, before it begins at 9s";
        QTest::newRow("no such broker") << QStringList{"sweep", good, "--broker", "4"} << "there is no broker 4";
        QTest::newRow("no step") << QStringList{"sweep", good, "--step", "0"} << "--step must be a time of more than 0";
        QTest::newRow("bad step") << QStringList{"sweep", good, "--step", "big"} << "--step must be a time";
        QTest::newRow("bad seed") << QStringList{"run", good, "--seed", "1.5"} << "--seed must be";
        QTest::newRow("no lesson") << QStringList{"worksheet", good, "-o", image} << "this is no lesson";
        QTest::newRow("no such step") << QStringList{"render", "01-the-log", "--step", "99", "-o", image}
                                      << "there is no step 99";
        QTest::newRow("no table") << QStringList{"export", good, "-o", image} << "either --lag or --events";
        QTest::newRow("bad theme") << QStringList{"render", good, "--at", "0", "--theme", "pink", "-o", image}
                                   << "--theme must be";
        QTest::newRow("bad view") << QStringList{"render", good, "--at", "0", "--view", "far", "-o", image}
                                  << "--view must be";
        QTest::newRow("no output") << QStringList{"render", good, "--at", "0"} << "-o OUT.png";
        QTest::newRow("bad size") << QStringList{"render", good, "--at", "0", "-o", image, "--size", "9x9"}
                                  << "--size must be";
        QTest::newRow("unwritable") << QStringList{"render", good, "--at", "0", "-o", m_folder.filePath("no/out.png")}
                                    << "no/out.png: ";
    }

    void badInputGivesTwo()
    {
        QFETCH(const QStringList, arguments);
        QFETCH(const QString, cause);
        const Result result = runProgram(arguments);
        QCOMPARE(result.status, 2);
        QCOMPARE(result.out, "");
        QVERIFY2(result.err.contains(cause), qPrintable(result.err));
    }

    void renderDrawsThatMoment()
    {
        const auto render = [this](const char* at, const QStringList& more = {}) {
            const QString path = m_folder.filePath("shot.png");
            const Result result = runProgram(
                QStringList{"render", source("resources/scenarios/online-shop.toml"), "--at", at, "-o", path} + more);
            return result.status == 0 && result.err.isEmpty() ? QImage(path) : QImage();
        };
        const QImage early = render("5s");
        QCOMPARE(early.size(), QSize(1366, 768));
        QCOMPARE(render("5s"), early);
        QVERIFY(render("6s") != early);
        QCOMPARE(render("5s", {"--size", "1920x1080"}).size(), QSize(1920, 1080));
        QCOMPARE(render("5s", {"--view", "logs"}), early);
        QVERIFY(render("5s", {"--view", "map"}) != early);
    }

    void aFileChoosesItsViewAndTheOptionOverrulesIt()
    {
        const auto render = [this](const QByteArray& first, const QStringList& more = {}) {
            const QString path = m_folder.filePath("shot.png");
            const QString file = write(first + "\n[[topic]]\nname = 't'\n[[group]]\nname = 'g'");
            return runProgram(QStringList{"render", file, "--at", "5s", "-o", path} + more).status == 0 ? QImage(path)
                                                                                                        : QImage();
        };
        const QImage bySize = render("");
        const QImage map = render("view = 'map'");
        QVERIFY(!map.isNull() && map != bySize);
        QCOMPARE(render("", {"--view", "map"}), map);
        QCOMPARE(render("view = 'map'", {"--view", "close-up"}), bySize);
    }

    void sweepPrintsARowForEachModeAndTick()
    {
        // One batch of three records, at a second each: a crash after the first has one to repeat and two to lose.
        const QString file = write("[broker]\ngroup.initial.rebalance.delay.ms = 0\n[[topic]]\nname = 't'\n"
                                   "[[group]]\nname = 'g'\nprocessing = '1s'\nauto.offset.reset = 'earliest'\n"
                                   "[[action]]\nat = 0\ndo = 'produce'\ncount = 3");
        const Result result = runProgram({"sweep", file, "--from", "900ms", "--to", "1s"});
        QCOMPARE(result.status, 0);
        QCOMPARE(result.out,
                 "commit,crash_ms,duplicates,lost,baseline_duplicates,baseline_lost,added_duplicates,added_lost\n"
                 "auto,900,0,0,0,0,0,0\nauto,1000,1,0,0,0,1,0\n"
                 "before-processing,900,0,3,0,0,0,3\nbefore-processing,1000,0,2,0,0,0,2\n"
                 "after-batch,900,0,0,0,0,0,0\nafter-batch,1000,1,0,0,0,1,0\n"
                 "after-record,900,0,0,0,0,0,0\nafter-record,1000,0,0,0,0,0,0\n");
    }

    void aBrokersCrashCostsWhatItsSuccessorHasFetched()
    {
        const auto sweepWithFrozen = [this](const QString& broker) {
            const QString file =
                write("[[topic]]\nname = 't'\nreplication.factor = 3\n[[producer]]\nname = 'p'\nrate = 0\n"
                      "[[action]]\nat = '2s'\ndo = 'produce'\nproducer = 'p'\ncount = 2\n"
                      "[[action]]\nat = '1s'\ndo = 'freeze'\nfor = '5s'\nbroker = "
                      + broker.toUtf8());
            return runProgram({"sweep", file, "--broker", "1", "--from", "3s", "--to", "3s"}).out;
        };
        const QString header =
            "acks,crash_ms,duplicates,lost,baseline_duplicates,baseline_lost,added_duplicates,added_lost\n";
        // Broker 2 leads next. Without the records it loses them, and with them it is sent them again.
        QCOMPARE(sweepWithFrozen("2"),
                 header + "1,3000,0,2,0,0,0,2\nall,3000,0,0,0,0,0,0\nall-idempotent,3000,0,0,0,0,0,0\n");
        QCOMPARE(sweepWithFrozen("3"),
                 header + "1,3000,0,0,0,0,0,0\nall,3000,2,0,0,0,2,0\nall-idempotent,3000,0,0,0,0,0,0\n");
    }

    void aShareConsumerIsSweptByItsAcknowledgements()
    {
        const QString file = write("[[topic]]\nname = 't'\n[[group]]\nname = 'g'\ntype = 'share'\nprocessing = '1s'\n"
                                   "share.auto.offset.reset = 'earliest'\nshare.heartbeat.interval.ms = 500\n"
                                   "[[action]]\nat = 0\ndo = 'produce'\ncount = 3");
        QCOMPARE(
            runProgram({"sweep", file, "--from", "3s", "--to", "3s"}).out,
            "acknowledgement,crash_ms,duplicates,lost,baseline_duplicates,baseline_lost,added_duplicates,added_lost\n"
            "implicit,3000,2,0,0,0,2,0\nexplicit,3000,0,0,0,0,0,0\n");
    }

    void aSweepsStepIsRoundedUpToWholeTicks()
    {
        const QStringList sweep{"sweep", source("resources/scenarios/online-shop.toml"), "--from", "4s", "--to",
                                "4.7s"};
        const QStringList everyTick = runProgram(sweep).out.split('\n');
        const Result stepped = runProgram(sweep + QStringList{"--step", "250ms"});
        QCOMPARE(stepped.status, 0);
        QCOMPARE(stepped.err, "");
        const QStringList rows = stepped.out.trimmed().split('\n').mid(1);
        QCOMPARE(rows.size(), 4 * 3);
        QCOMPARE(rows, everyTick.filter(QRegularExpression("^[a-z-]+,4[036]00,")));
    }

    void runPlaysSavedWorkAsFarAsItHadGot()
    {
        const Result result =
            runProgram({"run", write("time = '5s'\nreached = '2m'\n[[topic]]\nname = 't'"), "--json"});
        QCOMPARE(QJsonDocument::fromJson(result.out.toUtf8())["time_ms"], 120'000);
    }

    void everyLessonAndChallengeRunsByName()
    {
        const QStringList rows = runProgram({"lessons"}).out.trimmed().split('\n').mid(1);
        QVERIFY(rows.size() >= 22);
        for (const QString& row : rows) {
            const Result result = runProgram({"run", row.section(' ', 0, 0)});
            QCOMPARE(result.err, "");
            QCOMPARE(result.status, 0);
        }
    }

    void savedLessonsAndChallengesStillRun()
    {
        const QFileInfoList files = QDir(source("tests/fixtures/course-1")).entryInfoList({"*.toml"});
        QVERIFY(files.size() >= 3);
        for (const QFileInfo& file : files) {
            const Result result = runProgram({"run", file.filePath()});
            QCOMPARE(result.err, "");
            QCOMPARE(result.status, 0);
        }
    }

    void theManualsLessonRunsAndAWrongAnswerGivesOne()
    {
        QString example = textOfFile(source("docs/lessons.md")).section("```toml\n", 1, 1).section("```", 0, 0);
        QCOMPARE(runProgram({"run", write(example.toUtf8())}).status, 0);
        const Result wrong = runProgram({"run", write(example.replace("value = 3", "value = 4").toUtf8())});
        QCOMPARE(wrong.status, 1);
        QVERIFY2(wrong.err.contains("the simulation's answer is 3 and not the stated 4"), qPrintable(wrong.err));
    }

    void exportsNeedNoDisplay_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("start");
        QTest::newRow("worksheet") << QStringList{"worksheet", "04-crash-and-resume"} << "sheet.pdf" << "%PDF";
        QTest::newRow("key") << QStringList{"worksheet", "04-crash-and-resume", "--key"} << "key.pdf" << "%PDF";
        QTest::newRow("step") << QStringList{"render", "09-lag", "--step", "2", "--played", "--theme", "Dark"}
                              << "step.svg" << "<?xml";
        QTest::newRow("lag") << QStringList{"export", "09-lag", "--lag"} << "lag.csv" << "time_ms,group,";
        QTest::newRow("events") << QStringList{"export", "09-lag", "--events"} << "events.csv" << "time_ms,importance,";
        QTest::newRow("progress") << QStringList{"progress"} << "progress.csv" << "kind,name,";
    }

    void exportsNeedNoDisplay()
    {
        QFETCH(const QStringList, arguments);
        QFETCH(const QString, name);
        QFETCH(const QString, start);
        const Result result = runProgram(arguments + QStringList{"-o", m_folder.filePath(name)});
        QCOMPARE(result.err, "");
        QCOMPARE(result.status, 0);
        const QString content = textOfFile(m_folder.filePath(name));
        QVERIFY(content.startsWith(start) && content.size() > 500);
    }

    void aRunThatReachesALimitSaysSoInEveryCommand()
    {
        const QString file = write("[[topic]]\nname = 't'\n[[group]]\nname = 'g'\nrunning = false\n"
                                   + QByteArray("[[action]]\nat = 5\ndo = 'produce'\ncount = 1000000\n").repeated(21));
        const QString out = m_folder.filePath("halted");
        for (const QStringList& arguments : {QStringList{"run", file},
                                             {"export", file, "--lag", "-o", out},
                                             {"render", file, "--at", "1s", "-o", out}}) {
            const Result result = runProgram(arguments);
            QCOMPARE(result.status, 2);
            QVERIFY2(result.err.contains("The logs hold over 20000000 records"), qPrintable(result.err));
            QVERIFY(!QFile::exists(out));
        }
    }

    void theSettingsPageIsCurrent() { QCOMPARE(textOfFile(source("docs/settings.md")), runProgram({"settings"}).out); }

    void theManualsExampleRuns()
    {
        const QString example = textOfFile(source("docs/scenarios.md")).section("```toml\n", 1, 1).section("```", 0, 0);
        QVERIFY(example.contains("[[expect]]"));
        const Result result = runProgram({"run", write(example.toUtf8())});
        QCOMPARE(result.err, "");
        QCOMPARE(result.status, 0);
    }
};

OFFSETLAB_SUITE("command_line", CommandLineTest)
#include "tst_command_line.moc"
