#include "tests/core/support/random_scenario.h"

#include "core/scenario/editing.h"
#include "core/scenario/roster.h"
#include "core/views/setting_sheet.h"
#include "core/world/world.h"
#include "tests/core/support/random_extras.h"

namespace offsetlab::test {
namespace {

using namespace std::chrono_literals;

bool fits(const World& world, Action action)
{
    const bool adds = std::visit([](const auto& each) { return requires { each.spec; }; }, action);
    const Subject subject = subjectOf(action);
    bool known = true;
    forEachName(action, [&](Scope scope, const std::string& name) {
        known = known && (world.has({scope, name}) || (adds && scope == subject.scope));
    });
    const auto hasPartition = [&world](const auto& each) {
        if constexpr (requires { each.partition; }) {
            const std::optional<TopicId> topic = world.findTopic(each.topic);
            return !topic || each.partition < idAt<PartitionId>(world.partitionsOf(*topic).size());
        }
        return true;
    };
    return known && std::visit(hasPartition, action);
}

class Generator : Dice {
public:
    Generator(std::int64_t seed, Limits limits)
        : Dice(seed, "scenario")
        , m_limits(std::move(limits))
    {
        m_scenario.run = {.seed = seed, .duration = 90s};
    }

    Scenario generate()
    {
        m_scenario.broker = {pick({0ms, 0ms, 500ms, 3000ms}), pick({700ms, 1000ms, 5000ms})};
        m_scenario.broker = withExtras(m_scenario.broker);
        for (std::int64_t i = between(1, 2); i > 0; --i) {
            m_scenario.topics.push_back({"topic" + std::to_string(i), topicValues()});
        }
        m_cast = m_scenario;
        for (std::int64_t i = between(1, 2); i > 0; --i) {
            m_scenario.producers.push_back({"producer" + std::to_string(i), topic(), producerValues()});
        }
        for (std::int64_t i = between(1, 2); i > 0; --i) {
            const bool readsBoth = m_scenario.topics.size() == 2 && oneIn(2);
            m_scenario.groups.push_back({"group" + std::to_string(i),
                                         readsBoth ? std::vector<std::string>{} : std::vector{topic()},
                                         {between(1, 3), !oneIn(8)},
                                         consumerValues()});
        }
        m_cast = m_scenario;
        for (int i = 0; i < m_limits.actions; ++i) {
            // Round times make actions coincide with timers, and with each other.
            const Millis at = oneIn(3) ? Millis{between(0, 90'000)} : 500ms * between(0, 180);
            m_scenario.actions.push_back({at, oneIn(2), anyAction()});
        }
        if (m_limits.building) {
            dropDangling(m_scenario);
        }
        return m_scenario;
    }

    Action gesture(const World& world)
    {
        for (;;) {
            castFrom(world);
            if (Action action = anyAction(); fits(world, action)) {
                return action;
            }
        }
    }

    void rename(Timeline& timeline)
    {
        const Subject subject = anyOf(subjectsOf(timeline.world()));
        const std::string name = newName(subject.scope, "renamed");
        if (subject.name.empty() || checkRename(timeline.scenario(), subject, name)) {
            tweak(timeline);
        } else {
            timeline.edit([&](EditedScenario& edited, Clock clock) {
                return edited.revise(renamed(timeline.scenario(), subject, name), {Edit::Kind::Rename, name}, clock);
            });
        }
    }

    void tweak(Timeline& timeline)
    {
        const Subject subject = anyOf(subjectsOf(timeline.scenario()));
        Scenario other = Generator(between(1, 1000), {.actions = 0, .building = true, .extras = true}).generate();
        other.run = {text(), text(), between(1, 9), pick({100ms, 250ms}), pick({60'000ms, 61'500ms})};
        other.topics[0].name = other.producers[0].name = other.groups[0].name = subject.name;
        other.groups[0].consumer.output.clear();
        const SettingRow row = anyOf(declaredSettings(other, subject));
        const Tweak change{subject, {std::string(row.info->name), row.value}};
        timeline.edit([&](EditedScenario& edited, Clock clock) {
            return edited.revise(tweaked(timeline.scenario(), {change}), {Edit::Kind::Setting, subject.name}, clock);
        });
    }

private:
    void castFrom(const World& world)
    {
        m_cast = {};
        for (const auto& [scope, name] : subjectsOf(world)) {
            if (scope == Scope::Topic) {
                m_cast.topics.push_back({name});
            } else if (scope == Scope::Producer) {
                m_cast.producers.push_back({name});
            } else if (scope == Scope::Group) {
                m_cast.groups.push_back({.name = name, .settings = {.consumers = 0}});
            } else if (scope == Scope::Consumer) {
                m_cast.groups.back().consumerNames.push_back(name);
                ++m_cast.groups.back().settings.consumers;
            }
        }
    }

    std::string topic() { return anyOf(m_cast.topics).name; }
    std::string producer() { return anyOf(m_cast.producers).name; }
    std::string group() { return anyOf(m_cast.groups).name; }
    std::string text() { return anyOf(awkwardTexts()); }
    PartitionId partition() { return PartitionId{pick({0, 0, 0, 1, 1, 2})}; }
    Offset offset() { return Offset{between(0, pick({10, 60, 300}))}; }

    std::string consumer()
    {
        const GroupSpec spec = anyOf(m_cast.groups);
        const std::int64_t count = spec.settings.consumers;
        return consumerName(spec.name, oneIn(10) || count == 0 ? count + 1 : between(1, count), spec.consumerNames);
    }

    std::string newName(Scope scope, const std::string& stem)
    {
        return scope != Scope::Topic && oneIn(3) ? stem + text() : stem + std::to_string(between(1, 3));
    }

    template <typename Settings, typename... More>
    Settings withExtras(Settings settings, const More&... more)
    {
        if (m_limits.extras) {
            addExtras(settings, more..., *this);
        }
        return settings;
    }

    TopicSettings topicValues() { return withExtras(plainTopicValues()); }

    ConsumerSettings consumerValues()
    {
        const std::string output = m_limits.extras ? topic() : "";
        return withExtras(plainConsumerValues(), output);
    }

    TopicSettings plainTopicValues()
    {
        const bool tight = m_limits.tightLimits;
        return {between(1, 4), tight ? pick({unlimitedTime, 2000ms, 8000ms, 25'000ms}) : unlimitedTime,
                tight ? pick<std::int64_t>({-1, -1, -1, 0, 3000}) : -1, pick({1000ms, 4000ms, 60'000ms}),
                pick<std::int64_t>({500, 1'000'000})};
    }

    ProducerSettings producerValues()
    {
        if (m_limits.building && oneIn(2)) {
            return {pick({0.0, 1e-7, 0.1, 1.0 / 3, 2.0000000000000004}), {text(), text(), text()}, {text()}};
        }
        return {pick({0.3, 1.0, 2.5, 7.0}),
                oneIn(2) ? std::vector<std::string>{"a", "b", "c", "d", "e"} : std::vector<std::string>{},
                {"new", "paid", "sent"},
                100,
                pick({PartitionerKind::Default, PartitionerKind::RoundRobin}),
                pick<std::int64_t>({0, 400, 16'384})};
    }

    ConsumerSettings plainConsumerValues()
    {
        return {pick({0ms, 50ms, 100ms, 333ms, 1000ms}),
                anyOf(m_limits.modes),
                anyOf(m_limits.policies),
                pick({250ms, 2000ms, 5000ms}),
                pick<std::int64_t>({1, 5, 500}),
                pick<std::int64_t>({0, 700, 1'048'576}),
                m_limits.tightLimits ? pick({800ms, 4000ms, 300'000ms, 300'000ms}) : Millis(24h),
                pick({6000ms, 10'000ms}),
                pick({500ms, 1000ms, 3000ms}),
                m_limits.building ? pick({0ms, 2000ms, 7000ms}) : ConsumerSettings{}.metadataMaxAge};
    }

    template <typename Settings>
    std::vector<SettingChange> someOf(const SettingsTable<Settings>& table, const Settings& values)
    {
        std::vector<SettingChange> changes;
        for (const Setting<Settings>& setting : table) {
            const bool allowed =
                setting.change == Change::AtOnce || (setting.change == Change::ByRestart && m_limits.closes);
            if (allowed && oneIn(3)) {
                changes.push_back({std::string(setting.name), setting.get(values)});
            }
        }
        return changes;
    }

    action::Set anySet()
    {
        switch (between(0, 4)) {
        case 0: return {Scope::Topic, topic(), someOf(topicSettings(), topicValues())};
        case 1: return {Scope::Producer, producer(), someOf(producerSettings(), producerValues())};
        case 2: return {Scope::Group, group(), someOf(consumerSettings(), consumerValues())};
        case 3: return {Scope::Consumer, consumer(), someOf(consumerSettings(), consumerValues())};
        default:
            return {Scope::Group, group(), {{"processing", std::int64_t{7}}, {"heartbeat.interval.ms", 60'000'000}}};
        }
    }

    Action anyMove()
    {
        using Reset = action::ResetOffsets;
        switch (between(0, 2)) {
        case 0: return action::Seek{consumer(), topic(), partition(), offset()};
        case 1: return action::MoveBookmark{group(), topic(), partition(), offset()};
        default:
            return Reset{group(), topic(), oneIn(2) ? std::optional(partition()) : std::nullopt,
                         pick<Reset::Target>({Reset::ToEarliest{}, Reset::ToLatest{}, offset(),
                                              Reset::ShiftBy{between(-20, 20)}, Millis{between(0, 90'000)}})};
        }
    }

    GroupSpec newGroup()
    {
        return {newName(Scope::Group, "group"),
                oneIn(2) ? std::vector<std::string>{} : std::vector{topic()},
                {between(0, 3), !oneIn(8)},
                consumerValues()};
    }

    Action anyBuilding()
    {
        switch (between(0, 13)) {
        case 0:
        case 1:
            return action::AddTopic{
                m_cast.topics.emplace_back(TopicSpec{newName(Scope::Topic, "topic"), topicValues()})};
        case 2:
        case 3:
            return action::AddProducer{m_cast.producers.emplace_back(
                ProducerSpec{newName(Scope::Producer, "producer"), topic(), producerValues()})};
        case 4:
        case 5: return action::AddGroup{m_cast.groups.emplace_back(newGroup())};
        case 6: return action::AddConsumer{group()};
        case 7: return action::RemoveTopic{topic()};
        case 8: return oneIn(2) ? Action(action::RemoveProducer{producer()}) : action::RemoveGroup{group()};
        case 9: return action::RemoveConsumer{consumer()};
        case 10: return action::Produce{.producer = producer(), .key = text(), .value = text()};
        case 11: return action::Produce{.topic = topic(), .keys = {text(), text()}};
        default: return action::AddPartitions{topic(), between(2, 6)};
        }
    }

    Action anyAction()
    {
        if (m_limits.building && oneIn(3)) {
            return anyBuilding();
        }
        if (m_limits.building && m_limits.extras && oneIn(8)) {
            return incidentAction({topic(), group(), consumer()}, *this);
        }
        if (m_limits.extras && oneIn(4)) {
            return extraAction({topic(), group(), consumer()}, *this);
        }
        if (m_limits.moves && oneIn(5)) {
            return anyMove();
        }
        if (m_limits.closes && oneIn(12)) {
            return action::Stop{consumer()};
        }
        if (oneIn(40)) {
            return action::AddConsumer{group()};
        }
        switch (between(0, 9)) {
        case 0:
            return action::Produce{.topic = topic(),
                                   .count = between(1, 30),
                                   .partition = oneIn(2) ? std::optional(partition()) : std::nullopt};
        case 1: return action::Crash{consumer()};
        case 2: return action::Poll{consumer()};
        case 3: return action::Process{consumer(), between(1, 10)};
        case 4: return action::Commit{consumer()};
        case 5: return anySet();
        case 6: return oneIn(2) ? Action(action::Poll{consumer()}) : action::Crash{consumer()};
        default: return action::Start{consumer()};
        }
    }

    Limits m_limits;
    Scenario m_scenario;
    /// What actions may name.
    Scenario m_cast;
};

} // namespace

Scenario randomScenario(std::int64_t seed, const Limits& limits)
{
    Scenario scenario = Generator(seed, limits).generate();
    if (limits.extras && seed % 3 == 0) {
        scenario = withIncidents(std::move(scenario));
    }
    if (limits.extras && seed % 7 < 2) {
        scenario = withCluster(std::move(scenario));
    }
    if (limits.building) {
        dropDangling(scenario);
    }
    return scenario;
}

const std::vector<std::string>& awkwardTexts()
{
    using namespace std::string_literals;
    static const std::vector<std::string> texts{"",
                                                " padded ",
                                                "say \"hi\"",
                                                "it's",
                                                "'''",
                                                R"(""")",
                                                R"(C:\new\)",
                                                "two\nlines",
                                                "\r\n",
                                                "tab\there",
                                                "\x01\x1b\x7f",
                                                "nul\0byte"s,
                                                "# no comment",
                                                "a, b",
                                                "[[topic]]",
                                                "x = 1",
                                                "Zürich",
                                                "注文 🛒",
                                                "\u0085\u00a0\u2028\u3000\ufeff",
                                                "é\"\\é",
                                                "true",
                                                "12"};
    return texts;
}

Action randomGesture(const World& world, Random& dice)
{
    return Generator(dice.below(INT64_MAX), {.building = true, .extras = true}).gesture(world);
}

void randomEdit(Timeline& timeline, Random& dice)
{
    Generator generator(dice.below(INT64_MAX), {.building = true, .extras = true});
    switch (dice.below(20)) {
    case 0:
    case 1:
    case 2: generator.rename(timeline); break;
    case 3:
    case 4: generator.tweak(timeline); break;
    case 5: timeline.edit(&EditedScenario::restart); break;
    case 6: timeline.edit(&EditedScenario::forgetFuture); break;
    default: timeline.perform(generator.gesture(timeline.world()));
    }
}

Millis randomTime(Millis last, Random& dice)
{
    const Millis time{dice.below(last.count() + 1)};
    return dice.below(3) == 0 ? time : time - time % 500ms;
}

} // namespace offsetlab::test
