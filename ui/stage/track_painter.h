#pragma once

#include "core/teaching/lesson.h"
#include "core/views/track.h"
#include "ui/session/view_state.h"
#include "ui/stage/marks.h"

namespace offsetlab {

/// Paints one group's track under a log: what it did with each record, its position, its bookmark and its lag.
class TrackPainter {
    Q_DECLARE_TR_FUNCTIONS(TrackPainter)

public:
    /// The mark that this track names, being the first to have it.
    /// A still bookmark is one on a slide, which nobody can drag.
    enum class Caption : std::uint8_t { None, Bookmark, StillBookmark, Hatching };

    TrackPainter(QPainter& painter, const LaneMetrics& metrics, const LaneLayout& lane, const TrackLayout& track,
                 const World& world, const ViewState& view, const Spoilers& withheld);

    // In this order for all the tracks of a lane, since a lower track's pole crosses the upper ones.
    void paintMarks() const;
    void paintFlags() const;
    void paintNotes(Caption caption) const;
    bool hasHatching() const;

    /// The flag being dragged, and the records between it and where the group has got to.
    void paintDrag(const FlagLayout& flag, Offset target) const;
    void paintFocus() const;

private:
    void paintCaption(Caption caption) const;
    bool seesAll() const { return !m_view.options().onlyWhatKafkaKnows; }
    /// Every record's fate and the position, and not only the exceptions.
    bool showsDetail() const;
    void paintLabel() const;
    void paintTrail() const;
    void paintHatching() const;
    void paintFates() const;
    void paintShares() const;
    OffsetRange sharedPart() const;
    void paintFate(const FateRun& run) const;
    void paintPosition() const;
    QRectF markedPart(bool onlyNearTheFlag) const;
    QRectF pausedPart() const;
    void writeCaption(const QStringList& choices, bool isOfHatching) const;
    QString lagSum() const;
    void paintLagBracket() const;
    void paintLagSum() const;
    void outlineCells(OffsetRange offsets) const;
    void noteBeside(const QRectF& flag, const QString& words) const;
    OffsetRange withItsFolds(OffsetRange offsets) const;
    QRectF span(OffsetRange offsets) const;
    QRectF clearOfFlag(QRectF slot) const;

    QPainter& m_painter;
    Marks m_marks;
    const LaneMetrics& m_metrics;
    const LaneLayout& m_lane;
    const TrackLayout& m_track;
    const World& m_world;
    const ViewState& m_view;
    const Spoilers& m_withheld;
    TrackMarks m_state;
    std::vector<ShareMark> m_shares;
    QColor m_colour;
};

} // namespace offsetlab
