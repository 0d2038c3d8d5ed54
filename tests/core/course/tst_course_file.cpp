#include "core/course/course_file.h"
#include "core/teaching/judge.h"
#include "tests/core/support/scene.h"
#include "tests/runner/suite.h"

#include <QTest>

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {

/// Six records at a second each, in one batch. It takes up 14 lines.
constexpr std::string_view sixOrders = R"(duration = "20s"
broker.group.initial.rebalance.delay.ms = 0
[[topic]]
name = "orders"
[[action]]
at = 0
do = "produce"
count = 6
[[group]]
name = "billing"
commit = "after-batch"
processing = "1s"
auto.offset.reset = "earliest"
session.timeout.ms = "6s"
)";

constexpr std::string_view crashAndReturn = R"(
[[action]]
at = "2500ms"
do = "crash"
consumer = "billing-1"
[[action]]
at = "3s"
do = "start"
consumer = "billing-1"
)";

tl::expected<CourseFile, Diagnostic> withSixOrders(const std::string& rest)
{
    return readCourseFile(std::string(sixOrders) + rest);
}

CourseFile crashChallenge(const std::string& keys, const std::string& solution = "after-record")
{
    return withSixOrders(std::string(crashAndReturn) + "[challenge]\ntext = 'x'\n" + keys + R"(
        goal = [{ measure = "lost", at_most = 0 }, { measure = "duplicates", at_most = 0 }]
        par = { measure = "commits", at_most = 6 }
        [[challenge.setting]]
        group = "billing"
        name = "max.poll.records"
        choices = [1]
        [[challenge.setting]]
        group = "billing"
        name = "commit"
        choices = ["before-processing", "after-record"]
        solution = ')" + solution
                         + "'")
        .value();
}

} // namespace

class CourseFileTest : public QObject {
    Q_OBJECT

private slots:
    void eachStepStartsWhereTheLastEnded()
    {
        const Script script = withSixOrders(R"(
            [[step]]
            text = "a"
            play = "2500ms"
            [[step]]
            text = "b"
            [[step]]
            text = "c"
            task = [{ do = "crash", consumer = "billing-1" }, { do = "start", consumer = "billing-1" }]
            until = "duplicate"
            play = "1s")")
                                  .value()
                                  .script.value();
        QCOMPARE(script.result(1).start, 2500ms);
        QCOMPARE(script.result(1).end, 2500ms);
        QVERIFY(!script.step(1).unfolds());
        // The session ends at 6 s, and the first repeat takes a second.
        QCOMPARE(script.result(2).end, 8s);
        QCOMPARE(script.before(2).actions.size(), 1U);
        QCOMPARE(script.before(2, 1).actions.size(), 2U);
        QCOMPARE(script.after(2).actions.size(), 3U);
    }

    void aTaskBringsItsControlForThatStepOnly()
    {
        const Script script = withSixOrders(R"(
            [[step]]
            text = "a"
            show = ["banner"]
            task = [{ do = "stop", consumer = "billing-1" }]
            [[step]]
            text = "b")")
                                  .value()
                                  .script.value();
        QCOMPARE(script.step(0).windowParts.controls, (std::set{Control::Groups, Control::Banner, Control::Stop}));
        QCOMPARE(script.step(1).windowParts.controls, std::set{Control::Banner});
    }

    void theSimulationSettlesAQuestionWhateverTheFileStates()
    {
        const Script script = withSixOrders(R"([[step]]
            text = "a"
            play = "2s"
            [[step]]
            text = "b"
            play = "3s"
            question = "How many more?"
            settle = { group = "billing", field = "processed", change = true }
            answer = [{ value = 3, why = "x" }, { value = 5, why = "y", right = true }])")
                                  .value()
                                  .script.value();
        QCOMPARE(asInFile(script.result(1).outcome), "3");
        QCOMPARE(script.result(1).failures.size(), 1U);
        QCOMPARE(script.result(1).failures[0].line, 23U);
        QCOMPARE(script.result(1).failures[0].message, "at 5s, the simulation's answer is 3 and not the stated 5");
    }

