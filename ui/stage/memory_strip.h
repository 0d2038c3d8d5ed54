#pragma once

#include "core/views/held_records.h"
#include "ui/stage/lane_strip.h"

namespace offsetlab {

class Marks;

/// The close-up's middle row: what a group's consumers hold of one partition, and the position.
class MemoryStrip : public LaneStrip {
    Q_OBJECT

public:
    MemoryStrip(const UiContext& context, const LogView& log, const Traffic& traffic);

    QRectF cell(const LaneLayout& lane, Offset offset) const override;
    QString spoken() const override;
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void noticeACrash();
    void advance(Millis elapsed);
    std::vector<HeldRecord> held(const LaneLayout& lane) const;
    void paintRecord(QPainter& painter, const LaneLayout& lane, const HeldRecord& held) const;
    void paintUncommitted(QPainter& painter, const LaneLayout& lane, const RangeSet& taken) const;
    void paintFolds(const Marks& marks, const LaneLayout& lane) const;
    void paintPosition(QPainter& painter, const LaneLayout& lane) const;
    void paintWipe(QPainter& painter, const LaneLayout& lane) const;
    /// The crashed consumer that the row is about, if it is about one.
    std::optional<ConsumerId> victim() const;
    /// Empty unless the consumer is a real one.
    QString realMemory() const;

    /// As of the last change, for a crash to wipe away.
    std::vector<HeldRecord> m_lastHeld;
    bool m_wasAlive = false;
    /// From 0 to 1 while it does.
    double m_wiped = 1;
};

} // namespace offsetlab
