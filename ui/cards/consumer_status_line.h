#pragma once

#include "ui/kit/text_line.h"
#include "ui/kit/timer_ring.h"
#include "ui/session/ui_context.h"

namespace offsetlab {

/// What a consumer owns and is doing, after the ring of its nearest timer.
class ConsumerStatusLine : public QWidget {
    Q_OBJECT

public:
    ConsumerStatusLine(const UiContext& context, ConsumerId consumer, QWidget* parent = nullptr);

    /// With what only its colour says.
    QString spoken() const;

private:
    void refresh();

    UiContext m_context;
    ConsumerId m_id;
    /// It is dead, and its status says only what follows from that.
    bool m_crashGoesUnsaid = false;
    TimerRing* m_ring;
    TextLine* m_words;
};

} // namespace offsetlab
