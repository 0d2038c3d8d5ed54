#include "core/course/course_file.h"
#include "core/course/lesson_draft.h"
#include "core/course/suggestions.h"
#include "tests/runner/paths.h"
#include "tests/runner/suite.h"

#include <QDir>
#include <QTest>

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {

constexpr std::string_view handWritten = R"(title = "Mine" # the title
topic = [{ name = "orders" }]

[[group]]
name = "billing"
auto.offset.reset = "earliest"

# About the first.
[[step]]
text = """
# A heading
[[step]] is only text here."""  # beside its text
action = [{ do = "produce", count = 3 }]

# About the second.
[[step]]
text = "b"
play = "9s"
question = "How many?"
settle.group = "billing"
settle.field = "processed"

[[step.answer]] # the right one
value = 3
right = true
why = "x"

[[step.answer]]
value = 0
why = "y"

[[expect]]
partition = 0
records = 3
)";

Script scriptOf(const LessonDraft& draft)
{
    const auto file = readCourseFile(draft.text());
    if (!file) {
        qFatal("%u: %s\n%s", file.error().line, file.error().message.c_str(), draft.text().c_str());
    }
    return file->script.value();
}

void editStep(LessonDraft& draft, std::size_t index, const std::function<void(StepForm&)>& edit)
{
    const StepForm before = draft.form(index, scriptOf(draft).step(index));
    StepForm after = before;
    edit(after);
    draft.change(index, before, after);
}

} // namespace

class LessonDraftTest : public QObject {
    Q_OBJECT

private slots:
    void everyLessonOfTheCourseIsTakenApartAndPutTogetherUnchanged()
    {
        const QFileInfoList files = QDir(test::projectPath("resources/lessons")).entryInfoList(QDir::Files);
        QVERIFY(!files.isEmpty());
        for (const QFileInfo& each : files) {
            QFile file(each.filePath());
            QVERIFY(file.open(QIODevice::ReadOnly));
            const std::string text = file.readAll().toStdString();
            LessonDraft draft = LessonDraft::of(text).value();
            const Script script = scriptOf(draft);
            QCOMPARE(draft.size(), script.size());
            for (std::size_t index = 0; index < draft.size(); ++index) {
                draft.change(index, draft.form(index, script.step(index)), draft.form(index, script.step(index)));
            }
            QCOMPARE(draft.text(), text);
        }
    }

    void anEditKeepsEveryCommentInEitherKindOfLineEnding()
    {
        for (const char* newline : {"\n", "\r\n"}) {
            const QString text = QString::fromUtf8(handWritten).replace('\n', newline);
            LessonDraft draft = LessonDraft::of(text.toStdString()).value();
            draft.setTitle("Caf\"é");
            editStep(draft, 0, [](StepForm& form) { form.text = form.notes = "two\nlines"; });
            editStep(draft, 1, [](StepForm& form) {
                form.question = {
                    "Where?", Asking::Pin,
                    Reading{{.group = "billing", .topic = "orders", .partition = PartitionId{0}}, "committed"}};
            });
            const Script script = scriptOf(draft);
            QCOMPARE(script.step(0).notes, "two\nlines");
            QCOMPARE(script.step(1).question->asking, Asking::Pin);
            QCOMPARE(asInFile(script.result(1).outcome), "3");
            for (const char* kept : {"# the title", "# About the first.", "# beside its text", "# About the second.",
                                     "# the right one", "records = 3"}) {
                QVERIFY2(draft.text().find(kept) != std::string::npos, kept);
            }
        }
    }

    void aStepMovesWithItsCommentsAndTheSimulationAnswersAfresh()
    {
        LessonDraft draft = LessonDraft::of(handWritten).value();
        draft.swapWithNext(0);
        QVERIFY(draft.text().find("# About the second.") < draft.text().find("# About the first."));
        QCOMPARE(asInFile(scriptOf(draft).result(0).outcome), "0");
        draft.remove(0);
        QCOMPARE(scriptOf(draft).size(), 1U);
    }

    void stepsThatCannotBeToldApartAreRefused()
    {
        QVERIFY(!LessonDraft::of("topic = [{ name = 't' }]\nstep = [{ text = 'a' }]"));
        QVERIFY(!LessonDraft::of("[[step]]\ntext = 'a'\n[[topic]]\nname = 't'\n[[step]]\ntext = 'b'"));
    }

    void aRecordingPlaysAsItWasMadeAndOffersWhatItBringsAbout()
    {
        Scenario scene = readScenario(R"(time = "2500ms"
            broker.group.initial.rebalance.delay.ms = 0
            topic = [{ name = "orders" }]
            action = [{ at = 0, do = "produce", count = 6 }]
            group = [{ name = "billing", commit = "after-batch", processing = "1s", auto.offset.reset = "earliest", session.timeout.ms = "6s" }])")
                             .value()
                             .scenario;
        LessonDraft draft = LessonDraft::startingWith(scene);
        draft.append({{action::Crash{"billing-1"}}, {{2s, action::Start{"billing-1"}}}, 14s, StageView::Logs}, "a",
                     scene);
        const Suggestions offers = suggestionsFor(scriptOf(draft), 0);
        const auto pick = std::ranges::find(offers.predictions, Asking::Pick, &Prediction::asking);
        QCOMPARE(pick->reading.field, "duplicates");
        QCOMPARE(asInFile(pick->answer), "[0, 1]");

        QVERIFY(offers.goals.size() >= 2);
        for (const Condition& goal : offers.goals) {
            editStep(draft, 0, [&goal](StepForm& form) { form.aim = {"x", {goal}, {"a hint"}}; });
            QVERIFY(scriptOf(draft).step(0).aim->conditions == std::vector{goal});
            QVERIFY(scriptOf(draft).result(0).failures.empty());
        }
        draft.setStudentActs(0, scriptOf(draft).step(0), true, scene);
        const Script script = scriptOf(draft);
        QVERIFY(script.step(0).tasks.size() == 1 && script.step(0).actions.empty() && script.step(0).later.size() == 1);
    }
};

OFFSETLAB_SUITE("lesson_draft", LessonDraftTest)
#include "tst_lesson_draft.moc"
