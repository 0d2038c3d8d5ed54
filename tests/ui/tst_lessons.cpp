#include "core/files/report.h"
#include "core/world/audit.h"
#include "core/world/world.h"
#include "tests/runner/paths.h"
#include "tests/runner/suite.h"
#include "tests/ui/student.h"
#include "ui/course/answer_button.h"
#include "ui/course/guide_panel.h"
#include "ui/course/lesson_browser.h"
#include "ui/course/lesson_card.h"
#include "ui/course/lesson_player.h"
#include "ui/text/lesson_text.h"
#include "ui/workspace/spotlight.h"

#include <QLabel>
#include <QListWidget>
#include <QTabBar>
#include <QTemporaryDir>

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {

using StepPhase = LessonPlayer::Phase;

void addEveryLesson()
{
    QTest::addColumn<QString>("name");
    for (const ScenarioFile& file : Course::lessons()) {
        QTest::newRow(qPrintable(file.name)) << file.name;
    }
}

/// What is wrong with the step as it is shown now.
QStringList flawsInView(const Student& student)
{
    const auto& player = student.player<LessonPlayer>();
    const auto* spotlight = student.window.findChild<Spotlight*>();
    const Pointing pointing = player.pointing();
    QStringList flaws;
    for (const Spot& spot : pointing.spots) {
        if (spotlight->placesOf(spot).isEmpty()) {
            flaws << "points at an unseen " + asText(Spot::kindNames.at(indexOf(spot.kind)));
        }
    }
    if (pointing.task && controlFor(*pointing.task) != Control::Reset
        && spotlight->placesOf(*pointing.task).isEmpty()) {
        flaws << "its task is out of sight";
    }
    if (!student.pageFits()) {
        flaws << "its text must be scrolled";
    }
    return flaws.replaceInStrings(QRegularExpression("^"), QString("step %1: ").arg(player.index() + 1));
}

/// Answers wrongly, does the tasks by hand, lets the time pass, and checks the result against the window's own run.
void workThroughStep(Student& student)
{
    const auto& player = student.player<LessonPlayer>();
    const Step& step = player.step();
    const Timeline& timeline = student.session.timeline();
    const bool isSimulated = step.question && step.question->reading;
    const std::optional<Gauge> gauge =
        isSimulated ? std::optional(Gauge(*step.question->reading, timeline)) : std::nullopt;
    if (step.question && step.question->asking == Asking::Choice && !step.tasks.empty()) {
        student.reply(step.question->answers.front().value);
        QCOMPARE(flawsInView(student), QStringList());
    }
    student.answerAndPlay(false);
    QCOMPARE(showing<QDialog>(student.window), nullptr);
    QVERIFY(!player.hasStrayed());
    for (const Expectation& expected : step.expectations) {
        QVERIFY2(check(timeline, expected).empty(), step.title.c_str());
    }
    if (!step.question) {
        return;
    }
    const Answer& stated = step.question->answers.at(step.question->stated.value());
    if (gauge) {
        QCOMPARE(
            asInFile(step.question->asking == Asking::Pick ? Reply(gauge->records(timeline)) : gauge->value(timeline)),
            asInFile(stated.value));
    }
    if (step.question->asking == Asking::Choice) {
        const QList<AnswerButton*> answers = student.window.findChildren<AnswerButton*>();
        QCOMPARE(answers.at(step.question->stated == 0U ? 1 : 0)->mark(), AnswerButton::Mark::Wrong);
        QCOMPARE(answers.at(static_cast<qsizetype>(*step.question->stated))->mark(), AnswerButton::Mark::Right);
    }
    QVERIFY(student.said("why").startsWith("Not so. ") && student.said("why").size() > 20);
}

/// The marks on a question's scene from which its answer could be read off, going by the run.
Spoilers spoilersAt(const Script& script, std::size_t index)
{
    const Question& question = script.step(index).question.value();
    const Reading& reading = question.reading.value();
    Timeline timeline(script.before(index));
    timeline.advanceTo(script.result(index).start);
    const World& world = timeline.world();
    const std::optional<GroupId> group = world.findGroup(reading.address.group.value_or(""));
    const auto asks = [&reading](const std::set<std::string>& fields) { return fields.contains(reading.field); };
    Spoilers marks;
    const auto note = [&marks](Spoiler mark, bool tells) {
        if (tells) {
            marks.insert(mark);
        }
    };
    for (const TopicPartition each :
         group ? world.partitionsOf(*group) : world.partitionsOf(world.topicIds().front())) {
        const OffsetRange log = world.broker().log(each).offsets();
        const std::string& right = question.answers[*question.stated].text;
        const auto names = [&right](Offset offset) { return asText(right).contains(asText(offset)); };
        note(Spoiler::Latest, asks({"log_end", "position"}) && names(log.end));
        note(Spoiler::Earliest, asks({"committed", "position"}) && log.begin > Offset{0} && names(log.begin));
        note(Spoiler::Countdowns, asks({"log_start"}) && world.broker().deletionTime(each, 0) != never);
        if (group && asks({"lost", "duplicates", "effects", "processed", "position", "resumed_at"})) {
            const PartitionAudit audit(world, *group, each);
            note(Spoiler::Hatching, !audit.wouldLose().empty() || !audit.wouldRepeat().empty());
        }
    }
    return marks;
}

} // namespace

class LessonsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyBaseLook(); }

    void theCourseIsWhole()
    {
        QCOMPARE(Course::inFolder(":/lessons").finish().faults, QStringList());
        QCOMPARE(Course::lessons().size(), 15);
        for (const ScenarioFile& file : Course::lessons()) {
            QVERIFY(file.unsupported.empty());
            const std::vector<Step>& steps = file.script->lesson().steps;
            QVERIFY(std::ranges::count_if(steps, [](const Step& step) { return step.question.has_value(); }) >= 2);
            QVERIFY(std::ranges::none_of(steps, [](const Step& step) { return step.spots.empty() != step.isUnaided; }));
            QVERIFY(steps.back().isUnaided && steps.back().practice);
            QVERIFY2(Course::challengeOf(file), qPrintable(file.name));
        }
    }

    void everyNumberIsCheckedAgainstTheRun()
    {
        QStringList general;
        for (const ScenarioFile& file : Course::lessons()) {
            QVERIFY2(file.script->lesson().isChecked, qPrintable(file.name));
            for (std::size_t index = 0; index < file.script->size(); ++index) {
                for (const Diagnostic& failure : file.script->result(index).failures) {
                    QFAIL(qPrintable(ScenarioFile::locate(file.name, failure)));
                }
                for (const Claim& claim : file.script->step(index).claims) {
                    general << (claim.isGeneral ? QStringList(file.name.first(3) + asText(claim.words))
                                                : QStringList());
                }
            }
        }
        // A made-up hash, "offset + 1", the marks ×2 and ↻2, a port, "a lag of 0" and a time to try in free play.
        QCOMPARE(general.join(' '), "02-5 02-1 02-5 02-2 03-1 03-1 08-2 08-9092 09-0 13-3 s 14-1");
    }

    void aFreshSceneIsOnScreenWithItsText_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("step");
        QTest::addColumn<QStringList>("groups");
        QTest::newRow("with a bookmark") << "04-crash-and-resume" << 4 << QStringList{"billing"};
        QTest::newRow("a worker") << "06-auto-commit" << 5 << QStringList{"billing"};
        QTest::newRow("manual commits") << "06-auto-commit" << 7 << QStringList{"email", "billing"};
        QTest::newRow("work first") << "07-guarantees" << 2 << QStringList{"billing"};
        QTest::newRow("idempotent") << "07-guarantees" << 4 << QStringList{"billing"};
        QTest::newRow("a transaction") << "07-guarantees" << 6 << QStringList{"billing", "email"};
    }

    void aFreshSceneIsOnScreenWithItsText()
    {
        QFETCH(const QString, name);
        QFETCH(const int, step);
        QFETCH(const QStringList, groups);
        Student student(name);
        student.player<LessonPlayer>().goTo(indexOf(step - 1));
        settleEvents();
        QStringList shown;
        for (const LogView* log : student.window.findChildren<LogView*>()) {
            const LaneLayout lane = log->stage().lane(p0.partition);
            for (const TrackLayout& track : lane.tracks) {
                const std::string& group = student.session.world().group(track.group).name;
                shown << asText(group);
                QCOMPARE(asInFile(reportedValue(student.session.timeline(), {.group = group}, "processed")), "0");
            }
        }
        QCOMPARE(shown, groups);
    }

    void eachChargeIsForAnOrderOfItsOwn()
    {
        Student student("07-guarantees");
        const PartitionLog& log = student.session.world().broker().log(p0);
        QStringList orders;
        for (Offset offset{0}; offset < log.offsets().end; offset = offset + 1) {
            orders << asText(log.find(offset)->key.bytes()) + ' ' + asText(log.find(offset)->value.bytes());
        }
        QCOMPARE(orders.join(", "), "Gus OrderPlaced, Flo OrderPlaced, Cy OrderPlaced, Hal OrderPlaced");
    }

    void noMarkGivesAnAnswerAway_data() { addEveryLesson(); }

    void noMarkGivesAnAnswerAway()
    {
        QFETCH(const QString, name);
        Student student(name);
        auto& player = student.player<LessonPlayer>();
        for (std::size_t index = 0; index < player.script().size(); ++index) {
            const Step& step = player.script().step(index);
            for (const Spoiler mark :
                 step.question&& step.question->reading ? spoilersAt(player.script(), index) : Spoilers()) {
                const Spoilers withheld = player.script().withheld(index, false);
                QVERIFY2(withheld.contains(mark), step.title.c_str());
                player.goTo(index);
                // The close-up has some of these marks only while its consumer lives.
                student.window.view().set(&ViewOptions::view, StageView::Logs);
                settleEvents();
                const QImage asked = student.log().grab().toImage();
                Spoilers others = withheld;
                others.erase(mark);
                student.log().withhold(others);
                QVERIFY2(student.log().grab().toImage() != asked, step.title.c_str());
                student.log().withhold(withheld);
            }
        }
    }

    void aStudentGetsToTheEndByHand_data() { addEveryLesson(); }

    void aStudentGetsToTheEndByHand()
    {
        QFETCH(const QString, name);
        Student student(name);
        const auto& player = student.player<LessonPlayer>();
        const std::size_t steps = player.script().size();
        for (std::size_t index = 0; index < steps; ++index) {
            QCOMPARE(player.index(), index);
            QCOMPARE(flawsInView(student), QStringList());
            if (player.step().unfolds()) {
                workThroughStep(student);
                QVERIFY(!QTest::currentTestFailed());
                QCOMPARE(flawsInView(student), QStringList());
            }
            const World world = student.session.world();
            student.clickGuide("next");
            const bool opensAfresh =
                index + 1 == steps || player.step().beginsAfresh() || player.script().step(index).scene;
            QCOMPARE(student.session.world() != world, opensAfresh);
        }
        QCOMPARE(student.window.course().guide(), nullptr);
        const Millis end = student.session.world().now();
        student.choose("step", "Step tick");
        QVERIFY(student.session.world().now() > end);
    }

    void aStudentWhoHasUnderstoodGetsItRight_data() { addEveryLesson(); }

    void aStudentWhoHasUnderstoodGetsItRight()
    {
        QFETCH(const QString, name);
        const QTemporaryDir folder;
        Student student(name, folder.filePath("progress.ini"));
        student.takeLesson(true);
        const ScenarioFile& file = *student.window.course().file();
        const CourseProgress::Entry entry = student.window.course().progress().of(file);
        QCOMPARE(entry.standing(file), Standing::Right);
        QVERIFY(entry.answers.keys(false).isEmpty());
        QCOMPARE(entry.mastered.size(), std::ranges::count_if(file.script->lesson().steps, [](const Step& step) {
                     return step.aim || step.practice;
                 }));
        QVERIFY(student.session.timeline().refusals().size() <= (name == "08-replay" ? 1U : 0U));
    }

    void everyStepFitsALaptopsBrowser_data() { addEveryLesson(); }

    void everyStepFitsALaptopsBrowser()
    {
        QFETCH(const QString, name);
        Student student(name);
        student.window.resize(laptopBrowser);
        const auto& player = student.player<LessonPlayer>();
        QStringList flaws;
        for (int clicks = 0; !player.isAtEnd(); ++clicks) {
            QVERIFY(clicks < 100);
            student.type(Qt::Key_PageDown);
            settleEvents();
            delete showing<QDialog>(student.window);
            student.window.activateWindow();
            flaws << (player.phase() == StepPhase::Playing ? QStringList() : flawsInView(student));
        }
        QCOMPARE(student.window.size(), laptopBrowser);
        QCOMPARE(flaws.join("; "), "");
    }

    void aClickerGoesThereAndBackInPresent_data() { addEveryLesson(); }

    void aClickerGoesThereAndBackInPresent()
    {
        QFETCH(const QString, name);
        Student student(name);
        student.type(Qt::Key_F5);
        student.window.resize(1366, 768);
        settleEvents();
        const auto& player = student.player<LessonPlayer>();
        const World start = student.session.world();
        QStringList flaws;
        int clicks = 0;
        while (!player.isAtEnd()) {
            QVERIFY(++clicks < 100);
            student.type(Qt::Key_PageDown);
            settleEvents();
            delete showing<QDialog>(student.window);
            student.window.activateWindow();
            flaws << (player.phase() == StepPhase::Playing ? QStringList() : flawsInView(student));
        }
        QCOMPARE(flaws.join("; "), "");
        while (!player.isAtStart()) {
            QVERIFY(--clicks >= 0);
            student.type(Qt::Key_PageUp);
        }
        QVERIFY(student.session.world() == start);
    }

    void aStepPlaysByTheClockAndStops()
    {
        Student student("14-holes");
        auto& player = student.player<LessonPlayer>();
        player.goTo(3);
        student.type(Qt::Key_PageDown);
        QVERIFY(student.session.player().isPlaying());
        QTRY_COMPARE_WITH_TIMEOUT(player.phase(), StepPhase::Played, 60'000);
        QVERIFY(!student.session.player().isPlaying());
        QCOMPARE(student.session.world().now(), player.script().result(3).end);
    }

    void aLessonHasOnlyTheControlsThatItNeeds()
    {
        Student student("01-the-log");
        QStringList buttons;
        for (const QAbstractButton* button : student.window.centralWidget()->findChildren<QAbstractButton*>()) {
            buttons << (button->isVisible() ? QStringList(button->text()) : QStringList());
        }
        QCOMPARE(buttons, QStringList());
        const Scenario scene = student.session.timeline().snapshot();
        for (const Qt::Key key : {Qt::Key_Space, Qt::Key_Period, Qt::Key_N, Qt::Key_Comma}) {
            student.type(key);
        }
        QVERIFY(!student.session.player().isPlaying() && student.session.timeline().snapshot() == scene);
    }

    void theWrongGestureIsPutBack()
    {
        Student student("08-replay");
        auto& player = student.player<LessonPlayer>();
        while (!player.pointing().task || controlFor(*player.pointing().task) != Control::Drag) {
            player.reply(RangeSet());
            if (!player.pointing().task || controlFor(*player.pointing().task) != Control::Drag) {
                student.type(Qt::Key_PageDown);
            }
        }
        settleEvents();
        const World before = student.session.world();
        auto move = std::get<action::MoveBookmark>(player.pointing().task.value());
        move.offset = move.offset + 1;
        student.perform(move);
        QCOMPARE(player.phase(), StepPhase::Ready);
        QVERIFY_CONTAINS(student.said("strayed"), "Put back");
        student.press("Put back");
        QVERIFY(student.session.world() == before && !player.hasStrayed());
    }

    void theKeyboardAnswers()
    {
        Student student("01-the-log");
        student.player<LessonPlayer>().goTo(2);
        student.type(Qt::Key_A);
        student.type(Qt::Key_PageDown);
        settleEvents();
        QCOMPARE(student.said("why"), "Right. Offsets count from 0, so the first five records took 0 to 4.");
        student.type(Qt::Key_B);
        QCOMPARE(student.said("why"), "It is the sixth record, but offsets count from 0.");
    }

    void aTaskHasTheKeyboardAndThenHandsItBack()
    {
        Student student("04-crash-and-resume");
        student.player<LessonPlayer>().goTo(1);
        settleEvents();
        student.type(Qt::Key_Return);
        settleEvents();
        QVERIFY(!student.session.world().consumers().front().process);
        QCOMPARE(QApplication::focusWidget()->objectName(), "next");
    }

    void freePlayOpensWithTheLessonsSuggestion()
    {
        Student student("01-the-log");
        student.player<LessonPlayer>().goTo(99);
        student.player<LessonPlayer>().skip();
        student.clickGuide("next");
        QVERIFY(student.banner().startsWith("In free play: raise the shop's rate"));
    }

    void outsideALessonTheClickerGoesByEvents()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        room.wait(10s);
        room.type(Qt::Key_PageDown);
        const Millis first = room.session.world().now();
        const QString told = room.banner();
        room.type(Qt::Key_PageDown);
        QVERIFY(first > 10s && room.session.world().now() > first);
        room.type(Qt::Key_PageUp);
        QCOMPARE(room.session.world().now(), first);
        QCOMPARE(room.banner(), told);
    }

    void theBrowserShowsPicturesAndStartsALesson()
    {
        Classroom room({});
        room.type(Qt::Key_L, Qt::ControlModifier);
        auto* browser = showing<LessonBrowser>(room.window);
        auto* cards = browser->findChild<QListWidget*>();
        QTRY_COMPARE_WITH_TIMEOUT(cards->count(), 15, 60'000);
        QCOMPARE(cards->item(0)->data(LessonCard::DurationRole), "9 min");
        const auto picture = [cards](int row) {
            return cards->item(row)->data(LessonCard::PictureRole).value<QImage>();
        };
        QTRY_VERIFY_WITH_TIMEOUT(!picture(13).isNull(), 60'000);
        QVERIFY(picture(0) != picture(13));
        QTest::keyClick(cards, Qt::Key_Right);
        QTest::keyClick(cards, Qt::Key_Return);
        QCOMPARE(room.window.course().file()->name, "01-the-log");
    }

    void aTeachersFolderNeedsNoRebuild()
    {
        const QTemporaryDir folder;
        QVERIFY(QFile::copy(test::projectPath("tests/fixtures/course-1/lesson.toml"), folder.filePath("mine.toml")));
        QVERIFY(QFile::copy(test::projectPath("README.md"), folder.filePath("broken.toml")));
        Classroom room({}, {1366, 768}, {.motion = false, .lessonFolder = folder.path()});
        room.type(Qt::Key_L, Qt::ControlModifier);
        auto* browser = showing<LessonBrowser>(room.window);
        browser->findChild<QTabBar*>()->setCurrentIndex(2);
        QTRY_COMPARE_WITH_TIMEOUT(browser->findChild<QListWidget*>()->count(), 1, 60'000);
        QVERIFY_CONTAINS(browser->findChild<QLabel*>("note")->text(), "broken.toml:3: ");
        clickOn(buttonIn(*browser, "Start"));
        QCOMPARE(room.window.course().file()->name, "mine");
        QVERIFY(showing<GuidePanel>(room.window) != nullptr);
    }
};

OFFSETLAB_SUITE("lessons", LessonsTest)
#include "tst_lessons.moc"
