#include "tests/core/support/printing.h"
#include "tests/core/support/scene.h"
#include "tests/runner/suite.h"

#include <QTest>

using namespace offsetlab;
using namespace offsetlab::test;
using namespace std::chrono_literals;

namespace {

/// billing-1 gets four records at time 0, two to a poll, and takes 100 ms over each.
class SlowReplies {
public:
    SlowReplies(const std::string& settings, const std::vector<Millis>& delays)
        : m_world(scenarioFrom(SceneText{.group = "max.poll.records = 2\n" + settings}.toml()))
    {
        for (const Millis delay : delays) {
            m_world.apply(
                delay == never ? Action(action::LoseReply{"billing-1"}) : action::DelayReply{"billing-1", delay}, {});
        }
        perform(action::Produce{.topic = "orders", .count = 4});
    }

    void perform(const Action& action) { m_world.apply(action, sink()); }

    SlowReplies& at(Millis time)
    {
        m_world.advanceTo(time, sink());
        return *this;
    }

    const World& world() const { return m_world; }
    const GroupCoordinator& coordinator() const { return m_world.broker().coordinator(billing); }
    std::int64_t processed() const { return groupStatus(m_world, billing).outcome.processed; }
    const std::vector<Event>& events() const { return m_events; }

    template <typename Body>
    std::vector<Millis> timesOf() const
    {
        std::vector<Millis> times;
        for (const Event& each : m_events) {
            if (std::holds_alternative<Body>(each.body)) {
                times.push_back(each.at);
            }
        }
        return times;
    }

private:
    EventSink sink()
    {
        return [this](Event&& event) { m_events.push_back(std::move(event)); };
    }

    World m_world;
    std::vector<Event> m_events;
};

} // namespace

class NetworkTest : public QObject {
    Q_OBJECT

private slots:
    void withNoDelayNothingStaysInFlight()
    {
        SlowReplies run("commit = 'after-batch'", {});
        QVERIFY(run.at(1s).world().network().inFlight().empty());
        QCOMPARE(run.timesOf<event::Committed>(), (std::vector<Millis>{200ms, 400ms}));
    }

    void aLateReplyKeepsACommitSyncWaiting()
    {
        SlowReplies run("commit = 'after-batch'", {2500ms});
        const std::vector<Network::Envelope>& queue = run.at(2699ms).world().network().inFlight();
        QCOMPARE(queue.size(), 1U);
        const auto& exchange = std::get<Exchange<OffsetCommitRequest>>(queue.front().exchange);
        QVERIFY((exchange.request.offsets == std::vector<PartitionOffset>{{orders(), Offset{2}}}));
        QCOMPARE(exchange.reply->error, ErrorCode::None);
        QCOMPARE(run.coordinator().committed(orders()), Offset{2});
        QCOMPARE(run.processed(), 2);

        QCOMPARE(run.at(3s).processed(), 4);
        QCOMPARE(run.timesOf<event::Committed>(), (std::vector<Millis>{2700ms, 2900ms}));
        QVERIFY(run.world().network().inFlight().empty());
    }

    void aCommitWhoseReplyIsLostIsSentAgain()
    {
        SlowReplies run("commit = 'after-batch'", {never});
        QCOMPARE(run.at(30'199ms).coordinator().commitsReceived(), 1);
        // Its heartbeats go on meanwhile.
        QCOMPARE(run.coordinator().generation(), 1);
        QCOMPARE(run.processed(), 2);
        QCOMPARE(run.at(30'200ms).coordinator().commitsReceived(), 2);
        QCOMPARE(run.at(31s).timesOf<event::Committed>(), (std::vector<Millis>{30'200ms, 30'400ms}));
    }

    void aCommitThatIsNeverAnsweredTimesOutThoughItWasStored()
    {
        SlowReplies run("commit = 'before-processing'", {never, never});
        QCOMPARE(run.at(61s).timesOf<event::CommitRefused>(), std::vector<Millis>{60s});
        const auto refused = std::ranges::find(run.events(), Millis(60s), &Event::at);
        QCOMPARE(std::get<event::CommitRefused>(refused->body).exception, ClientException::Timeout);
        QCOMPARE(run.processed(), 4);
        QVERIFY(run.world().network().inFlight().empty());
    }

    void anAutoCommitDoesNotWaitForItsReply()
    {
        SlowReplies run("commit = 'auto'\nauto.commit.interval.ms = 200", {never});
        QCOMPARE(run.at(400ms).processed(), 4);
        QCOMPARE(run.world().network().inFlight().size(), 1U);
        QCOMPARE(run.at(31s).timesOf<event::CommitRefused>(), std::vector<Millis>{30'200ms});
        QCOMPARE(run.coordinator().committed(orders()), Offset{4});
    }

    void aCrashBeforeTheReplyLosesWhatWasCommittedFirst()
    {
        SlowReplies run("commit = 'before-processing'", {5s});
        run.at(1s).perform(action::Crash{"billing-1"});
        QVERIFY(run.world().network().inFlight().empty());
        run.perform(action::Start{"billing-1"});
        QCOMPARE(groupStatus(run.at(20s).world(), billing).outcome, (Outcome{.processed = 2, .lost = 2, .effects = 2}));
    }

    void aJoinWaitsOnTheQueueUntilTheBrokerAnswers()
    {
        Scene scene({.broker = ""});
        const std::vector<Network::Envelope> queue = scene.at(2999ms).world().network().inFlight();
        QCOMPARE(queue.size(), 1U);
        QVERIFY(!std::get<Exchange<JoinResultRequest>>(queue.front().exchange).reply);
        QVERIFY(scene.at(3s).world().network().inFlight().empty());
    }
};

OFFSETLAB_SUITE("network", NetworkTest)
#include "tst_network.moc"
