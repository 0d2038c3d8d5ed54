#include "core/files/text_edits.h"

#include <algorithm>

namespace offsetlab {

TextEdits::TextEdits(std::string_view text)
    : m_text(text)
    , m_newline(text.find("\r\n") == std::string_view::npos ? "\n" : "\r\n")
{
    constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";
    if (!m_text.ends_with('\n')) {
        m_text += m_newline;
    }
    m_lineStarts.push_back(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
    for (std::size_t end = m_text.find('\n'); end != std::string::npos; end = m_text.find('\n', end + 1)) {
        m_lineStarts.push_back(end + 1);
    }
}

void TextEdits::replace(const toml::node& value, const std::string& text)
{
    splice(offsetOf(value.source().begin), offsetOf(value.source().end), text);
    insertAfter(value.source().end.line, commentsIn(value));
}

void TextEdits::removeStatement(const toml::node& value)
{
    removeLines(startOf(value.source().begin.line), offsetOf(value.source().end), commentsIn(value));
}

void TextEdits::removeEntry(const toml::node& value)
{
    const std::size_t before = m_text.find_last_of("{,\n", offsetOf(value.source().begin) - 1);
    if (before == std::string::npos || m_text[before] == '\n') {
        removeStatement(value);
        return;
    }
    // The first entry takes the comma after it along, and any other the one before.
    const std::size_t end = offsetOf(value.source().end);
    const std::size_t after = m_text.find_first_of(",}", end);
    m_text[before] == ',' ? splice(before, end, {}) : splice(before + 1, after + (m_text[after] == ',' ? 1 : 0), {});
}

void TextEdits::removeHeader(const toml::table& table)
{
    const std::uint32_t line = table.source().begin.line;
    const bool followsBlank = line > 1 && startOf(line) - startOf(line - 1) == m_newline.size();
    removeLines(startOf(followsBlank ? line - 1 : line), m_text.find_first_of("#\r\n", startOf(line)), {});
}

void TextEdits::insertAfter(std::uint32_t line, const std::string& lines)
{
    splice(startOf(line + 1), startOf(line + 1), lines);
}

void TextEdits::append(const std::string& lines)
{
    // Its open end sorts it after whatever is inserted below the last line, which belongs to the table there.
    splice(m_text.size(), std::string::npos, lines);
}

bool TextEdits::hasHeader(const toml::table& table) const
{
    return m_text.at(m_text.find_first_not_of(" \t", startOf(table.source().begin.line))) == '[';
}

std::string TextEdits::result() const
{
    std::vector<Splice> splices = m_splices;
    std::ranges::stable_sort(splices, {}, [](const Splice& each) { return std::pair(each.begin, each.end); });
    std::string edited;
    std::size_t done = 0;
    for (const auto& [begin, end, text] : splices) {
        edited += m_text.substr(done, std::max(begin, done) - done) + text;
        done = std::clamp(end, done, m_text.size());
    }
    return edited + m_text.substr(done);
}

std::size_t TextEdits::startOf(std::uint32_t line) const
{
    return m_lineStarts[std::clamp<std::size_t>(line, 1, m_lineStarts.size()) - 1];
}

// The parser counts columns in code points.
std::size_t TextEdits::offsetOf(toml::source_position position) const
{
    const auto continuesCodePoint = [](char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80U; };
    const std::size_t lineEnd = std::min(m_text.find_first_of("\r\n", startOf(position.line)), m_text.size());
    std::size_t offset = startOf(position.line);
    for (std::uint32_t column = 1; column < position.column && offset < lineEnd; ++column) {
        do {
            ++offset;
        } while (continuesCodePoint(m_text[offset]));
    }
    return offset;
}

// Only a list can hold comments, and there any # between two items starts one.
std::string TextEdits::commentsIn(const toml::node& value) const
{
    std::string comments;
    std::size_t from = offsetOf(value.source().begin);
    const auto collectUpTo = [&](std::size_t end) {
        for (from = m_text.find('#', from); from < end; from = m_text.find('#', from)) {
            const std::size_t lineEnd = m_text.find_first_of("\r\n", from);
            comments += m_text.substr(from, lineEnd - from) + '\n';
            from = lineEnd;
        }
    };
    if (const toml::array* list = value.as_array()) {
        for (const toml::node& item : *list) {
            collectUpTo(offsetOf(item.source().begin));
            from = offsetOf(item.source().end);
        }
        collectUpTo(offsetOf(value.source().end));
    }
    return comments;
}

void TextEdits::removeLines(std::size_t begin, std::size_t contentEnd, const std::string& comments)
{
    const std::size_t rest = std::min(m_text.find_first_of("#\n", contentEnd), m_text.size() - 1);
    splice(begin, m_text[rest] == '#' ? rest : rest + 1, comments);
}

void TextEdits::splice(std::size_t begin, std::size_t end, std::string_view text)
{
    Splice& added = m_splices.emplace_back(Splice{begin, end});
    for (const char letter : text) {
        added.text += letter == '\n' ? m_newline : std::string_view(&letter, 1);
    }
}

} // namespace offsetlab
