#include "ui/stage/track_painter.h"

#include "core/views/directory.h"
#include "core/views/move_plan.h"
#include "ui/text/lag_text.h"
#include "ui/text/narrator.h"

namespace offsetlab {

TrackPainter::TrackPainter(QPainter& painter, const LaneMetrics& metrics, const LaneLayout& lane,
                           const TrackLayout& track, const World& world, const ViewState& view,
                           const Spoilers& withheld)
    : m_painter(painter)
    , m_marks(painter, metrics)
    , m_metrics(metrics)
    , m_lane(lane)
    , m_track(track)
    , m_world(world)
    , m_view(view)
    , m_withheld(withheld)
    , m_state(trackMarks(world, track.group, lane.partition, lane.axis.visible()))
    , m_shares(shareMarks(world, track.group, lane.partition, lane.axis.visible()))
    , m_colour(metrics.theme.colours.group(world, track.group))
{
}

void TrackPainter::paintMarks() const
{
    if (m_metrics.isCloseUp) {
        return;
    }
    paintLabel();
    if (m_state.isStalled && stateOf(m_world, m_track.group) != GroupState::Stable) {
        m_marks.paused(pausedPart());
    }
    if (!showsDetail() && m_track.bookmark && m_metrics.density != LaneMetrics::Density::Overlaid) {
        paintTrail();
    }
    if (seesAll() && !m_withheld.contains(Spoiler::Hatching) && !m_state.isShare) {
        paintHatching();
    }
    if (seesAll()) {
        paintFates();
    }
    paintShares();

    QFont font = m_metrics.flagFont;
    font.setPixelSize(std::min(font.pixelSize() * 9 / 8, m_metrics.trackHeight));
    const auto behind = m_track.bookmark ? std::optional(m_state.lagFrom(*m_track.bookmark)) : std::nullopt;
    const QString figure = behind && Words::isAbridged(m_state.log.end) ? Words::count(*behind) : asText(behind);
    m_marks.text(m_track.lag, Qt::AlignRight, font, m_colour,
                 m_withheld.contains(Spoiler::Lag) ? QStringLiteral("?") : figure);
}

void TrackPainter::paintFlags() const
{
    if (!m_withheld.contains(Spoiler::Position)) {
        paintPosition();
    }
    const bool isCovered = m_track.ghost && m_track.ghost->body.intersects(m_track.flag.body);
    m_marks.flag({m_track.flag.body, isCovered ? QString() : m_track.flag.text, m_track.flag.pinned},
                 m_lane.cells.top(), m_colour, m_track.bookmark ? Marks::FlagStyle::Solid : Marks::FlagStyle::Faint);
    if (m_track.ghost) {
        m_marks.flag(*m_track.ghost, m_lane.cells.top(), m_colour, Marks::FlagStyle::Ghost);
    }
}

void TrackPainter::paintNotes(Caption caption) const
{
    const bool showsSum = m_view.selection() == Selection(SelectedLag{m_track.group, m_lane.partition})
                          && !m_withheld.contains(Spoiler::Lag);
    if (m_metrics.isCloseUp && !m_withheld.contains(Spoiler::Lag)) {
        paintLagBracket();
    }
    if (showsSum && !m_metrics.isCloseUp) {
        paintLagSum();
    } else if (m_track.ghost) {
        const MovePlan plan = previewMove(m_world, m_track.group, m_lane.partition, m_state.log.begin);
        noteBeside(m_track.ghost->body, Narrator::whyWaiting(plan.wait.value_or(MoveWait::Rebalance)));
    } else if (m_metrics.density != LaneMetrics::Density::Overlaid) {
        paintCaption(caption);
    }
}

void TrackPainter::paintCaption(Caption caption) const
{
    if (m_state.isShare) {
        writeCaption(
            {m_track.bookmark ? phrase(tr("start offset %1"), Words::tile(*m_track.bookmark)) : tr("not begun")},
            false);
    } else if (m_state.stored && seesAll()) {
        writeCaption({phrase(tr("its database says %1"), Words::tile(*m_state.stored)),
                      phrase(tr("database: %1"), Words::tile(*m_state.stored))},
                     false);
    } else if (m_state.isAbandoned) {
        writeCaption({tr("nobody subscribes"), tr("dropped")}, false);
    } else if (m_state.isPaused && seesAll()) {
        writeCaption({tr("paused by its consumer"), tr("paused")}, false);
    } else if (!m_track.bookmark && !m_metrics.isCloseUp) {
        writeCaption({m_state.hasExpired ? tr("bookmark expired") : tr("no bookmark yet")}, false);
    } else if (m_track.bookmark && caption == Caption::Bookmark) {
        writeCaption(m_metrics.isCloseUp ? QStringList{tr("the committed offset")}
                                         : QStringList{tr("the flag is its bookmark: drag it"), tr("bookmark: drag it"),
                                                       tr("bookmark")},
                     false);
    } else if (m_track.bookmark && caption == Caption::StillBookmark) {
        writeCaption({m_metrics.isCloseUp ? tr("the committed offset") : tr("the flag is its bookmark")}, false);
    } else if (caption == Caption::Hatching) {
        writeCaption({m_state.wouldLose.empty() ? tr("done, not committed") : tr("committed, not done")}, true);
    }
}

bool TrackPainter::hasHatching() const
{
    return seesAll() && !m_state.isShare && (!m_state.wouldRepeat.empty() || !m_state.wouldLose.empty());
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
                     : QFontMetricsF(font).elidedText(name, Qt::ElideMiddle, m_track.label.width()));
}

