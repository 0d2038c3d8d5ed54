#include "core/model/settings_table.h"

#include <limits>

namespace offsetlab {
namespace {

// Kafka declares each of its numbers as a Java int or long.
constexpr std::int64_t javaInt = std::numeric_limits<std::int32_t>::max();
constexpr std::int64_t javaLong = std::numeric_limits<std::int64_t>::max();

template <typename Field>
SettingValue toValue(const SettingInfo& info, const Field& field)
{
    if constexpr (std::is_enum_v<Field>) {
        return std::string(info.choices.at(indexOf(field)));
    } else if constexpr (std::is_same_v<Field, Millis>) {
        return std::int64_t{field.count()};
    } else {
        return field;
    }
}

template <typename Field>
void assign(const SettingInfo& info, Field& field, const SettingValue& value)
{
    if constexpr (std::is_enum_v<Field>) {
        const auto choice = std::ranges::find(info.choices, std::get<std::string>(value));
        field = static_cast<Field>(choice - info.choices.begin());
    } else if constexpr (std::is_same_v<Field, Millis>) {
        field = Millis{std::get<std::int64_t>(value)};
    } else {
        field = std::get<Field>(value);
    }
}

template <typename Owner, typename Field>
Owner ownerOf(Field Owner::*);

template <auto Member, typename Owner = decltype(ownerOf(Member))>
Setting<Owner> row(SettingInfo info)
{
    return {std::move(info), [](const SettingInfo& self, const Owner& owner) { return toValue(self, owner.*Member); },
            [](const SettingInfo& self, Owner& owner, const SettingValue& to) { assign(self, owner.*Member, to); }};
}

using enum SettingType;
using enum Change;

} // namespace

bool SettingInfo::accepts(const SettingValue& value) const
{
    switch (type) {
    case Count:
    case Bytes:
    case Time: {
        const auto* whole = std::get_if<std::int64_t>(&value);
        return whole != nullptr && *whole >= minimum && *whole <= maximum;
    }
    case Rate: {
        const auto* rate = std::get_if<double>(&value);
        return rate != nullptr && *rate >= static_cast<double>(minimum) && *rate <= static_cast<double>(maximum);
    }
    case Choice: {
        const auto* choice = std::get_if<std::string>(&value);
        return choice != nullptr && std::ranges::find(choices, *choice) != choices.end();
    }
    case Flag: return std::holds_alternative<bool>(value);
    case Text: return std::holds_alternative<std::string>(value);
    case TextList: return std::holds_alternative<std::vector<std::string>>(value);
    }
    return false;
}

// clang-format off: one setting to two lines reads as a table

const SettingsTable<RunSettings>& runSettings()
{
    using S = RunSettings;
    static const SettingsTable<S> table{
        row<&S::title>({"title", Text, 0, 0, {}, Never,
            "Names the scene in the window."}),
        row<&S::description>({"description", Text, 0, 0, {}, Never,
            "What the banner says until something happens."}),
        row<&S::seed>({"seed", Count, 0, javaLong, {}, Never,
            "Decides every random draw: the same seed gives the same run."}),
        row<&S::tick>({"tick", Time, 1, 3'600'000, {}, Never,
            "One step of the clock. It never changes the outcome."}),
        row<&S::duration>({"duration", Time, 0, longestRun.count(), {}, Never,
            "Where a run without a window stops. The window plays on."}),
    };
    return table;
}

const SettingsTable<BrokerSettings>& brokerSettings()
{
    using S = BrokerSettings;
    static const SettingsTable<S> table{
        row<&S::initialRebalanceDelay>({"group.initial.rebalance.delay.ms", Time, 0, javaInt, {}, Never,
            "How long an empty group waits for more members before it assigns partitions."}),
        row<&S::retentionCheckInterval>({"log.retention.check.interval.ms", Time, 1, longestRun.count(), {}, Never,
            "How often the broker looks for segments to delete."}),
    };
    return table;
}

const SettingsTable<TopicSettings>& topicSettings()
{
    using S = TopicSettings;
    static const SettingsTable<S> table{
        row<&S::partitions>({"partitions", Count, 1, mostPartitions, {}, Never,
            "How many logs the topic is split into."}),
        row<&S::retentionTime>({"retention.ms", Time, -1, javaLong, {}, AtOnce,
            "A segment is deleted once its newest record is older than this; -1 for no limit."}),
        row<&S::retentionBytes>({"retention.bytes", Bytes, -1, javaLong, {}, AtOnce,
            "A segment is deleted once the partition holds this much without it; -1 for no limit."}),
        row<&S::segmentTime>({"segment.ms", Time, 1, javaLong, {}, AtOnce,
            "A record starts a new segment if the current one began longer ago than this."}),
        row<&S::segmentBytes>({"segment.bytes", Bytes, 1, javaInt, {}, AtOnce,
            "A record starts a new segment if the current one would grow past this."}),
    };
    return table;
}

const SettingsTable<ProducerSettings>& producerSettings()
{
    using S = ProducerSettings;
    static const SettingsTable<S> table{
        row<&S::rate>({"rate", Rate, 0, 100'000, {}, AtOnce,
            "Records a second, evenly spaced; may be fractional."}),
        row<&S::keys>({"keys", TextList, 0, 0, {}, AtOnce,
            "Each record draws its key from these at random; repeat one to make it hot."}),
        row<&S::values>({"values", TextList, 0, 0, {}, AtOnce,
            "Each key cycles through these values in order."}),
        row<&S::size>({"size", Bytes, 1, 1'048'576, {}, AtOnce,
            "What one record takes on disk."}),
        row<&S::partitioner>({"partitioner", Choice, 0, 0, {"default", "round-robin"}, AtOnce,
            "The default hashes the key, or sticks to one partition without a key; round robin ignores keys."}),
        row<&S::batchSize>({"batch.size", Bytes, 0, javaInt, {}, AtOnce,
            "How much goes to one partition before records without a key move on."}),
    };
    return table;
}

const SettingsTable<GroupSettings>& groupSettings()
{
    using S = GroupSettings;
    static const SettingsTable<S> table{
        row<&S::consumers>({"consumers", Count, 0, mostConsumersInGroup, {}, Never,
            "How many consumers the group has, named NAME-1, NAME-2 and so on."}),
        row<&S::running>({"running", Flag, 0, 0, {}, Never,
            "Whether they are running when the scene starts."}),
    };
    return table;
}

const SettingsTable<ConsumerSettings>& consumerSettings()
{
    using S = ConsumerSettings;
    static const SettingsTable<S> table{
        row<&S::processing>({"processing", Time, 0, javaInt, {}, AtOnce,
            "Time to handle one record. Its effect counts when the time is up."}),
        row<&S::commit>({"commit", Choice, 0, 0,
            {"auto", "before-processing", "after-batch", "after-record", "never", "by-hand"}, ByRestart,
            "When the application commits."}),
        row<&S::autoOffsetReset>({"auto.offset.reset", Choice, 0, 0, {"earliest", "latest", "none"}, ByRestart,
            "Where to read when there is no commit, or the offset is outside the log."}),
        row<&S::autoCommitInterval>({"auto.commit.interval.ms", Time, 0, javaInt, {}, ByRestart,
            "The least time between auto-commits, which happen inside poll."}),
        row<&S::maxPollRecords>({"max.poll.records", Count, 1, javaInt, {}, ByRestart,
            "The most records that one poll returns."}),
        row<&S::maxPartitionFetchBytes>({"max.partition.fetch.bytes", Bytes, 0, javaInt, {}, ByRestart,
            "How much of a partition is fetched ahead into memory; always at least one record."}),
        row<&S::maxPollInterval>({"max.poll.interval.ms", Time, 1, javaInt, {}, ByRestart,
            "A consumer that does not poll for this long leaves its group."}),
        row<&S::sessionTimeout>({"session.timeout.ms", Time, 6'000, 1'800'000, {}, ByRestart,
            "How long the broker waits for a heartbeat before it gives a member up."}),
        row<&S::heartbeatInterval>({"heartbeat.interval.ms", Time, 1, javaInt, {}, ByRestart,
            "Time between heartbeats, whose replies announce a rebalance; less than the session timeout."}),
        row<&S::metadataMaxAge>({"metadata.max.age.ms", Time, 0, javaLong, {}, ByRestart,
            "How often the group's leader looks for partitions that were added."}),
    };
    return table;
}

// clang-format on

} // namespace offsetlab
