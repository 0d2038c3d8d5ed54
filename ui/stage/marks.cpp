#include "ui/stage/marks.h"

#include "ui/kit/shaped_text.h"
#include "ui/kit/sprite.h"
#include "ui/text/words.h"

#include <QPainterPath>

namespace offsetlab {
namespace {

double cornerOf(const QRectF& face)
{
    return std::min(std::min(face.width(), face.height()) / 6, 9.0);
}

} // namespace

Marks::Marks(QPainter& painter, const LaneMetrics& metrics)
    : m_painter(painter)
    , m_metrics(metrics)
    , m_colours(metrics.theme.colours)
{
    painter.setRenderHint(QPainter::Antialiasing);
}

QRect Marks::faceOf(const QRectF& cell)
{
    const double gap = std::clamp(std::round(cell.width() / 13), 1.0, 8.0);
    return {qRound(cell.left() + gap / 2), qRound(cell.top()), static_cast<int>(cell.width() - gap + 0.01),
            qRound(cell.height())};
}

void Marks::tile(const QRectF& cell, const QColor& tint) const
{
    const auto draw = [&tint](QPainter& painter, const QRectF& box) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(tint);
        painter.drawRoundedRect(box, cornerOf(box), cornerOf(box));
    };
    Sprite{Sprite::Shape::Tile, tint, draw}.paint(m_painter, faceOf(cell));
}

void Marks::expiredTile(const QRectF& cell) const
{
    const auto draw = [this](QPainter& painter, const QRectF& box) {
        const QRectF face = box.adjusted(0.5, 0.5, -0.5, -0.5);
        painter.setPen(QPen(m_colours.faint, 1, Qt::DashLine));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(face, cornerOf(face), cornerOf(face));
    };
    Sprite{Sprite::Shape::ExpiredTile, m_colours.faint, draw}.paint(m_painter, faceOf(cell));
}

void Marks::gap(const QRectF& cell, const std::optional<QFont>& font, const QString& offset) const
{
    const QRectF face = faceOf(cell);
    m_painter.fillRect(QRectF(face.left(), face.bottom() - 2, face.width(), 2), m_colours.border);
    if (font) {
        QFont light = *font;
        light.setWeight(QFont::Normal);
        light.setStrikeOut(true);
        text(cell, Qt::AlignCenter, light, m_colours.faint, offset);
    }
}

void Marks::marker(const QRectF& cell, const std::optional<QFont>& font, const QString& offset, RecordKind kind) const
{
    tile(cell, m_colours.muted);
    if (!font) {
        return;
    }
    // Its word is longer than most keys, and would make no sense cut short.
    LaneMetrics smaller = m_metrics;
    const QString note = kind == RecordKind::CommitMarker ? tr("commit") : tr("abort");
    const double share = std::min(1.0, (cell.width() - 5) / 0.8 / width(m_metrics.noteFont, note));
    smaller.noteFont.setPixelSize(std::max(1, static_cast<int>(m_metrics.noteFont.pixelSize() * share)));
    const bool fits = m_metrics.density == LaneMetrics::Density::Full && smaller.noteFont.pixelSize() >= 9;
    Marks(m_painter, smaller).cellText(cell, *font, offset, fits ? note : QString(), m_colours.card);
}

