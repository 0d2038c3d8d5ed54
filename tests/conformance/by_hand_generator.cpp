#include "tests/conformance/by_hand_generator.h"

#include "core/base/random.h"

#include <array>

namespace offsetlab::conformance {
namespace {

using namespace std::chrono_literals;

constexpr std::int64_t lastPlainSeed = 200;

/// Draws blind, without asking the simulator, so that it also tries what should be refused.
class ByHandGenerator {
public:
    ByHandGenerator(std::int64_t seed, bool withIncidents)
        : m_dice(seed, "by hand")
        , m_withIncidents(withIncidents)
        , m_ends(m_dice.below(3) == 0 ? 2 : 1)
        , m_running(m_dice.below(3) == 0 ? 2 : 1, true)
    {
    }

    Scenario scenario()
    {
        constexpr Millis lastStep = 18s;
        Scenario scenario{.run = {.duration = lastStep + 700ms}, .broker = {.initialRebalanceDelay = 0ms}};
        scenario.topics.push_back({topic, {.partitions = std::ssize(m_ends)}});
        scenario.groups.push_back({group, {}, {.consumers = std::ssize(m_running)}, settings()});
        if (m_withIncidents) {
            addIncidentsTo(scenario);
        }
        scenario.actions.push_back({0s, false, produce()});
        for (Millis time = 1s; time <= lastStep; time += 1s) {
            scenario.actions.push_back({time, false, m_withIncidents && m_dice.below(3) == 0 ? incident() : next()});
        }
        return scenario;
    }

private:
    static constexpr const char* topic = "orders";
    static constexpr const char* otherTopic = "refunds";
    static constexpr const char* group = "billing";

    /// The order of partitions within a poll is not specified, so with two of them every step takes all there is.
    bool takesAll() const { return m_ends.size() > 1; }

    ConsumerSettings settings()
    {
        constexpr std::array policies{ResetPolicy::Earliest, ResetPolicy::Earliest, ResetPolicy::Earliest,
                                      ResetPolicy::Latest,   ResetPolicy::Latest,   ResetPolicy::None};
        ConsumerSettings chosen{.commit = CommitMode::ByHand,
                                .autoOffsetReset = policies.at(m_dice.below(policies.size()))};
        chosen.maxPollRecords = takesAll() ? chosen.maxPollRecords : 1 + m_dice.below(6);
        // Under the consumer protocol, random member ids would decide which of two consumers gets a partition, and a
        // race with the background thread whether a poll returns one partition's records or both.
        if (m_running.size() == 1 && m_dice.below(3) == 0 && !takesAll()) {
            chosen.protocol = GroupProtocol::Consumer;
        } else {
            chosen.heartbeatInterval = 150ms;
        }
        return chosen;
    }

    void addIncidentsTo(Scenario& scenario)
    {
        TopicSpec& orders = scenario.topics.front();
        GroupSpec& billing = scenario.groups.front();
        orders.settings.timestampType = m_dice.below(4) == 0 ? TimestampType::LogAppendTime : TimestampType::CreateTime;
        if (m_dice.below(2) == 0) {
            const Offset start{1 + m_dice.below(5)};
            orders.logs = {{start, start + m_dice.below(4)}};
            m_ends.front() = number(orders.logs.front().end);
            billing.bookmarks = {{topic, PartitionId{0}, Offset{m_dice.below(m_ends.front() + 1)}}};
        }
        billing.consumer.offsetsInDatabase = m_dice.below(3) == 0;
        billing.topics = {topic};
        if (m_dice.below(3) == 0) {
            // With two, the other is a member, and the commits from outside collide with it.
            billing.settings.running = false;
            m_running.assign(m_running.size(), false);
            m_assigns = true;
            scenario.actions.push_back(
                {0s, false, action::Set{Scope::Consumer, consumerName(group, 1), {{"assign", std::string("all")}}}});
        }
        scenario.topics.push_back({otherTopic});
    }

    Action incident()
    {
        const std::string consumer = consumerName(group, 1 + m_dice.below(std::ssize(m_running)));
        const auto partition = m_dice.below(2) == 0 ? std::optional(anyPartition()) : std::nullopt;
        switch (m_dice.below(m_assigns ? 8 : 10)) {
        case 0:
        case 1: return action::Pause{consumer, topic, partition};
        case 2: return action::Resume{consumer, topic, partition};
        case 3:
        case 4: return action::DeleteOffsets{group, topic, partition};
        case 5: return action::DeleteGroup{group};
        case 6:
        case 7: {
            auto request = std::get<action::Produce>(produce());
            request.skew = std::array<Millis, 4>{-5s, -1h, 5s, 2h}.at(m_dice.below(std::size_t{4}));
            return request;
        }
        default: return action::Subscribe{{Scope::Group, group}, {{m_dice.below(2) == 0 ? topic : otherTopic}}};
        }
    }

    Action next()
    {
        const std::size_t index = m_running.size() > 1 && m_dice.below(3) == 0 ? 1 : 0;
        const std::string consumer = consumerName(group, static_cast<std::int64_t>(index) + 1);
        const int roll = m_dice.below(20);
        if (!m_running[index] && roll >= 5) {
            if (roll < 12) {
                return reset();
            }
            m_running[index] = true;
            return action::Start{consumer};
        }
        switch (roll) {
        case 0:
        case 1:
        case 2: return produce();
        case 3: {
            const PartitionId partition = anyPartition();
            return action::DeleteRecords{topic, partition, near(partition)};
        }
        case 4: return m_dice.below(2) == 0 ? reset() : action::Start{consumer};
        case 5:
        case 6: m_running[index] = false; return action::Stop{consumer};
        case 7:
        case 8: {
            const PartitionId partition = anyPartition();
            return action::Seek{consumer, topic, partition, near(partition)};
        }
        case 9:
        case 10:
        case 11: return action::Commit{consumer};
        case 12:
        case 13:
        case 14: return action::Process{consumer, takesAll() ? 1000 : 1 + m_dice.below(5)};
        default: return action::Poll{consumer};
        }
    }

    Action produce()
    {
        action::Produce request{.topic = topic, .count = 1 + m_dice.below(6), .partition = anyPartition()};
        m_ends[indexOf(*request.partition)] += request.count;
        return request;
    }

    Action reset()
    {
        using Reset = action::ResetOffsets;
        const PartitionId partition = anyPartition();
        const std::array<Reset::Target, 5> targets{Reset::ToEarliest{}, Reset::ToLatest{}, near(partition),
                                                   Reset::ShiftBy{m_dice.below(11) - 6},
                                                   Millis(m_dice.below(15) * 1s + 800ms)};
        const Reset::Target target = targets.at(m_dice.below(targets.size()));
        return Reset{group, topic, m_dice.below(2) == 0 ? std::optional(partition) : std::nullopt, target};
    }

    PartitionId anyPartition() { return idAt<PartitionId>(m_dice.below(m_ends.size())); }

    /// Within the log, or a little beyond its end.
    Offset near(PartitionId partition) { return Offset{m_dice.below(m_ends[indexOf(partition)] + 3)}; }

    Random m_dice;
    bool m_withIncidents;
    bool m_assigns = false;
    std::vector<std::int64_t> m_ends;
    std::vector<bool> m_running;
};

} // namespace

Scenario randomByHandScenario(std::int64_t seed)
{
    return ByHandGenerator(seed, seed > lastPlainSeed).scenario();
}

} // namespace offsetlab::conformance
