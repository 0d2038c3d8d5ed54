#include "ui/stage/log_painter.h"

#include "core/views/directory.h"
#include "ui/kit/round_step.h"
#include "ui/text/words.h"

#include <set>

namespace offsetlab {
namespace {

using namespace std::chrono_literals;
using Density = LaneMetrics::Density;

/// Narrower cells than this merge into bands.
constexpr double narrowestCell = 5;

} // namespace

LogPainter::LogPainter(QPainter& painter, const LaneMetrics& metrics, const LaneLayout& lane, const World& world,
                       const ViewState& view, const KeyTints& tints, const Spoilers& withheld)
    : m_painter(painter)
    , m_marks(painter, metrics)
    , m_metrics(metrics)
    , m_colours(metrics.theme.colours)
    , m_lane(lane)
    , m_world(world)
    , m_tints(tints)
    , m_withheld(withheld)
    , m_log(laneOf(world, lane.partition))
    , m_selected(view.selected<SelectedRecord>())
    , m_visible{std::max(lane.axis.visible().begin, m_log.offsets.begin),
                std::min(lane.axis.visible().end, m_log.offsets.end)}
    , m_offsetFont(fontThatFits())
{
}

void LogPainter::paint() const
{
    paintTitle();
    paintSegments();
    m_painter.save();
    m_painter.setClipRect(
        QRectF(QPointF(m_lane.axis.left, m_lane.bounds.top()), QPointF(m_lane.axis.right + 1, m_lane.bounds.bottom())),
        Qt::IntersectClip);
    if (m_lane.axis.pitch >= narrowestCell) {
        paintCells();
    } else {
        paintBands();
    }
    if (!m_offsetFont && m_metrics.density != Density::Overlaid) {
        paintRuler();
    }
    m_painter.restore();
    // Over the cells, since it slides off a record as that arrives.
    if (!m_withheld.contains(Spoiler::Latest)) {
        paintLatest();
    }
    paintBarriers();
    paintSelection();
}

void LogPainter::paintTitle() const
{
    if (m_metrics.isCloseUp) {
        return;
    }
    QFont font = m_metrics.offsetFont;
    font.setWeight(QFont::Bold);
    const QString title = phrase(tr("P%1"), number(m_lane.partition.partition));
    m_marks.text(m_lane.title, Qt::AlignLeft, font, m_colours.ink, title);
    const QRectF rest = m_lane.title.adjusted(Marks::width(font, title) + m_metrics.theme.px(5), 0, 0, 0);
    if (!m_log.leader && m_metrics.density != Density::Overlaid) {
        m_marks.fittedText(rest, m_metrics.noteFont, m_colours.harm, tr("down"));
    } else if (brokerSettingsOf(m_world).count > 1 && m_metrics.density != Density::Overlaid) {
        const QString inFull = phrase(tr("broker %1"), m_log.leader);
        m_marks.text(rest, Qt::AlignLeft, m_metrics.noteFont, m_colours.muted,
                     Marks::width(m_metrics.noteFont, tr("broker 0")) + Marks::width(font, tr("P0 "))
                             <= m_lane.title.width()
                         ? inFull
                         : phrase(tr("b%1"), m_log.leader));
    }
}

void LogPainter::paintCells() const
{
    const RangeSet cells = m_lane.axis.cells().within({Offset{0}, m_log.offsets.end});
    for (const OffsetRange range : cells.ranges()) {
        for (Offset offset = range.begin; offset < range.end; offset = offset + 1) {
            offset < m_log.offsets.begin ? paintExpired(offset) : paintCell(offset);
        }
    }
    m_painter.setOpacity(1);
    for (const OffsetRange fold : m_lane.axis.folds()) {
        const QRectF cell = m_lane.cell(fold.begin).united(m_lane.cell(fold.end - 1));
        if (cell.width() >= m_lane.axis.pitch * 0.6 && fold.size() > 1) {
            m_marks.fold(cell, fold.size());
        }
    }
}

void LogPainter::paintExpired(Offset offset) const
{
    const QRectF cell = m_lane.cell(offset);
    m_painter.setOpacity(std::clamp(static_cast<double>(offset) + 1 - m_lane.shownStart, 0.0, 1.0));
    m_marks.tile(cell, m_colours.border);
    m_painter.setOpacity(1);
    m_marks.expiredTile(cell);
    if (std::optional<QFont> font = fontFor(cell)) {
        font->setWeight(QFont::Normal);
        const QString word =
            logCellAt(m_world, m_lane.partition, offset).wasDeletedOnRequest ? tr("deleted") : tr("expired");
        QFont note = m_metrics.noteFont;
        const bool fits = m_metrics.density == Density::Full && Marks::condense(note, word, cell.width() * 0.85 - 4);
        m_marks.cellText(cell.adjusted(cell.width() * 0.07, 0, -cell.width() * 0.07, 0), *font, Words::tile(offset),
                         fits ? word : QString(), m_colours.faded);
    }
}

void LogPainter::paintCell(Offset offset) const
{
    const LogCell stored = logCellAt(m_world, m_lane.partition, offset);
    const std::optional<Record>& record = stored.record;
    const QRectF cell = m_lane.cell(offset);
    const double arrival = std::clamp(m_lane.shownEnd - static_cast<double>(offset), 0.0, 1.0);
    m_painter.setOpacity(arrival * (record && isDimmed(*record) ? 0.25 : 1) * (stored.isUnreplicated ? 0.6 : 1));
    if (!record) {
        m_marks.gap(cell, fontFor(cell), Words::tile(offset));
    } else if (record->isMarker()) {
        m_marks.marker(cell, fontFor(cell), Words::tile(offset), record->kind);
    } else {
        paintRecord(stored);
    }
}

void LogPainter::paintRecord(const LogCell& stored) const
{
    using enum Marks::Stamp;
    const Record& record = *stored.record;
    const QRectF cell = m_lane.cell(record.offset);
    const bool aborted = stored.isAborted;
    m_marks.tile(cell, aborted ? m_colours.grid : m_tints.of(record.key, m_colours));
    const QColor& ink = aborted ? m_colours.muted : m_colours.ink;
    if (const std::optional<QFont> font = fontFor(cell); font && m_metrics.isCloseUp && font == m_metrics.offsetFont) {
        m_marks.recordText(cell, record, ink);
    } else if (font) {
        // A student who has typed a line into the console producer looks for that line.
        const bool showsValue = record.isReal() && record.key.isNull();
        const QString note =
            m_metrics.density == Density::Full ? Words::payload(showsValue ? record.value : record.key) : QString();
        m_marks.cellText(cell, *font, Words::tile(record.offset), note, ink,
                         showsValue ? Qt::ElideRight : Qt::ElideLeft);
    }
    for (const auto& [applies, stamp] :
         {std::pair(aborted, Aborted), std::pair(stored.isInOpenTransaction, Open),
          std::pair(record.isTombstone(), Tombstone), std::pair(record.poison, Poison),
          std::pair(stored.isUnreplicated, Unreplicated), std::pair(stored.original.has_value(), Copy)}) {
        if (applies) {
            m_marks.stamp(cell, stamp);
        }
    }
}

/// Where consumers must stop short of the log end, if anywhere, and what that place is called.
std::optional<std::pair<Offset, QString>> LogPainter::barrier() const
{
    if (m_log.highWatermark < m_log.offsets.end) {
        return std::pair(m_log.highWatermark, phrase(tr("high watermark %1"), m_log.highWatermark));
    }
    return m_log.hasOpenTransaction()
               ? std::optional(std::pair(m_log.lastStable, phrase(tr("last stable %1"), m_log.lastStable)))
               : std::nullopt;
}

void LogPainter::paintBarriers() const
{
    const auto named = barrier();
    if (!named) {
        return;
    }
    for (const Offset offset : std::set{m_log.lastStable, named->first}) {
        m_marks.barrier({m_lane.axis.pinnedX(offset), m_lane.cells.top(), 0, m_lane.cells.height()});
    }
    if (m_metrics.density <= Density::Slim) {
        m_marks.tag(barrierTag(), m_metrics.noteFont, m_colours.card, m_colours.ink, named->second);
    }
}

QRectF LogPainter::barrierTag() const
{
    const auto named = barrier();
    if (!named) {
        return {};
    }
    const double width = Marks::width(m_metrics.noteFont, named->second) + m_metrics.theme.px(10);
    return {std::min(m_lane.axis.pinnedX(named->first) - 2, m_lane.brackets.right() - width), m_lane.brackets.top(),
            width, m_lane.brackets.height() - m_metrics.theme.px(3)};
}

/// Above the cells, unless it would run into something. Returns the x from which the row is still free.
double LogPainter::writeNote(double left, double limit, const QFont& font, const QColor& colour,
                             const QString& words) const
{
    const QRectF box(left, m_lane.brackets.top(), Marks::width(font, words),
                     m_lane.brackets.height() - m_metrics.theme.px(4));
    if (words.isEmpty() || box.right() > limit || box.intersects(barrierTag())) {
        return left;
    }
    m_marks.text(box, Qt::AlignLeft, font, colour, words);
    return box.right() + m_metrics.theme.px(8);
}

// One row of pixels, stretched, costs a fraction of hundreds of thin rectangles.
void LogPainter::paintBands() const
{
    constexpr int bandWidth = 3;
    const int left = qRound(m_lane.axis.pinnedX(m_visible.begin));
    const int width = qRound(m_lane.axis.pinnedX(m_visible.end)) - left;
    if (m_visible.empty() || width <= 0) {
        return;
    }
    QImage row(width, 1, QImage::Format_ARGB32_Premultiplied);
    row.fill(Qt::transparent);
    for (int x = 0; x < width; x += bandWidth) {
        const Offset offset = std::clamp(m_lane.axis.cellAt(left + x), m_visible.begin, m_visible.end - 1);
        const std::optional<Record> record = logCellAt(m_world, m_lane.partition, offset).record;
        if (!record) {
            continue;
        }
        const QColor tint = record->isMarker() ? m_colours.faint : m_tints.of(record->key, m_colours);
        const QRgb pixel = qPremultiply(withAlpha(tint, isDimmed(*record) ? 0.25 : 1).rgba());
        for (int column = x; column < std::min(x + bandWidth, width); ++column) {
            row.setPixel(column, 0, pixel);
        }
    }
    m_painter.drawImage(QRectF(left, m_lane.cells.top(), width, m_lane.cells.height()).toRect(), row);
}

// Where cells cannot hold their own offsets, round ones are written across them.
void LogPainter::paintRuler() const
{
    QFont font = m_metrics.flagFont;
    font.setWeight(QFont::DemiBold);
    const double labelWidth = Marks::width(font, widestLike(m_log.offsets.end));
    const std::int64_t step = roundStep(labelWidth * 1.5 / m_lane.axis.pitch);
    const double end = m_lane.axis.pinnedX(m_visible.end);
    const RangeSet unfolded = m_lane.axis.cells().within(m_visible);
    for (const OffsetRange range : unfolded.ranges()) {
        for (Offset offset{(number(range.begin) + step - 1) / step * step}; offset < range.end;
             offset = offset + step) {
            const QRectF cell = m_lane.cell(offset);
            if (cell.left() + labelWidth + 3 <= end) {
                m_painter.fillRect(QRectF(std::round(cell.left()), cell.top(), 1, cell.height()), m_colours.muted);
                m_marks.text(cell.translated(3, 0), Qt::AlignLeft, font, m_colours.ink, Words::tile(offset));
            }
        }
    }
}

void LogPainter::paintLatest() const
{
    const double x = m_lane.axis.x(m_lane.shownEnd);
    const QRectF cell = m_lane.latest(x);
    const QString offset =
        Words::tile(m_log.offsets.end) + (x > m_lane.axis.right + m_lane.axis.pitch ? QStringLiteral("›") : QString());
    const bool isFull = m_metrics.density == Density::Full;
    // To Kafka's clients, the latest offset is the high watermark.
    const QString name = m_log.highWatermark < m_log.offsets.end ? tr("end") : tr("latest");
    QString beside = isFull ? QString() : name;
    if (m_metrics.density == Density::Overlaid) {
        beside = phrase(tr("%1 %2"), name, offset);
    } else {
        QFont font = m_metrics.isCloseUp ? m_metrics.offsetFont : m_metrics.flagFont;
        font.setWeight(QFont::Medium);
        Marks::condense(font, offset, cell.width() - 6);
        m_marks.tile(cell, m_colours.inset);
        m_marks.cellText(cell, font, offset, isFull ? name : QString(), m_colours.muted);
    }
    if (cell.right() + Marks::width(m_metrics.noteFont, beside) < m_lane.cells.right()) {
        m_marks.text(cell.translated(cell.width() + 2, 0), Qt::AlignLeft, m_metrics.noteFont, m_colours.muted, beside);
    }
}

void LogPainter::paintSegments() const
{
    if (m_metrics.density == Density::Overlaid) {
        return;
    }
    const double rowEnd = m_lane.brackets.right();
    double free = m_metrics.density <= Density::Slim ? paintEarliest() : rowEnd;
    const bool foretells = !m_withheld.contains(Spoiler::Countdowns);
    // The oldest one's countdown is all that a beginner needs of segments.
    const bool showsEach = m_lane.showsDetail || settingsOf(m_world, m_lane.partition.topic).compacts();
    bool first = true;
    for (Offset offset = m_visible.begin; offset < m_visible.end && (first || showsEach); first = false) {
        const LogSegment segment = logSegmentAt(m_world, m_lane.partition, offset);
        const double left = m_lane.axis.pinnedX(segment.offsets.begin);
        const double right = m_lane.axis.pinnedX(segment.offsets.end);
        const bool soon = foretells && segment.deletedAt - timeOf(m_world) <= 3s;
        if (right - left >= 4 && (showsEach || soon)) {
            m_marks.bracket({QPointF(left, m_lane.brackets.top()), QPointF(right, m_lane.brackets.bottom())},
                            soon ? m_colours.harm : m_colours.faint);
        }
        // The oldest segment's countdown matters most, so it may run on over its neighbours.
        if (const double start = first ? std::max(left + 2, free) : left + 2; foretells && start >= free) {
            free = writeNote(start, first ? rowEnd : right, m_metrics.noteFont, soon ? m_colours.harm : m_colours.muted,
                             countdown(segment, first));
        }
        offset = std::max(segment.offsets.end, m_lane.axis.cellAt(left + 4));
    }
}

/// Returns the x from which the row is still free.
double LogPainter::paintEarliest() const
{
    const Offset start = m_log.offsets.begin;
    const double x = m_lane.axis.pinnedX(start);
    if (m_withheld.contains(Spoiler::Earliest)) {
        return x;
    }
    const bool hasCell = m_offsetFont && m_lane.axis.cells().contains(start) && !Words::isAbridged(start);
    QString label = hasCell ? tr("earliest") : phrase(tr("earliest %1"), start);
    if (m_lane.axis.x(start) < m_lane.axis.left - 1) {
        label.prepend(u'‹');
    }
    QFont font = m_metrics.noteFont;
    font.setWeight(QFont::DemiBold);
    return writeNote(x + m_metrics.theme.px(4), m_lane.brackets.right(), font, m_colours.ink, label);
}

QString LogPainter::countdown(const LogSegment& segment, bool inFull) const
{
    const Millis time = segment.deletedAt;
    if (time == never && settingsOf(m_world, m_lane.partition.topic).compacts()) {
        switch (segment.state) {
        case LogSegment::State::Active: return tr("active");
        case LogSegment::State::Dirty: return tr("dirty");
        case LogSegment::State::Compacted: return tr("compacted");
        }
    }
    if (time == never) {
        const bool bySize = settingsOf(m_world, m_lane.partition.topic).retentionBytes != unlimitedBytes;
        return inFull && bySize ? tr("segment goes when the log outgrows its size") : QString();
    }
    const QString left = Words::duration(roundUp(time - timeOf(m_world), 1s));
    // Each new record puts off the end of the active segment.
    if (segment.state == LogSegment::State::Active) {
        return phrase(inFull ? tr("segment expires in %1 or later") : tr("in %1 or later"), left);
    }
    return inFull ? phrase(tr("segment expires in %1"), left) : phrase(tr("in %1"), left);
}

void LogPainter::paintSelection() const
{
    if (m_selected != nullptr && m_selected->partition == m_lane.partition) {
        const QRectF cell = m_lane.cell(m_selected->offset);
        if (cell.left() >= m_lane.axis.left - 1 && cell.left() < m_lane.axis.right) {
            m_painter.setPen(QPen(m_colours.ink, 2));
            m_painter.setBrush(Qt::NoBrush);
            m_painter.drawRoundedRect(cell, 5, 5);
        }
    }
}

std::optional<QFont> LogPainter::fontThatFits() const
{
    QFont font = m_metrics.offsetFont;
    const QString widest = widestLike(m_log.offsets.end);
    const double room = m_lane.axis.pitch * 0.86 - 2;
    const int size = static_cast<int>(font.pixelSize() * std::min(1.0, room / Marks::width(font, widest)));
    font.setPixelSize(std::max(size, std::min(font.pixelSize(), m_metrics.theme.textPx(12))));
    const bool fits = Marks::condense(font, widest, room);
    return fits && m_metrics.density != Density::Overlaid ? std::optional(font) : std::nullopt;
}

std::optional<QFont> LogPainter::fontFor(const QRectF& cell) const
{
    const double slack = m_lane.axis.pitch * 0.15;
    const bool isWhole = cell.width() >= m_lane.axis.pitch - slack && cell.left() >= m_lane.axis.left - slack
                         && cell.right() <= m_lane.axis.right + slack;
    return isWhole ? m_offsetFont : std::nullopt;
}

bool LogPainter::isDimmed(const Record& record) const
{
    return !m_metrics.isCloseUp && m_selected != nullptr && m_selected->record && !m_selected->record->key.isNull()
           && m_selected->record->key != record.key;
}

} // namespace offsetlab
