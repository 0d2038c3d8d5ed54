#include "core/importing/properties.h"

#include "core/files/file_tables.h"
#include "core/files/scenario_reader.h"
#include "core/files/topic_defaults.h"

#include <boost/algorithm/string.hpp>
#include <fmt/format.h>

#include <sstream>

namespace offsetlab {

namespace {

constexpr std::size_t mostProperties = 900;

constexpr std::array secretWords{"sasl.", "ssl.", "security.", "password", "secret", "token", "credentials", "auth."};

bool hasSecretWord(const std::string& text)
{
    return std::ranges::any_of(secretWords, [&text](const char* word) { return boost::icontains(text, word); });
}

std::string withPlainLineEnds(std::string_view text)
{
    return boost::replace_all_copy(boost::replace_all_copy(std::string(text), "\r\n", "\n"), "\r", "\n");
}

/// As java.util.Properties reads them: the last of a key wins. No value that is modelled needs an escape.
std::vector<Property> propertiesIn(std::string_view text)
{
    std::vector<Property> properties;
    std::istringstream lines(withPlainLineEnds(text));
    std::uint32_t number = 0;
    for (std::string line; std::getline(lines, line) && properties.size() <= mostProperties;) {
        const std::uint32_t first = ++number;
        boost::trim(line);
        if (line.empty() || line.starts_with('#') || line.starts_with('!')) {
            continue;
        }
        for (std::string more; line.ends_with('\\') && std::getline(lines, more); ++number) {
            line.pop_back();
            line += boost::trim_copy(more);
        }
        const std::size_t end = std::min(line.find_first_of("=: \t"), line.size());
        std::string value = boost::trim_left_copy(line.substr(end));
        value.erase(0, value.starts_with('=') || value.starts_with(':') ? 1 : 0);
        std::erase_if(properties,
                      [key = std::string_view(line).substr(0, end)](const Property& each) { return each.key == key; });
        properties.push_back({line.substr(0, end), boost::trim_copy(value), first});
    }
    return properties;
}

bool isModelledFor(KafkaRole role, const std::string& key)
{
    const auto isIn = [&key](const auto& table) {
        const SettingInfo* setting = findSetting(table, key);
        return setting != nullptr && (setting->isKafkas() || key == "partitioner");
    };
    if (role == KafkaRole::Broker) {
        return isIn(brokerSettings()) || std::ranges::count(topicDefaults(), key, &TopicDefault::name) > 0;
    }
    return role == KafkaRole::Producer ? isIn(producerSettings()) || key == "partitioner.class"
                                       : isIn(consumerSettings()) || key == "enable.auto.commit";
}

bool isKnownTo(KafkaRole role, const Property& property)
{
    return isModelledFor(role, property.key) || isKafkaSetting(role, property.key);
}

bool isKnown(const Property& property)
{
    return std::ranges::any_of(std::array{KafkaRole::Consumer, KafkaRole::Producer, KafkaRole::Broker},
                               [&](KafkaRole role) { return isKnownTo(role, property); });
}

/// A line that has come loose from a credential could be taken for a key, and so be repeated in a message.
bool mayBeSecret(const Property& property)
{
    const std::string& key = property.key;
    return hasSecretWord(key)
           || (!isKnown(property)
               && (property.value.empty() || key.find('.') == std::string::npos
                   || key.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789._-") != std::string::npos));
}

bool hasSwallowedSecret(const Property& property)
{
    return isKnown(property) && hasSecretWord(property.value) && property.value.find('=') != std::string::npos;
}

/// Each goes to the role that most of the file is for, unless only another has such a setting.
std::map<KafkaRole, std::vector<Property>> byRole(const std::vector<Property>& properties)
{
    std::array roles{KafkaRole::Consumer, KafkaRole::Producer, KafkaRole::Broker};
    std::ranges::stable_sort(roles, std::greater{}, [&](KafkaRole role) {
        return std::ranges::count_if(properties, std::bind_front(isKnownTo, role));
    });
    std::map<KafkaRole, std::vector<Property>> sorted;
    for (const Property& each : properties) {
        const auto* role = std::ranges::find_if(roles, [&each](KafkaRole it) { return isKnownTo(it, each); });
        sorted[role != roles.end() ? *role : roles.front()].push_back(each);
    }
    return sorted;
}

/// By way of the reader of scenarios, so that both go by the same rules.
tl::expected<LoadedScenario, Diagnostic> readAs(KafkaRole role, const std::vector<Property>& properties)
{
    const std::map<KafkaRole, const char*> headings{{KafkaRole::Consumer, "[[group]]\nname = 'g'"},
                                                    {KafkaRole::Producer, "[[producer]]\nname = 'p'"},
                                                    {KafkaRole::Broker, "[broker]\n"}};
    constexpr std::uint32_t firstLine = 4;
    std::string text = fmt::format("topic = [{{ name = 't' }}]\n{}\n", headings.at(role));
    for (const Property& each : properties) {
        text += fmt::format("{} = {}\n", tomlText(each.key), tomlText(each.value));
    }
    const auto relocate = [&properties](Diagnostic& fault) {
        fault = {fault.line >= firstLine && fault.line - firstLine < properties.size()
                     ? properties[fault.line - firstLine].line
                     : 0,
                 fault.message};
    };
    auto loaded = readScenario(text);
    if (loaded) {
        std::ranges::for_each(loaded->unsupported, relocate);
    } else {
        relocate(loaded.error());
    }
    return loaded;
}

} // namespace

tl::expected<PastedSettings, Diagnostic> readProperties(std::string_view text)
{
    std::vector<Property> all = propertiesIn(text);
    if (all.size() > mostProperties) {
        return tl::make_unexpected(Diagnostic{0, fmt::format("there is no table from kafka-consumer-groups --describe "
                                                             "in it, and a file of settings can have {} at most",
                                                             mostProperties)});
    }
    std::erase_if(all, mayBeSecret);
    if (const auto found = std::ranges::find_if(all, hasSwallowedSecret); found != all.end()) {
        return tl::make_unexpected(Diagnostic{
            found->line,
            fmt::format("the value of {} runs on into another setting; give each a line of its own", found->key)});
    }
    PastedSettings pasted;
    for (const auto& [role, properties] : byRole(all)) {
        const auto loaded = readAs(role, properties);
        if (!loaded) {
            return tl::make_unexpected(loaded.error());
        }
        std::ranges::copy(loaded->unsupported, std::back_inserter(pasted.unsupported));
        for (const Property& each : properties) {
            pasted.groupId = each.key == "group.id" ? each.value : pasted.groupId;
            if (isModelledFor(role, each.key)
                && std::ranges::count(loaded->unsupported, each.line, &Diagnostic::line) == 0) {
                pasted.applied[role].push_back(each);
            }
        }
    }
    std::ranges::sort(pasted.unsupported, {}, &Diagnostic::line);
    return pasted;
}

std::string propertiesAmong(const std::string& text)
{
    std::istringstream lines(withPlainLineEnds(text));
    std::string kept;
    for (std::string line; std::getline(lines, line); kept += '\n') {
        const std::size_t equals = line.find('=');
        kept += equals != std::string::npos && isKnown({boost::trim_copy(line.substr(0, equals))}) ? line : "";
    }
    return kept.find('=') == std::string::npos ? "" : kept;
}

tl::expected<Scenario, std::string> combine(KafkaRole role, std::span<const PastedSettings> files)
{
    std::vector<Property> properties;
    for (const PastedSettings& file : files) {
        for (const Property& each : file.applied.contains(role) ? file.applied.at(role) : std::vector<Property>()) {
            std::erase_if(properties, [&each](const Property& earlier) { return earlier.key == each.key; });
            properties.push_back(each);
        }
    }
    auto loaded = readAs(role, properties);
    if (!loaded || !loaded->unsupported.empty()) {
        return tl::make_unexpected((loaded ? loaded->unsupported.front() : loaded.error()).message);
    }
    return std::move(loaded->scenario);
}

} // namespace offsetlab
