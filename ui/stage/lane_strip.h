#pragma once

#include "ui/kit/spoken.h"
#include "ui/stage/log_view.h"
#include "ui/stage/traffic.h"

namespace offsetlab {

/// A row of the close-up, lined up by offset with the log above it, which must be as wide and last as long.
class LaneStrip : public QWidget, public Spoken {
    Q_OBJECT

public:
    /// Where a record's tile or first receipt is.
    virtual QRectF cell(const LaneLayout& lane, Offset offset) const = 0;

protected:
    LaneStrip(const UiContext& context, const LogView& log, const Traffic& traffic);

    void mousePressEvent(QMouseEvent* event) override;

    const UiContext& context() const { return m_context; }
    const LogView& log() const { return m_log; }
    const LaneMetrics& metrics() const { return m_log.stage().metrics(); }
    LaneLayout lane() const { return m_log.stage().lane(m_log.stage().lanes().front()); }
    GroupId group() const { return m_log.stage().groups().front(); }
    /// The offsets that are wide enough to be drawn.
    RangeSet cellsOf(const LaneLayout& lane) const;
    std::optional<PartitionOffset> recordUnder(QPointF point) const;
    bool awaits(Trip::Kind kind, PartitionOffset record) const
    {
        return m_traffic.awaits(kind, group(), record.partition, record.offset);
    }

private:
    UiContext m_context;
    const LogView& m_log;
    const Traffic& m_traffic;
};

} // namespace offsetlab
