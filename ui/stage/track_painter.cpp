#include "ui/stage/track_painter.h"

#include "core/views/directory.h"
#include "core/views/move_plan.h"
#include "ui/text/lag_text.h"
#include "ui/text/narrator.h"

namespace offsetlab {

TrackPainter::TrackPainter(QPainter& painter, const LaneMetrics& metrics, const LaneLayout& lane,
                           const TrackLayout& track, const World& world, const ViewState& view)
    : m_painter(painter)
    , m_marks(painter, metrics)
    , m_metrics(metrics)
    , m_lane(lane)
    , m_track(track)
    , m_world(world)
    , m_view(view)
    , m_state(trackMarks(world, track.group, lane.partition, lane.axis.visible()))
    , m_colour(metrics.theme.colours.group(track.group))
{
}

void TrackPainter::paintMarks(const Spoilers& withheld) const
{
    paintLabel();
    if (m_state.isStalled && stateOf(m_world, m_track.group) != GroupState::Stable) {
        m_marks.paused(m_track.row);
    }
    if (!withheld.contains(Spoiler::Hatching)) {
        paintHatching();
    }
    paintFates();

    // Only where it would puzzle: a record that has left the log and is still going to be processed.
    for (const OffsetRange range : m_state.fetchedAhead.ranges()) {
        for (Offset offset = range.begin; offset < range.end; offset = offset + 1) {
            m_marks.fetchedAhead(clearOfFlag(span({offset, offset + 1})), m_colour);
        }
    }

    QFont font = m_metrics.flagFont;
    font.setPixelSize(std::min(font.pixelSize() * 9 / 8, m_metrics.trackHeight));
    m_marks.text(m_track.lag, Qt::AlignRight, font, m_colour, asText(lag(m_world, m_track.group, m_lane.partition)));
}

void TrackPainter::paintFlags() const
{
    // Where the tracks lie over the cells there is no room on top of a flag, and its number matters more.
    const bool positionBehind = m_metrics.density == LaneMetrics::Density::Overlaid;
    if (positionBehind) {
        paintPosition();
    }
    m_marks.flag(m_track.flag, m_lane.cells.top(), m_colour,
                 m_state.committed ? Marks::FlagStyle::Solid : Marks::FlagStyle::Faint);
    if (m_track.ghost) {
        m_marks.flag(*m_track.ghost, m_lane.cells.top(), m_colour, Marks::FlagStyle::Ghost);
    }
    if (!positionBehind) {
        paintPosition();
    }
}

void TrackPainter::paintNotes() const
{
    const auto* selected = m_view.selected<SelectedLag>();
    if (selected != nullptr && *selected == SelectedLag{m_track.group, m_lane.partition}) {
        paintLagSum();
    } else if (m_track.ghost) {
        const MovePlan plan = previewMove(m_world, m_track.group, m_lane.partition, m_state.log.begin);
        noteBeside(m_track.ghost->body, Narrator::whyWaiting(plan.wait.value_or(MoveWait::Rebalance)));
    } else if (!m_state.committed) {
        // It goes beyond whatever the group has read, so that it hides no mark.
        const double read =
            std::max(m_track.positionX.value_or(0), m_state.markedUntil ? m_lane.axis.x(*m_state.markedUntil) : 0);
        const QRectF room(
            QPointF(std::max(read, m_track.flag.body.right()) + m_track.row.height() * 0.6, m_track.row.top()),
            m_track.row.bottomRight());
        if (const QString words = m_state.hasExpired ? tr("bookmark expired") : tr("no bookmark yet");
            Marks::width(m_metrics.noteFont, words) <= room.width()) {
            m_marks.text(room, Qt::AlignLeft, m_metrics.noteFont, m_metrics.theme.colours.muted, words);
        }
    }
}

void TrackPainter::paintDrag(const FlagLayout& flag, Offset target) const
{
    const MoveCost cost = previewMove(m_world, m_track.group, m_lane.partition, target).cost;
    outlineCells(cost.skipped > 0 ? OffsetRange{target - cost.skipped, target}
                                  : OffsetRange{target, target + cost.replayed + cost.recovered});
    m_marks.flag(flag, m_lane.cells.top(), m_colour, Marks::FlagStyle::Ghost);
}

void TrackPainter::paintFocus() const
{
    m_painter.setPen(QPen(m_metrics.theme.colours.ink, 1.5));
    m_painter.setBrush(Qt::NoBrush);
    m_painter.drawRoundedRect(m_track.flag.body.adjusted(-3, -2, 2, 2), 3, 3);
}

void TrackPainter::paintLabel() const
{
    const auto* selected = m_view.selected<ConsumerId>();
    const bool lit = selected != nullptr && groupOf(m_world, *selected) == m_track.group
                     && nameOf(m_world, *selected) == m_state.owner;
    QFont font = m_metrics.flagFont;
    font.setWeight(lit ? QFont::Bold : QFont::Medium);
    if (lit) {
        m_marks.tag(m_track.label.united(m_track.lag), font, m_colour, withAlpha(m_colour, 0.16), {});
    }
    const QString name = asText(lit ? *m_state.owner : nameOf(m_world, m_track.group));
    m_marks.text(m_track.label, Qt::AlignLeft, font, m_colour,
                 Marks::width(font, name) <= m_track.label.width()
                     ? name
                     : QFontMetricsF(font).elidedText(name, Qt::ElideMiddle, m_track.label.width() + 2));
}

void TrackPainter::paintHatching() const
{
    for (const OffsetRange range : m_state.wouldRepeat.ranges()) {
        m_marks.hatch(span(range), Marks::Hatch::WouldRepeat);
    }
    for (const OffsetRange range : m_state.wouldLose.ranges()) {
        m_marks.hatch(span(range), Marks::Hatch::WouldLose);
    }
}

void TrackPainter::paintFates() const
{
    const double pitch = m_lane.axis.pitch;

    const bool ticksFit = pitch >= m_track.row.height() * 0.4;
    const bool wordsFit = pitch >= m_metrics.noteFont.pixelSize() * 1.7;
    for (const FateRun& run : m_state.fates) {
        const bool isSmall = run.fate == Fate::Processed || run.fate == Fate::Polled;
        if (run.fate == Fate::Processed && !ticksFit) {
            m_marks.processedBar(span(run.offsets), m_colour);
        } else if (isSmall ? !ticksFit : !wordsFit) {
            paintFate(run);
        } else {
            for (Offset offset = run.offsets.begin; offset < run.offsets.end; offset = offset + 1) {
                paintFate({{offset, offset + 1}, run.fate, run.timesProcessed});
            }
        }
    }
}

void TrackPainter::paintFate(const FateRun& run) const
{
    if (const QRectF slot = clearOfFlag(span(run.offsets)); slot.width() > 0) {
        m_marks.fate(slot, run, m_colour);
    }
}

// A flag stands in front of the marks beside it, which move over as far as they can.
QRectF TrackPainter::clearOfFlag(QRectF slot) const
{
    const QRectF& flag = m_track.flag.body;
    const double least = std::min(m_track.row.height() * 0.6, slot.width());
    if (slot.left() > flag.left() - 1 && slot.left() < flag.right() - 2 && !m_track.flag.fliesLeft) {
        slot.setLeft(std::min(flag.right() - 2, slot.right() - least));
    } else if (slot.right() > flag.left() + 2 && slot.right() < flag.right() + 1 && m_track.flag.fliesLeft) {
        slot.setRight(std::max(flag.left() + 2, slot.left() + least));
    }
    return slot;
}

void TrackPainter::paintPosition() const
{
    if (!m_track.positionX) {
        return;
    }
    // It never leaves its offset. Where the flag is in the way, it stands on top of the flag.
    QRectF row = m_track.row;
    const double x = *m_track.positionX;
    const double overlap = row.height() * 0.1;
    if (x > m_track.flag.body.left() - 1 && x < m_track.flag.body.right() + (m_track.flag.fliesLeft ? 1 : -overlap)
        && m_metrics.density != LaneMetrics::Density::Overlaid) {
        row.setHeight(row.height() * 0.8);
        row.moveBottom(m_track.flag.body.top() + row.height() * 0.15);
    }
    m_marks.position(x, row, m_colour);
}

void TrackPainter::paintLagSum() const
{
    QString sum = tr("no bookmark, so no lag");
    if (m_state.committed) {
        outlineCells({*m_state.committed, m_state.log.end});
        const std::optional<std::int64_t> behind = lag(m_world, m_track.group, m_lane.partition);
        const QString hollow = LagText::hollow(hollowLag(m_world, m_track.group, m_lane.partition));
        sum = hollow.isEmpty()
                  ? phrase(tr("%1 − %2 = %3"), m_state.log.end, m_state.committed, behind)
                  : phrase(tr("%1 − %2 = %3, counting %4"), m_state.log.end, m_state.committed, behind, hollow);
    }
    QRectF box = m_track.row;
    box.setWidth(Marks::width(m_metrics.flagFont, sum) + box.height());
    box.moveRight(m_track.lag.right());
    if (box.intersects(m_track.flag.body)) {
        box.moveLeft(std::max(m_track.flag.body.left() - box.height() - box.width(), 0.0));
    }
    m_marks.tag(box, m_metrics.flagFont, m_metrics.theme.colours.card, m_metrics.theme.colours.ink, sum);
}

void TrackPainter::outlineCells(OffsetRange offsets) const
{
    const QRectF across = span(offsets);
    if (across.width() > 0) {
        m_painter.setPen(QPen(m_colour, 2.5));
        m_painter.setBrush(withAlpha(m_colour, 0.08));
        m_painter.drawRoundedRect(
            QRectF(across.left(), m_lane.cells.top() - 1, across.width(), m_lane.cells.height() + 1), 6, 6);
    }
}

void TrackPainter::noteBeside(const QRectF& flag, const QString& words) const
{
    QRectF box = flag;
    box.setWidth(Marks::width(m_metrics.noteFont, words) + flag.height() * 0.6);
    box.moveRight(flag.left() - 4);
    if (box.left() < m_track.row.left() || box.intersects(m_track.flag.body)) {
        box.moveLeft(flag.right() + 4);
    }
    if (box.intersects(m_track.flag.body)) {
        box.moveLeft(m_track.flag.body.right() + 4);
    }
    box.moveRight(std::min(box.right(), m_track.row.right()));
    m_marks.tag(box, m_metrics.noteFont, m_metrics.theme.colours.card, m_metrics.theme.colours.muted, words);
}

QRectF TrackPainter::span(OffsetRange offsets) const
{
    const double left = m_lane.axis.pinnedX(offsets.begin);
    return {left, m_track.row.top(), m_lane.axis.pinnedX(offsets.end) - left, m_track.row.height()};
}

} // namespace offsetlab