bool TrackPainter::showsDetail() const
{
    return seesAll() && (m_lane.showsDetail || m_view.selectedGroup(m_world) == m_track.group);
}

// It begins after the last repeat or loss, and so runs behind no mark.
void TrackPainter::paintTrail() const
{
    const double right = m_track.flag.body.left();
    double left = m_lane.axis.left;
    for (const FateRun& run : seesAll() ? m_state.fates : std::vector<FateRun>()) {
        if (const QRectF marked = span(run.offsets); isRepeatOrLoss(run.fate) && marked.left() < right) {
            m_marks.trail({QPointF(left, marked.top()), QPointF(std::max(left, marked.left()), marked.bottom())},
                          m_colour);
            left = marked.right();
        }
    }
    m_marks.trail({QPointF(left, m_track.row.top()), QPointF(std::max(left, right), m_track.row.bottom())}, m_colour);
}

void TrackPainter::paintHatching() const
{
    const RangeSet uncommitted = uncommittedWork(m_state, m_track.bookmark);
    for (const OffsetRange range : uncommitted.ranges()) {
        m_marks.hatch(span(range), Marks::Hatch::WouldRepeat);
    }
    for (const OffsetRange range :
         m_track.bookmark == m_state.committed ? m_state.wouldLose.ranges() : std::span<const OffsetRange>()) {
        m_marks.hatch(span(range), Marks::Hatch::WouldLose);
    }
}

void TrackPainter::paintFates() const
{
    const double pitch = m_lane.axis.pitch;
    const bool ticksFit = pitch >= m_track.row.height() * 0.4;
    const bool wordsFit = pitch >= m_metrics.noteFont.pixelSize() * 1.7;
    const RangeSet cells = m_lane.axis.cells();
    for (const FateRun& run : m_state.fates) {
        const bool isSmall = !isRepeatOrLoss(run.fate);
        const RangeSet shown =
            isSmall && !showsDetail() ? RangeSet() : cells.within(run.offsets).without(RangeSet(sharedPart()));
        for (const OffsetRange range : shown.ranges()) {
            if (run.fate == Fate::Processed && !ticksFit) {
                m_marks.processedBar(span(range), m_colour);
            } else if (isSmall ? !ticksFit : !wordsFit) {
                paintFate({range, run.fate, run.timesProcessed});
            } else {
                for (Offset offset = range.begin; offset < range.end; offset = offset + 1) {
                    paintFate({{offset, offset + 1}, run.fate, run.timesProcessed});
                }
            }
        }
    }
    // One mark stands for whatever went wrong in a fold.
    for (const OffsetRange fold : m_lane.axis.folds()) {
        const auto run = std::ranges::find_if(m_state.fates, [fold](const FateRun& each) {
            return isRepeatOrLoss(each.fate) && each.offsets.begin < fold.end && each.offsets.end > fold.begin;
        });
        if (run != m_state.fates.end()) {
            paintFate({fold, run->fate, run->timesProcessed});
        }
    }
    // Only where it would puzzle: a record that has left the log and is still going to be processed.
    const RangeSet fetched = m_state.fetchedAhead.without(m_state.fetchedAhead.without(cells));
    for (const OffsetRange range : fetched.ranges()) {
        for (Offset offset = range.begin; offset < range.end; offset = offset + 1) {
            m_marks.fetchedAhead(clearOfFlag(span({offset, offset + 1})), m_colour);
        }
    }
}

