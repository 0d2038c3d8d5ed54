#pragma once

#include "core/views/receipts.h"
#include "ui/stage/lane_strip.h"

namespace offsetlab {

/// The close-up's last row: a receipt for each run of the handler, and an empty slot for each record that it missed.
class WorldStrip : public LaneStrip {
    Q_OBJECT

public:
    WorldStrip(const UiContext& context, const LogView& log, const Traffic& traffic);

    QRectF cell(const LaneLayout& lane, Offset offset) const override;
    QString spoken() const override;
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    std::vector<ReceiptSlot> slotsIn(const LaneLayout& lane) const;
    void paintReceipt(QPainter& painter, const QRectF& box, const Receipt& receipt, std::int64_t runs) const;
    void paintEmptySlot(QPainter& painter, const QRectF& box, const QString& why) const;
    void paintFolds(QPainter& painter, const LaneLayout& lane) const;
};

} // namespace offsetlab
