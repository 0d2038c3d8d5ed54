#include "core/views/directory.h"
#include "core/views/lag_series.h"
#include "core/views/status.h"
#include "ui/charts/lag_chart.h"
#include "ui/kit/shaped_text.h"
#include "ui/text/lag_text.h"

// What the chart writes over its lines.

namespace offsetlab {
namespace {

void write(QPainter& painter, QPointF at, Qt::Alignment alignment, const QString& text)
{
    painter.drawText(QRectF(at, QSizeF()), static_cast<int>(alignment) | Qt::TextDontClip | Qt::TextSingleLine, text);
}

} // namespace

void LagChart::drawAxisLabels(QPainter& painter) const
{
    const Theme& theme = m_context.theme;
    const QRectF plot = chart()->plotArea();
    painter.setFont(theme.font(12));
    painter.setPen(theme.colours.muted);
    const QFontMetrics metrics = painter.fontMetrics();

    const bool crowded = yOf(0) - yOf(m_lag.step) < metrics.ascent();
    for (std::int64_t lag = m_lag.from; lag <= m_lag.to; lag += crowded ? m_lag.to - m_lag.from : m_lag.step) {
        write(painter, {plot.left() - theme.px(7), yOf(lag)}, Qt::AlignRight | Qt::AlignVCenter, asText(lag));
    }
    double free = 0;
    for (Millis time = m_time.from; time <= m_time.to; time += m_time.step) {
        const QString label =
            m_time.step < std::chrono::hours{1} ? Words::clockToTheSecond(time) : Words::duration(time);
        const double width = metrics.horizontalAdvance(label);
        const double left = std::max(xOf(time) - width / 2, plot.left() - theme.px(4));
        if (left >= free) {
            write(painter, {left, plot.bottom() + theme.px(3)}, Qt::AlignLeft | Qt::AlignTop, label);
            free = left + width + theme.px(8);
        }
    }
}

void LagChart::drawMarkers(QPainter& painter) const
{
    const QRectF plot = chart()->plotArea();
    painter.setFont(m_context.theme.font(12));
    std::vector<Marker> all = markers();
    // Where labels collide, a crash wins, and then what a person did over the rebalance that it caused.
    std::ranges::stable_sort(all, std::greater{}, [this](const Marker& marker) {
        return std::pair(marker.colour == m_context.theme.colours.harm, marker.labelBefore);
    });
    for (const Marker& marker : all) {
        const double x = std::round(xOf(marker.at)) + 0.5;
        painter.setPen(QPen(marker.colour, 1, marker.labelBefore ? Qt::DashLine : Qt::DotLine));
        painter.drawLine(QLineF(x, plot.top() / 3, x, plot.bottom()));
    }
    std::vector<QRectF> taken;
    for (const Marker& marker : all) {
        const double x = xOf(marker.at);
        painter.setPen(marker.colour);

        QRectF box(x + 3, 0, painter.fontMetrics().horizontalAdvance(marker.label) + 1, plot.top());
        if (marker.labelBefore && x - 3 - box.width() > plot.left()) {
            box.moveRight(x - 3);
        }
        if (std::ranges::none_of(taken, [&box](const QRectF& other) { return other.intersects(box); })) {
            painter.fillRect(box, m_context.theme.colours.card);
            painter.drawText(box, Qt::AlignVCenter, marker.label);
            taken.push_back(box.adjusted(-3, 0, 3, 0));
        }
    }
}

bool LagChart::notesOutlooks() const
{
    return !m_comparison && !chosenGroup() && !m_context.windowParts && m_lines.size() <= LagBand::mostUnfolded;
}

std::vector<LagChart::Label> LagChart::lineLabels() const
{
    const World& world = m_context.world();
    const Colours& colours = m_context.theme.colours;
    std::vector<Label> labels;
    for (const Line& line : m_lines) {
        if (line.isFolded) {
            continue;
        }
        const std::optional<std::int64_t> lag = history(line).at(timeOf(world));
        const bool inSeconds = lag && m_context.view->options().chartMeasure == LagMeasure::Seconds;
        Label& label =
            labels.emplace_back(Label{phrase(inSeconds ? tr("%1: %2 s") : tr("%1: %2"), line.series->name(), lag),
                                      line.series->color(), static_cast<double>(lag.value_or(m_lag.from))});
        const bool foretells = notesOutlooks() && !m_context.showsOnlyWhatKafkaKnows();
        if (const std::optional<Outlook> ahead = foretells ? m_context.session->outlook(line.group) : std::nullopt) {
            const Sentence outlook =
                LagText::outlook(*ahead, world, line.group, groupStatus(world, line.group).outcome);
            label.notes = {outlook.headline, LagText::trend(*ahead)};
            label.noteColour = outlook.tone == Tone::Plain ? colours.muted : colours.tone(outlook.tone);
        }
    }
    if (const auto folded = std::ssize(m_lines) - std::ssize(labels); folded > 0) {
        const QString words = labels.empty() ? phrase(tr("all %1 alike"), folded) : phrase(tr("%1 others"), folded);
        labels.push_back({words, colours.muted,
                          m_band.empty() ? 0 : static_cast<double>(m_band.back().least + m_band.back().most) / 2});
    }
    std::ranges::stable_sort(labels, std::greater{}, &Label::lag);
    return labels;
}

QStringList LagChart::labels() const
{
    QStringList texts;
    for (const Label& label : lineLabels()) {
        texts << (label.text + u' ' + label.notes.value(0)).trimmed();
    }
    return texts;
}

void LagChart::drawLineLabels(QPainter& painter) const
{
    const QFont bold = m_context.theme.font(13, QFont::DemiBold);
    const QFont plain = m_context.theme.font(13);
    const double rowHeight = bold.pixelSize() * 1.15;
    const double top = yOf(m_lag.to) + rowHeight / 2;
    const double bottom = yOf(m_lag.from) - rowHeight / 3;

    // Highest first, each pushed clear of the one above. The lowest go unlabelled if there are too many.
    std::vector<Label> labels = lineLabels();
    labels.resize(std::min(labels.size(), static_cast<std::size_t>(std::max((bottom - top) / rowHeight + 1.3, 1.0))));
    const double x = xOf(timeOf(m_context.world())) + m_context.theme.px(7);
    double free = top;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        const Label& label = labels[i];
        const double lowest = bottom - rowHeight * static_cast<double>(labels.size() - 1 - i);
        const QRectF row(x, std::min(std::max(yOf(std::llround(label.lag)), free), lowest), width() - x, 0);
        const QString text = ShapedText::fitted(bold, label.text, static_cast<int>(row.width()), Qt::ElideMiddle);
        const double used = ShapedText::of(bold, text).width + m_context.theme.px(8);
        const auto note = std::ranges::find_if(
            label.notes, [&](const QString& each) { return used + ShapedText::of(plain, each).width <= row.width(); });
        const double whole = used + (note != label.notes.end() ? ShapedText::of(plain, *note).width : 0);
        painter.fillRect(QRectF(x - 2, row.top() - rowHeight / 2, whole + 2, rowHeight), m_context.theme.colours.card);
        painter.setFont(bold);
        painter.setPen(label.colour);
        ShapedText::draw(painter, row, Qt::AlignLeft, text);
        if (note != label.notes.end()) {
            painter.setFont(plain);
            painter.setPen(label.noteColour);
            ShapedText::draw(painter, row.translated(used, 0), Qt::AlignLeft, *note);
        }
        free = row.top() + rowHeight;
    }
}

} // namespace offsetlab
