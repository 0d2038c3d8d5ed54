#pragma once

#include "ui/session/ui_context.h"

namespace offsetlab {

struct BookmarkId {
    GroupId group{};
    TopicPartition partition;

    bool operator==(const BookmarkId&) const = default;
};

/// A bookmark on the move, by mouse or by keyboard. The clock holds for as long as this lasts.
class BookmarkDrag {
    Q_DECLARE_TR_FUNCTIONS(BookmarkDrag)

public:
    BookmarkDrag(Session& session, BookmarkId bookmark);

    /// Keeps within the log.
    void moveTo(Offset offset);

    const BookmarkId& bookmark() const { return m_bookmark; }
    Offset target() const { return m_target; }
    bool hasMoved() const { return m_moved; }
    Sentence preview() const;
    /// What dropping it here does; nothing if it is back where it started.
    std::optional<Action> drop() const;

private:
    bool changesNothing() const { return !m_moved || m_target == m_start; }

    Session& m_session;
    Player::Hold m_hold;
    BookmarkId m_bookmark;
    /// The waiting drop if there is one, or else the commit.
    std::optional<Offset> m_start;
    Offset m_target{};
    bool m_moved = false;
    /// Kept, since it takes playing ahead.
    Sentence m_preview;
};

} // namespace offsetlab
