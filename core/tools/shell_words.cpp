#include "core/tools/shell_words.h"

#include "core/tools/tool.h"

#include <boost/algorithm/string.hpp>
#include <fmt/format.h>

namespace offsetlab::tools {
namespace {

/// Takes the rest of a quotation from the front of `line`.
std::string takeQuoted(std::string_view& line, char quote)
{
    std::string text;
    for (; !line.empty() && line.front() != quote; line.remove_prefix(1)) {
        if (quote == '"' && line.size() > 1 && line[0] == '\\'
            && std::string_view("\"\\$`").find(line[1]) != std::string_view::npos) {
            line.remove_prefix(1);
        }
        text += line.front();
    }
    if (line.empty()) {
        throw Exit(Exit::Kind::NotSimulated, fmt::format("A quotation begins with {} and never ends.", quote));
    }
    line.remove_prefix(1);
    return text;
}

} // namespace

std::vector<Command> pipelineOf(std::string_view line)
{
    std::vector<Command> commands(1);
    std::optional<std::string> word;
    const auto extend = [&word](const std::string& text) { word = word.value_or("") + text; };
    const auto endWord = [&] {
        if (word && (commands.size() > 1 || !commands.back().empty() || (word != "$" && word != "%"))) {
            commands.back().push_back(*word);
        }
        word.reset();
    };
    while (!line.empty() && (word || line.front() != '#')) {
        const char letter = line.front();
        line.remove_prefix(1);
        if (letter == '\'' || letter == '"') {
            extend(takeQuoted(line, letter));
        } else if (letter == '\\' && !line.empty() && line.front() != ' ') {
            extend({line.front()});
            line.remove_prefix(1);
        } else if (letter == ' ' || letter == '\t' || (letter == '\\' && !word)) {
            // A pasted command whose lines have been run together still has the backslashes that continued them.
            endWord();
        } else if (letter == '|') {
            endWord();
            commands.emplace_back();
        } else if (std::string_view("<>;&`").find(letter) != std::string_view::npos) {
            throw Exit(Exit::Kind::NotSimulated, fmt::format("This terminal has no shell and no files, so it cannot do "
                                                             "what {} does. Put it in quotes if it is text.",
                                                             letter));
        } else {
            extend({letter});
        }
    }
    endWord();
    return commands;
}

std::string shellWord(std::string_view word)
{
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-";
    return !word.empty() && !word.starts_with('-') && word.find_first_not_of(plain) == std::string_view::npos
               ? std::string(word)
               : "'" + boost::replace_all_copy(std::string(word), "'", R"('\'')") + "'";
}

std::vector<std::string> piecesOf(std::string_view text, char separator)
{
    std::vector<std::string> pieces;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find(separator), text.size());
        if (end > 0) {
            pieces.emplace_back(text.substr(0, end));
        }
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return pieces;
}

} // namespace offsetlab::tools
