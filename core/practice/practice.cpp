#include "core/practice/practice.h"

#include "core/files/file_tables.h"
#include "core/files/scenario_reader.h"
#include "core/files/spelling.h"
#include "core/practice/drill.h"
#include "core/practice/drills.h"

namespace offsetlab {

namespace {

constexpr std::array<DrillKind, 27> catalogue{{
    {"log-size", "What the log holds", {}, drill::logSize},
    {"same-key", "Where a key goes", {}, drill::sameKey},
    {"next-commit", "What a commit stores", Skill::ResumePoint, drill::nextCommit},
    {"crash-resume", "After a crash", Skill::ResumePoint, drill::crashResume},
    {"two-groups", "Whose bookmark?", Skill::ResumePoint, drill::twoGroups},
    {"slow-batch", "A slow batch", Skill::ResumePoint, drill::slowBatch},
    {"batch-repeat", "A crash between commits", Skill::Duplicates, drill::batchRepeat},
    {"auto-commit", "A crash under auto-commit", Skill::Duplicates, drill::autoCommit},
    {"effects", "Counting the effects", Skill::Duplicates, drill::effects},
    {"commit-first", "Committing first", Skill::Losses, drill::commitFirst},
    {"no-bookmark-yet", "Before the first commit", Skill::Losses, drill::noBookmarkYet},
    {"lag-and-work", "Lag in mid-batch", Skill::Lag, drill::lagAndWork},
    {"lag-of-partitions", "A group's lag", Skill::Lag, drill::lagOfPartitions},
    {"holes", "Offsets and records", Skill::Lag, drill::holes},
    {"new-group", "Where a group starts", Skill::ResetPolicy, drill::newGroup},
    {"out-of-range", "After a long absence", Skill::ResetPolicy, drill::outOfRange},
    {"segments-by-age", "Retention by age", Skill::Retention, drill::segmentsByAge},
    {"segments-by-size", "Retention by size", Skill::Retention, drill::segmentsBySize},
    {"overtaken", "A stopped reader", Skill::Retention, drill::overtaken},
    {"throughput", "Many hands", Skill::PartitionAssignment, drill::throughput},
    {"handover", "A consumer goes", Skill::PartitionAssignment, drill::handover},
    {"replay-from", "Moving a bookmark back", Skill::Replay, drill::replayFrom},
    {"reset-command", "A reset from outside", Skill::Replay, drill::resetCommand},
    // A saved hand-in is marked by drawing from its skills again, so these can be asked for only by name.
    {"high-watermark", "A follower stalls", {}, drill::highWatermark},
    {"leader-crash", "The leader crashes", {}, drill::leaderCrash},
    {"lost-ack", "A lost acknowledgement", {}, drill::lostAck},
    {"share-crash", "A share consumer crashes", {}, drill::shareCrash},
}};

std::vector<const DrillKind*> kindsNamed(const std::string& name)
{
    const auto* skill = std::ranges::find(skillNames, name);
    if (skill != skillNames.end()) {
        return drillKindsOf(idAt<Skill>(indexOf(skill - skillNames.begin())));
    }
    const DrillKind* kind = findDrillKind(name);
    return kind != nullptr ? std::vector{kind} : std::vector<const DrillKind*>();
}

/// Deals the questions of one lesson.
class Dealer {
public:
    explicit Dealer(std::int64_t seed)
        : m_seed(seed)
    {
    }

