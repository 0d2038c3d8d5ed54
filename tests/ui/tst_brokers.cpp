#include "core/views/history.h"
#include "core/views/sends.h"
#include "tests/core/support/scene.h"
#include "tests/runner/suite.h"
#include "tests/ui/classroom.h"
#include "ui/stage/chip_strip.h"
#include "ui/stage/copy_rows.h"
#include "ui/text/narrator.h"

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {

/// The close-up of three copies, which only a click writes to.
class CopiesRoom : public Classroom {
public:
    explicit CopiesRoom(const std::string& producerSettings)
        : Classroom(
              test::scenarioFrom("[broker]\ngroup.initial.rebalance.delay.ms = 0\nreplica.lag.time.max.ms = '4s'\n"
                                 "[[topic]]\nname = 'orders'\nreplication.factor = 3\n"
                                 "[[group]]\nname = 'billing'\nauto.offset.reset = 'earliest'\n"
                                 "[[producer]]\nname = 'shop'\nrate = 0\n"
                                 + producerSettings))
    {
        show(StageView::CloseUp);
    }

    void send()
    {
        press("Send one", "shop");
        wait(1s);
    }

    void slowTheFollowers()
    {
        press("Slow", "Broker 2");
        press("Slow", "Broker 3");
    }

    SendOutcome sends() const { return sendOutcomeOf(session.world(), ProducerId{0}); }
    qsizetype told() const { return std::ssize(window.findChildren<ChipStrip*>().first()->chips()); }
};

} // namespace

class BrokersTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyBaseLook(); }

    void aSceneWithOneCopyShowsNone()
    {
        Classroom room(firstLook());
        room.show(StageView::CloseUp);
        QCOMPARE(showing<CopyRows>(room.window), nullptr);
    }

    void theLeadersEndIsNotCalledLatest()
    {
        CopiesRoom room("acks = '1'");
        room.slowTheFollowers();
        room.send();
        QString told;
        for (const Event& each : room.session.timeline().history().events(Importance::Routine).events()) {
            told += Narrator(room.session.world()).tell(each).whole();
        }
        QVERIFY_CONTAINS(told, "the leader's now ends at 1");
    }

    void clicksLoseAnAcknowledgedRecord()
    {
        CopiesRoom room("acks = '1'");
        room.send();
        room.slowTheFollowers();
        room.send();
        QCOMPARE(room.told(), 2);
        room.press("Crash", "Broker 1");
        room.wait(11s);
        QCOMPARE(room.sends(), SendOutcome({.acknowledged = 2, .acknowledgedLost = 1}));
        QCOMPARE(room.text("sends", "shop"), "1 acknowledged and lost");
        QVERIFY_CONTAINS(room.text("role", "Broker 2"), "leader");
        room.press("Restart", "Broker 1");
        room.wait(1s);
        QVERIFY_CONTAINS(room.text("role", "Broker 1"), "follower");
    }

    void theDefaultsSurviveTheSameClicks()
    {
        CopiesRoom room("");
        room.slowTheFollowers();
        room.send();
        QCOMPARE(room.sends(), SendOutcome({.waiting = 1}));
        room.press("Crash", "Broker 1");
        room.press("Resume", "Broker 2");
        room.press("Resume", "Broker 3");
        room.wait(15s);
        QCOMPARE(room.sends(), SendOutcome({.acknowledged = 1}));
    }

    void aStopHandsOverAtOnce()
    {
        CopiesRoom room("");
        room.press("Stop", "Broker 1");
        QVERIFY_CONTAINS(room.text("role", "Broker 2"), "leader");
    }

    void aLostAcknowledgementWritesTwiceUntilIdempotenceIsOn()
    {
        CopiesRoom room("enable.idempotence = false");
        room.press("Lose next ack");
        room.send();
        QCOMPARE(room.text("sends", "shop"), "1 written twice");
        room.choose("idempotence", "On");
        room.press("Lose next ack");
        room.send();
        QCOMPARE(room.sends(), SendOutcome({.acknowledged = 2, .writtenTwice = 1}));
    }
};

OFFSETLAB_SUITE("brokers", BrokersTest)
#include "tst_brokers.moc"