    void aNumberIsCheckedAgainstTheRun_data()
    {
        QTest::addColumn<QString>("then");
        QTest::addColumn<QString>("failure");
        QTest::newRow("field") << "{Two = processed} of {6 = billing.orders.P0.position}" << "";
        QTest::newRow("moments") << "{0 = start.processed}, {2 = change.processed}, {2.5 s = end.now}" << "";
        QTest::newRow("settings") << "{6 seconds = session.timeout.ms}, {45s = default.session.timeout.ms}" << "";
        QTest::newRow("sum") << "{4 s = records * processing - 2s}" << "";
        QTest::newRow("ranges") << "{0 and 1 = log_start .. processed}, {2 to 5 = processed .. log_end}" << "";
        QTest::newRow("records") << "{2.5 s = age.3}, {one = actions.produce}, {0 = action.1.at}" << "";
        QTest::newRow("names") << "P0, billing-1, lesson 8, the first one, {1 = general}, { braces }" << "";
        QTest::newRow("wrong word") << "{three = processed}" << R"("three", but the run has 2)";
        QTest::newRow("wrong unit") << "{6 minutes = session.timeout.ms}" << "but the run has 6000";
        QTest::newRow("not about") << "{about 7 = records}" << "but the run has 6";
        QTest::newRow("short range") << "{2 to 4 = processed .. log_end}" << "but the run has 2 to 5";
        QTest::newRow("broken range") << "{2, 4 and 5 = processed .. log_end}" << "but the run has 2 to 5";
        QTest::newRow("no value") << "{0 = committed}" << "no single number called committed";
        QTest::newRow("misspelt") << "{2 = procesed}" << "no single number called procesed";
        QTest::newRow("bare digits") << "It holds 1,000." << R"("1,000", which nothing checks)";
        QTest::newRow("bare word") << "Twelve are left." << R"("Twelve", which nothing checks)";
        QTest::newRow("bare one") << "It lost one order." << R"("one", which nothing checks)";
    }

    void aNumberIsCheckedAgainstTheRun()
    {
        QFETCH(const QString, then);
        QFETCH(const QString, failure);
        const Script script = withSixOrders("[lesson]\nchecked = true\n[[step]]\ntext = 'a'\nplay = '2500ms'\nthen = '"
                                            + then.toStdString() + "'")
                                  .value()
                                  .script.value();
        QCOMPARE(script.result(0).failures.size(), failure.isEmpty() ? 0U : 1U);
        for (const Diagnostic& each : script.result(0).failures) {
            QVERIFY2(QString::fromStdString(each.message).contains(failure), each.message.c_str());
            QCOMPARE(each.line, 20U);
        }
    }

    void onlyACheckedLessonHasMarks()
    {
        const std::string step = "[[step]]\ntext = 'All {six = records}, {and this}.'";
        QCOMPARE(withSixOrders("[lesson]\nchecked = true\n" + step).value().script->step(0).text,
                 "All six, {and this}.");
        QCOMPARE(withSixOrders(step).value().script->step(0).text, "All {six = records}, {and this}.");
    }

    void aChallengesNumbersAreCheckedToo()
    {
        const CourseFile file = crashChallenge(
            "checked = true\nhints = ['{6 = par}, {one = actions.crash} crash']\ndebrief = '{5 = processed}'");
        const std::vector<Diagnostic> faults = Judge(file.scenario, file.challenge.value()).faults();
        QCOMPARE(faults.size(), 1U);
        QCOMPARE(faults[0].message, R"(the text says "5", but the run has 6)");
    }

    void aTitlesNumbersAreCheckedToo()
    {
        const auto failures = [](const std::string& numbers) {
            const std::string text = "title = 'Six orders'\n" + std::string(sixOrders) + "[lesson]\nchecked = true\n"
                                     + numbers + "\n[[step]]\ntext = 'a'";
            return readCourseFile(text).value().script->result(0).failures.size();
        };
        QCOMPARE(failures("numbers = ['Six = records']"), 0U);
        QCOMPARE(failures("numbers = ['Six = groups']"), 1U);
        QCOMPARE(failures(""), 1U);
    }

    void aFreshSceneComesBeforeItsStepButWhatIsAskedAboutDoesNot()
    {
        const Script script = withSixOrders(R"(
            [[step]]
            text = "a"
            action = [{ do = "remove-group", group = "billing" }, { do = "add-group", name = "b" }, { do = "produce" }]
            [[step]]
            text = "b"
            action = [{ do = "add-group", name = "c" }]
            play = "1s"
            question = "q"
            settle = { group = "c", field = "processed" }
            answer = [{ value = 0, why = "x", right = true }, { value = 7, why = "y" }])")
                                  .value()
                                  .script.value();
        QCOMPARE(script.before(0).actions.size(), 3U);
        QCOMPARE(script.after(0).actions.size(), 4U);
        QCOMPARE(script.before(1).actions.size(), 4U);
    }

