#include "core/practice/drill.h"

#include "core/scenario/classroom.h"
#include "core/timeline/timeline.h"
#include "core/views/directory.h"

namespace offsetlab {

using namespace std::chrono_literals;

namespace {

struct Cast {
    const char* group;
    const char* effect;
};

constexpr std::array<Cast, 6> casts{{{"billing", "charged"},
                                     {"email", "emailed"},
                                     {"shipping", "shipped"},
                                     {"analytics", "counted"},
                                     {"loyalty", "rewarded"},
                                     {"packing", "packed"}}};

GroupSpec groupFor(const Cast& cast)
{
    return {.name = cast.group,
            .consumer = {.processing = 1s,
                         .commit = CommitMode::AfterRecord,
                         .autoOffsetReset = ResetPolicy::Earliest,
                         .sessionTimeout = 6s,
                         .heartbeatInterval = 1s,
                         .effect = cast.effect}};
}

} // namespace

Drill::Drill(Random& dice)
    : m_dice(dice)
    , m_cast(dice.below(casts.size()))
    , m_scene{.run = {.seed = dice.below(std::int64_t{1'000'000})},
              .broker = {.initialRebalanceDelay = 0ms},
              .topics = {{"orders"}},
              .producers = {classroom::producer("shop", "orders")},
              .groups = {groupFor(casts.at(m_cast))}}
    , m_step{.windowParts = {.controls = {Control::Groups}, .view = StageView::CloseUp}, .isUnaided = true}
{
    m_scene.producers.front().settings.rate = 0;
    // They would either tell the answer or have nothing to do with it.
    m_step.withheld.insert(Spoiler::Countdowns);
}

GroupSpec& Drill::addGroup()
{
    return m_scene.groups.emplace_back(groupFor(casts.at((m_cast + m_scene.groups.size()) % casts.size())));
}

action::Produce Drill::send(std::int64_t count, std::optional<std::int64_t> partition) const
{
    return {.producer = m_scene.producers.front().name,
            .count = count,
            .partition = partition ? std::optional(static_cast<PartitionId>(*partition)) : std::nullopt};
}

void Drill::at(Millis time, Action action)
{
    m_scene.actions.push_back({time, false, std::move(action)});
}

void Drill::setBookmark(std::int64_t offset, std::int64_t partition)
{
    at(0ms, action::ResetOffsets{name(), topicName(), static_cast<PartitionId>(partition), Offset{offset}});
}

std::vector<std::int64_t> Drill::countsOf(const std::string& key) const
{
    Timeline timeline(m_scene, Timeline::Keep::Nothing);
    timeline.advanceTo(m_scene.clock.value_or(Clock{}).now);
    std::vector<std::int64_t> counts;
    for (const TopicPartition partition : partitionsOf(timeline.world(), TopicId{0})) {
        std::int64_t& count = counts.emplace_back();
        for (Offset offset{0}; offset < offsetsOf(timeline.world(), partition).end; offset = offset + 1) {
            count += key.empty() || recordAt(timeline.world(), partition, offset)->key.bytes() == key ? 1 : 0;
        }
    }
    return counts;
}

void Drill::then(Action action, Millis delay)
{
    if (delay > 0ms) {
        m_step.later.push_back({delay, std::move(action)});
    } else {
        m_step.actions.push_back(std::move(action));
    }
}

void Drill::crashAndRestart(Millis delay)
{
    then(action::Crash{consumer()}, delay);
    then(action::Start{consumer()}, delay + 2s);
    play(delay + 15s);
}

void Drill::play(Millis time)
{
    // Slow enough to follow, and over before anyone is bored.
    m_step.play = time;
    m_step.speed = static_cast<double>(std::max<std::int64_t>(roundUp(time, 5s) / 5s, 1));
}

void Drill::showLogs(std::set<Control> controls)
{
    m_step.windowParts = {.controls = std::move(controls), .view = StageView::Logs};
}

void Drill::ask(Asking asking, std::string_view field, std::string question)
{
    ask(asking, {{.group = name(), .topic = topicName(), .partition = PartitionId{0}}, std::string(field)},
        std::move(question));
}

void Drill::ask(Asking asking, Reading reading, std::string question)
{
    m_step.question = {.text = std::move(question), .asking = asking, .reading = std::move(reading)};
}

void Drill::right(Reply value, std::string why)
{
    std::string text = inWords(value);
    m_step.question->answers.push_back({std::move(text), std::move(value), std::move(why)});
}

void Drill::wrong(Reply value, belief::Misconception misconception, std::string why)
{
    if (m_step.question->answerWith(value) == nullptr) {
        right(std::move(value), std::move(why));
        m_step.question->answers.back().misconception = misconception;
    }
}

Step Drill::finish() &&
{
    std::vector<Answer>& answers = m_step.question->answers;
    const Reply meant = answers.front().value;
    // std::shuffle differs between libraries.
    for (std::size_t last = answers.size(); last > 1; --last) {
        std::swap(answers[last - 1], answers[m_dice.below(last)]);
    }
    m_step.question->stated = indexOf(m_step.question->answerWith(meant) - answers.data());
    m_step.scene = Shared(std::move(m_scene));
    return std::move(m_step);
}

} // namespace offsetlab
