#pragma once

#include "core/base/family.h"
#include "core/base/fields.h"
#include "core/scenario/specs.h"
#include "core/settings/limits.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

namespace offsetlab {

// Actions are everything that a person, a file or a test can do to a run. They name their targets as files do. Each
// kind declares its verb, its purpose and its keys, from which come its reader, its writer and its renames.

/// Decides what restarting a scene keeps.
enum class Purpose : std::uint8_t {
    /// It adds or removes a topic, producer or group.
    Build,
    Configure,
    /// What an operator or a producer does.
    Operate,
    /// A failure, or a step inside a consumer.
    Play,
};

namespace key {

template <typename Kind>
struct Name {
    Scope scope;
    std::string Kind::* field;
    /// A saved file leaves out the name of its only topic.
    bool mayBeImplied = true;
};

/// Of the action's `topic`. It is required unless the field is optional.
template <typename Field>
struct Partition {
    Field field;
};

template <typename Field>
struct Number {
    std::string_view name;
    Field field;
    std::int64_t minimum = 0;
    std::int64_t maximum = largestOffset;
    /// It is required without one.
    std::optional<std::int64_t> fallback;
};

template <typename Field>
struct Time {
    std::string_view name;
    Field field;
};

/// A value whose type has keys of its own, such as a TopicSpec.
template <typename Field>
struct Nested {
    Field field;
};

} // namespace key

/// Calls `visit` with each of an action's keys, and the field that it stands for.
template <typename Kind, typename Visit>
void forEachKey(Kind& action, const Visit& visit)
{
    constexpr auto keys = Kind::keys();
    static_assert(hasFields<std::remove_const_t<Kind>, std::tuple_size_v<decltype(keys)>>, "every field needs a key");
    std::apply([&](const auto&... each) { (visit(each, action.*each.field), ...); }, keys);
}

} // namespace offsetlab
