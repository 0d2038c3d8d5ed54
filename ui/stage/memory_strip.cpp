#include "ui/stage/memory_strip.h"

#include "core/views/consumer_memory.h"
#include "core/views/directory.h"
#include "core/views/real_clients.h"
#include "core/views/track.h"
#include "core/views/wire.h"
#include "ui/stage/marks.h"
#include "ui/text/real_client_text.h"

namespace offsetlab {

MemoryStrip::MemoryStrip(const UiContext& context, const LogView& log, const Traffic& traffic)
    : LaneStrip(context, log, traffic)
{
    setAccessibleName(tr("The consumer's memory"));
    connect(context.session, &Session::jumped, this, [this] {
        m_wasAlive = false;
        m_lastHeld.clear();
        m_wiped = 1;
    });
    connect(context.session, &Session::changed, this, &MemoryStrip::noticeACrash);
    connect(&context.view->motionClock(), &MotionClock::advanced, this, &MemoryStrip::advance);
    noticeACrash();
}

QRectF MemoryStrip::cell(const LaneLayout& lane, Offset offset) const
{
    const int below = metrics().keyFont.pixelSize() + metrics().theme.px(12);
    const int tall = std::min(metrics().cellHeight, height() - below);
    const QRectF above = lane.cell(offset);
    return {above.left(), std::floor((height() - below - tall) / 2.0), above.width(), static_cast<double>(tall)};
}

QString MemoryStrip::spoken() const
{
    const LaneLayout layout = lane();
    RangeSet offsets;
    const Track track = trackOf(context().world(), group(), layout.partition);
    for (const HeldRecord& each :
         heldRecords(context().world(), group(), layout.partition, RangeSet({Offset{0}, track.log.end}))) {
        offsets.add(each.record.offset);
    }
    if (context().showsOnlyWhatKafkaKnows()) {
        return tr("Kafka cannot see this");
    }
    if (victim()) {
        return tr("Wiped by a crash");
    }
    if (const QString unknown = realMemory(); !unknown.isEmpty()) {
        return unknown;
    }
    const QString position = track.position ? asText(track.position) : tr("none");
    return offsets.empty() ? phrase(tr("Holds nothing; position %1"), position)
                           : phrase(tr("Holds %1; position %2"), Words::offsets(offsets), position);
}

QSize MemoryStrip::minimumSizeHint() const
{
    const Theme& theme = context().theme;
    return {theme.px(240), 4 * theme.smallestText() + theme.px(18)};
}

std::optional<ConsumerId> MemoryStrip::victim() const
{
    const TopicPartition partition{log().stage().topic(), log().stage().lanes().front()};
    const std::optional<ConsumerId> keeper = keeperOf(context().world(), group(), partition);
    return keeper && memoryOf(context().world(), *keeper).isDead() ? keeper : std::nullopt;
}

QString MemoryStrip::realMemory() const
{
    const World& world = context().world();
    const std::optional<ConsumerId> keeper = keeperOf(world, group(), lane().partition);
    return keeper && isReal(world, *keeper) ? RealClientText::memory(world, *keeper).first() : QString();
}

std::vector<HeldRecord> MemoryStrip::held(const LaneLayout& lane) const
{
    return heldRecords(context().world(), group(), lane.partition, cellsOf(lane));
}

void MemoryStrip::noticeACrash()
{
    const bool isAlive = !victim();
    if (isAlive) {
        m_lastHeld = held(lane());
        m_wiped = 1;
    } else if (m_wasAlive && context().animates()) {
        m_wiped = 0;
        context().view->motionClock().requestFrame();
    }
    m_wasAlive = isAlive;
}

void MemoryStrip::advance(Millis elapsed)
{
    constexpr double millisToWipe = 700;
    if (m_wiped < 1) {
        m_wiped = std::min(m_wiped + static_cast<double>(elapsed.count()) / millisToWipe, 1.0);
        context().view->motionClock().requestFrame();
        update();
    }
}

void MemoryStrip::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), context().theme.colours.card);
    const Marks marks(painter, metrics());
    const LaneLayout layout = lane();
    if (victim() && !context().showsOnlyWhatKafkaKnows()) {
        paintWipe(painter, layout);
        return;
    }
    if (const QString unknown = realMemory(); !unknown.isEmpty()) {
        marks.fittedText(rect(), metrics().flagFont, context().theme.colours.muted, unknown);
        return;
    }
    RangeSet taken;
    for (const HeldRecord& each : held(layout)) {
        if (!taken.contains(each.record.offset) && !awaits(Trip::Kind::Poll, {each.partition, each.record.offset})) {
            paintRecord(painter, layout, each);
        }
        taken.add(each.record.offset);
    }
    paintUncommitted(painter, layout, taken);
    paintFolds(marks, layout);
    if (!log().withheld().contains(Spoiler::Position)) {
        paintPosition(painter, layout);
    }
}