    void marksAreWithheldWhileTheSceneIsThatOfTheQuestion()
    {
        const Script script = withSixOrders(R"(
            [[step]]
            text = "a"
            play = "1s"
            [[step]]
            text = "b"
            [[step]]
            text = "c"
            withhold = ["latest"]
            play = "1s")")
                                  .value()
                                  .script.value();
        const Spoilers latest{Spoiler::Latest};
        QVERIFY(script.withheld(0, false).empty());
        QVERIFY(script.withheld(0, true) == latest && script.withheld(1, false) == latest);
        QVERIFY(script.withheld(2, false) == latest);
        QVERIFY(script.withheld(2, true).empty());
    }

    void aFaultHasItsLineAndCause_data()
    {
        QTest::addColumn<QString>("rest");
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("cause");
        const QString step = "[[step]]\ntext = 'a'\n";
        const QString asks = step + "question = 'q'\nsettle = { group = 'billing', field = 'lost' }\n";
        const QString goals = "[challenge]\ntext = 'a'\ngoal = [{ measure = 'lost', at_most = 0 }]\n"
                              "par = { measure = 'lag', at_most = 0 }\n";
        QTest::newRow("no steps") << "[lesson]" << 1 << "needs from 1 to 100 [[step]]";
        QTest::newRow("no text") << "[[step]]\ntitle = 'a'" << 1 << "text";
        QTest::newRow("misspelt key") << step + "spotligth = 1" << 3 << R"(did you mean "spotlight")";
        QTest::newRow("misspelt group") << step + "spotlight = { on = 'lag', group = 'biling' }" << 3
                                        << R"(did you mean "billing")";
        QTest::newRow("no panel") << step + "spotlight = { on = 'panel' }" << 3 << "no panel to point at";
        QTest::newRow("no such control") << step + "show = ['crush']" << 3 << "crash";
        QTest::newRow("never comes") << step + "until = 'crash'" << 1 << "does not come";
        QTest::newRow("not a gesture") << step + "task = [{ do = 'produce', count = 9 }]" << 3 << "no single click";
        QTest::newRow("unsettled") << step + "question = 'q'" << 3 << "the field that settles it";
        QTest::newRow("none right") << asks + "answer = [{ value = 0, why = 'x' }, { value = 1, why = 'y' }]" << 3
                                    << "needs right = true";
        QTest::newRow("no reason") << asks + "answer = [{ value = 0, right = true }]" << 5 << "why";
        QTest::newRow("twins") << asks + "answer = [{ value = 0, why = 'x' }, { value = 0, why = 'y' }]" << 5
                               << "could not tell them apart";
        QTest::newRow("nothing to change") << goals << 1 << "exactly one of the two";
        QTest::newRow("bad choice") << goals
                                           + "[[challenge.setting]]\ngroup = 'billing'\nname = 'commit'\nchoices = [3]"
                                    << 8 << "commit must be";
        QTest::newRow("long text") << step + "then = '" + QString(3001, 'x') + '\'' << 3 << "3000 bytes at most";
        QTest::newRow("too busy") << goals + "moves = ['drag']\n[[producer]]\nname = 'p'\nrate = 100000" << 1
                                  << "too much happens";
        const QString checked = "[lesson]\nchecked = true\n[[step]]\n";
        QTest::newRow("no figure") << checked + "text = '{5 = 5}'" << 4 << "would check nothing";
        QTest::newRow("no number") << checked + "text = '{some = records}'" << 4 << "needs a number";
        QTest::newRow("no sum") << checked + "text = '{5 = records -1}'" << 4 << "with spaces round it";
        QTest::newRow("no range") << checked + "text = '{4 and 5 = records}'" << 4 << "needs a range";
        QTest::newRow("no such mark") << step + "withhold = ['lastest']" << 3 << R"(did you mean "latest")";
        QTest::newRow("both kinds") << goals + "moves = ['drag']\n" + step << 1 << "and not both";
    }

    void aFaultHasItsLineAndCause()
    {
        QFETCH(const QString, rest);
        QFETCH(const int, line);
        QFETCH(const QString, cause);
        const auto file = withSixOrders(rest.toStdString());
        QVERIFY(!file);
        QVERIFY2(QString::fromStdString(file.error().message).contains(cause), file.error().message.c_str());
        QCOMPARE(file.error().line, std::ranges::count(sixOrders, '\n') + line);
    }

