#include "core/tools/options.h"

#include "core/files/quantities.h"

#include <fmt/format.h>

namespace offsetlab::tools {

tl::expected<Options, Options::Fault> Options::read(std::span<const std::string> words, std::span<const Option> known)
{
    Options options;
    for (auto word = words.begin(); word != words.end(); ++word) {
        const std::size_t start = word->find_first_not_of('-');
        if (start == 0 || start == std::string::npos) {
            continue;
        }
        const std::size_t equals = word->find('=');
        const std::string name = word->substr(start, equals - start);
        const auto option = std::ranges::find(known, name, &Option::name);
        if (option == known.end()) {
            return tl::make_unexpected(Fault{"UnrecognizedOptionException", name + " is not a recognized option"});
        }
        std::vector<std::string>& values = options.m_given[option->name];
        const bool mayBeLeftOut = option->argument.starts_with('[');
        const auto next = std::next(word);
        if (option->argument.empty()) {
            continue;
        }
        if (equals != std::string::npos) {
            values.push_back(word->substr(equals + 1));
        } else if (next != words.end() && (!mayBeLeftOut || !next->starts_with('-'))) {
            values.push_back(*++word);
        } else if (!mayBeLeftOut) {
            return tl::make_unexpected(
                Fault{"OptionMissingRequiredArgumentException", fmt::format("Option {} requires an argument", name)});
        }
    }
    return options;
}

std::int64_t Options::countOf(std::initializer_list<std::string_view> names) const
{
    return std::ranges::count_if(names, [this](std::string_view name) { return has(name); });
}

std::vector<std::string> Options::all(std::string_view name) const
{
    return has(name) ? m_given.at(name) : std::vector<std::string>();
}

std::optional<std::string> Options::text(std::string_view name) const
{
    const std::vector<std::string> values = all(name);
    if (values.size() > 1) {
        throw Exit(Exit::Kind::Failure,
                   fmt::format("Found multiple arguments for option {}, but you asked for only one", name));
    }
    return values.empty() ? std::nullopt : std::optional(values.front());
}

std::optional<std::int64_t> Options::integer(std::string_view name) const
{
    const std::optional<std::string> given = text(name);
    if (!given) {
        return std::nullopt;
    }
    if (const auto value = parseInteger(given->starts_with('+') ? given->substr(1) : *given)) {
        return value;
    }
    throw Exit(Exit::Kind::Failure, fmt::format("Cannot parse argument '{}' of option {}", *given, name));
}

std::map<std::string, std::string> Options::properties(std::initializer_list<std::string_view> names) const
{
    std::map<std::string, std::string> properties;
    for (const std::string_view name : names) {
        for (const std::string& each : all(name)) {
            const std::size_t equals = each.find('=');
            properties[each.substr(0, equals)] = equals == std::string::npos ? "" : each.substr(equals + 1);
        }
    }
    return properties;
}

void Options::require(std::string_view name) const
{
    demand(has(name), fmt::format("Missing required argument \"[{}]\"", name));
}

void Options::forbidWith(std::string_view name, std::initializer_list<std::string_view> others) const
{
    for (const std::string_view other : others) {
        demand(other == name || !has(name) || !has(other),
               fmt::format(R"(Option "[{}]" can't be used with option "[{}]")", name, other));
    }
}

void demand(bool condition, const std::string& complaint)
{
    if (!condition) {
        throw Exit(Exit::Kind::Usage, complaint);
    }
}

} // namespace offsetlab::tools