void MemoryStrip::paintRecord(QPainter& painter, const LaneLayout& lane, const HeldRecord& held) const
{
    const Marks marks(painter, metrics());
    const Colours& colours = context().theme.colours;
    const World& world = context().world();
    const QRectF box = cell(lane, held.record.offset);
    const QRectF face = Marks::faceOf(box);
    if (held.state == HeldRecord::State::FetchedAhead) {
        marks.tile(box, colours.inset);
        marks.cellText(box, metrics().offsetFont, Words::tile(held.record.offset), tr("fetched ahead"), colours.muted);
        return;
    }
    marks.tile(box, context().tintOf(held.record.key));
    marks.recordText(box, held.record, colours.ink);
    if (held.record.poison) {
        marks.stamp(box, Marks::Stamp::Poison);
    }
    const QRectF under(face.left(), face.bottom() + 2, face.width(), height() - face.bottom() - 2);
    const bool isPassed =
        lane.tracks.front().bookmark > held.record.offset && !log().withheld().contains(Spoiler::Hatching);
    if (isPassed) {
        painter.setPen(QPen(colours.harm, 2, Qt::DashLine));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(face.adjusted(1, 1, -1, -1), 8, 8);
    }
    if (held.holder != keeperOf(world, group(), lane.partition)) {
        marks.fittedText(under, metrics().noteFont, colours.caution, phrase(tr("in %1"), nameOf(world, held.holder)));
    } else if (held.state == HeldRecord::State::InHand) {
        const QRectF bar(under.left(), under.top() + metrics().theme.px(3), under.width(), metrics().theme.px(6));
        painter.fillRect(bar, colours.border);
        painter.fillRect(QRectF(bar.topLeft(), QSizeF(bar.width() * held.done, bar.height())),
                         context().colourOf(group()));
    } else if (isPassed) {
        // Clear of the position's triangle.
        const QRectF room = under.adjusted(0, 0, -metrics().keyFont.pixelSize() * 0.5, 0);
        QFont font = metrics().noteFont;
        const bool fits = Marks::condense(font, tr("committed early"), room.width());
        marks.fittedText(room, metrics().noteFont, colours.harm, fits ? tr("committed early") : tr("committed"));
    }
}

