#include "core/practice/tutor.h"
#include "core/timeline/timeline.h"
#include "core/views/directory.h"
#include "core/views/status.h"
#include "tests/core/support/seeded.h"
#include "tests/runner/paths.h"
#include "tests/runner/suite.h"

#include <QFile>
#include <QRegularExpression>
#include <QTest>

using namespace offsetlab;

namespace {

/// What a student has: the words of a question, and what the stage shows of its scene. No setting is among it.
class Shown {
public:
    explicit Shown(const Script& script)
        : m_words(QString::fromStdString(script.step(0).text + ' ' + script.step(0).question->text))
        , m_showsPosition(!script.withheld(0, false).contains(Spoiler::Position))
    {
        m_timeline.restage(script.before(0));
    }

    bool says(const char* words) const { return m_words.contains(words); }
    QString word(const char* pattern) const
    {
        const QRegularExpressionMatch match = QRegularExpression(pattern).match(m_words);
        test::require(match.hasMatch(), std::string("the text lacks ") + pattern);
        return match.captured(1);
    }
    std::int64_t figure(const char* pattern) const { return word(pattern).toLongLong(); }

    std::int64_t partitions() const { return std::ssize(partitionsOf(world(), TopicId{0})); }
    std::int64_t start() const { return number(offsetsOf(world(), {}).begin); }
    std::int64_t end(std::int64_t partition = 0) const { return number(offsetsOf(world(), at(partition)).end); }
    std::optional<std::int64_t> flag(std::int64_t partition = 0) const
    {
        const std::optional<Offset> offset = committedOffset(world(), GroupId{0}, at(partition));
        return offset ? std::optional(number(*offset)) : std::nullopt;
    }
    std::int64_t triangle() const
    {
        test::require(m_showsPosition, "the position is withheld");
        return number(groupStatus(world(), GroupId{0}).partitions.at(0).position.value());
    }
    /// Of the records that have this fate, or that have a receipt.
    RangeSet marked(std::optional<Fate> fate = {}) const
    {
        RangeSet found;
        for (const FateRun& run : fates(world(), GroupId{0}, {}, offsetsOf(world(), {}))) {
            if (fate ? run.fate == fate : run.timesProcessed > 0) {
                found.add(run.offsets);
            }
        }
        return found;
    }
    std::int64_t receiptsEnd() const { return number(marked().ranges().back().end); }
    /// Each cell of the close-up's middle row that holds a copy.
    std::int64_t held() const { return marked(Fate::Polled).count(); }
    bool hasKey(std::int64_t partition, const QString& key) const
    {
        for (Offset offset{0}; offset < Offset{end(partition)}; offset = offset + 1) {
            if (recordAt(world(), at(partition), offset)->key.bytes() == key.toStdString()) {
                return true;
            }
        }
        return false;
    }
    /// The cells that are neither dark nor slashed.
    std::int64_t plainCells() const
    {
        std::int64_t count = 0;
        for (Offset offset{0}; offset < Offset{end()}; offset = offset + 1) {
            count += fateOf(world(), GroupId{0}, {}, offset).fate == Fate::Excused ? 0 : 1;
        }
        return count;
    }

private:
    static TopicPartition at(std::int64_t partition) { return {TopicId{0}, static_cast<PartitionId>(partition)}; }
    const World& world() const { return m_timeline.world(); }

