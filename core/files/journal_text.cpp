#include "core/files/journal_text.h"

#include "core/files/table_reader.h"
#include "core/protocol/bytes.h"

#include <boost/beast/core/detail/base64.hpp>
#include <boost/crc.hpp>

#include <algorithm>

namespace offsetlab {

namespace {

namespace base64 = boost::beast::detail::base64;

constexpr std::string_view journalHeader = "\n[journal] # What real clients sent.";
constexpr std::string_view journalQuotes = "'''";
constexpr std::size_t bytesInLine = 90;

std::uint32_t checksumOf(std::string_view bytes)
{
    boost::crc_32_type checksum;
    checksum.process_bytes(bytes.data(), bytes.size());
    return checksum.checksum();
}

std::string fromBase64(std::string_view text)
{
    std::string digits(text);
    std::erase_if(digits, [](char each) { return each == ' ' || each == '\t' || each == '\r' || each == '\n'; });
    std::string bytes(base64::decoded_size(digits.size()) + 2, '\0');
    bytes.resize(base64::decode(bytes.data(), digits.data(), digits.size()).first);
    return bytes;
}

} // namespace

JournalledText::JournalledText(std::string_view text)
    : before(text.substr(0, text.find(journalHeader)))
{
    const std::string_view rest = text.substr(before.size());
    const std::size_t opening = std::min(rest.find(journalQuotes), rest.size());
    const std::size_t closing = rest.find(journalQuotes, opening + journalQuotes.size());
    table = rest.substr(0, closing == std::string_view::npos ? closing : closing + journalQuotes.size());
    after = rest.substr(table.size());
}

std::string JournalledText::scene() const
{
    return std::string(before).append(indexOf(std::ranges::count(table, '\n')), '\n').append(after);
}

Journal JournalledText::journal() const
{
    if (table.empty()) {
        return {};
    }
    try {
        const std::size_t opening = std::min(table.find(journalQuotes), table.size());
        ByteReader quoted(table.substr(opening));
        quoted.take(std::ssize(journalQuotes));
        const std::string bytes = fromBase64(quoted.take(std::ssize(quoted.rest()) - std::ssize(journalQuotes)));
        ByteReader in(bytes);
        const auto checksum = in.fixed<std::uint32_t>();
        requireWellFormed(checksum == checksumOf(in.rest()));
        return Journal::from(in.rest());
    } catch (const MalformedBytes&) {
        throw ScenarioError(static_cast<std::uint32_t>(std::ranges::count(before, '\n') + 2),
                            "the [journal] of real clients is damaged or cut short; without that table, the scene "
                            "opens without what they did");
    }
}

std::string journalTable(const Journal& journal)
{
    if (journal.empty()) {
        return {};
    }
    std::string calls;
    calls.reserve(indexOf(journal.bytes()) + sizeof(std::uint32_t));
    for (const std::string_view piece : journal.pieces()) {
        calls += piece;
    }
    ByteWriter checksum;
    checksum.fixed(checksumOf(calls));
    calls.insert(0, checksum.written());

    std::string text = std::string(journalHeader) + " It cannot be edited.\ncalls = '''\n";
    text.reserve(text.size() + calls.size() / 2 * 3);
    std::array<char, base64::encoded_size(bytesInLine)> line{};
    for (std::size_t at = 0; at < calls.size(); at += bytesInLine) {
        text.append(line.data(), base64::encode(line.data(), &calls[at], std::min(bytesInLine, calls.size() - at)));
        text += '\n';
    }
    return text.append(journalQuotes);
}

} // namespace offsetlab
