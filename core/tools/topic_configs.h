#pragma once

#include "core/scenario/setting_action.h"

// A topic's settings as Kafka's admin requests name and spell them.
namespace offsetlab::tools {

/// The number of copies is given when a topic is made, and is no config of its own.
bool isTopicConfig(const SettingInfo& setting);
/// Throws an Exit for what Kafka would refuse, or the simulator cannot honour. One that changes nothing is passed over.
void configure(TopicSettings& settings, const std::string& name, const std::string& text);
std::string configText(const SettingInfo& setting, const SettingValue& value);
/// It has no changes if none that can be made during a run is needed.
action::Set changeOf(const std::string& topic, const TopicSettings& before, const TopicSettings& after);

} // namespace offsetlab::tools