    QString m_words;
    bool m_showsPosition;
    Timeline m_timeline{{}};
};

Reply run(std::int64_t begin, std::int64_t end)
{
    RangeSet records;
    records.add({Offset{begin}, Offset{end}});
    return records;
}

Reply whereItStarts(const Shown& it)
{
    const std::int64_t byPolicy = it.says("`latest`") ? it.end() : it.start();
    return it.flag() >= it.start() ? *it.flag() : byPolicy;
}

std::int64_t afterAgeing(const Shown& it)
{
    const std::int64_t perSegment = it.figure(R"(holds (\d+) records)");
    return (it.figure(R"(including (\d+))") + 1) / perSegment * perSegment;
}

/// A student who has understood, by kind of question. Each goes by Kafka's rule, and never runs the simulation.
const auto& solvers()
{
    static const std::map<std::string_view, Reply (*)(const Shown&)> all{
        {"log-size", [](const Shown& it) { return Reply(it.end() + it.figure(R"(sends (\d+))") + 1); }},
        {"same-key",
         [](const Shown& it) {
             const std::int64_t asked = it.figure(R"(will P(\d))");
             return Reply(it.end(asked)
                          + (it.hasKey(asked, it.word(R"(the key (\w+))")) ? it.figure(R"(send (\d+))") : 0));
         }},
        {"next-commit", [](const Shown& it) { return Reply(it.receiptsEnd()); }},
        {"crash-resume", [](const Shown& it) { return Reply(it.flag().value()); }},
        {"two-groups", [](const Shown& it) { return Reply(it.flag().value()); }},
        {"slow-batch",
         [](const Shown& it) {
             return Reply(*it.flag() + (it.held() < it.figure(R"(is (\d+) seconds)") ? it.held() : 0));
         }},
        {"batch-repeat", [](const Shown& it) { return run(*it.flag(), it.receiptsEnd()); }},
        {"auto-commit", [](const Shown& it) { return run(*it.flag(), *it.flag() + it.figure(R"(processed (\d+))")); }},
        {"effects",
         [](const Shown& it) {
             return Reply(it.end() + (it.says("not idempotent") ? it.receiptsEnd() - *it.flag() : 0));
         }},
        {"commit-first", [](const Shown& it) { return run(it.receiptsEnd(), *it.flag()); }},
        {"no-bookmark-yet",
         [](const Shown& it) { return it.says("`latest`") ? run(it.receiptsEnd(), it.triangle()) : run(0, 0); }},
        {"lag-and-work", [](const Shown& it) { return Reply(it.end() + it.figure(R"(sends (\d+))") - *it.flag()); }},
        {"lag-of-partitions",
         [](const Shown& it) {
             std::int64_t lag = 0;
             for (std::int64_t partition = 0; partition < it.partitions(); ++partition) {
                 lag += it.end(partition) - *it.flag(partition);
             }
             return Reply(lag);
         }},
        {"high-watermark", [](const Shown& it) { return Reply(it.end()); }},
        {"leader-crash",
         [](const Shown& it) { return Reply(it.end() - (it.says("acks = all") ? 0 : it.figure(R"(last (\d+))"))); }},
        {"lost-ack",
         [](const Shown& it) {
             return Reply(it.end() + it.figure(R"(batch of (\d+))") * (it.says("idempotence on") ? 1 : 2));
         }},
        {"share-crash",
         [](const Shown& it) { return Reply(it.says("accepts each") ? 0 : it.figure(R"(processed (\d+))")); }},
        {"holes", [](const Shown& it) { return Reply(it.plainCells()); }},
        {"new-group", whereItStarts},
        {"out-of-range", whereItStarts},
        {"segments-by-age", [](const Shown& it) { return Reply(afterAgeing(it)); }},
        {"segments-by-size",
         [](const Shown& it) {
             const std::int64_t perSegment = it.figure(R"(holds (\d+) records)");
             const std::int64_t spare = it.end() - it.figure(R"(set to (\d+))") / it.figure(R"(of (\d+) bytes)");
             return Reply(spare / perSegment * perSegment);
         }},
        {"overtaken", [](const Shown& it) { return run(*it.flag(), afterAgeing(it)); }},
        {"throughput",
         [](const Shown& it) {
             return Reply(std::min(it.partitions(), it.figure(R"(has (\d+) consumers)"))
                          * it.figure(R"(after (\d+) seconds)"));
         }},
        {"handover",
         [](const Shown& it) {
             return Reply((it.partitions() - (it.says("to crash") ? 1 : 0)) * it.figure(R"(puts (\d+))"));
         }},
        {"replay-from", [](const Shown& it) { return run(it.figure(R"(back to (\d+))"), it.end()); }},
        {"reset-command",
         [](const Shown& it) {
             const std::int64_t target =
                 it.says("--to-earliest") ? it.start() : *it.flag() + it.figure(R"(shift-by (-\d+))");
             return Reply(it.says("is running") ? *it.flag() : target);
         }},
    };
    return all;
}

void addEveryKind()
{
    QTest::addColumn<QString>("name");
    for (const DrillKind& kind : drillKinds()) {
        const QByteArray name = QByteArray::fromStdString(std::string(kind.name));
        QTest::newRow(name.constData()) << QString(name);
    }
}

QString failureOf(const QString& name, const std::function<void(const Script&)>& property)
{
    return test::firstFailure(150,
                              [&](std::int64_t seed) { property(quizOf({findDrillKind(name.toStdString())}, seed)); });
}

} // namespace

class PracticeTest : public QObject {
    Q_OBJECT

private slots:
    void oneAnswerIsRightAndTheOthersAreMisconceptions_data() { addEveryKind(); }

