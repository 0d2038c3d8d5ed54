#include "tests/core/support/random_scenario.h"

#include "core/model/random.h"

namespace offsetlab::test {
namespace {

using namespace std::chrono_literals;

// Draws that share an expression sit in braces, where C++ fixes their order.
class Generator {
public:
    Generator(std::int64_t seed, Limits limits)
        : m_random(seed, "scenario")
        , m_limits(std::move(limits))
    {
        m_scenario.run = {.seed = seed, .duration = 90s};
    }

    Scenario generate()
    {
        m_scenario.broker = {pick({0ms, 0ms, 500ms, 3000ms}), pick({700ms, 1000ms, 5000ms})};
        for (std::int64_t i = between(1, 2); i > 0; --i) {
            m_scenario.topics.push_back({"topic" + std::to_string(i), topicValues()});
        }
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
        for (int i = 0; i < m_limits.actions; ++i) {
            // Round times make actions coincide with timers, and with each other.
            const Millis at = oneIn(3) ? Millis{between(0, 90'000)} : 500ms * between(0, 180);
            m_scenario.actions.push_back({at, oneIn(2), anyAction()});
        }
        return m_scenario;
    }

private:
    std::int64_t between(std::int64_t low, std::int64_t high) { return low + m_random.below(high - low + 1); }
    bool oneIn(int chances) { return m_random.below(chances) == 0; }

    template <typename Value>
    Value pick(std::initializer_list<Value> values)
    {
        return values.begin()[m_random.below(values.size())];
    }

    template <typename Value>
    const Value& anyOf(const std::vector<Value>& values)
    {
        return values[m_random.below(values.size())];
    }

    std::string topic() { return anyOf(m_scenario.topics).name; }
    std::string group() { return anyOf(m_scenario.groups).name; }
    PartitionId partition() { return PartitionId{pick({0, 0, 0, 1, 1, 2})}; }
    Offset offset() { return Offset{between(0, pick({10, 60, 300}))}; }

    std::string consumer()
    {
        const GroupSpec& spec = anyOf(m_scenario.groups);
        return consumerName(spec.name, oneIn(10) ? spec.settings.consumers + 1 : between(1, spec.settings.consumers));
    }

    TopicSettings topicValues()
    {
        const bool tight = m_limits.tightLimits;
        return {between(1, 4), tight ? pick({unlimitedTime, 2000ms, 8000ms, 25'000ms}) : unlimitedTime,
                tight ? pick<std::int64_t>({-1, -1, -1, 0, 3000}) : -1, pick({1000ms, 4000ms, 60'000ms}),
                pick<std::int64_t>({500, 1'000'000})};
    }

    ProducerSettings producerValues()
    {
        return {pick({0.3, 1.0, 2.5, 7.0}),
                oneIn(2) ? std::vector<std::string>{"a", "b", "c", "d", "e"} : std::vector<std::string>{},
                {"new", "paid", "sent"},
                100,
                pick({PartitionerKind::Default, PartitionerKind::RoundRobin}),
                pick<std::int64_t>({0, 400, 16'384})};
    }

    ConsumerSettings consumerValues()
    {
        return {pick({0ms, 50ms, 100ms, 333ms, 1000ms}),
                anyOf(m_limits.modes),
                anyOf(m_limits.policies),
                pick({250ms, 2000ms, 5000ms}),
                pick<std::int64_t>({1, 5, 500}),
                pick<std::int64_t>({0, 700, 1'048'576}),
                m_limits.tightLimits ? pick({800ms, 4000ms, 300'000ms, 300'000ms}) : Millis(24h),
                pick({6000ms, 10'000ms}),
                pick({500ms, 1000ms, 3000ms})};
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
        case 1:
            return {Scope::Producer, anyOf(m_scenario.producers).name, someOf(producerSettings(), producerValues())};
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

    Action anyAction()
    {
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

    Random m_random;
    Limits m_limits;
    Scenario m_scenario;
};

} // namespace

Scenario randomScenario(std::int64_t seed, const Limits& limits)
{
    return Generator(seed, limits).generate();
}

} // namespace offsetlab::test
