#include "ui/stage/bookmark_drag.h"

#include "core/views/directory.h"
#include "core/views/track.h"
#include "ui/session/real_clients.h"
#include "ui/text/narrator.h"

namespace offsetlab {

BookmarkDrag::BookmarkDrag(Session& session, BookmarkId bookmark)
    : m_session(session)
    , m_hold(session.player())
    , m_bookmark(bookmark)
{
    const Track track = trackOf(session.world(), bookmark.group, bookmark.partition);
    m_start = track.pendingMove ? track.pendingMove : track.committed;
    m_target = std::clamp(m_start.value_or(track.log.begin), track.log.begin, track.log.end);
}

void BookmarkDrag::moveTo(Offset offset)
{
    const World& world = m_session.world();
    const OffsetRange log = offsetsOf(world, m_bookmark.partition);
    const Offset target = std::clamp(offset, log.begin, log.end);
    if (!m_moved || target != m_target) {
        const Timeline& timeline = m_session.timeline();
        std::vector<TimedAction> ahead;
        std::ranges::remove_copy_if(timeline.actionsAhead(), std::back_inserter(ahead),
                                    std::bind_front(&Timeline::isLaterGesture, &timeline));
        m_preview = Narrator(world).preview(m_bookmark.group, {m_bookmark.partition, target}, ahead);
    }
    m_target = target;
    m_moved = true;
}

Sentence BookmarkDrag::preview() const
{
    if (changesNothing()) {
        return {tr("Drag left to replay, right to skip"),
                m_session.realClients().isLive() ? tr("Esc cancels.") : tr("The clock waits meanwhile. Esc cancels.")};
    }
    return m_preview;
}

std::optional<Action> BookmarkDrag::drop() const
{
    if (changesNothing()) {
        return std::nullopt;
    }
    const World& world = m_session.world();
    return action::MoveBookmark{nameOf(world, m_bookmark.group), nameOf(world, m_bookmark.partition.topic),
                                m_bookmark.partition.partition, m_target};
}

} // namespace offsetlab
