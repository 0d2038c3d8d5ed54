#pragma once

#include "core/settings/settings.h"

#include <algorithm>
#include <optional>
#include <string_view>
#include <variant>

namespace offsetlab {

enum class SettingType : std::uint8_t { Count, Bytes, Time, Rate, Flag, Choice, Text, TextList };

/// Counts, bytes and milliseconds are integers; a choice is its name.
using SettingValue = std::variant<std::int64_t, double, bool, std::string, std::vector<std::string>>;

/// How a setting takes a new value during a run.
enum class Change : std::uint8_t { Never, AtOnce, ByRestart };

struct SettingInfo {
    std::string_view name;
    SettingType type = SettingType::Count;
    std::int64_t minimum = 0;
    std::int64_t maximum = 0;
    /// In the order of the enumeration that they stand for.
    std::vector<std::string_view> choices;
    Change change = Change::Never;
    std::string_view help;
    /// Turns what people paste from a Kafka configuration into a choice.
    std::string (*respell)(std::string_view) = nullptr;
    /// Set where there are more values than the choices: one of them.
    std::string_view example;
    /// Passes those further values, or the texts that are allowed.
    bool (*allows)(std::string_view) = nullptr;

    bool accepts(const SettingValue& value) const;
    /// Kafka's names have dots, and the simulator's own have none.
    bool isKafkas() const { return name.find('.') != std::string_view::npos; }
};

template <typename Owner>
struct Setting : SettingInfo {
    SettingValue (*read)(const SettingInfo&, const Owner&) = nullptr;
    void (*write)(const SettingInfo&, Owner&, const SettingValue&) = nullptr;

    SettingValue get(const Owner& owner) const { return read(*this, owner); }
    /// `value` must be one that accepts() allows.
    void set(Owner& owner, const SettingValue& value) const { write(*this, owner, value); }
};

struct SettingChange {
    std::string name;
    SettingValue value;

    bool operator==(const SettingChange&) const = default;
};

template <typename Owner>
using SettingsTable = std::vector<Setting<Owner>>;

const SettingsTable<RunSettings>& runSettings();
const SettingsTable<BrokerSettings>& brokerSettings();
const SettingsTable<TopicSettings>& topicSettings();
const SettingsTable<ProducerSettings>& producerSettings();
const SettingsTable<GroupSettings>& groupSettings();
const SettingsTable<ConsumerSettings>& consumerSettings();

template <typename Owner>
const Setting<Owner>* findSetting(const SettingsTable<Owner>& table, std::string_view name)
{
    const auto found = std::ranges::find(table, name, &SettingInfo::name);
    return found == table.end() ? nullptr : &*found;
}

/// Such a consumer does not start if it is given one of these, whatever the value.
std::vector<std::string_view> settingsRejectedFor(const ConsumerSettings& settings);
/// What a consumer of such a group runs with. A share consumer commits nothing, and has no use for much else.
ConsumerSettings runnableIn(GroupType type, ConsumerSettings settings);

/// Kafka's client refuses to start otherwise.
constexpr bool heartbeatFitsSession(const ConsumerSettings& settings)
{
    return settings.protocol == GroupProtocol::Consumer || settings.heartbeatInterval < settings.sessionTimeout;
}

} // namespace offsetlab