    void aChallengeIsJudgedByWhatHappens()
    {
        const CourseFile file = crashChallenge("seeds = 1");
        const Challenge& challenge = file.challenge.value();
        const Judge judge(file.scenario, challenge);
        const auto harm = [&judge](const Attempt& attempt) {
            const Verdict verdict = judge.judge(attempt).finish();
            return std::pair(verdict.goals[0].worst(), verdict.goals[1].worst());
        };
        using Figures = std::pair<std::int64_t, std::int64_t>;
        QCOMPARE(harm({}), Figures(0, 2));
        QCOMPARE(harm({{challenge.offered[1].tweak(challenge.offered[1].choices[1])}}), Figures(4, 0));
        QVERIFY(judge.judge(challenge.solution).finish().isAtPar());
        QVERIFY(judge.faults().empty());
    }

    void judgingGoesInPartsThroughEveryRun()
    {
        const CourseFile file = crashChallenge("seeds = 3");
        const Judge judge(file.scenario, file.challenge.value());
        Task<Verdict> judging = judge.judge({});
        std::vector<double> done;
        while (judging.advance()) {
            done.push_back(judging.progress().done);
        }
        QVERIFY(std::ranges::is_sorted(done) && done.at(0) < 0.1);
        QCOMPARE(done.back(), 1.0);
        QCOMPARE(judging.finish().par.values.size(), 3U);
    }

    void luckDoesNotPass()
    {
        // There is time for the second six only if they come as early as the file has them.
        const std::string keys = R"(
            [[action]]
            at = "7s"
            do = "produce"
            count = 6
            [[challenge.setting]]
            group = "billing"
            name = "commit"
            choices = ["after-record"]
            [challenge]
            text = "x"
            goal = [{ measure = "processed", at_least = 12 }]
            par = { measure = "lost", at_most = 0 }
            spread = "20s"
        )";
        const auto verdict = [&keys](const std::string& seeds) {
            const CourseFile file = withSixOrders(keys + seeds).value();
            return Judge(file.scenario, file.challenge.value()).judge({}).finish();
        };
        QVERIFY(verdict("seeds = 1").isSolved());
        QVERIFY(!verdict("seeds = 5").isSolved());
        QVERIFY(verdict("seeds = 5").failedRun() > 0U);
    }

    void aLaterRunKeepsItsActionsWithinTheLongestRun()
    {
        const CourseFile file = crashChallenge("spread = '3650d'");
        Scenario late = file.scenario;
        late.actions.back().at = longestRun;
        QCOMPARE(Judge(late, file.challenge.value()).scene({}, 4).actions.back().at, longestRun);
    }

    void anAttemptMustKeepToTheLimits()
    {
        const CourseFile file = crashChallenge("most_changes = 1");
        const Challenge& challenge = file.challenge.value();
        const Judge judge(file.scenario, challenge);
        const OfferedSetting& batch = challenge.offered[0];
        QCOMPARE(judge.breachIn({{batch.tweak(std::int64_t{1})}}), std::nullopt);
        QCOMPARE(judge.breachIn({{batch.tweak(std::int64_t{2})}}), Breach::SettingNotOffered);
        QCOMPARE(judge.breachIn({{batch.tweak(std::int64_t{1}), challenge.solution.tweaks[0]}}),
                 Breach::TooManyChanges);
        const Attempt clicked{challenge.solution.tweaks, {{1s, true, action::Stop{"billing-1"}}}};
        QCOMPARE(judge.breachIn(clicked), Breach::MoveNotAllowed);
        QVERIFY(!judge.judge(clicked).finish().isSolved());
    }

    void aRunThatStopsAtALimitDoesNotCount()
    {
        CourseFile file = crashChallenge("seeds = 1");
        const action::Produce flood{.topic = "orders", .count = 1'000'000};
        file.scenario.actions.assign(21, {0ms, false, flood});
        QCOMPARE(Judge(file.scenario, file.challenge.value()).judge({}).finish().breach, Breach::RunHalted);
    }

    void aSolutionThatFailsIsAFault()
    {
        const CourseFile file = crashChallenge("", "before-processing");
        const std::vector<Diagnostic> faults = Judge(file.scenario, file.challenge.value()).faults();
        QCOMPARE(faults.size(), 1U);
        QCOMPARE(faults[0].message, "the solution misses a goal");
    }
};

OFFSETLAB_SUITE("course_file", CourseFileTest)
#include "tst_course_file.moc"
