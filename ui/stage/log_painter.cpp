#include "ui/stage/log_painter.h"

#include "core/views/directory.h"
#include "ui/kit/round_step.h"
#include "ui/text/words.h"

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
        paintExpired();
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
    paintLastStable();
    paintSelection();
}

void LogPainter::paintTitle() const
{
    QFont font = m_metrics.offsetFont;
    font.setWeight(QFont::Bold);
    const QString title = phrase(tr("P%1"), number(m_lane.partition.partition));
    m_marks.text(m_lane.title, Qt::AlignLeft, font, m_colours.ink, title);
    const QRectF rest = m_lane.title.adjusted(Marks::width(font, title) + m_metrics.theme.px(5), 0, 0, 0);
    if (brokerSettingsOf(m_world).count > 1 && m_metrics.density != Density::Overlaid) {

        const QString inFull = phrase(tr("broker %1"), m_log.leader);
        m_marks.text(rest, Qt::AlignLeft, m_metrics.noteFont, m_colours.muted,
                     Marks::width(m_metrics.noteFont, tr("broker 0")) + Marks::width(font, tr("P0 "))
                             <= m_lane.title.width()
                         ? inFull
                         : phrase(tr("b%1"), m_log.leader));
    }
}

void LogPainter::paintExpired() const
{
    const OffsetRange inView = m_lane.axis.visible();
    for (Offset offset = inView.begin; offset < std::min(m_log.offsets.begin, inView.end); offset = offset + 1) {
        const QRectF cell = m_lane.cell(offset);
        m_painter.setOpacity(std::clamp(static_cast<double>(offset) + 1 - m_lane.shownStart, 0.0, 1.0));
        m_marks.tile(cell, m_colours.border);
        m_painter.setOpacity(1);
        m_marks.expiredTile(cell);
        if (m_offsetFont) {
            QFont font = *m_offsetFont;
            font.setWeight(QFont::Normal);
            m_marks.cellText(cell, font, asText(offset), {}, m_colours.faded);
        }
    }
}

void LogPainter::paintCells() const
{

    for (Offset offset = m_visible.begin; offset < m_visible.end; offset = offset + 1) {
        const LogCell stored = logCellAt(m_world, m_lane.partition, offset);
        const std::optional<Record>& record = stored.record;
        const double arrival = std::clamp(m_lane.shownEnd - static_cast<double>(offset), 0.0, 1.0);
        m_painter.setOpacity(arrival * (record && isDimmed(*record) ? 0.25 : 1));
        if (!record) {
            m_marks.gap(m_lane.cell(offset), m_offsetFont, asText(offset));
        } else if (record->isMarker()) {
            m_marks.marker(m_lane.cell(offset), m_offsetFont, asText(offset), record->kind);
        } else {
            paintRecord(stored);
        }
    }
    m_painter.setOpacity(1);
}

void LogPainter::paintRecord(const LogCell& stored) const
{
    using enum Marks::Stamp;
    const Record& record = *stored.record;
    const QRectF cell = m_lane.cell(record.offset);
    const bool aborted = stored.isAborted;
    m_marks.tile(cell, aborted ? m_colours.grid : m_tints.of(record.key));
    if (m_offsetFont) {
        const QString key = m_metrics.density == Density::Full ? Words::payload(record.key) : QString();
        m_marks.cellText(cell, *m_offsetFont, asText(record.offset), key, aborted ? m_colours.muted : m_colours.ink);
    }
    for (const auto& [applies, stamp] :
         {std::pair(aborted, Aborted), std::pair(stored.isInOpenTransaction, Open),
          std::pair(record.isTombstone(), Tombstone), std::pair(record.poison, Poison)}) {
        if (applies) {
            m_marks.stamp(cell, stamp);
        }
    }
}

void LogPainter::paintLastStable() const
{
    if (!m_log.hasOpenTransaction()) {
        return;
    }
    const Offset stable = m_log.lastStable;
    const QRectF cell(m_lane.axis.pinnedX(stable), m_lane.cells.top(), 0, m_lane.cells.height());
    m_marks.barrier(cell);
    if (m_metrics.density <= Density::Slim) {
        const QString label = phrase(tr("last stable %1"), stable);
        const double width = Marks::width(m_metrics.noteFont, label) + m_metrics.theme.px(10);
        m_marks.tag({std::min(cell.left() - 2, m_lane.brackets.right() - width), m_lane.brackets.top(), width,
                     m_lane.brackets.height() - m_metrics.theme.px(3)},
                    m_metrics.noteFont, m_colours.card, m_colours.ink, label);
    }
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
        const QColor tint = record->isMarker() ? m_colours.faint : m_tints.of(record->key);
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
    for (Offset offset{(number(m_visible.begin) + step - 1) / step * step}; offset < m_visible.end;
         offset = offset + step) {
        const QRectF cell = m_lane.cell(offset);
        if (cell.left() + labelWidth + 3 <= end) {
            m_painter.fillRect(QRectF(std::round(cell.left()), cell.top(), 1, cell.height()), m_colours.muted);
            m_marks.text(cell.translated(3, 0), Qt::AlignLeft, font, m_colours.ink, asText(offset));
        }
    }
}

