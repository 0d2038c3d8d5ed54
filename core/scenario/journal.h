#pragma once

#include "core/base/copy_on_write.h"
#include "core/base/shared.h"
#include "core/base/types.h"

#include <string>
#include <vector>

namespace offsetlab {

/// The calls that real clients have made, in order of time, so that a run can be played again without them. Copies
/// share all but the latest few, since there may be millions.
class Journal {
public:
    /// Counted in bytes from the start.
    using Place = std::int64_t;

    struct Entry {
        Millis at = never;
        /// It lasts until the journal changes.
        std::string_view call;
        Place next = 0;
    };

    /// The inverse of joining its pieces(). Throws MalformedBytes.
    static Journal from(std::string_view bytes);

    /// `at` must not lie before lastTime().
    void append(Millis at, std::string_view call);
    /// At the end, one that never comes.
    Entry entryAt(Place place) const;
    Journal upTo(Millis time) const;
    /// When the first call comes that the two do not share, or `never`.
    Millis partingFrom(const Journal& other) const;

    bool empty() const { return bytes() == 0; }
    std::int64_t bytes() const { return m_open.start + std::ssize(m_open.bytes); }
    Millis lastTime() const { return m_lastTime; }
    std::vector<std::string_view> pieces() const;

    bool operator==(const Journal& other) const { return m_open == other.m_open && m_closed == other.m_closed; }

private:
    struct Piece {
        Place start = 0;
        std::string bytes;

        bool operator==(const Piece&) const = default;
    };

    CopyOnWrite<std::vector<Shared<Piece>>> m_closed;
    Piece m_open;
    Millis m_lastTime{-1};
};

} // namespace offsetlab
