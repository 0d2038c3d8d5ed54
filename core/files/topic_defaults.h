#pragma once

#include "core/settings/settings_table.h"

#include <span>

namespace offsetlab {

class TableReader;

/// A setting of the broker that gives topics their default for one of their own.
struct TopicDefault {
    std::string_view name;
    std::string_view topicSetting;
    /// Milliseconds in its unit, for one that counts minutes or hours.
    std::int64_t scale = 1;
};

/// Where several stand for one setting, the first that is given wins.
std::span<const TopicDefault> topicDefaults();

TopicSettings readTopicDefaults(TableReader& broker);

} // namespace offsetlab
