#pragma once

#include "core/tools/tool.h"

#include <tl/expected.hpp>

#include <map>
#include <span>

namespace offsetlab::tools {

struct Option {
    enum class Effect : std::uint8_t { Simulated, None, NamesFile, NotSimulated };

    std::string_view name;
    /// What it takes: nothing if empty, and in square brackets if that may be left out.
    std::string_view argument;
    std::string_view help;
    Effect effect = Effect::Simulated;
};

/// A command line, read as the real tools' parser reads it. Its errors are in that parser's words.
class Options {
public:
    struct Fault {
        std::string_view exception;
        std::string message;
    };

    static tl::expected<Options, Fault> read(std::span<const std::string> words, std::span<const Option> known);

    bool has(std::string_view name) const { return m_given.contains(name); }
    std::int64_t countOf(std::initializer_list<std::string_view> names) const;
    std::vector<std::string> all(std::string_view name) const;
    std::optional<std::string> text(std::string_view name) const;
    std::optional<std::int64_t> integer(std::string_view name) const;
    /// What these options give as KEY=VALUE. A later one wins.
    std::map<std::string, std::string> properties(std::initializer_list<std::string_view> names) const;

    void require(std::string_view name) const;
    void forbidWith(std::string_view name, std::initializer_list<std::string_view> others) const;

private:
    std::map<std::string_view, std::vector<std::string>> m_given;
};

/// Ends the tool with a complaint about its command line, unless the condition holds.
void demand(bool condition, const std::string& complaint);

} // namespace offsetlab::tools
