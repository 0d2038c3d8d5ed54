// The settings of topics and brokers.
#include "core/gateway/apis.h"
#include "core/tools/tool.h"
#include "core/tools/topic_configs.h"

namespace offsetlab::gateway {

namespace {

enum class Resource : std::int8_t { Topic = 2, Broker = 4 };
enum class Source : std::int8_t { Topic = 1, BrokerFile = 4, Default = 5 };
enum class Operation : std::int8_t { Set, Delete };

struct Config {
    std::string_view name;
    std::string value;
    Source source = Source::Default;
};

template <typename Owner>
std::vector<Config> configsOf(const SettingsTable<Owner>& table, const Owner& owner, const Owner& inherited)
{
    std::vector<Config> configs;
    for (const Setting<Owner>& setting : table) {
        const SettingValue value = setting.get(owner);
        const Source unlessOwn = value == setting.get({}) ? Source::Default : Source::BrokerFile;
        if (tools::isTopicConfig(setting)) {
            configs.push_back({setting.name, tools::configText(setting, value),
                               value == setting.get(inherited) ? unlessOwn : Source::Topic});
        }
    }
    return configs;
}

tl::expected<std::vector<Config>, Error> configsOf(const Desk& desk, Resource type, const std::string& name)
{
    const BrokerSettings& broker = desk.cluster().settings();
    if (type == Resource::Broker) {
        return configsOf(brokerSettings(), broker, broker);
    }
    const std::optional<TopicId> topic = desk.topicNamed(name);
    if (type != Resource::Topic || !topic) {
        return tl::make_unexpected(type == Resource::Topic ? Error::UnknownTopicOrPartition : Error::InvalidRequest);
    }
    return configsOf(topicSettings(), desk.cluster().topic(*topic).settings, broker.topicDefaults);
}

struct Alteration {
    Resource type = Resource::Topic;
    std::string name;
    std::vector<std::tuple<std::string, Operation, std::string>> changes;
    Verdict verdict;
};

Verdict alter(Desk& desk, const Alteration& alteration, bool onlyValidates)
{
    if (alteration.type != Resource::Topic) {
        return {Error::InvalidRequest, "In Offset Lab, only a topic's configs can be changed by a client."};
    }
    const std::optional<TopicId> topic = desk.topicNamed(alteration.name);
    if (!topic) {
        return {Error::UnknownTopicOrPartition};
    }
    const TopicSettings before = desk.cluster().topic(*topic).settings;
    TopicSettings after = before;
    try {
        for (const auto& [name, operation, text] : alteration.changes) {
            const Setting<TopicSettings>* setting = findSetting(topicSettings(), name);
            if (operation == Operation::Set) {
                tools::configure(after, name, text);
            } else if (operation != Operation::Delete) {
                return {Error::InvalidRequest,
                        "Offset Lab cannot append to a config or subtract from it. Set all of it."};
            } else if (setting != nullptr && tools::isTopicConfig(*setting)) {
                setting->set(after, setting->get(desk.cluster().settings().topicDefaults));
            }
        }
    } catch (const tools::Exit& fault) {
        return {Error::InvalidConfig, fault.what()};
    }
    const action::Set set = tools::changeOf(alteration.name, before, after);
    return onlyValidates || set.changes.empty() ? Verdict() : verdictOn(desk.attempt(set));
}

} // namespace

Answer describeConfigs(Desk& desk, Peer& /*peer*/, FieldReader& in)
{
    auto resources = in.structs([&in] { return std::tuple{static_cast<Resource>(in.int8()), in.text(), in.texts()}; });
    return atOnce([&desk, resources = std::move(resources)](FieldWriter& out) {
        out.throttle();
        out.structs(resources, [&](const auto& resource) {
            const auto& keys = std::get<std::vector<std::string>>(resource);
            const auto found = configsOf(desk, std::get<Resource>(resource), std::get<std::string>(resource));
            std::vector<Config> configs = found.value_or(std::vector<Config>());
            std::erase_if(configs, [&keys](const Config& each) {
                return !keys.empty() && std::ranges::count(keys, each.name) == 0;
            });
            out.verdict({found ? Error::None : found.error()});
            out.int8(std::get<Resource>(resource));
            out.text(std::get<std::string>(resource));
            out.structs(configs, [&](const Config& config) {
                out.text(config.name);
                out.text(config.value);
                out.flag(std::get<Resource>(resource) == Resource::Broker);
                out.int8(config.source);
                // Not sensitive, without synonyms, and of no stated type or documentation.
                out.flag(false);
                out.emptyList();
                if (out.from(3)) {
                    out.int8(0);
                    out.nullText();
                }
            });
        });
    });
}

Answer alterConfigs(Desk& desk, Peer& /*peer*/, FieldReader& in)
{
    auto alterations = in.structs([&in] {
        return Alteration{static_cast<Resource>(in.int8()), in.text(), in.structs([&in] {
                              return std::tuple{in.text(), static_cast<Operation>(in.int8()), in.text()};
                          })};
    });
    const bool onlyValidates = in.flag();
    for (Alteration& each : alterations) {
        each.verdict = alter(desk, each, onlyValidates);
    }
    return atOnce([alterations = std::move(alterations)](FieldWriter& out) {
        out.throttle();
        out.structs(alterations, [&out](const Alteration& each) {
            out.verdict(each.verdict);
            out.int8(each.type);
            out.text(each.name);
        });
    });
}

} // namespace offsetlab::gateway
