#include "tests/benchmarks/scenes.h"
#include "ui/shell/main_window.h"

#include <QApplication>
#include <QThread>

#include <ctime>

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {

constexpr Millis frame = 16ms;

/// As the program opens it on a 1920×1080 screen.
struct Screen {
    explicit Screen(Scenario scenario, Millis start)
        : session(std::move(scenario), Session::Start::Paused)
        , window(session, {.zoomPercent = Preferences::zoomFor({1920, 1080})})
    {
        window.resize(1920, 1080);
        window.show();
        session.player().skipTo(start);
        QCoreApplication::processEvents();
    }

    /// Runs the real timers for one frame of the wall clock, and returns the CPU time that all threads took.
    static double passFrame()
    {
        QElapsedTimer wall;
        wall.start();
        const std::clock_t start = std::clock();
        // Each timer that is due, and then the painting that those ask for.
        QCoreApplication::processEvents();
        QCoreApplication::sendPostedEvents();
        const double millis = 1000 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        QThread::usleep(static_cast<unsigned long>(
            std::max<qint64>(std::chrono::microseconds(frame).count() - wall.nsecsElapsed() / 1000, 0)));
        return millis;
    }

    Session session;
    MainWindow window;
};

void frames(benchmark::State& state, const std::function<Scenario()>& scene, Millis start, double speed)
{
    Screen screen(scene(), start);
    screen.session.player().setSpeed(speed);
    screen.session.player().setPlaying(true);
    for (int warming = 0; warming < 60; ++warming) {
        Screen::passFrame();
    }
    std::vector<double> millis;
    while (state.KeepRunning()) {
        millis.push_back(Screen::passFrame());
    }
    reportSpread(state, millis);
    state.counters["retained"] = static_cast<double>(screen.session.world().broker().storedRecords());
    state.counters["speed"] = screen.session.player().speedReached().value_or(speed);
}

Scenario thirtyTwoOfEach()
{
    Scenario scene = classScene();
    scene.run.view = StageView::Logs;
    scene.topics.front().settings.partitions = 32;
    scene.groups.resize(1);
    scene.groups.front().settings.consumers = 32;
    scene.actions.clear();
    ProducerSpec producer = scene.producers.front();
    producer.settings.keys.clear();
    for (int key = 1; key <= 100; ++key) {
        producer.settings.keys.push_back(consumerName("c", key));
    }
    scene.producers.clear();
    for (int ordinal = 1; ordinal <= 32; ++ordinal) {
        producer.name = consumerName("shop", ordinal);
        scene.producers.push_back(producer);
    }
    return scene;
}

/// The opening scene, with this many records that are kept and have been read.
template <std::int64_t Records>
Scenario retaining()
{
    Scenario scene = classScene();
    scene.topics.front().settings.retentionTime = unlimitedTime;
    scene.actions = {{0ms, false, action::Produce{.producer = "shop", .count = Records}}};
    for (GroupSpec& group : scene.groups) {
        group.consumer.processing = 0ms;
        group.consumer.maxPollRecords = 500;
        group.consumer.maxPartitionFetchBytes = 1'000'000;
    }
    return scene;
}

/// Its figure is the peak of the whole process, which scripts/bench reads.
void playInTheWindow(benchmark::State& state, Scenario (*scene)(), Millis duration)
{
    while (state.KeepRunning()) {
        Screen screen(scene(), 0ms);
        for (int part = 1; part <= 100; ++part) {
            screen.session.goTo(duration * part / 100);
            while (screen.session.timeline().destination()) {
                QCoreApplication::processEvents();
            }
            QCoreApplication::processEvents();
        }
    }
}

/// scripts/bench times the whole process.
void firstFrame(benchmark::State& state)
{
    while (state.KeepRunning()) {
        const Screen screen(classScene(), 0ms);
    }
}

void whilePaused(benchmark::State& state)
{
    const Screen screen(classScene(), 30s);
    const auto idle = [](Millis time) {
        QTimer::singleShot(time, qApp, [] { QCoreApplication::exit(); });
        QApplication::exec();
    };
    idle(2s);
    const std::clock_t start = std::clock();
    while (state.KeepRunning()) {
        idle(5s);
    }
    state.counters["cpu_percent"] = 100 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / 5;
}

} // namespace

BENCHMARK_CAPTURE(frames, class, classScene, 30s, 1)->Iterations(1200);
BENCHMARK_CAPTURE(frames, large, largeScene, 11min, 1)->Iterations(1200);
BENCHMARK_CAPTURE(frames, thirtyTwoOfEach, thirtyTwoOfEach, 30s, 1)->Iterations(1200);
BENCHMARK_CAPTURE(frames, aThousandRetained, retaining<1000>, 30s, 1)->Iterations(600);
BENCHMARK_CAPTURE(frames, aMillionRetained, retaining<1'000'000>, 30s, 1)->Iterations(600);
BENCHMARK_CAPTURE(frames, classAtTopSpeed, classScene, 30s, 86'400)->Iterations(200);
BENCHMARK_CAPTURE(frames, largeAtTopSpeed, largeScene, 30s, 86'400)->Iterations(200);
BENCHMARK(whilePaused)->Iterations(1);
BENCHMARK(firstFrame)->Iterations(1);
BENCHMARK_CAPTURE(playInTheWindow, classForEightHours, classScene, 8h)->Iterations(1);
BENCHMARK_CAPTURE(playInTheWindow, largeForAnHour, largeScene, 1h)->Iterations(1);

int main(int argc, char** argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // Qt's offscreen platform warns of every menu and dialog.
    qputenv("QT_LOGGING_RULES", "default.warning=false");
    const QApplication application(argc, argv);
    applyBaseLook();
    benchmark::Initialize(&argc, argv);
    benchmark::SetDefaultTimeUnit(benchmark::kMillisecond);
    return benchmark::RunSpecifiedBenchmarks() > 0 ? 0 : 1;
}