    /// What the file says of the step is kept.
    Step deal(const Step& blank, std::size_t index)
    {
        constexpr int mostTries = 20;
        const std::vector<const DrillKind*> choices = kindsNamed(blank.practice->wanted);
        Random dice(m_seed, fmt::format("practice {}", index));
        Step step;
        for (int attempt = 0; attempt < mostTries; ++attempt) {
            const DrillKind& kind = *choices.at(dice.below(choices.size()));
            Drill drill(dice);
            kind.build(drill);
            step = std::move(drill).finish();
            step.practice = {blank.practice->wanted, blank.practice->title, kind.name};
            step.title = blank.practice->title.empty() ? std::string(kind.title) : blank.practice->title;
            step.skill = kind.skill;
            const Question& question = *step.question;
            if (m_dealt.insert(step.text + question.text + question.answers[*question.stated].text).second) {
                break;
            }
        }
        step.windowParts.isPlain = blank.windowParts.isPlain;
        step.notes = blank.notes;
        step.line = step.question->line = blank.line;
        return step;
    }

private:
    std::int64_t m_seed;
    std::set<std::string> m_dealt;
};

} // namespace

std::span<const DrillKind> drillKinds()
{
    return catalogue;
}

const DrillKind* findDrillKind(std::string_view name)
{
    const auto* found = std::ranges::find(catalogue, name, &DrillKind::name);
    return found == catalogue.end() ? nullptr : found;
}

std::vector<const DrillKind*> drillKindsOf(Skill skill)
{
    std::vector<const DrillKind*> found;
    for (const DrillKind& kind : catalogue) {
        if (kind.skill == skill) {
            found.push_back(&kind);
        }
    }
    return found;
}

std::vector<Skill> allSkills()
{
    std::vector<Skill> skills;
    while (skills.size() < skillNames.size()) {
        skills.push_back(idAt<Skill>(skills.size()));
    }
    return skills;
}

std::vector<const DrillKind*> spreadOver(const std::vector<Skill>& skills, std::size_t count, std::int64_t seed)
{
    // Where each turn begins is drawn, so that short quizzes do not all ask the same few.
    Random dice(seed, "kinds");
    const std::size_t firstSkill = dice.below(skills.size());
    // Any skill's number of kinds divides this.
    const std::size_t firstKind = dice.below(std::size_t{12});
    std::vector<const DrillKind*> spread;
    for (std::size_t index = 0; index < count; ++index) {
        const std::vector<const DrillKind*> own = drillKindsOf(skills[(firstSkill + index) % skills.size()]);
        spread.push_back(own[(firstKind + index / skills.size()) % own.size()]);
    }
    return spread;
}

std::string practiceFile(const std::string& title, const std::vector<const DrillKind*>& kinds, std::int64_t seed)
{
    std::string text =
        fmt::format("format = {}\ntitle = {}\nseed = {}\ntopic = []\n", scenarioFormat, tomlText(title), seed);
    for (const DrillKind* kind : kinds) {
        text += fmt::format("\n[[step]]\npractice = {}\n", tomlText(kind->name));
    }
    return text;
}

tl::expected<Lesson, Diagnostic> withPracticeMade(Lesson lesson, std::int64_t seed)
{
    Dealer dealer(seed);
    for (std::size_t index = 0; index < lesson.steps.size(); ++index) {
        Step& step = lesson.steps[index];
        if (!step.practice) {
            continue;
        }
        if (kindsNamed(step.practice->wanted).empty()) {
            std::vector<std::string> names(skillNames.begin(), skillNames.end());
            for (const DrillKind& kind : catalogue) {
                names.emplace_back(kind.name);
            }
            return tl::make_unexpected(
                Diagnostic{step.line, fmt::format("there is no skill or kind of practice named {:?}{}",
                                                  step.practice->wanted, didYouMean(step.practice->wanted, names))});
        }
        step = dealer.deal(step, index);
    }
    return lesson;
}

Script withFreshPractice(Script script, std::int64_t seed)
{
    Dealer dealer(seed);
    for (std::size_t index = 0; index < script.size(); ++index) {
        if (script.step(index).practice) {
            script.replaceAside(index, dealer.deal(script.step(index), index));
        }
    }
    return script;
}

Script quizOf(const std::vector<const DrillKind*>& kinds, std::int64_t seed)
{
    Lesson lesson;
    for (const DrillKind* kind : kinds) {
        lesson.steps.push_back({.practice = Step::Practice{std::string(kind->name)}});
    }
    return Script::of({}, withPracticeMade(std::move(lesson), seed).value()).value();
}

} // namespace offsetlab
