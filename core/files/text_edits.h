#pragma once

#include <toml++/toml.h>

#include <string>
#include <vector>

namespace offsetlab {

/// Collects changes to a TOML text, addressed as its parser reports places, and makes them all at once.
class TextEdits {
public:
    explicit TextEdits(std::string_view text);

    /// Comments within the value, as in a list over several lines, move to lines of their own below it.
    void replace(const toml::node& value, const std::string& text);
    /// Removes the line that holds a value, but for any comment on it.
    void removeStatement(const toml::node& value);
    /// The same, or only the key and the value where they stand in an inline table that has others.
    void removeEntry(const toml::node& value);
    /// As removeStatement(), for a table's header, with the blank line above it.
    void removeHeader(const toml::table& table);
    /// Line 0 is the start of the text.
    void insertAfter(std::uint32_t line, const std::string& lines);
    void append(const std::string& lines);

    /// False for a table that only dotted keys bring about.
    bool hasHeader(const toml::table& table) const;
    std::string result() const;

private:
    struct Splice {
        std::size_t begin = 0;
        std::size_t end = 0;
        std::string text;
    };

    std::size_t startOf(std::uint32_t line) const;
    std::size_t offsetOf(toml::source_position position) const;
    std::string commentsIn(const toml::node& value) const;
    void removeLines(std::size_t begin, std::size_t contentEnd, const std::string& comments);
    void splice(std::size_t begin, std::size_t end, std::string_view text);

    std::string m_text;
    std::vector<std::size_t> m_lineStarts;
    std::string_view m_newline;
    std::vector<Splice> m_splices;
};

} // namespace offsetlab
