#include "ui/stage/map_painter.h"

#include "core/views/directory.h"
#include "ui/kit/shaped_text.h"
#include "ui/kit/sprite.h"

#include <bit>

namespace offsetlab {
namespace {

/// From 0 to 1, in steps. It goes by age, so that the same shade means the same in every scene and at every moment.
double shadeOf(const MapCell& cell)
{
    constexpr double secondsAtHalf = 15;
    constexpr double steps = 10;
    // Squared, so that the few seconds between two commits hardly show.
    const double squared = std::pow(static_cast<double>(cell.secondsBehind), 2);
    return cell.lag > 0 ? std::ceil(steps * (squared + 1) / (squared + secondsAtHalf * secondsAtHalf)) / steps : 0;
}

QColor mixed(const QColor& from, const QColor& to, double share)
{
    const auto mix = [share](int one, int other) { return qRound(std::lerp(one, other, share)); };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

bool looksStalled(const UiContext& context, const MapCell& cell)
{
    return cell.isStalled && (cell.wire.state == Wire::State::Loose || !context.showsOnlyWhatKafkaKnows());
}

} // namespace

MapPainter::MapPainter(QPainter& painter, const UiContext& context, const MapLayout& layout, const TopicMap& map)
    : m_painter(painter)
    , m_context(context)
    , m_colours(context.theme.colours)
    , m_layout(layout)
    , m_map(map)
    , m_figures(context.theme.font(14, QFont::Bold))
{
}

std::vector<std::pair<QString, QColor>> MapPainter::key(const UiContext& context, const TopicMap& map)
{
    const auto any = [&map](const auto& has) {
        return std::ranges::any_of(map.rows, [&has](const MapRow& row) { return std::ranges::any_of(row.cells, has); });
    };
    const Colours& colours = context.theme.colours;
    return {{std::ranges::count(map.isHot, true) > 0 ? tr("▼ hot partition") : QString(), colours.ink},
            {any(std::bind_front(looksStalled, context)) ? tr("II stalled") : QString(), colours.ink},
            {any(&MapCell::isInDanger) ? tr("◥ retention is catching it") : QString(), colours.harm}};
}

void MapPainter::paint(const QRect& area) const
{
    paintHeadings();
    for (int band = 0; band < m_layout.bands(); ++band) {
        for (int row = 0; row < std::ssize(m_map.rows); ++row) {
            if (const QRectF label = m_layout.label(band, row);
                label.top() <= area.bottom() && label.bottom() + label.height() >= area.top()) {
                paintRow(band, row);
            }
        }
    }
}

void MapPainter::paintHeadings() const
{
    const QFont font = m_context.theme.font(12);
    const auto count = static_cast<int>(m_map.isHot.size());
    const double widest = ShapedText::of(font, phrase(tr("P%1"), count)).width * 3;
    const auto every = static_cast<int>(std::bit_ceil(static_cast<unsigned>(widest / m_layout.cell({}).width()) + 1));
    for (int partition = 0; partition < count; ++partition) {
        const QRectF heading = m_layout.heading(partition);
        if (partition % m_layout.columns() % every == 0) {
            write(heading.adjusted(2, 0, 0, -heading.height() * 0.35), Qt::AlignLeft, font, m_colours.muted,
                  phrase(tr("P%1"), partition));
        }
        if (m_map.isHot[indexOf(partition)]) {
            const double half = std::min(heading.width() * 0.4, heading.height() * 0.2);
            const QPointF tip(heading.center().x(), heading.bottom() - 1);
            m_painter.setRenderHint(QPainter::Antialiasing);
            m_painter.setPen(Qt::NoPen);
            m_painter.setBrush(m_colours.ink);
            m_painter.drawPolygon(
                QPolygonF{{tip, tip + QPointF(-half, -half * 1.5), tip + QPointF(half, -half * 1.5)}});
        }
    }
    if (!m_map.rows.empty()) {
        const QRectF lag = m_layout.lag(0, 0);
        write({lag.left(), 0, lag.width(), lag.top() * 0.65}, Qt::AlignRight, font, m_colours.muted, tr("lag"));
    }
}

void MapPainter::paintRow(int band, int index) const
{
    const MapRow& row = m_map.rows[indexOf(index)];
    const QRectF label = m_layout.label(band, index);
    write(label, Qt::AlignLeft, m_figures, m_context.colourOf(row.group),
          ShapedText::fitted(m_figures, asText(nameOf(m_context.world(), row.group)), qRound(label.width()),
                             Qt::ElideMiddle));
    if (band == 0) {
        write(m_layout.lag(band, index), Qt::AlignRight, m_figures, m_colours.ink,
              row.lag ? Words::count(*row.lag) : asText(row.lag));
    }
    const int end = std::min((band + 1) * m_layout.columns(), static_cast<int>(row.cells.size()));
    QRectF run;
    for (int partition = band * m_layout.columns(); partition < end; ++partition) {
        const MapCell& cell = row.cells[indexOf(partition)];
        paintCell(m_layout.cell({index, partition}), cell);
        run |= m_layout.bar({index, partition});
        if (partition + 1 == end || row.cells[indexOf(partition + 1)].wire != cell.wire) {
            paintOwner(std::exchange(run, {}), cell.wire, row.group);
        }
    }
}

void MapPainter::paintCell(const QRectF& place, const MapCell& cell) const
{
    const QRect face = place.adjusted(1, 0, place.width() > 12 ? -2 : -1, 0).toRect();
    const double shade = shadeOf(cell);
    const QColor fill = mixed(m_colours.grid, m_colours.series(0), shade);
    const auto apart = [&fill](const QColor& other) { return std::abs(qGray(other.rgb()) - qGray(fill.rgb())); };
    const QColor& ink = apart(m_colours.card) > apart(m_colours.ink) ? m_colours.card : m_colours.ink;
    const auto draw = [&](QPainter& painter, const QRectF& box) {
        painter.setPen(cell.lag ? QPen(Qt::NoPen) : QPen(m_colours.faint, 1, Qt::DotLine));
        painter.setBrush(cell.lag ? QBrush(fill) : QBrush());
        painter.drawRoundedRect(cell.lag ? box : box.adjusted(0.5, 0.5, -0.5, -0.5), 3, 3);
    };
    Sprite{cell.lag ? Sprite::Shape::MapCell : Sprite::Shape::EmptyMapCell, cell.lag ? fill : m_colours.faint, draw}
        .paint(m_painter, face);

    QRectF rest = face;
    if (looksStalled(m_context, cell)) {
        const double unit = std::clamp(face.width() / 7.0, 1.0, 3.0);
        const double x = std::min(rest.center().x(), rest.left() + unit * 5);
        for (const double left : {x - unit * 1.6, x + unit * 0.6}) {
            m_painter.fillRect(QRectF(left, rest.top() + rest.height() * 0.3, unit, rest.height() * 0.4), ink);
        }
        rest.setLeft(x + unit * 2);
    }
    if (cell.isInDanger) {
        const double side = std::min({rest.height() * 0.6, face.width() * 0.9, m_context.theme.px(16) * 1.0});
        const QPointF corner = rest.topRight();
        m_painter.setRenderHint(QPainter::Antialiasing);
        m_painter.setPen(QPen(m_colours.card, 1));
        m_painter.setBrush(m_colours.harm);
        m_painter.drawPolygon(QPolygonF{{corner, corner - QPointF(side, 0), corner + QPointF(0, side)}});
    }
    if (face.width() > m_figures.pixelSize() * 3.5 && cell.lag) {
        write(rest, Qt::AlignHCenter, m_figures, ink, Words::count(*cell.lag));
    }
}

void MapPainter::paintOwner(const QRectF& bar, const Wire& wire, GroupId group) const
{
    if (!wire.consumer) {
        return;
    }
    const bool isBroken = wire.state == Wire::State::Broken && !m_context.showsOnlyWhatKafkaKnows();
    const bool isChosen = m_context.view->selection() == Selection(*wire.consumer);
    const QColor colour = isChosen ? m_context.colourOf(group) : m_colours.faint;
    const double thickness = std::round(bar.height() * (isChosen ? 0.6 : 0.4));
    const double inset = std::min(4.0, bar.width() / 6);
    const double y = std::round(bar.center().y()) + (static_cast<int>(thickness) % 2) * 0.5;
    m_painter.setRenderHint(QPainter::Antialiasing, false);
    QPen pen(isBroken ? m_colours.harm : colour, thickness, Qt::SolidLine, Qt::FlatCap);
    if (isBroken) {
        pen.setDashPattern({2, 1});
    }
    m_painter.setPen(pen);
    m_painter.drawLine(QLineF(bar.left() + inset, y, bar.right() - inset - 1, y));
}

void MapPainter::write(const QRectF& box, int flags, const QFont& font, const QColor& colour,
                       const QString& words) const
{
    m_painter.setFont(font);
    m_painter.setPen(colour);
    ShapedText::draw(m_painter, box, flags, words);
}

} // namespace offsetlab
