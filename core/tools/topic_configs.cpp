#include "core/tools/topic_configs.h"

#include "core/files/kafka_settings.h"
#include "core/files/quantities.h"
#include "core/files/setting_text.h"
#include "core/tools/tool.h"

#include <fmt/format.h>

namespace offsetlab::tools {

bool isTopicConfig(const SettingInfo& setting)
{
    return setting.isKafkas() && setting.name != "replication.factor";
}

void configure(TopicSettings& settings, const std::string& name, const std::string& text)
{
    const Setting<TopicSettings>* setting = findSetting(topicSettings(), name);
    if (setting == nullptr || !isTopicConfig(*setting)) {
        failUnless(isKafkaSetting(KafkaRole::Topic, name), "Unknown topic config name: " + name);
        if (const auto objection = objectionTo(KafkaRole::Topic, name, folded(text))) {
            throw Exit(Exit::Kind::NotSimulated, *objection + ".");
        }
        return;
    }
    // A scenario takes units, and Kafka does not.
    failUnless((setting->type != SettingType::Time && setting->type != SettingType::Bytes) || parseInteger(text),
               fmt::format("Invalid value {} for configuration {}: Not a number of type {}", text, name,
                           name == "segment.bytes" ? "INT" : "LONG"));
    const auto value = parseSetting(*setting, text);
    if (!value) {
        throw Exit(Exit::Kind::NotSimulated, fmt::format("{}: {}", name, value.error()));
    }
    setting->set(settings, *value);
}

std::string configText(const SettingInfo& setting, const SettingValue& value)
{
    const auto* number = std::get_if<std::int64_t>(&value);
    const bool isForEver = number != nullptr && Millis{*number} == never && setting.name == "retention.ms";
    return number != nullptr ? std::to_string(isForEver ? -1 : *number) : showSetting(setting, value);
}

action::Set changeOf(const std::string& topic, const TopicSettings& before, const TopicSettings& after)
{
    action::Set set{Scope::Topic, topic};
    for (const Setting<TopicSettings>& setting : topicSettings()) {
        if (setting.change != Change::Never && setting.get(after) != setting.get(before)) {
            set.changes.push_back({std::string(setting.name), setting.get(after)});
        }
    }
    return set;
}

} // namespace offsetlab::tools