    void oneAnswerIsRightAndTheOthersAreMisconceptions()
    {
        QFETCH(const QString, name);
        QCOMPARE(failureOf(name,
                           [](const Script& script) {
                               const Script::Result& result = script.result(0);
                               const std::vector<Answer>& answers = script.step(0).question->answers;
                               test::require(result.failures.empty(),
                                             result.failures.empty() ? "" : result.failures.front().message);
                               test::require(answers.size() >= 3 && answers.size() <= 5, "three to five answers");
                               test::require(std::ranges::count(answers, result.outcome, &Answer::value) == 1,
                                             "one right answer");
                               for (const Answer& answer : answers) {
                                   test::require(std::ranges::count(answers, answer.text, &Answer::text) == 1,
                                                 "no two read alike");
                                   test::require(answer.misconception.empty() == (answer.value == result.outcome),
                                                 "a misconception for each wrong one");
                                   test::require(!answer.text.starts_with('-') && !answer.why.empty(),
                                                 "each is possible, and explained");
                               }
                           }),
                 "");
    }

    void itCanBeAnsweredFromWhatIsShown_data() { addEveryKind(); }

    void itCanBeAnsweredFromWhatIsShown()
    {
        QFETCH(const QString, name);
        QCOMPARE(failureOf(name,
                           [&name](const Script& script) {
                               const Shown shown(script);
                               const Reply solved = solvers().at(name.toStdString())(shown);
                               test::require(solved == script.result(0).outcome,
                                             asInFile(solved) + " is not " + asInFile(script.result(0).outcome));
                               test::require(shown.end() <= 12, "few enough records that each has a cell");
                               if (const auto* pin = script.step(0).question->asking == Asking::Pin
                                                         ? std::get_if<std::int64_t>(&solved)
                                                         : nullptr) {
                                   test::require(*pin <= shown.end(), "the pin has a place on the stage");
                               }
                           }),
                 "");
    }

    void aQuizHasNoTwoAlikeAndDependsOnItsSeedAlone()
    {
        const auto questions = [](std::int64_t seed) {
            const Script script = quizOf(spreadOver(allSkills(), 64, seed), seed);
            std::vector<std::string> all;
            std::array<int, skillNames.size()> bySkill{};
            for (std::size_t index = 0; index < script.size(); ++index) {
                all.push_back(script.step(index).text + script.step(index).question->text
                              + asInFile(script.result(index).outcome));
                ++bySkill.at(indexOf(script.step(index).skill.value()));
            }
            return std::ranges::count(bySkill, 8) == 8 ? all : std::vector<std::string>();
        };
        const std::vector<std::string> first = questions(7);
        QCOMPARE(std::set(first.begin(), first.end()).size(), 64U);
        QVERIFY(first == questions(7) && first != questions(8));
    }

    // A hand-in holds only the replies, so a seed must go on giving the question that was answered.
    void aSeedGivesTheAnswersThatItDidWhenReleased()
    {
        QFile released(test::projectPath("tests/fixtures/practice-1.txt"));
        QVERIFY(released.open(QIODevice::ReadOnly | QIODevice::Text));
        const QStringList lines = QString::fromUtf8(released.readAll()).split('\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.size(), 23);
        for (const QString& line : lines) {
            const DrillKind* kind = findDrillKind(line.section(':', 0, 0).toStdString());
            QVERIFY2(kind != nullptr, qPrintable(line));
            std::string answers = std::string(kind->name) + ':';
            for (std::int64_t seed = 1; seed <= 8; ++seed) {
                answers += ' ' + asInFile(quizOf({kind}, seed).result(0).outcome);
            }
            QCOMPARE(QString::fromStdString(answers), line);
        }
    }

    void whatWasWrongComesBackUntilItIsRight()
    {
        QCOMPARE(test::firstFailure(50,
                                    [](std::int64_t seed) {
                                        Tutor tutor;
                                        const DrillKind& missed = tutor.next(allSkills(), nullptr, seed);
                                        for (const bool isRight : {false, false, true}) {
                                            tutor.record(missed, isRight);
                                            const DrillKind& between = tutor.next(allSkills(), &missed, seed + 1);
                                            tutor.record(between, true);
                                            test::require(&between != &missed, "another comes between");
                                            test::require(
                                                isRight || &tutor.next(allSkills(), &between, seed + 2) == &missed,
                                                "it comes back");
                                        }
                                        test::require(tutor.owed.empty(), "nothing is owed");
                                    }),
                 "");
    }

    void practiceGoesRoundTheChosenSkills()
    {
        Tutor tutor;
        const DrillKind* last = nullptr;
        for (std::int64_t seed = 0; seed < 12; ++seed) {
            last = &tutor.next({Skill::Lag, Skill::Replay}, last, seed);
            tutor.record(*last, true);
        }
        QCOMPARE(tutor.scores.at(indexOf(Skill::Lag)).asked, 6);
        QCOMPARE(tutor.scores.at(indexOf(Skill::Replay)).asked, 6);
    }
};

OFFSETLAB_SUITE("practice", PracticeTest)
#include "tst_practice.moc"
