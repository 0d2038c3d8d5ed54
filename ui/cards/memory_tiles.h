#pragma once

#include "core/views/held_records.h"
#include "ui/kit/spoken.h"
#include "ui/session/ui_context.h"

namespace offsetlab {

/// The records that a consumer has polled and not yet processed, as small tiles with their offsets.
class MemoryTiles : public QWidget, public Spoken {
    Q_OBJECT

public:
    /// With a row of its own, it has a ground, and says when it is empty.
    MemoryTiles(const UiContext& context, ConsumerId consumer, bool hasOwnRow, QWidget* parent = nullptr);

    QString spoken() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();
    QString emptyWords() const;
    void paintTiles(QPainter& painter, QRectF box) const;

    UiContext m_context;
    ConsumerId m_id;
    bool m_hasOwnRow;
    std::vector<HeldRecord> m_first;
    std::int64_t m_count = 0;
    bool m_isWiped = false;
    /// For a real consumer, from the fullest words to the briefest.
    QStringList m_unknown;
};

} // namespace offsetlab
