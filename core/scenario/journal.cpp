#include "core/scenario/journal.h"

#include "core/protocol/bytes.h"
#include "core/protocol/call_bytes.h"
#include "core/settings/limits.h"

#include <algorithm>

namespace offsetlab {

namespace {

/// Every copy of a journal has its own copy of the last piece.
constexpr std::size_t pieceBytes = 16'384;

Journal::Entry readEntry(ByteReader& in)
{
    const Millis at{in.varint()};
    return {at, in.take(in.varint())};
}

} // namespace

Journal Journal::from(std::string_view bytes)
{
    Journal journal;
    for (ByteReader in(bytes); !in.rest().empty();) {
        const Entry entry = readEntry(in);
        requireWellFormed(entry.at >= std::max(journal.lastTime(), Millis{0}) && entry.at <= longestRun);
        callFrom(entry.call);
        journal.append(entry.at, entry.call);
    }
    return journal;
}

void Journal::append(Millis at, std::string_view call)
{
    if (m_open.bytes.size() >= pieceBytes) {
        m_open.bytes.shrink_to_fit();
        m_closed.edit().emplace_back(std::exchange(m_open, {bytes()}));
    }
    ByteWriter head;
    head.varint(at.count());
    head.varint(std::ssize(call));
    m_open.bytes.append(head.written()).append(call);
    m_lastTime = at;
}

Journal::Entry Journal::entryAt(Place place) const
{
    if (place >= bytes()) {
        return {.next = place};
    }
    const auto startOf = [](const Shared<Piece>& each) { return each->start; };
    const Piece& piece =
        place >= m_open.start ? m_open : **std::prev(std::ranges::upper_bound(*m_closed, place, {}, startOf));
    ByteReader in(std::string_view(piece.bytes).substr(indexOf(place - piece.start)));
    Entry entry = readEntry(in);
    entry.next = piece.start + std::ssize(piece.bytes) - std::ssize(in.rest());
    return entry;
}

Journal Journal::upTo(Millis time) const
{
    if (m_lastTime <= time) {
        return *this;
    }
    // The last piece that begins in time is made afresh.
    const auto late = std::ranges::partition_point(
        *m_closed, [&](const Shared<Piece>& each) { return entryAt(each->start).at <= time; });
    Journal earlier;
    if (late != m_closed->begin()) {
        earlier.m_closed.edit().assign(m_closed->begin(), std::prev(late));
        earlier.m_open.start = (*std::prev(late))->start;
    }
    for (Entry entry = entryAt(earlier.bytes()); entry.at <= time; entry = entryAt(entry.next)) {
        earlier.append(entry.at, entry.call);
    }
    return earlier;
}

Millis Journal::partingFrom(const Journal& other) const
{
    const auto first = std::ranges::mismatch(*m_closed, *other.m_closed).in1;
    for (Place place = first == m_closed->end() ? m_open.start : (*first)->start;;) {
        const Entry own = entryAt(place);
        const Entry others = other.entryAt(place);
        if (own.at == never || own.at != others.at || own.call != others.call) {
            return std::min(own.at, others.at);
        }
        place = own.next;
    }
}

std::vector<std::string_view> Journal::pieces() const
{
    std::vector<std::string_view> pieces;
    for (const Shared<Piece>& each : *m_closed) {
        pieces.emplace_back(each->bytes);
    }
    pieces.emplace_back(m_open.bytes);
    return pieces;
}

} // namespace offsetlab
