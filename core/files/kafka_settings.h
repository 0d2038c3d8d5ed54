#pragma once

#include "core/settings/settings.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Real Kafka settings that the simulator does not model. Most cannot change an outcome, and are accepted quietly.

namespace offsetlab {

/// What a table configures, which decides the Kafka settings that make sense in it.
enum class KafkaRole : std::uint8_t { None, Broker, Topic, Producer, Consumer };

/// In full, so that a misspelt one is never taken for a real one.
const std::vector<std::string>& kafkaSettingNames(KafkaRole role);
bool isKafkaSetting(KafkaRole role, std::string_view name);

/// Why a scene cannot be run with this setting, and what to use instead. Nothing, if this value, in lower case,
/// cannot change the outcome.
std::optional<std::string> objectionTo(KafkaRole role, std::string_view name, std::string_view value);

/// Saved files may have any value for it, so one that does not fit is reported and does not keep the file from opening.
bool isForgiven(std::string_view name);

/// For one of settingsRejectedFor().
std::string whyRejected(std::string_view name, const ConsumerSettings& settings);

/// The table in which the simulator takes this setting, such as "[[topic]]"; empty if there is none.
std::string_view homeOfSetting(std::string_view name);

} // namespace offsetlab
