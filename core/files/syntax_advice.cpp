#include "core/files/syntax_advice.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <regex>
#include <sstream>

namespace offsetlab {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view utf8Mark = "\xef\xbb\xbf";

std::string trimmed(std::string_view text)
{
    const std::size_t first = text.find_first_not_of(" \t\r");
    return first == std::string_view::npos
               ? ""
               : std::string(text.substr(first, text.find_last_not_of(" \t\r") - first + 1));
}

std::string lineOf(std::string_view text, std::uint32_t number)
{
    text.remove_prefix(text.starts_with(utf8Mark) ? utf8Mark.size() : 0);
    for (; number > 1; --number) {
        const std::size_t end = text.find('\n');
        text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
    }
    return trimmed(text.substr(0, text.find('\n')));
}

bool parses(const std::string& line)
{
    try {
        return !toml::parse(line).empty();
    } catch (const toml::parse_error&) {
        return false;
    }
}

std::string withPlain(char plain, std::string line, std::initializer_list<std::string_view> lookalikes)
{
    for (const std::string_view lookalike : lookalikes) {
        for (std::size_t at = line.find(lookalike); at != std::string::npos; at = line.find(lookalike, at)) {
            line.erase(at + 1, lookalike.size() - 1)[at] = plain;
        }
    }
    return line;
}

std::string quotedIfBare(const std::string& value)
{
    if (parses("key = " + value)) {
        return value;
    }
    if (!value.starts_with('[') || !value.ends_with(']')) {
        return fmt::format("{:?}", value);
    }
    std::vector<std::string> items;
    std::istringstream list(value.substr(1, value.size() - 2));
    for (std::string item; std::getline(list, item, ',');) {
        item = trimmed(item);
        items.push_back(item.starts_with('"') || item.starts_with('\'') ? item : fmt::format("{:?}", item));
    }
    return fmt::format("[{}]", fmt::join(items, ", "));
}

std::optional<std::string> adviceOnQuotes(const std::string& line)
{
    // Doubles first, since a typographic apostrophe may stand in the text between them.
    const std::string doubles = withPlain('"', line, {"“", "”", "„", "«", "»", "″"});
    const std::string all = withPlain('"', doubles, {"‘", "’", "‚"});
    const std::string advice = "this line has typographic quotes, where TOML needs straight ones";
    for (const std::string& mended : {doubles, all}) {
        if (mended != line && parses(mended)) {
            return fmt::format("{}; write {}", advice, mended);
        }
    }
    return doubles != line ? std::optional(advice) : std::nullopt;
}

std::optional<std::string> adviceOnBareValue(const std::string& line)
{
    static const std::regex statement(R"(([\w.-]+|"[\w.-]+")(\s*[=:]\s*|\s+)(.*?)(\s+#.*)?)");
    std::smatch parts;
    if (!std::regex_match(line, parts, statement)) {
        return line.starts_with('!') ? std::optional("a .properties file can start a comment with !, but TOML needs #")
                                     : std::nullopt;
    }
    const std::string key = parts[1];
    const std::string value = parts[3];
    const bool hasEquals = parts.str(2).find('=') != std::string::npos;
    const bool isProperty = key.find('.') != std::string::npos && (parts[2] == "=" || !hasEquals);
    if (hasEquals && !value.empty() && (value.front() == '"' || value.front() == '\'')
        && std::ranges::count(line, value.front()) % 2 == 1) {
        return fmt::format("this text has no closing quote; write {} = {}{}", key, value, value.front());
    }
    if (value.starts_with('"') || value.starts_with('\'') || value.starts_with('{')
        || (value.starts_with('[') && !value.ends_with(']')) || (!hasEquals && !isProperty)) {
        return std::nullopt;
    }
    if (isProperty && value.ends_with('\\')) {
        return "this line goes on as in a .properties file; in TOML, put the whole value in quotes on one line";
    }
    return fmt::format(
        "{}; write {} = {}",
        isProperty ? "this line is written as in a .properties file, but TOML needs key = value, with text in quotes"
                   : "this value needs quotes round it",
        key, quotedIfBare(value));
}

std::optional<std::string> adviceOn(const std::string& line, std::string_view cause)
{
    const auto mentions = [cause](std::string_view words) { return cause.find(words) != std::string_view::npos; };
    if (mentions("utf-8")) {
        return "this file is not UTF-8; save it as UTF-8";
    }
    if (mentions(R"(after '\r')")) {
        return "this file's lines end in a bare carriage return; save it with Unix or Windows line endings";
    }
    if (line.starts_with("```")) {
        return "this line is a Markdown fence, copied along with the scenario; take it out";
    }
    for (const std::string_view key : {"group"sv, "partitioner"sv}) {
        if (line.starts_with(key) && (mentions("as dotted") || mentions(fmt::format("existing table '{}'", key)))) {
            return fmt::format(R"(not valid TOML: {}; beside {} = "…", put a setting such as "{}" in quotes)", cause,
                               key, key == "group" ? "group.protocol" : "partitioner.ignore.keys");
        }
    }
    // std::regex recurses for each character, and nobody would read so long a line back.
    constexpr std::size_t longest = 400;
    if (line.size() > longest || parses(line)) {
        return std::nullopt;
    }
    if (const std::string spaced = withPlain(' ', line, {"\u00a0", "\u202f"}); spaced != line && parses(spaced)) {
        return "this line has a no-break space, where TOML needs a plain one; write " + spaced;
    }
    const std::optional<std::string> advice = adviceOnQuotes(line);
    return advice ? advice : adviceOnBareValue(line);
}

} // namespace

std::optional<Diagnostic> checkEncoding(std::string_view text)
{
    const std::string_view start = text.substr(0, 2);
    if (text.starts_with("\xff\xfe\0\0"sv) || text.starts_with("\0\0\xfe\xff"sv)) {
        return Diagnostic{0, "this file is UTF-32; save it as UTF-8"};
    }
    if (start == "\xff\xfe" || start == "\xfe\xff" || (start.size() == 2 && std::ranges::count(start, '\0') == 1)) {
        return Diagnostic{0, "this file is UTF-16, which some editors call Unicode; save it as UTF-8"};
    }
    return std::nullopt;
}

Diagnostic explainSyntaxError(std::string_view text, const toml::parse_error& error)
{
    const std::uint32_t line = error.source().begin.line;
    return {line, adviceOn(lineOf(text, line), error.description())
                      .value_or(fmt::format("not valid TOML: {}", error.description()))};
}

} // namespace offsetlab
