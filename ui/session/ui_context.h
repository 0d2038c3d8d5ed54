#pragma once

#include "core/lesson/control.h"
#include "ui/session/session.h"
#include "ui/session/view_state.h"
#include "ui/theme/theme.h"

#include <QWidget>

namespace offsetlab {

class Builder;
class HelpCommands;

/// What every panel is given. A panel lasts for one cast and one theme: the window builds new ones when either
/// changes.
struct UiContext {
    Session* session = nullptr;
    ViewState* view = nullptr;
    Theme theme;
    /// Null where the scene cannot be built on, as when presenting.
    Builder* builder = nullptr;
    /// Null in a window without a glossary.
    HelpCommands* help = nullptr;
    /// Set while a lesson or a challenge decides what the window has.
    std::optional<Outfit> outfit;

    const World& world() const { return session->world(); }
    bool shows(Control control) const { return !outfit || outfit->controls.contains(control); }
    /// Whether a card can skip this change, being scrolled out of sight with another change to come.
    bool maySkip(const QWidget& card) const
    {
        return session->isPlaying() && card.isVisible() && card.visibleRegion().isEmpty();
    }

    /// Motion thins out with speed, and stops where it could no longer be followed.
    bool animates() const { return view->options().motion && (session->speed() <= 10 || !session->isPlaying()); }
};

} // namespace offsetlab
