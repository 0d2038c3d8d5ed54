#include "core/files/topic_defaults.h"

#include "core/files/table_reader.h"

#include <fmt/format.h>

#include <array>
#include <limits>
#include <set>

namespace offsetlab {
namespace {

bool isRetention(const TopicDefault& key)
{
    return key.topicSetting.starts_with("retention.");
}

std::optional<SettingValue> readDefault(TableReader& broker, const TopicDefault& key)
{
    Setting<TopicSettings> info = *findSetting(topicSettings(), key.topicSetting);
    info.name = key.name;
    if (key.scale > 1) {
        info.type = SettingType::Count;
        info.maximum = std::numeric_limits<std::int32_t>::max();
    }
    // To the broker, every negative retention means no limit.
    info.minimum = isRetention(key) ? std::numeric_limits<std::int32_t>::min() : info.minimum;

    std::optional<SettingValue> value = broker.valueOrObjection(info);
    if (auto* amount = value ? std::get_if<std::int64_t>(&*value) : nullptr) {
        *amount = *amount < 0 ? -1 : *amount * key.scale;
    }
    return value;
}

} // namespace

std::span<const TopicDefault> topicDefaults()
{
    static constexpr std::array table{
        TopicDefault{"num.partitions", "partitions"},
        TopicDefault{"log.retention.ms", "retention.ms"},
        TopicDefault{"log.retention.minutes", "retention.ms", 60'000},
        TopicDefault{"log.retention.hours", "retention.ms", 3'600'000},
        TopicDefault{"log.retention.bytes", "retention.bytes"},
        TopicDefault{"log.roll.ms", "segment.ms"},
        TopicDefault{"log.roll.hours", "segment.ms", 3'600'000},
        TopicDefault{"log.segment.bytes", "segment.bytes"},
        TopicDefault{"log.cleanup.policy", "cleanup.policy"},
        TopicDefault{"log.cleaner.min.cleanable.ratio", "min.cleanable.dirty.ratio"},
        TopicDefault{"log.cleaner.delete.retention.ms", "delete.retention.ms"},
        TopicDefault{"log.cleaner.min.compaction.lag.ms", "min.compaction.lag.ms"},
        TopicDefault{"log.cleaner.max.compaction.lag.ms", "max.compaction.lag.ms"},
        TopicDefault{"log.message.timestamp.type", "message.timestamp.type"},
        TopicDefault{"log.message.timestamp.after.max.ms", "message.timestamp.after.max.ms"},
        TopicDefault{"log.message.timestamp.before.max.ms", "message.timestamp.before.max.ms"},
        TopicDefault{"default.replication.factor", "replication.factor"},
        TopicDefault{"min.insync.replicas", "min.insync.replicas"},
        TopicDefault{"unclean.leader.election.enable", "unclean.leader.election.enable"},
    };
    return table;
}

TopicSettings readTopicDefaults(TableReader& broker)
{
    TopicSettings settings;
    std::set<std::string_view> settled;
    for (const TopicDefault& key : topicDefaults()) {
        const std::optional<SettingValue> value = readDefault(broker, key);
        if (!value || !settled.insert(key.topicSetting).second) {
            continue;
        }
        if (key.topicSetting == "retention.ms" && value == SettingValue(0)) {
            broker.object(key.name, fmt::format("a broker does not start with {} = 0; use -1 for no limit", key.name));
        } else {
            findSetting(topicSettings(), key.topicSetting)->set(settings, *value);
        }
    }
    return settings;
}

} // namespace offsetlab
