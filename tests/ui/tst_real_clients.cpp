#include "core/views/directory.h"
#include "core/views/real_clients.h"
#include "tests/runner/paths.h"
#include "tests/runner/suite.h"
#include "tests/ui/classroom.h"
#include "tests/ui/rdkafka.h"
#include "tests/ui/text_audit.h"
#include "ui/charts/lag_chart.h"
#include "ui/course/lab.h"
#include "ui/server/cluster_server.h"
#include "ui/session/real_clients.h"
#include "ui/session/writing.h"
#include "ui/shell/real_client_commands.h"

#include <QProcess>
#include <QTemporaryDir>

#include <future>

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {

constexpr int patienceMillis = 40'000;

/// The server has this thread, so whatever waits for it needs another.
template <typename Work>
auto whileServing(const Work& work)
{
    auto result = std::async(std::launch::async, work);
    while (result.wait_for(0s) != std::future_status::ready) {
        QTest::qWait(2);
    }
    return result.get();
}

/// librdkafka's consumer, which commits each record that it reads.
class RealConsumer {
public:
    RealConsumer(const QString& address, const std::string& group)
        : m_client(test::makeRdKafka<RdKafka::KafkaConsumer>(address, {{"group.id", group},
                                                                       {"client.id", "mine"},
                                                                       {"auto.offset.reset", "earliest"},
                                                                       {"enable.auto.commit", "false"},
                                                                       {"heartbeat.interval.ms", "200"},
                                                                       {"fetch.wait.max.ms", "50"}}))
    {
        m_client->subscribe({"orders"});
    }

    ~RealConsumer()
    {
        whileServing([this] {
            m_client->close();
            m_client.reset();
        });
    }

    RealConsumer(const RealConsumer&) = delete;
    RealConsumer& operator=(const RealConsumer&) = delete;

    void poll() { delete m_client->consume(0); }

    /// Each as "offset=value".
    QStringList read(int count)
    {
        return whileServing([this, count] {
            QStringList records;
            for (const QDeadlineTimer limit(patienceMillis); records.size() < count && !limit.hasExpired();) {
                if (const std::unique_ptr<RdKafka::Message> record(m_client->consume(50));
                    record->err() == RdKafka::ERR_NO_ERROR) {
                    records << phrase("%1=%2", record->offset(),
                                      std::string_view(static_cast<const char*>(record->payload()), record->len()));
                    m_client->commitSync(record.get());
                }
            }
            return records;
        });
    }

private:
    std::unique_ptr<RdKafka::KafkaConsumer> m_client;
};

void sendReally(const QString& address, const QStringList& values, const char* codec = "none")
{
    whileServing([&] {
        const auto producer = test::makeRdKafka<RdKafka::Producer>(
            address, {{"compression.codec", codec}, {"enable.idempotence", "true"}});
        for (const QString& value : values) {
            test::sendWith(*producer, "orders", "<b>k", value.toStdString());
        }
        producer->flush(patienceMillis);
    });
}

struct OpenClassroom : Classroom {
    explicit OpenClassroom(const std::string& more = "")
        : Classroom(scenarioFrom("broker = {group.initial.rebalance.delay.ms = 0, broker.session.timeout.ms = 3000}\n"
                                 "[[topic]]\nname = 'orders'\n"
                                 + more))
    {
        session.realClients().setFactory(ClusterServer::start);
        window.realClients().listen(0);
    }

    QString address() const { return session.realClients().address(); }
    quint16 port() const { return address().section(u':', -1).toUShort(); }
};

} // namespace

class RealClientsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyBaseLook(); }

    void aConsumerArrivesAsACardAndMovesItsFlag()
    {
        OpenClassroom room;
        const QString padded(2000, u'x');
        for (const char* codec : {"gzip", "snappy", "lz4", "zstd"}) {
            sendReally(room.address(), {codec + padded}, codec);
        }
        {
            RealConsumer consumer(room.address(), "readers");
            QCOMPARE(consumer.read(4),
                     (QStringList{"0=gzip" + padded, "1=snappy" + padded, "2=lz4" + padded, "3=zstd" + padded}));
            QCOMPARE(room.committed(), Offset{4});
            QTRY_VERIFY(room.text("status", "mine").startsWith("P0 · heard"));
            QVERIFY(!wordsOn(room.window).contains("|Crash|"));
            for (const StageView view : {StageView::CloseUp, StageView::Map, StageView::Logs}) {
                room.show(view);
                // No tile has room for the padding.
                QCOMPARE(textFaults(room.window).filter(QRegularExpression(R"(^(?!cut short: \w+xxx))")).join("; "),
                         "");
            }
            QVERIFY_CONTAINS(wordsOn(room.window), "memory unknown");
            QVERIFY_CONTAINS(wordsOn(room.window), "|<b>k|");

            room.grab(billing, Offset{2});
            const Millis grabbed = room.session.timeline().now();
            QTRY_VERIFY(room.session.timeline().now() > grabbed + 500ms);
            room.release();
            QVERIFY_CONTAINS(room.banner(), "It moves when the group is empty");
            QCOMPARE(room.committed(), Offset{4});
        }
        QTRY_COMPARE(room.committed(), Offset{2});
        QCOMPARE(RealConsumer(room.address(), "readers").read(1), QStringList{"2=lz4" + padded});
    }

    void theClockIsTheirsUntilTheyHaveGone()
    {
        OpenClassroom room;
        sendReally(room.address(), {"a"});
        QTcpSocket socket;
        socket.connectToHost(QHostAddress::LocalHost, room.port());
        QTRY_VERIFY(room.session.realClients().isLive() && socket.state() == QAbstractSocket::ConnectedState);
        QTest::qWait(200);
        room.session.perform(action::Produce{.topic = "orders"});
        room.press("Pause");
        QVERIFY_CONTAINS(room.banner(), "keeps to real time");
        for (const char* command : {"Step tick", "Next event", "Restart scene", "Faster", "Undo"}) {
            const Millis before = room.session.timeline().now();
            room.session.announce({});
            room.command(command);
            QVERIFY2(room.banner().contains("keeps to real time"), command);
            QVERIFY(room.session.player().isPlaying() && room.session.player().speed() == 1);
            QVERIFY(room.session.timeline().now() >= before);
        }
        room.command("Accept real clients");
        QTRY_COMPARE(socket.state(), QAbstractSocket::UnconnectedState);
        QVERIFY(room.window.isWindowModified());

        const QTemporaryDir folder;
        room.window.files().saveTo(folder.filePath("run.toml"));
        room.session.goTo(0ms);
        QCOMPARE(offsetsOf(room.session.world(), p0).end, Offset{0});
        room.window.files().openFile(folder.filePath("run.toml"));
        room.session.finishJobs();
        QCOMPARE(recordAt(room.session.world(), p0, Offset{0}).value().value.bytes(), "a");
    }

    void whatIsSentAfterASaveIsUnsavedWork()
    {
        OpenClassroom room;
        QTcpSocket stays;
        stays.connectToHost(QHostAddress::LocalHost, room.port());
        sendReally(room.address(), {"a"});
        const QTemporaryDir folder;
        room.window.files().saveTo(folder.filePath("run.toml"));
        QVERIFY(!room.window.isWindowModified());
        sendReally(room.address(), {"b"});
        QTRY_VERIFY(room.window.isWindowModified());
        QVERIFY(room.session.realClients().isLive());
    }

    void aRecordWithoutAKeyShowsItsValue()
    {
        OpenClassroom room;
        whileServing([&room] {
            const auto producer = test::makeRdKafka<RdKafka::Producer>(room.address(), {});
            std::string line = "hi";
            producer->produce("orders", 0, RdKafka::Producer::RK_MSG_COPY, line.data(), line.size(), nullptr, 0, 0,
                              nullptr);
            producer->flush(patienceMillis);
        });
        room.show(StageView::Logs);
        QTRY_VERIFY(wordsOn(room.window).contains("|hi|"));
    }

    void itSharesAGroupWithASimulatedConsumer()
    {
        OpenClassroom room(
            "partitions = 2\n[[group]]\nname = 'billing'\nheartbeat.interval.ms = 200\nauto.offset.reset = 'earliest'");
        room.wait(1s);
        RealConsumer consumer(room.address(), "billing");
        const auto owners = [&room] {
            QStringList names;
            for (const PartitionStatus& row : groupStatus(room.session.world(), billing).partitions) {
                names << asText(row.owner.value_or(Owner()).clientId);
            }
            return names.join(u' ');
        };
        QTRY_COMPARE_WITH_TIMEOUT((consumer.poll(), owners()), "billing-1 mine", patienceMillis);
        room.session.perform(action::Produce{.topic = "orders", .value = "x", .partition = PartitionId{1}});
        QCOMPARE(consumer.read(1), QStringList{"0=x"});

        // Now the real one leads, and works out the simulated one's share.
        room.session.perform(action::Stop{"billing-1"});
        room.session.perform(action::Produce{.topic = "orders", .value = "y", .partition = PartitionId{0}});
        QCOMPARE(consumer.read(1), QStringList{"0=y"});
        room.session.perform(action::Start{"billing-1"});
        QTRY_COMPARE_WITH_TIMEOUT((consumer.poll(), owners()), "billing-1 mine", patienceMillis);
        QCOMPARE(groupStatus(room.session.world(), billing).outcome.lost, 0);
    }

    void aClientFailsOverWhenItsBrokerCrashes()
    {
        OpenClassroom room("replication.factor = 3");
        sendReally(room.address(), {"before"});
        RealConsumer consumer(room.address(), "readers");
        QCOMPARE(consumer.read(1), QStringList{"0=before"});
        room.session.perform(action::CrashBroker{BrokerId{1}});
        room.session.perform(action::Produce{.topic = "orders", .value = "after"});
        QCOMPARE(consumer.read(1), QStringList{"1=after"});
        QCOMPARE(room.committed(), Offset{2});
        room.show(StageView::Logs);
        QCOMPARE(room.window.findChild<LagChart*>()->markers().at(1).label, "broker down");
        QTcpSocket socket;
        socket.connectToHost(QHostAddress::LocalHost, room.port());
        QTRY_COMPARE(socket.error(), QAbstractSocket::ConnectionRefusedError);
    }

    void neitherGarbageNorADeafClientHoldsAnyoneUp()
    {
        OpenClassroom room;
        QTcpSocket browser;
        browser.connectToHost(QHostAddress::LocalHost, room.port());
        browser.write("GET / HTTP/1.1\r\n\r\n");
        QTRY_VERIFY(room.banner().contains("not Kafka's protocol"));
        QTRY_COMPARE(browser.state(), QAbstractSocket::UnconnectedState);

        QTcpSocket deaf;
        deaf.setReadBufferSize(1);
        deaf.connectToHost(QHostAddress::LocalHost, room.port());
        deaf.write(QByteArray::fromHex("0000000a0012000000000007ffff").repeated(400'000));
        sendReally(room.address(), {"a"});
        QCOMPARE(RealConsumer(room.address(), "readers").read(1), QStringList{"0=a"});
        QCOMPARE(deaf.state(), QAbstractSocket::ConnectedState);
    }

    void itSaysWhyItCannotListen()
    {
        const OpenClassroom first;
        Classroom room(tenRecords());
        room.command("Accept real clients");
        QVERIFY_CONTAINS(room.answer("OK"), "needs the desktop program");
        room.session.realClients().setFactory(ClusterServer::start);
        room.window.realClients().listen(first.port());
        QVERIFY_CONTAINS(room.answer("OK"), phrase("Port %1 is taken", first.port()));
        QVERIFY(!room.window.realClients().switchCommand()->isChecked());
    }

    void theLabFollowsARealProgramAndKeepsAStudentsFile()
    {
        OpenClassroom room;
        room.command("Lab: bring");
        QCOMPARE(room.text("labStep"), "1. Join");
        QCOMPARE(textFaults(room.window).join("; "), "");
        const QTemporaryDir folder;
        QVERIFY(writeFile(folder.filePath("pom.xml"), writerOf("mine")));
        room.window.lab().saveStartersIn(folder.path());
        QCOMPARE(QFileInfo(folder.filePath("pom.xml")).size(), 4);
        QFile python(folder.filePath("consumer.py"));
        QVERIFY(python.open(QIODevice::ReadOnly) && python.readAll().contains(room.address().toUtf8()));

        RealConsumer consumer(room.address(), "my-group");
        QCOMPARE(consumer.read(1).size(), 1);
        QTRY_COMPARE(room.text("labStep"), "3. Die");
        QVERIFY_CONTAINS(room.window.lab().evidence().at(1).headline, "mine set a first bookmark");
    }

    void theLabJudgesNothingTwiceAndStartsOverWithTheScene()
    {
        OpenClassroom room;
        room.command("Lab: bring");
        room.wait(20s);
        const quint16 port = room.port();
        {
            RealConsumer consumer(room.address(), "my-group");
            QCOMPARE(consumer.read(1).size(), 1);
            room.session.realClients().stop();
            room.wait(50s);
            room.window.realClients().listen(port);
        }
        QCOMPARE(RealConsumer(room.address(), "my-group").read(1).size(), 1);
        QTRY_VERIFY(!room.session.realClients().isLive());
        QCOMPARE(room.text("labStep"), "5. Replay");
        room.session.goTo(0ms);
        room.wait(40s);
        QCOMPARE(room.text("labStep"), "5. Replay");
        room.session.restart();
        QCOMPARE(room.text("labStep"), "1. Join");
    }

    void serveSaysAtOnceThatItCouldNotSave()
    {
        const QTemporaryDir folder;
        QProcess server;
        server.start(test::programPath(), {"serve", "--port", "0", "-o", folder.filePath("missing/run.toml")});
        QVERIFY(server.waitForFinished(patienceMillis));
        QCOMPARE(server.exitCode(), 2);
        QVERIFY_CONTAINS(QString(server.readAllStandardError()), "missing/run.toml");
    }

    void serveRunsWithoutAWindowUntilItIsToldToEnd()
    {
        const QTemporaryDir folder;
        QProcess server;
        server.start(test::programPath(), {"serve", "--port", "0", "-o", folder.filePath("run.toml")});
        QVERIFY(server.waitForReadyRead(patienceMillis));
        const QString address = server.readLine().trimmed();
        QVERIFY_CONTAINS(address, "127.0.0.1:");
        QVERIFY_CONTAINS(RealConsumer(address, "readers").read(1).value(0), "£");

        QProcess second;
        second.start(test::programPath(), {"serve", "--port", address.section(u':', -1)});
        QVERIFY(second.waitForFinished(patienceMillis));
        QCOMPARE(second.exitCode(), 2);
        QVERIFY_CONTAINS(QString(second.readAllStandardError()), "is taken");

        server.terminate();
        QVERIFY(server.waitForFinished(patienceMillis));
        QCOMPARE(std::pair(server.exitStatus(), server.exitCode()), std::pair(QProcess::NormalExit, 0));
        const Classroom room(ScenarioFile::load(folder.filePath("run.toml")).value().scenario);
        QVERIFY(isReal(room.session.world(), findConsumer(room.session.world(), "mine").value()));
    }
};

OFFSETLAB_SUITE("real_clients", RealClientsTest)
#include "tst_real_clients.moc"