void Marks::stamp(const QRectF& cell, Stamp stamp) const
{
    const QRectF face = QRectF(faceOf(cell)).adjusted(1, 1, -1, -1);
    const double radius = std::min(face.width() / 2, m_metrics.noteFont.pixelSize() * 0.55);
    const QPointF badge = face.topRight() + QPointF(-radius / 2, radius / 2);
    m_painter.setBrush(Qt::NoBrush);
    switch (stamp) {
    case Stamp::Aborted:
        m_painter.setPen(QPen(m_colours.muted, 1.5, Qt::SolidLine, Qt::RoundCap));
        m_painter.drawLine(face.bottomLeft(), face.topRight());
        break;
    case Stamp::Open:
        m_painter.setPen(QPen(m_colours.ink, 1.5, Qt::DotLine));
        m_painter.drawRoundedRect(face, cornerOf(face), cornerOf(face));
        break;
    case Stamp::Unreplicated:
    case Stamp::Stranded:
        m_painter.setPen(stamp == Stamp::Stranded ? QPen(m_colours.harm, 2.5, Qt::DotLine)
                                                  : QPen(m_colours.muted, 1.2, Qt::DashLine));
        m_painter.drawRoundedRect(face, cornerOf(face), cornerOf(face));
        break;
    case Stamp::Copy:
        m_painter.setPen(QPen(m_colours.caution, 2.5));
        m_painter.drawRoundedRect(face, cornerOf(face), cornerOf(face));
        break;
    case Stamp::Tombstone:
        m_painter.setPen(QPen(m_colours.ink, 1.5));
        m_painter.drawRoundedRect(face, cornerOf(face), cornerOf(face));
        m_painter.setBrush(m_colours.card);
        m_painter.drawEllipse(badge, radius * 0.85, radius * 0.85);
        m_painter.drawLine(badge + QPointF(-radius, radius), badge + QPointF(radius, -radius));
        break;
    case Stamp::Poison: {
        m_painter.setPen(QPen(m_colours.harm, 2));
        m_painter.drawRoundedRect(face, cornerOf(face), cornerOf(face));
        m_painter.setBrush(m_colours.harm);
        m_painter.drawEllipse(badge, radius * 0.85, radius * 0.85);
        QFont font = m_metrics.noteFont;
        font.setWeight(QFont::Bold);
        text(QRectF(badge, QSizeF()), Qt::AlignCenter, font, m_colours.card, QStringLiteral("!"));
        break;
    }
    }
}

void Marks::barrier(const QRectF& cell) const
{
    m_painter.fillRect(QRectF(std::round(cell.left()) - 2, cell.top() - m_metrics.bracketHeight, 4,
                              cell.height() + m_metrics.bracketHeight),
                       m_colours.ink);
}

void Marks::paused(const QRectF& row) const
{
    QFont font = m_metrics.noteFont;
    font.setWeight(QFont::Bold);
    const QString words = tr("paused");
    QRectF box = row.adjusted(0, 1, 0, -1);
    tag(box, font, {}, withAlpha(m_colours.muted, 0.16), {});
    box.setLeft(std::max(box.left(), box.right() - width(font, words) - box.height() * 0.5));
    if (condense(font, words, box.width() - 2)) {
        tag(box, font, m_colours.card, m_colours.muted, words);
    }
}

void Marks::cellText(const QRectF& cell, const QFont& font, const QString& offset, const QString& note,
                     const QColor& colour, Qt::TextElideMode elision) const
{
    QFont noteFont = m_metrics.noteFont;
    const double room = cell.width() - 4;
    const QString shown = note.isEmpty() || condense(noteFont, note, room)
                              ? note
                              : QFontMetricsF(noteFont).elidedText(note, elision, room);
    if (shown.isEmpty() || shown == u'…') {
        text(cell, Qt::AlignCenter, font, colour, offset);
        return;
    }
    const double slack = cell.height() - m_metrics.offsetFont.pixelSize() - m_metrics.noteFont.pixelSize();
    const double split = cell.top() + m_metrics.offsetFont.pixelSize() + slack * 0.55;
    text({QPointF(cell.left(), cell.top() + slack * 0.2), QPointF(cell.right(), split)}, Qt::AlignCenter, font, colour,
         offset);
    text({QPointF(cell.left(), split), QPointF(cell.right(), cell.bottom() - slack * 0.3)}, Qt::AlignCenter, noteFont,
         colour, shown);
}

void Marks::recordText(const QRectF& cell, const Record& record, const QColor& colour) const
{
    const QString key = Words::payload(record.key);
    const QString value = record.isTombstone() ? tr("(no value)") : Words::payload(record.value);
    std::vector<std::pair<const QFont*, QString>> lines{
        {&m_metrics.offsetFont, Words::tile(record.offset)}, {&m_metrics.keyFont, key}, {&m_metrics.noteFont, value}};
    if (m_metrics.isCramped(cell.width())) {
        lines.pop_back();
    }
    std::erase_if(lines, [](const auto& line) { return line.second.isEmpty(); });
    double needed = 0;
    for (const auto& [font, words] : lines) {
        needed += font->pixelSize();
    }
    const double lead = std::min((cell.height() - needed) / (static_cast<double>(lines.size()) + 1), 6.0);
    QRectF row = QRectF(faceOf(cell)).adjusted(3, 0, -3, 0);
    row.moveTop(cell.center().y() - (needed + lead * static_cast<double>(lines.size())) / 2);
    for (const auto& [font, words] : lines) {
        row.setHeight(font->pixelSize() + lead);
        fittedText(row, *font, colour, words);
        row.moveTop(row.bottom());
    }
}