// The broker keeps these states, so they show even where only what Kafka knows does.
void TrackPainter::paintShares() const
{
    const RangeSet cells = m_lane.axis.cells();
    for (const ShareMark& mark : m_shares) {
        if (const QRectF slot = clearOfFlag(span({mark.offset, mark.offset + 1}));
            slot.width() > 0 && cells.contains(mark.offset)) {
            m_marks.share(slot, mark,
                          mark.state == ShareState::Acquired ? asText(nameOf(m_world, mark.holder)) : QString(),
                          m_colour);
        }
    }
}

OffsetRange TrackPainter::sharedPart() const
{
    return m_shares.empty() ? OffsetRange() : OffsetRange{m_shares.front().offset, m_shares.back().offset + 1};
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
    for (const FlagLayout& each : {m_track.flag, m_track.ghost.value_or(m_track.flag)}) {
        const QRectF& flag = each.body;
        if (slot.left() > flag.left() - 1 && slot.left() < flag.right() - 2) {
            slot.setLeft(std::min(flag.right() - 2, slot.right() - std::min(m_track.row.height() * 0.5, slot.width())));
        } else if (slot.left() < flag.left() && slot.right() > flag.left() + 1) {
            slot.setRight(flag.left());
        }
    }
    return slot;
}

void TrackPainter::paintPosition() const
{
    if (m_track.positionX && showsDetail() && !m_metrics.isCloseUp) {
        m_marks.position(*m_track.positionX, m_track.row, m_colour);
    }
}

/// The stretch from the first mark to the last, with the flags.
QRectF TrackPainter::markedPart(bool onlyNearTheFlag) const
{
    QRectF marked = m_track.flag.body.united(m_track.ghost.value_or(m_track.flag).body);
    if (!m_shares.empty() && !m_metrics.isCloseUp) {
        marked |= span(sharedPart());
    }
    if (!seesAll() || m_metrics.isCloseUp) {
        return marked;
    }
    for (const RangeSet* hatched : {&m_state.wouldRepeat, &m_state.wouldLose}) {
        for (const OffsetRange range : hatched->ranges()) {
            marked |= span(range);
        }
    }
    for (const FateRun& run : m_state.fates) {
        const bool isMarked =
            isRepeatOrLoss(run.fate)
            || (showsDetail()
                && (run.fate == Fate::Processed || run.fate == Fate::Polled || run.fate == Fate::Unknown));
        if (isMarked && (!onlyNearTheFlag || span(run.offsets).right() > m_track.flag.body.left())) {
            marked |= span(withItsFolds(run.offsets));
        }
    }
    if (m_track.positionX && showsDetail()) {
        marked |= QRectF(*m_track.positionX - m_track.row.height() / 2, m_track.row.top(), m_track.row.height(), 1);
    }
    return marked;
}

QRectF TrackPainter::pausedPart() const
{
    return {QPointF(std::min(markedPart(true).right() + 4, m_track.row.right()), m_track.row.top()),
            m_track.row.bottomRight()};
}

