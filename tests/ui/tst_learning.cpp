#include "core/practice/tutor.h"
#include "core/timeline/sweep.h"
#include "tests/runner/suite.h"
#include "tests/ui/student.h"
#include "tests/ui/text_audit.h"
#include "ui/course/lesson_player.h"
#include "ui/course/notes_window.h"
#include "ui/course/practice_commands.h"
#include "ui/stage/copy_rows.h"
#include "ui/text/glossary.h"
#include "ui/text/lesson_text.h"
#include "ui/what_if/sweep_window.h"
#include "ui/workspace/pin_layer.h"

#include <QTemporaryDir>
#include <QTextBrowser>

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {

std::size_t stepTitled(const Student& student, const std::string& title)
{
    const std::vector<Step>& steps = student.player<LessonPlayer>().script().lesson().steps;
    return indexOf(std::ranges::find(steps, title, &Step::title) - steps.begin());
}

void goToStep(Student& student, const std::string& title)
{
    student.player<LessonPlayer>().goTo(stepTitled(student, title));
    settleEvents();
}

/// How many pixels of a colour the pins and picks have put on the stage.
int pinnedPixels(const Student& student, const QColor& colour)
{
    auto* layer = student.window.findChild<PinLayer*>();
    QImage image(layer->size(), QImage::Format_ARGB32);
    image.fill(Qt::transparent);
    layer->render(&image, {}, {}, QWidget::RenderFlags());
    const std::span pixels(reinterpret_cast<const QRgb*>(image.constBits()), indexOf(image.width() * image.height()));
    return static_cast<int>(std::ranges::count(pixels, colour.rgba()));
}

bool showsEveryRecord(const Student& student)
{
    if (auto* copies = showing<CopyRows>(student.window)) {
        const QStringList words = wordsOn(*copies).split(u'|');
        const OffsetRange all = offsetsOf(student.session.world(), p0);
        return copies->visibleRegion() == copies->rect() && words.contains(asText(number(all.begin)))
               && words.contains(asText(number(all.end) - 1));
    }
    return std::ranges::all_of(student.log().stage().lanes(), [&student](PartitionId lane) {
        const LaneLayout layout = student.log().stage().lane(lane);
        const OffsetRange all = offsetsOf(student.session.world(), layout.partition);
        return layout.axis.cells().countWithin(all) == all.size()
               && student.log().visibleRegion().contains(layout.cells.center().toPoint());
    });
}

} // namespace

class LearningTest : public QObject {
    Q_OBJECT

    QString progressPath() const { return m_folder.filePath(QTest::currentTestFunction() + QString(".ini")); }

    QTemporaryDir m_folder;

private slots:
    void initTestCase() { applyBaseLook(); }

    void startHereUsesNoTermBeforeItIsShown()
    {
        const ScenarioFile file = Course::builtIn("00-start-here").value();
        QVERIFY(file.script->lesson().minutes <= 10);
        QSet<QString> shown;
        std::set<Control> controls;
        for (const Step& step : file.script->lesson().steps) {
            QCOMPARE(step.windowParts.view, StageView::CloseUp);
            const auto isNew = [&controls](Control control) {
                return control != Control::Groups && controls.insert(control).second;
            };
            QVERIFY2(std::ranges::count_if(step.windowParts.controls, isNew) <= 1, step.title.c_str());

            QStringList texts{asText(step.text)};
            if (step.aim) {
                texts << asText(step.aim->text);
                std::ranges::transform(step.aim->hints, std::back_inserter(texts), QString::fromStdString);
            }
            texts << asText(step.question.value_or(Question()).text);
            for (const Answer& answer : step.question.value_or(Question()).answers) {
                texts << asText(answer.text) << asText(answer.why);
            }
            const QString all = (texts << asText(step.then)).join(' ');
            for (const Glossary::Mention& mention : Glossary::builtIn().mentionsIn(all)) {
                const bool isIntroduced = all.first(mention.start).count("**") % 2 == 1;
                QVERIFY2(isIntroduced || shown.contains(mention.entry->term),
                         qPrintable(asText(step.title) + ": " + mention.entry->term));
                shown << mention.entry->term;
            }
        }
    }

    void aPinStaysWhileTheRunPlaysAndTheGapIsExplained()
    {
        Student student("04-crash-and-resume");
        goToStep(student, "Resume");
        student.reply(std::int64_t{6});
        QCOMPARE(student.window.findChild<QLineEdit*>("reply")->text(), "6");
        student.clickGuide("next");
        student.perform(action::Start{"billing-1"});
        student.wait(1s);
        QCOMPARE(student.player<LessonPlayer>().phase(), LessonPlayer::Phase::Playing);
        QVERIFY(pinnedPixels(student, Colours().ink) > 500 && pinnedPixels(student, Colours().good) == 0);
        student.wait(1min);
        settleEvents();
        QVERIFY(pinnedPixels(student, Colours().harm) > 500 && pinnedPixels(student, Colours().good) > 500);
        QVERIFY(student.said("why").startsWith("Not so. Your pin at 6 is 2 too far on. That is what everyone hopes"));
        QVERIFY(student.said("outcome").startsWith("The answer: 4."));
    }