void Marks::fold(const QRectF& cell, std::int64_t count) const
{
    const QRectF face = faceOf(cell);
    const QString number = u'+' + Words::count(count);
    QFont font = m_metrics.flagFont;
    font.setWeight(QFont::Medium);
    if (m_metrics.density == LaneMetrics::Density::Overlaid || !condense(font, number, face.width())) {
        return;
    }
    const bool hasTwoLines = m_metrics.density == LaneMetrics::Density::Full;
    const double half = m_metrics.noteFont.pixelSize() * 0.6;
    text(face.translated(0, hasTwoLines ? -half : 0), Qt::AlignCenter, font, m_colours.muted, number);
    if (hasTwoLines) {
        fittedText(face.translated(0, half), m_metrics.noteFont, m_colours.muted, tr("more"));
    }
}

void Marks::bracket(const QRectF& span, const QColor& colour) const
{
    const double drop = m_metrics.theme.px(3);
    const double y = std::round(span.bottom() - drop) - 0.5;
    const double inset = std::min(2.0, span.width() / 4);
    m_painter.setPen(QPen(colour, 1));
    m_painter.drawPolyline(QPolygonF{{{span.left() + inset, y + drop - 1},
                                      {span.left() + inset, y},
                                      {span.right() - inset, y},
                                      {span.right() - inset, y + drop - 1}}});
}

void Marks::flag(const FlagLayout& flag, double poleTop, const QColor& colour, FlagStyle style) const
{
    const double pole = std::round(flag.poleX());
    const QRectF body = flag.body.translated(pole - flag.poleX(), 0);
    const double tip = body.right();
    const double notch = tip - body.height() * 0.22;
    const bool solid = style == FlagStyle::Solid;
    const QColor line = style == FlagStyle::Faint ? withAlpha(colour, 0.65) : colour;
    const Qt::PenStyle dashes = style == FlagStyle::Faint ? Qt::DotLine : Qt::SolidLine;

    if (!flag.pinned && style != FlagStyle::Faint) {
        m_painter.setPen(QPen(line, 2, solid ? Qt::SolidLine : Qt::DotLine, Qt::FlatCap));
        m_painter.drawLine(QPointF(pole, poleTop), QPointF(pole, body.bottom()));
    }
    m_painter.setPen(solid ? QPen(Qt::NoPen) : QPen(line, 1.5, dashes, Qt::FlatCap, Qt::MiterJoin));
    m_painter.setBrush(solid ? colour : m_colours.card);
    m_painter.drawPolygon(QPolygonF{{{pole, body.top()},
                                     {tip, body.top()},
                                     {notch, body.center().y()},
                                     {tip, body.bottom()},
                                     {pole, body.bottom()}}});
    text(QRectF(QPointF(pole, body.top()), QPointF(notch, body.bottom())), Qt::AlignCenter, m_metrics.flagFont,
         solid ? m_colours.card : line, flag.text);
}

