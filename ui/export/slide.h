#pragma once

#include "core/base/task.h"
#include "ui/session/ui_context.h"

namespace offsetlab {

/// The stage alone, as a window has it, but without a control and out of sight: a picture for a slide.
class Slide : public QWidget {
    Q_OBJECT

public:
    /// With the banner, a run of them tells its own story.
    enum class Extras : std::uint8_t { None, Banner };

    /// It shows `session`, which must last as long, in the view and the colours of `like`.
    Slide(Session& session, const UiContext& like, QSize size, Extras extras);
    ~Slide() override;

    /// Nothing moves on it but by this.
    MotionClock& motionClock() { return m_view.motionClock(); }
    /// Lays it out, since no event loop will. Call it before each picture.
    void settle();

private:
    ViewState m_view;
    QWidget* m_content = nullptr;
};

/// The present moment of `like`, as wide as a slide is.
Task<bool> writeStage(UiContext like, bool asSvg, QIODevice& out);

} // namespace offsetlab
