#pragma once

#include <cstdint>
#include <optional>
#include <string>

// Real Kafka settings that the simulator does not model. People paste them in, and their files should still run.

namespace offsetlab {

/// What a table configures, which decides the Kafka settings that make sense in it.
enum class KafkaRole : std::uint8_t { None, Broker, Topic, Producer, Consumer };

bool isKafkaSetting(KafkaRole role, std::string_view name);

/// What to tell someone who sets it. Nothing, if `value` is what the simulator does anyway.
std::optional<std::string> warningFor(std::string_view name, std::string_view value);

/// The table in which the simulator takes this setting, such as "[[topic]]"; empty if there is none.
std::string_view homeOfSetting(std::string_view name);

} // namespace offsetlab
