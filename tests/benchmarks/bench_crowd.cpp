// bench_crowd SECONDS: thirty of librdkafka's consumers and one producer against the window. The clients run in a
// second process, which is this program with an address as well.
#include "core/files/scenario_reader.h"
#include "tests/ui/rdkafka.h"
#include "ui/server/cluster_server.h"
#include "ui/session/real_clients.h"
#include "ui/shell/main_window.h"

#include <QAbstractEventDispatcher>
#include <QApplication>
#include <QProcess>

#include <fmt/format.h>

#include <atomic>
#include <thread>

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {

using WallClock = std::chrono::steady_clock;

constexpr int crowdSize = 30;
constexpr std::int64_t recordsPerSecond = 2000;
constexpr std::size_t valueBytes = 100;

int beTheCrowd(const QString& address, std::int64_t seconds)
{
    const std::int64_t total = seconds * recordsPerSecond;
    std::vector<std::atomic<int>> seen(indexOf(total));
    std::atomic<std::int64_t> distinct = 0;
    std::vector<std::jthread> consumers;
    consumers.reserve(crowdSize);
    for (int index = 0; index < crowdSize; ++index) {
        consumers.emplace_back([&, index](const std::stop_token& stop) {
            const auto consumer =
                test::makeRdKafka<RdKafka::KafkaConsumer>(address, {{"group.id", "class"},
                                                                    {"client.id", fmt::format("student-{}", index)},
                                                                    {"auto.offset.reset", "earliest"}});
            consumer->subscribe({"orders"});
            while (!stop.stop_requested()) {
                if (const std::unique_ptr<RdKafka::Message> record(consumer->consume(200));
                    record->err() == RdKafka::ERR_NO_ERROR) {
                    distinct += seen.at(std::stoul(*record->key()))++ == 0 ? 1 : 0;
                }
            }
            consumer->close();
        });
    }
    const auto producer = test::makeRdKafka<RdKafka::Producer>(address, {{"enable.idempotence", "true"}});
    const WallClock::time_point start = WallClock::now();
    for (std::int64_t sent = 0; sent < total; ++sent) {
        std::this_thread::sleep_until(start + sent * 1'000'000us / recordsPerSecond);
        test::sendWith(*producer, "orders", std::to_string(sent), std::string(valueBytes, 'x'));
        producer->poll(0);
    }
    const WallClock::time_point end = WallClock::now();
    while (distinct < total && WallClock::now() < end + 30s) {
        std::this_thread::sleep_for(10ms);
    }
    fmt::print("{} sent, {} lost, {} read twice; the last came {} ms after it was sent\n", total, total - distinct,
               std::ranges::count_if(seen, [](const auto& times) { return times > 1; }),
               (WallClock::now() - end) / 1ms);
    return distinct == total ? 0 : 1;
}

/// Times each turn of the event loop in which the window is painted, with whatever was served in that turn.
class FrameTimer : public QObject {
public:
    explicit FrameTimer(QWidget& window)
    {
        window.installEventFilter(this);
        const QAbstractEventDispatcher* loop = QAbstractEventDispatcher::instance();
        connect(loop, &QAbstractEventDispatcher::awake, this, &FrameTimer::endTurn);
        connect(loop, &QAbstractEventDispatcher::aboutToBlock, this, &FrameTimer::endTurn);
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        m_hasPainted = m_hasPainted || event->type() == QEvent::UpdateRequest;
        return false;
    }

    void report()
    {
        std::ranges::sort(m_frames);
        const auto at = [this](double share) {
            return m_frames.at(static_cast<std::size_t>(share * static_cast<double>(m_frames.size() - 1)));
        };
        fmt::print("{} frames: median {:.1f} ms, 99th percentile {:.1f} ms, longest {:.1f} ms; {} over 16 ms\n",
                   m_frames.size(), at(0.5), at(0.99), at(1),
                   std::ranges::count_if(m_frames, [](double each) { return each > 16; }));
    }

private:
    void endTurn()
    {
        const std::chrono::duration<double, std::milli> turn =
            WallClock::now() - std::exchange(m_start, WallClock::now());
        if (std::exchange(m_hasPainted, false)) {
            m_frames.push_back(turn.count());
        }
    }

    WallClock::time_point m_start = WallClock::now();
    bool m_hasPainted = false;
    std::vector<double> m_frames;
};

} // namespace

int main(int argc, char* argv[])
try {
    const std::span arguments(argv, indexOf(argc));
    const QString seconds = argc > 1 ? arguments[1] : "600";
    if (argc > 2) {
        return beTheCrowd(arguments[2], seconds.toLongLong());
    }
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    applyBaseLook();
    Session session(readScenario("[[topic]]\nname = 'orders'\npartitions = 30")->scenario, Session::Start::Playing);
    MainWindow window(session, {});
    window.show();
    session.realClients().setFactory(ClusterServer::start);
    if (!session.realClients().listen(0)) {
        return 1;
    }
    FrameTimer frames(window);
    QProcess crowd;
    crowd.setProcessChannelMode(QProcess::ForwardedChannels);
    QObject::connect(&crowd, &QProcess::finished, &application, [](int status) { QApplication::exit(status); });
    crowd.start(QApplication::applicationFilePath(), {seconds, session.realClients().address()});
    const int status = QApplication::exec();
    frames.report();
    fmt::print("The journal has {} bytes.\n", session.timeline().scenario().journal.bytes());
    return status;
} catch (const std::exception& error) {
    qCritical("%s", error.what());
    return 1;
}