    void recordsArePickedAndUnpicked()
    {
        Student student("04-crash-and-resume");
        goToStep(student, "Start again");
        for (const std::int64_t offset : {1, 2, 3, 5, 5}) {
            student.click(&student.log(), student.lane().cell(Offset{offset}).center().toPoint());
        }
        QCOMPARE(student.window.findChild<QLineEdit*>("reply")->text(), "1, 2 and 3");
        student.player<LessonPlayer>().skip();
        QVERIFY(student.said("why").startsWith("Not so. You should not have picked 3. You left out 0."));
    }

    void aReplyIsReadAsPeopleTypeIt_data()
    {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<bool>("isPick");
        QTest::addColumn<QString>("read");
        QTest::newRow("spaces") << " 12 " << false << "12";
        QTest::newRow("full width") << "１２" << false << "12";
        QTest::newRow("minus") << "−3" << false << "-3";
        QTest::newRow("words") << "about 3" << false << "";
        QTest::newRow("fraction") << "2.5" << false << "";
        QTest::newRow("list") << "5,4; 7 and 9" << true << "[4, 5, 7, 9]";
        QTest::newRow("runs") << "1 - 2, 4–5, 7 to 8" << true << "[1, 2, 4, 5, 7, 8]";
        QTest::newRow("none") << "None" << true << "[]";
        QTest::newRow("backwards") << "5-3" << true << "";
        QTest::newRow("vast") << "0-999999999999" << true << "";
    }

    void aReplyIsReadAsPeopleTypeIt()
    {
        QFETCH(const QString, typed);
        QFETCH(const bool, isPick);
        QFETCH(const QString, read);
        const std::optional<Reply> reply = LessonText::readReply(typed, isPick ? Asking::Pick : Asking::Number);
        QCOMPARE(reply ? asText(asInFile(*reply)) : QString(), read);
    }

    void aGoalTakesAWayOfTheStudentsOwnAndKeepsTheirScene()
    {
        Student student("00-start-here");
        goToStep(student, "Make it go wrong");
        const auto& player = student.player<LessonPlayer>();
        QCOMPARE(student.said("advice"), "");
        student.clickGuide("hintButton");
        QVERIFY(student.said("advice").startsWith("Hint 1."));
        // Two records this time, and a commit that the lesson does not make.
        for (const char* label :
             {"Poll", "Process", "Commit", "Poll", "Process", "Crash", "Restart", "Poll", "Process"}) {
            QCOMPARE(player.phase(), LessonPlayer::Phase::Trying);
            student.pressStep(label);
        }
        QVERIFY(student.said("aim").startsWith("✓ You did it."));
        QCOMPARE(student.committed(), Offset{4});
        student.clickGuide("next");
        QVERIFY_CONTAINS(student.said("putBack"), "taken back");
    }

    void aGoalThatIsOvershotSaysSoAndStartsAgain()
    {
        Student student("08-replay");
        goToStep(student, "Just enough");
        const Scenario start = student.session.timeline().snapshot();
        student.drag(billing, Offset{5});
        for (int tick = 0; tick < 40; ++tick) {
            student.wait(100ms);
            settleEvents();
        }
        QCOMPARE(student.player<LessonPlayer>().phase(), LessonPlayer::Phase::Trying);
        QVERIFY(student.text("reading").startsWith("✗ Processed twice: 5"));
        student.press("Start again");
        QVERIFY(student.session.timeline().snapshot() == start);
    }

    void goingOnNeverUndoesAClickSilently()
    {
        Student student("03-poll-process-commit");
        goToStep(student, "Process: do the work");
        student.perform(action::Commit{"billing-1"});
        QVERIFY_CONTAINS(student.said("strayed"), "will be undone by Put back, or when you go on");
        student.clickGuide("next");
        QVERIFY_CONTAINS(student.said("putBack"), "taken back");
        student.clickGuide("next");
        QCOMPARE(student.said("putBack"), "");
    }

    void clickingNextThroughoutIsOnlySeen()
    {
        const ScenarioFile file = Course::builtIn("04-crash-and-resume").value();
        Student student(file, progressPath());
        while (!student.player<LessonPlayer>().isAtEnd()) {
            student.clickGuide("next");
        }
        const CourseProgress& progress = student.window.course().progress();
        QCOMPARE(progress.of(file).standing(file), Standing::Seen);

        // With hindsight it counts for nothing, and the next case is another.
        const Step seen = student.player<LessonPlayer>().step();
        student.clickGuide("back");
        student.answerAndPlay(true);
        QCOMPARE(progress.of(file).standing(file), Standing::Seen);
        student.clickGuide("another");
        QVERIFY(student.player<LessonPlayer>().step().scene != seen.scene);
        student.answerAndPlay(true);
        QCOMPARE(progress.of(file).standing(file), Standing::Right);
    }

