#include "tests/runner/suite.h"
#include "tests/ui/student.h"
#include "ui/lessons/challenge_player.h"

#include <QAbstractItemView>
#include <QComboBox>

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {

void runToTheEnd(Student& student)
{
    student.type(Qt::Key_PageDown);
    student.type(Qt::Key_PageDown);
    settleEvents();
}

void turnDial(Student& student, std::size_t dial, const SettingValue& value)
{
    const std::vector<SettingValue>& choices = student.player<ChallengePlayer>().challenge().dials.at(dial).choices;
    auto* box = student.window.findChild<QComboBox*>(QString("dial %1").arg(dial));
    box->showPopup();
    box->view()->setCurrentIndex(
        box->model()->index(static_cast<int>(std::ranges::find(choices, value) - choices.begin()), 0));
    QTest::keyClick(box->view(), Qt::Key_Return);
    settleEvents();
}

void applySolution(Student& student)
{
    const Challenge& challenge = student.player<ChallengePlayer>().challenge();
    for (const Tweak& tweak : challenge.solution.tweaks) {
        const auto dial = std::ranges::find(challenge.dials, tweak,
                                            [&tweak](const Dial& each) { return each.tweak(tweak.change.value); });
        turnDial(student, indexOf(dial - challenge.dials.begin()), tweak.change.value);
    }
    for (const TimedAction& move : challenge.solution.moves) {
        student.wait(move.at - student.session.world().now());
        student.perform(move.action);
    }
}

} // namespace

class ChallengesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyBaseLook(); }

    void thereAreEnoughAndEachHasHelp()
    {
        QCOMPARE(Course::inFolder(":/challenges").faults, QStringList());
        QVERIFY(Course::challenges().size() >= 8);
        for (const ScenarioFile& file : Course::challenges()) {
            QVERIFY(file.challenge->hints.size() >= 2 && !file.challenge->debrief.empty());
            QVERIFY(file.challenge->dials.empty() || file.challenge->seeds >= 5);
        }
    }

    void itFailsUntouchedAndPassesWithItsSolution_data()
    {
        QTest::addColumn<QString>("name");
        for (const ScenarioFile& file : Course::challenges()) {
            QTest::newRow(qPrintable(file.name)) << file.name;
        }
    }

    void itFailsUntouchedAndPassesWithItsSolution()
    {
        QFETCH(const QString, name);
        Student student(name);
        const auto& player = student.player<ChallengePlayer>();
        QVERIFY(student.pageFits());
        runToTheEnd(student);
        QVERIFY(!player.verdict().value().isSolved());
        student.press("Try again");
        QVERIFY(!player.verdict());

        applySolution(student);
        runToTheEnd(student);
        QVERIFY2(player.verdict().value().isAtPar(), qPrintable(student.said("verdict") + student.said("breach")));
        student.press("Free play");
        settleEvents();
        QCOMPARE(student.window.course().guide(), nullptr);
    }

    void hintsComeOneAtATime()
    {
        Student student("02-three-crashes");
        QCOMPARE(student.said("advice"), "");
        student.press("Hint");
        QVERIFY(student.said("advice").startsWith("Hint 1."));
        student.press("Hint");
        QVERIFY(student.said("advice").startsWith("Hint 2."));
        const QRect place = student.window.findChild<QWidget*>("advice")->geometry();
        const QImage ground = student.window.findChild<QWidget*>("advice")->parentWidget()->grab(place).toImage();
        QCOMPARE(ground.pixelColor(ground.rect().bottomRight()), Colours().calmFill);
    }

    void theClockStopsAtTheEnd()
    {
        Student student("02-three-crashes");
        const Millis end = student.session.timeline().scenario().run.duration;
        student.wait(end + 1min);
        student.type(Qt::Key_Space);
        student.type(Qt::Key_Period);
        QCOMPARE(student.session.world().now(), end);
    }

    void aMoveThatIsNotOfferedDoesNotCount()
    {
        Student student("02-three-crashes");
        applySolution(student);
        student.session.perform(action::AddConsumer{"billing"});
        settleEvents();
        QVERIFY(!student.said("breach").isEmpty());
        student.wait(1h);
        settleEvents();
        QVERIFY(!student.player<ChallengePlayer>().verdict().value().isSolved());
    }
};

OFFSETLAB_SUITE("challenges", ChallengesTest)
#include "tst_challenges.moc"
