#pragma once

#include "core/timeline/checkpoints.h"
#include "core/timeline/timeline.h"
#include "core/views/history.h"
#include "core/views/status.h"
#include "core/world/audit.h"

#include <QString>

namespace offsetlab::test {

/// Throws if the text is not a valid scenario.
Scenario scenarioFrom(std::string_view toml);

/// The bytes of a file, by its path from the root of the project. Throws if it cannot be read.
std::string projectFile(const std::string& path);

std::vector<Record> recordsIn(const FetchResponse& response);

/// Lines of TOML for a scenario with one topic, "orders", and one group, "billing".
struct SceneText {
    std::string group;
    std::string topic;
    std::string broker = "group.initial.rebalance.delay.ms = 0\nlog.retention.check.interval.ms = 1000";
    std::string rest;
    std::string reset = "earliest";

    std::string toml() const;
};

constexpr TopicPartition orders(std::int32_t partition = 0)
{
    return {TopicId{0}, PartitionId{partition}};
}

constexpr OffsetRange range(std::int64_t begin, std::int64_t end)
{
    return {Offset{begin}, Offset{end}};
}

inline constexpr GroupId billing{0};

/// Plays such a scenario by gestures. Sessions last 6 s, and heartbeats come every second.
class Scene {
public:
    explicit Scene(const SceneText& text);

    Scene& at(Millis time);
    Scene& perform(const Action& action);
    Scene& produce(std::int64_t count, std::int32_t partition = 0);
    Scene& crash(int ordinal = 1);
    Scene& stop(int ordinal = 1);
    Scene& start(int ordinal = 1);
    Scene& poll();
    Scene& process(std::int64_t count);
    Scene& commit();
    Scene& seek(std::int64_t offset);
    Scene& drag(std::int64_t offset);
    Scene& reset(action::ResetOffsets::Target target);

    const Timeline& timeline() const { return m_timeline; }
    const World& world() const { return m_timeline.world(); }
    GroupStatus group() const { return groupStatus(world(), billing); }
    ConsumerStatus consumer(int ordinal = 1) const { return consumerStatus(world(), ConsumerId{ordinal - 1}); }
    Outcome outcome() const { return group().outcome; }
    /// -1 where there is none, as Kafka answers.
    std::int64_t committed(std::int32_t partition = 0) const;
    std::int64_t position(std::int32_t partition = 0) const;
    /// Each partition's owner, or "-", with spaces between.
    QString owners() const;
    /// A letter for each record: . unread, b before the start, f forgotten, h held, p processed, D duplicated,
    /// R replayed, L lost, S skipped, X expired unread, - excused, W wrong.
    QString fateMarks() const;

    const auto& events() const { return m_timeline.history().events(Importance::Routine).events(); }

    template <typename Body>
    std::vector<Millis> timesOf() const
    {
        std::vector<Millis> times;
        for (const Event& each : events()) {
            if (std::holds_alternative<Body>(each.body)) {
                times.push_back(each.at);
            }
        }
        return times;
    }

    /// Throws if there has been none.
    template <typename Body>
    const Body& last() const
    {
        const Body* found = nullptr;
        for (const Event& each : events()) {
            found = std::holds_alternative<Body>(each.body) ? &std::get<Body>(each.body) : found;
        }
        return *(found != nullptr ? std::optional(found) : std::nullopt).value();
    }

private:
    Timeline m_timeline;
};

} // namespace offsetlab::test