void Marks::position(double x, const QRectF& row, const QColor& colour) const
{
    const double half = row.height() * 0.3;
    const double y = row.center().y();
    m_painter.setPen(QPen(colour, std::max(1.5, row.height() / 11), Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    m_painter.setBrush(m_colours.card);
    m_painter.drawPolygon(QPolygonF{{{x, y - half}, {x + half, y + half}, {x - half, y + half}}});
}

void Marks::hatch(const QRectF& span, Hatch kind) const
{
    const bool repeats = kind == Hatch::WouldRepeat;
    const int period = m_metrics.theme.px(7);
    const QColor& fill = repeats ? m_colours.cautionFill : m_colours.harmFill;
    const QPen stripes =
        repeats ? QPen(m_colours.cautionBorder, period / 3.5) : QPen(withAlpha(m_colours.harm, 0.45), period / 7.0);
    const auto draw = [&](QPainter& painter, const QRectF& box) {
        painter.fillRect(box, fill);
        painter.setPen(stripes);
        for (const double shift : {-box.width(), 0.0, box.width()}) {
            painter.drawLine(QLineF(box.bottomLeft(), box.topRight()).translated(shift, 0));
        }
        if (!repeats) {
            painter.drawLine(box.topLeft(), box.bottomRight());
        }
    };
    const QRectF area = span.adjusted(0, 0.5, 0, -0.5);
    if (Sprite::suits(m_painter)) {
        m_painter.fillRect(area.toRect(), Sprite{Sprite::Shape::Hatch, fill, draw}.pixmap(m_painter, {period, period}));
        return;
    }
    // SVG gets neither textures nor clipping from Qt, so each stripe is cut to the area here.
    m_painter.fillRect(area, fill);
    m_painter.setPen(stripes);
    for (int foot = -qRound(area.height()) + 1; foot < area.width(); foot += period) {
        const double from = std::max(0, -foot);
        const double to = std::min(area.height(), area.width() - foot);
        m_painter.drawLine(QLineF(foot + from, -from, foot + to, -to).translated(area.bottomLeft()));
        if (!repeats) {
            m_painter.drawLine(QLineF(foot + from, from, foot + to, to).translated(area.topLeft()));
        }
    }
}

void Marks::fate(const QRectF& span, const FateRun& run, const QColor& colour) const
{
    const bool isRun = run.offsets.size() > 1;
    const QString times = asText(run.timesProcessed);

    switch (run.fate) {
    case Fate::Processed: tick(span, colour); break;
    case Fate::Polled: {
        const double radius = std::min(span.height() / 7, span.width() / 2);
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(withAlpha(colour, 0.7));
        m_painter.drawEllipse(span.center(), radius, radius);
        break;
    }
    case Fate::Duplicated:
        pill(span, isRun,
             {phrase(isRun ? tr("×%1 each") : tr("×%1"), times), u'×' + times, m_colours.onCautionMark,
              m_colours.cautionMark, QPen(m_colours.caution, 1)});
        break;
    case Fate::Replayed:
        pill(span, isRun,
             {phrase(isRun ? tr("↻%1 each") : tr("↻%1"), times), u'↻' + times, colour, m_colours.card,
              QPen(colour, 1.2)});
        break;
    case Fate::Lost: pill(span, isRun, {tr("lost"), {}, m_colours.card, m_colours.harm}); break;
    case Fate::Skipped:
        pill(span, isRun, {tr("skip"), {}, m_colours.harm, m_colours.card, QPen(m_colours.harm, 1.2)});
        break;
    case Fate::ExpiredUnread:
        pill(span, isRun, {tr("lost"), {}, m_colours.harm, m_colours.harmFill, QPen(m_colours.harm, 1, Qt::DashLine)});
        break;
    case Fate::Wrong:
        pill(span, isRun,
             {tr("wrong"), QStringLiteral("!"), m_colours.harm, m_colours.harmFill, QPen(m_colours.harm, 1.2)});
        break;
    case Fate::Forwarded:
        pill(span, isRun,
             {tr("sent on"), QStringLiteral("→"), m_colours.caution, m_colours.cautionFill,
              QPen(m_colours.caution, 1, Qt::DashLine)});
        break;
    case Fate::Unknown:
        pill(span, isRun,
             {tr("unknown"), QStringLiteral("?"), m_colours.muted, m_colours.card, QPen(colour, 1, Qt::DashLine)});
        break;
    case Fate::Excused:
    case Fate::Unread:
    case Fate::BeforeStart:
    case Fate::Forgotten: break;
    }
}

void Marks::fetchedAhead(const QRectF& span, const QColor& colour) const
{
    m_painter.setPen(QPen(colour, 1.2));
    m_painter.setBrush(m_colours.card);
    m_painter.drawEllipse(span.center(), span.height() / 7, span.height() / 7);
}

void Marks::processedBar(const QRectF& span, const QColor& colour) const
{
    const double thickness = std::max(2.0, span.height() / 8);
    m_painter.fillRect(QRectF(span.left(), span.center().y() - thickness / 2, span.width(), thickness).toRect(),
                       withAlpha(colour, 0.55));
}

void Marks::trail(const QRectF& span, const QColor& colour) const
{
    const double thickness = std::max(3.0, std::round(span.height() / 4));
    m_painter.fillRect(QRectF(span.left(), span.center().y() - thickness / 2, span.width(), thickness).toRect(),
                       withAlpha(colour, 0.35));
}

void Marks::fittedText(const QRectF& box, QFont font, const QColor& colour, const QString& words) const
{
    const bool fits = words.isEmpty() || condense(font, words, box.width());
    text(box, Qt::AlignCenter, font, colour, fits ? words : ShapedText::fitted(font, words, qRound(box.width())));
}

void Marks::text(const QRectF& box, int flags, const QFont& font, const QColor& colour, const QString& words) const
{
    m_painter.setFont(font);
    m_painter.setPen(colour);
    ShapedText::draw(m_painter, box, flags, words);
}

void Marks::tag(const QRectF& box, const QFont& font, const QColor& ink, const QColor& paper,
                const QString& words) const
{
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(paper);
    m_painter.drawRoundedRect(box, box.height() / 4, box.height() / 4);
    text(box, Qt::AlignCenter, font, ink, words);
}

double Marks::width(const QFont& font, const QString& words)
{
    return ShapedText::of(font, words).width;
}

bool Marks::condense(QFont& font, const QString& words, double room)
{
    constexpr int narrowest = 65;
    const int percent = static_cast<int>(100 * room / width(font, words));
    if (percent >= narrowest && percent < 100) {
        font.setStretch(percent - percent % 5);
    }
    return percent >= narrowest;
}

void Marks::tick(const QRectF& span, const QColor& colour) const
{
    const int side = qRound(std::min(span.height() * 0.62, span.width()));
    const QRect square((span.center() - QPointF(side, side) / 2).toPoint(), QSize(side, side));
    const auto draw = [&colour](QPainter& painter, const QRectF& box) {
        painter.scale(box.width(), box.height());
        painter.setPen(QPen(withAlpha(colour, 0.85), 0.15, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.drawPolyline(QPolygonF{{{0.12, 0.55}, {0.38, 0.8}, {0.88, 0.22}}});
    };
    Sprite{Sprite::Shape::Tick, colour, draw}.paint(m_painter, square);
}

void Marks::share(const QRectF& span, const ShareMark& mark, const QString& holder, const QColor& colour) const
{
    const QString times = mark.deliveries > 1 ? phrase(tr(" ×%1"), mark.deliveries) : QString();
    switch (mark.state) {
    case ShareState::Acknowledged: tick(span, colour); break;
    case ShareState::Archived:
        // A marker or a gap is archived without ever being delivered.
        if (mark.deliveries > 0) {
            pill(span, false, {tr("archived"), QStringLiteral("×"), m_colours.card, m_colours.harm});
        }
        break;
    case ShareState::Available:
        pill(span, false,
             {tr("released") + times, tr("free"), m_colours.caution, m_colours.cautionFill,
              QPen(m_colours.caution, 1, Qt::DashLine)});
        break;
    case ShareState::Acquired: {
        const double line = std::max(2.0, span.height() / 9);
        pill(span.adjusted(0, 0, 0, -line), true,
             {holder + times, u'#' + holder.section(u'-', -1) + times, colour, m_colours.card, QPen(colour, 1.2)});
        m_painter.fillRect(
            QRectF(span.left() + 3, span.bottom() - line, std::max(span.width() - 6, 0.0) * mark.lockLeft, line),
            colour);
        break;
    }
    }
}

void Marks::pill(const QRectF& span, bool isRun, const Pill& pill) const
{
    QFont font = m_metrics.noteFont;
    font.setWeight(QFont::Bold);
    const double room = std::max(span.width() - 2, 2.0);
    const QString words = pill.shortText.isEmpty() || width(font, pill.text) + 3 <= room ? pill.text : pill.shortText;
    const bool legible = condense(font, words, room - 3);
    const double height = std::min(span.height() - 1, font.pixelSize() * 1.45);
    QRectF box(0, 0, isRun ? room : std::min(room, width(font, words) + height * 0.7), height);
    box.moveCenter(span.center());

    const double corner = std::min(box.width(), height) / 2.5;
    m_painter.setPen(pill.edge);
    m_painter.setBrush(pill.paper);
    m_painter.drawRoundedRect(box, corner, corner);
    if (legible) {
        text(box, Qt::AlignCenter, font, pill.ink, words);
    }
}

} // namespace offsetlab
