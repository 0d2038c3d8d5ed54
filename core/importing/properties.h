#pragma once

#include "core/files/diagnostic.h"
#include "core/files/kafka_settings.h"
#include "core/scenario/scenario.h"

#include <tl/expected.hpp>

#include <map>
#include <span>

namespace offsetlab {

struct Property {
    std::string key;
    std::string value;
    std::uint32_t line = 0;
};

/// What a .properties file says that a scene has a use for. Neither this nor any message holds a credential.
struct PastedSettings {
    /// Empty if it names none.
    std::string groupId;
    /// Those that take effect.
    std::map<KafkaRole, std::vector<Property>> applied;
    /// Those that would change the outcome and are not modelled, or that Kafka does not know.
    std::vector<Diagnostic> unsupported;
};

/// It may mix the settings of a consumer, a producer and a broker.
tl::expected<PastedSettings, Diagnostic> readProperties(std::string_view text);
/// The lines of a text that plainly set something, with the others left empty. Nothing, if there are none.
std::string propertiesAmong(const std::string& text);

/// A scenario whose broker, only producer or only group has these files' settings for that role, the later ones
/// winning. The error says why they do not go together.
tl::expected<Scenario, std::string> combine(KafkaRole role, std::span<const PastedSettings> files);

} // namespace offsetlab