/// The first of the words that finds room beside the marks, after a sample of the mark.
void TrackPainter::writeCaption(const QStringList& choices, bool isOfHatching) const
{
    const QRectF marked = markedPart(false);
    const double gap = m_metrics.theme.px(6);
    const double sample = isOfHatching ? m_track.row.height() * 0.9 : 0;
    const bool isPaused = m_state.isStalled && stateOf(m_world, m_track.group) != GroupState::Stable;
    for (const QString& words : choices) {
        QRectF box(0, m_track.row.top(), sample + Marks::width(m_metrics.noteFont, words) + 2 * gap,
                   m_track.row.height());
        box.moveRight(marked.left() - 2);
        if (box.left() < m_track.row.left()) {
            box.moveLeft(marked.right());
        }
        if (box.right() > m_track.row.right() || (isPaused && box.left() >= marked.right())) {
            continue;
        }
        const Colours& colours = m_metrics.theme.colours;
        m_painter.fillRect(box.adjusted(0, box.height() / 4, 0, -box.height() / 4), colours.card);
        const bool loses = !m_state.wouldLose.empty();
        const QRectF chip(box.left() + gap, box.top() + box.height() * 0.25, sample - 5, box.height() * 0.5);
        if (isOfHatching) {
            m_marks.hatch(chip, loses ? Marks::Hatch::WouldLose : Marks::Hatch::WouldRepeat);
        }
        const QColor& ofHatching = loses ? colours.harm : colours.caution;
        const QColor& ofFlag = m_track.bookmark ? m_colour : colours.muted;
        m_marks.text(box.adjusted(sample + gap, 0, 0, 0), Qt::AlignLeft, m_metrics.noteFont,
                     isOfHatching ? ofHatching : ofFlag, words);
        return;
    }
}

QString TrackPainter::lagSum() const
{
    if (!m_track.bookmark) {
        return tr("no bookmark, so no lag");
    }
    const Offset from = *m_track.bookmark;
    const QString hollow = LagText::hollow(hollowLag(m_world, m_track.group, {m_lane.partition, from}));
    const QString sum = m_state.finished > 0
                            ? phrase(tr("lag: %1 − %2 − %3 finished = %4"), m_state.highWatermark, from,
                                     m_state.finished, m_state.lagFrom(from))
                            : phrase(tr("lag: %1 − %2 = %3"), m_state.highWatermark, from, m_state.lagFrom(from));
    return hollow.isEmpty() ? sum : phrase(tr("%1, counting %2"), sum, hollow);
}

void TrackPainter::paintLagBracket() const
{
    const QString sum = lagSum();
    const QRectF across = m_track.bookmark ? span({*m_track.bookmark, m_state.highWatermark}) : QRectF();
    const double y = std::round(m_track.lag.top() + m_metrics.theme.px(5)) + 0.5;
    if (across.width() > 0) {
        const double tick = m_metrics.theme.px(4);
        m_painter.setPen(QPen(m_colour, 1.5));
        m_painter.drawPolyline(QPolygonF{{{across.left() + 1, y - tick},
                                          {across.left() + 1, y},
                                          {across.right() - 1, y},
                                          {across.right() - 1, y - tick}}});
    }
    QRectF box(0, y + 1, Marks::width(m_metrics.keyFont, sum), m_track.lag.bottom() - y - 1);
    const double centre = across.width() > 0 ? across.center().x() : m_track.flag.body.center().x();
    box.moveLeft(std::max(std::min(centre - box.width() / 2, m_lane.bounds.right() - box.width()), 0.0));
    m_marks.text(box, Qt::AlignLeft, m_metrics.keyFont, m_track.bookmark ? m_colour : m_metrics.theme.colours.muted,
                 sum);
}

void TrackPainter::paintLagSum() const
{
    const QString sum = lagSum();
    if (m_track.bookmark) {
        outlineCells({*m_track.bookmark, m_state.highWatermark});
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
    if (box.intersects(m_track.flag.body)) {
        box.moveRight(std::min(flag.left(), m_track.flag.body.left()) - 4);
    }
    if (box.left() >= m_track.row.left()) {
        m_marks.tag(box, m_metrics.noteFont, m_metrics.theme.colours.card, m_metrics.theme.colours.muted, words);
    }
}

/// A mark that reaches into a fold is drawn across all of it.
OffsetRange TrackPainter::withItsFolds(OffsetRange offsets) const
{
    for (const OffsetRange fold : m_lane.axis.folds()) {
        if (offsets.begin < fold.end && offsets.end > fold.begin) {
            offsets = {std::min(offsets.begin, fold.begin), std::max(offsets.end, fold.end)};
        }
    }
    return offsets;
}

QRectF TrackPainter::span(OffsetRange offsets) const
{
    const double left = m_lane.axis.pinnedX(offsets.begin);
    return {left, m_track.row.top(), m_lane.axis.pinnedX(offsets.end) - left, m_track.row.height()};
}

} // namespace offsetlab
