#pragma once

// <chrono> is required to include <compare>, which Qt 6.4's moc fails to parse when it is included here.
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace offsetlab {

/// A span of simulated time, or a moment counted from the start of the run.
using Millis = std::chrono::milliseconds;
inline constexpr Millis never = Millis::max();

enum class Offset : std::int64_t { };
enum class PartitionId : std::int32_t { };

// Ids count from 0 in declaration order.
enum class TopicId : std::int32_t { };
enum class ProducerId : std::int32_t { };
enum class GroupId : std::int32_t { };
enum class ConsumerId : std::int32_t { };
/// How often a topic has been deleted. It stands for the new id that Kafka gives a topic which is made again.
enum class TopicLife : std::int32_t { };
/// Brokers count from 1.
enum class BrokerId : std::int64_t { };
/// How often a partition's leader has changed.
enum class LeaderEpoch : std::int32_t { };

template <typename Enum>
constexpr std::underlying_type_t<Enum> number(Enum value)
{
    return static_cast<std::underlying_type_t<Enum>>(value);
}

template <typename Id>
constexpr std::size_t indexOf(Id id)
{
    return static_cast<std::size_t>(id);
}

template <typename Id>
constexpr Id idAt(std::size_t index)
{
    return static_cast<Id>(index);
}

constexpr Offset operator+(Offset offset, std::int64_t records)
{
    return Offset{number(offset) + records};
}

constexpr Offset operator-(Offset offset, std::int64_t records)
{
    return Offset{number(offset) - records};
}

constexpr std::int64_t operator-(Offset later, Offset earlier)
{
    return number(later) - number(earlier);
}

/// Beyond every log's end.
inline constexpr Offset farEnd{std::numeric_limits<std::int64_t>::max()};

/// The offsets from `begin` up to, but not including, `end`.
struct OffsetRange {
    Offset begin{};
    Offset end{};

    constexpr bool empty() const { return end <= begin; }
    constexpr std::int64_t size() const { return empty() ? 0 : end - begin; }
    constexpr bool contains(Offset offset) const { return begin <= offset && offset < end; }
    bool operator==(const OffsetRange&) const = default;
};

struct TopicPartition {
    TopicId topic{};
    PartitionId partition{};

    auto operator<=>(const TopicPartition&) const = default;
};

struct PartitionOffset {
    TopicPartition partition;
    Offset offset{};

    bool operator==(const PartitionOffset&) const = default;
};

/// How far `time` is on the way to `whole`.
constexpr double fractionOf(Millis time, Millis whole)
{
    return whole > time ? static_cast<double>(time.count()) / static_cast<double>(whole.count()) : 1;
}

/// The first multiple of `step` at or after `time`.
constexpr Millis roundUp(Millis time, Millis step)
{
    return step * ((time + step - Millis{1}) / step);
}

} // namespace offsetlab