    void aLessonEndsLiveAndLeadsOnWithoutAPrompt()
    {
        Student student("04-crash-and-resume");
        student.player<LessonPlayer>().goTo(99);
        student.player<LessonPlayer>().skip();
        QVERIFY(student.button("Challenge: Three crashes") != nullptr);
        student.type(Qt::Key_PageDown);
        settleEvents();
        QVERIFY(student.session.player().isPlaying());
        const Offset end = offsetsOf(student.session.world(), p0).end;
        student.wait(5s);
        QVERIFY(offsetsOf(student.session.world(), p0).end > end);
        student.press("Crash");
        QVERIFY(!student.window.isWindowModified());
        student.type(Qt::Key_PageDown);
        QCOMPARE(student.window.course().file()->name, "05-two-groups");
    }

    void whatIsBuiltAfterALessonIsWork()
    {
        Student student("01-the-log");
        student.clickGuide("leave");
        student.session.perform(action::AddTopic{{"mine"}});
        QVERIFY(student.window.isWindowModified());
    }

    void theSweepBearsOutTheCommitLesson()
    {
        Student student("06-auto-commit");
        goToStep(student, "Crash at every moment");
        student.clickGuide("next");
        const auto* sweep = showing<SweepWindow>(student.window);
        QTRY_VERIFY_WITH_TIMEOUT(!sweep->trials().empty(), 60'000);
        std::set<CommitMode> losing;
        std::map<CommitMode, std::int64_t> worst;
        for (const Sweep::Trial& trial : sweep->trials()) {
            worst[std::get<CommitMode>(trial.mode)] =
                std::max(worst[std::get<CommitMode>(trial.mode)], trial.addedDuplicates + trial.addedLost);
            if (trial.addedLost > 0) {
                losing.insert(std::get<CommitMode>(trial.mode));
            }
        }
        QVERIFY(losing == std::set{CommitMode::BeforeProcessing});
        QVERIFY(std::ranges::min_element(worst, {}, &decltype(worst)::value_type::second)->first
                == CommitMode::AfterRecord);
    }

    void practiceGoesBackToWhatWasWrongEvenInTheNextRun()
    {
        std::string missed;
        {
            Student student("01-the-log", progressPath());
            student.window.practice().start(allSkills(), 5);
            settleEvents();
            missed = student.player<LessonPlayer>().step().practice->kind;
            student.answerAndPlay(false);
            student.press("Next question");
            settleEvents();
            QVERIFY(student.player<LessonPlayer>().step().practice->kind != missed);
            QVERIFY_CONTAINS(student.window.windowTitle(), "0 of 1 right");
        }
        Student student("01-the-log", progressPath());
        student.window.practice().start(allSkills(), 99);
        QCOMPARE(student.player<LessonPlayer>().step().practice->kind, missed);
        QVERIFY(student.window.course().progress().csv({}).contains("\"practice\""));
    }

    void everyKindOfPracticeFitsAndIsAnsweredWithTheMouse()
    {
        Student student("01-the-log");
        student.window.resize(laptopBrowser);
        for (const DrillKind& kind : drillKinds()) {
            for (const std::int64_t seed : {1, 2, 3}) {
                student.window.course().start(
                    ScenarioFile::parse(QByteArray::fromStdString(practiceFile("x", {&kind}, seed)), "x").value());
                settleEvents();
                const std::string name(kind.name);
                QVERIFY2(student.pageFits(), name.c_str());
                QVERIFY2(showsEveryRecord(student), name.c_str());
                student.answerAndPlay(seed != 2);
                QVERIFY2(student.said("why").startsWith(seed != 2 ? "Right" : "Not so"), name.c_str());
                QVERIFY2(student.pageFits(), name.c_str());
            }
        }
    }

    void speakerNotesFollowTheStepAndStayOffTheOnlyScreen()
    {
        Student student("00-start-here");
        student.command("Speaker notes");
        const auto notes = [&student] {
            return showing<NotesWindow>(student.window)->findChild<QTextBrowser*>()->toPlainText();
        };
        QVERIFY_CONTAINS(notes(), "charged twice for something");
        goToStep(student, "Leave a bookmark");
        QVERIFY_CONTAINS(notes(), "Answer: 1\nNext: 5. Once more");
        student.command("Present");
        QCOMPARE(showing<NotesWindow>(student.window), nullptr);
    }
};

OFFSETLAB_SUITE("learning", LearningTest)
#include "tst_learning.moc"
