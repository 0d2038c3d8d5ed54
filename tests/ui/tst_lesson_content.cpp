#include "core/files/report.h"
#include "core/world/audit.h"
#include "core/world/world.h"
#include "tests/runner/suite.h"
#include "tests/ui/student.h"
#include "ui/course/lesson_player.h"

using namespace offsetlab;

namespace {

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
        // A share group's track has no hatching.
        if (group && !world.group(*group).settings.isShare
            && asks({"lost", "duplicates", "effects", "processed", "position", "resumed_at"})) {
            const PartitionAudit audit(world, *group, each);
            note(Spoiler::Hatching, !audit.wouldLose().empty() || !audit.wouldRepeat().empty());
        }
    }
    return marks;
}

} // namespace

class LessonContentTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyBaseLook(); }

    void theCourseIsWhole()
    {
        QCOMPARE(Course::inFolder(":/lessons").finish().faults, QStringList());
        QCOMPARE(Course::lessons().size(), 20);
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
        // A made-up hash, "offset + 1", the marks ×2 and ↻2, a port, "a lag of 0", a time to try in free play, and
        // values of acks and min.insync.replicas.
        QCOMPARE(general.join(' '), "02-5 02-1 02-5 02-2 03-1 03-1 08-2 08-9092 09-0 13-3 s 14-1 17-1 17-2 17-1 17-2");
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
};

OFFSETLAB_SUITE("lesson_content", LessonContentTest)
#include "tst_lesson_content.moc"