void LogPainter::paintLatest() const
{
    const double x = m_lane.axis.x(m_lane.shownEnd);
    const QRectF cell(std::clamp(x, m_lane.axis.left, m_lane.axis.right), m_lane.cells.top(),
                      m_lane.cells.right() - m_lane.axis.right, m_lane.cells.height());
    const QString offset =
        asText(m_log.offsets.end) + (x > m_lane.axis.right + m_lane.axis.pitch ? QStringLiteral("›") : QString());
    const bool isFull = m_metrics.density == Density::Full;
    QString beside = isFull ? QString() : tr("latest");
    if (m_metrics.density == Density::Overlaid) {
        beside = phrase(tr("latest %1"), offset);
    } else {
        QFont font = m_metrics.flagFont;
        font.setWeight(QFont::Medium);
        m_marks.tile(cell, m_colours.inset);
        m_marks.cellText(cell, font, offset, isFull ? tr("latest") : QString(), m_colours.muted);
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
    const bool hasNotes = m_metrics.density <= Density::Slim;
    const QRectF notes = m_lane.brackets.adjusted(0, 0, 0, -m_metrics.theme.px(4));
    const double gap = m_metrics.theme.px(8);
    double free = hasNotes ? paintEarliest() : notes.right();
    const bool foretells = !m_withheld.contains(Spoiler::Countdowns);
    bool first = true;
    for (Offset offset = m_visible.begin; offset < m_visible.end; first = false) {
        const LogSegment segment = logSegmentAt(m_world, m_lane.partition, offset);
        const double left = m_lane.axis.pinnedX(segment.offsets.begin);
        const double right = m_lane.axis.pinnedX(segment.offsets.end);
        const bool soon = foretells && segment.deletedAt - timeOf(m_world) <= 3s;
        if (right - left >= 4) {
            m_marks.bracket({QPointF(left, m_lane.brackets.top()), QPointF(right, m_lane.brackets.bottom())},
                            soon ? m_colours.harm : m_colours.faint);
        }
        // The oldest segment's countdown matters most, so it may run on over its neighbours.
        const QString note = foretells ? countdown(segment, first) : QString();
        const double start = first ? std::max(left + 2, free) : left + 2;
        const double end = start + Marks::width(m_metrics.noteFont, note);
        if (hasNotes && !note.isEmpty() && start >= free && end <= (first ? notes.right() : right)) {
            m_marks.text({QPointF(start, notes.top()), notes.bottomRight()}, Qt::AlignLeft, m_metrics.noteFont,
                         soon ? m_colours.harm : m_colours.muted, note);
            free = end + gap;
        }
        offset = std::max(segment.offsets.end, m_lane.axis.cellAt(left + 4));
    }
}

/// Returns the x from which the row is still free.
double LogPainter::paintEarliest() const
{
    const QRectF notes = m_lane.brackets.adjusted(0, 0, 0, -m_metrics.theme.px(4));
    const Offset start = m_log.offsets.begin;
    const double x = m_lane.axis.pinnedX(start);
    if (start > Offset{0} && x - notes.left() > Marks::width(m_metrics.noteFont, tr("expired")) + 4) {
        m_marks.text(notes.translated(2, 0), Qt::AlignLeft, m_metrics.noteFont, m_colours.muted, tr("expired"));
    }
    if (m_withheld.contains(Spoiler::Earliest)) {
        return x;
    }
    const bool inView = m_lane.axis.x(start) >= m_lane.axis.left - 1;
    QString label = inView && m_offsetFont ? tr("earliest") : phrase(tr("earliest %1"), start);
    if (!inView) {
        label.prepend(u'‹');
    }
    QFont font = m_metrics.noteFont;
    font.setWeight(QFont::DemiBold);
    m_marks.text({QPointF(x + 2, notes.top()), notes.bottomRight()}, Qt::AlignLeft, font, m_colours.ink, label);
    return x + 2 + Marks::width(font, label) + m_metrics.theme.px(8);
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

bool LogPainter::isDimmed(const Record& record) const
{
    return m_selected != nullptr && m_selected->record && !m_selected->record->key.isNull()
           && m_selected->record->key != record.key;
}

} // namespace offsetlab
