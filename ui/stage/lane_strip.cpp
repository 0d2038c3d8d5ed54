#include "ui/stage/lane_strip.h"

#include "core/views/directory.h"

#include <QMouseEvent>

namespace offsetlab {

LaneStrip::LaneStrip(const UiContext& context, const LogView& log, const Traffic& traffic)
    : m_context(context)
    , m_log(log)
    , m_traffic(traffic)
{
    setAttribute(Qt::WA_OpaquePaintEvent);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    connect(&log, &LogView::laidOut, this, qOverload<>(&QWidget::update));
    greyOutWhatKafkaCannotSee(this, context);
}

void LaneStrip::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton) {
        const std::optional<PartitionOffset> record = recordUnder(event->position());
        m_context.view->toggle(record ? Selection(recordAt(m_context.world(), *record)) : Selection());
    }
}

RangeSet LaneStrip::cellsOf(const LaneLayout& lane) const
{
    const bool fit = lane.axis.pitch >= metrics().naturalPitch * 0.4;
    return fit ? lane.axis.cells().within({Offset{0}, offsetsOf(m_context.world(), lane.partition).end}) : RangeSet();
}

std::optional<PartitionOffset> LaneStrip::recordUnder(QPointF point) const
{
    const LaneLayout layout = lane();
    const Offset offset = layout.axis.cellAt(point.x());
    return cellsOf(layout).contains(offset) ? std::optional(PartitionOffset{layout.partition, offset}) : std::nullopt;
}

} // namespace offsetlab