void MemoryStrip::paintUncommitted(QPainter& painter, const LaneLayout& lane, const RangeSet& taken) const
{
    const Marks marks(painter, metrics());
    const Colours& colours = context().theme.colours;
    const World& world = context().world();
    const TrackMarks track = trackMarks(world, group(), lane.partition, lane.axis.visible());
    // What an earlier process did is in the world, and in nobody's memory.
    const RangeSet done =
        uncommittedWork(track, lane.tracks.front().bookmark).within({Offset{0}, track.position.value_or(Offset{0})});
    RangeSet shown;
    const RangeSet cells = log().withheld().contains(Spoiler::Hatching) ? RangeSet() : cellsOf(lane).without(taken);
    for (const OffsetRange range : cells.ranges()) {
        for (Offset offset = range.begin; offset < range.end; offset = offset + 1) {
            if (done.contains(offset) && !awaits(Trip::Kind::Poll, {lane.partition, offset})) {
                shown.add(offset);
            }
        }
    }
    const auto paintBox = [&](const QRectF& box) {
        const QRectF face = QRectF(Marks::faceOf(box)).adjusted(0.5, 0.5, -0.5, -0.5);
        painter.setPen(QPen(colours.cautionBorder, 1.5, Qt::DashLine));
        painter.setBrush(colours.cautionFill);
        painter.drawRoundedRect(face, 8, 8);
        const QPointF half(0, metrics().noteFont.pixelSize() * 0.65);
        const QRectF words = face.adjusted(3, 0, -3, 0);
        if (metrics().isCramped(box.width())) {
            marks.fittedText(words, metrics().noteFont, colours.caution, tr("done"));
            return;
        }
        marks.fittedText(words.translated(-half), metrics().noteFont, colours.caution, tr("done, not"));
        marks.fittedText(words.translated(half), metrics().noteFont, colours.caution, tr("committed"));
    };
    for (const OffsetRange run : shown.ranges()) {
        // Narrow cells share one box, which has room for the words.
        const std::int64_t stride = metrics().isCramped(cell(lane, run.begin).width()) ? run.size() : 1;
        for (Offset offset = run.begin; offset < run.end; offset = offset + stride) {
            paintBox(cell(lane, offset).united(cell(lane, offset + (stride - 1))));
        }
    }
}

void MemoryStrip::paintFolds(const Marks& marks, const LaneLayout& lane) const
{
    for (const OffsetRange fold : lane.axis.folds()) {
        const QRectF box = cell(lane, fold.begin).united(cell(lane, fold.end - 1));
        const auto count = std::ssize(heldRecords(context().world(), group(), lane.partition, RangeSet(fold)));
        if (count > 0 && box.width() >= lane.axis.pitch * 0.6) {
            marks.fold(box, count);
        }
    }
}

void MemoryStrip::paintPosition(QPainter& painter, const LaneLayout& lane) const
{
    const Marks marks(painter, metrics());
    const World& world = context().world();
    const Track track = trackOf(world, group(), lane.partition);
    const QRectF tiles = cell(lane, Offset{0});
    const QFont& font = metrics().keyFont;
    if (!lane.tracks.front().positionX || !track.position) {
        if (held(lane).empty() && !context().showsOnlyWhatKafkaKnows()) {
            const bool isLoose = wireOf(world, group(), lane.partition).state != Wire::State::Live;
            marks.text(
                {lane.axis.left, tiles.top(), 0, tiles.height()}, Qt::AlignLeft, font, context().theme.colours.muted,
                isLoose ? tr("nobody is reading this partition") : tr("no position yet: the first poll finds one"));
        }
        return;
    }
    const double x = std::max(*lane.tracks.front().positionX, font.pixelSize() * 0.6);
    const QRectF row(0, tiles.bottom() + 2, width(), font.pixelSize() + metrics().theme.px(10));
    const QColor colour = context().colourOf(group());
    marks.position(x, row, colour);
    const double left = x + row.height() * 0.5;
    for (const QString& words :
         {phrase(tr("position: next poll starts at %1"), track.position), phrase(tr("position %1"), track.position)}) {
        if (left + Marks::width(font, words) <= width()) {
            marks.text(row.translated(left, 0), Qt::AlignLeft, font, colour, words);
            return;
        }
    }
}

void MemoryStrip::paintWipe(QPainter& painter, const LaneLayout& lane) const
{
    const Marks marks(painter, metrics());
    const Colours& colours = context().theme.colours;
    const double edge = width() * m_wiped;
    for (const HeldRecord& each : m_lastHeld) {
        if (cell(lane, each.record.offset).right() > edge) {
            paintRecord(painter, lane, each);
        }
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours.harmFill);
    painter.drawRoundedRect(QRectF(0, 0, edge, height()), 8, 8);
    if (m_wiped < 1) {
        painter.fillRect(QRectF(edge - 2, 0, 4, height()), colours.harm);
        return;
    }
    QFont font = metrics().flagFont;
    font.setWeight(QFont::DemiBold);
    marks.fittedText(rect(), font, colours.harm, tr("Wiped: what it had polled and its position are gone"));
}

} // namespace offsetlab
