#pragma once

#include "core/teaching/control.h"
#include "ui/kit/theme.h"
#include "ui/session/help_links.h"
#include "ui/session/scene_commands.h"
#include "ui/session/session.h"
#include "ui/session/view_state.h"

#include <QWidget>

namespace offsetlab {

/// What every panel is given.
struct UiContext {
    Session* session = nullptr;
    ViewState* view = nullptr;
    Theme theme;
    /// Null where the scene cannot be built on, as when presenting.
    SceneCommands* builder = nullptr;
    /// Null in a window without a glossary.
    HelpLinks* help = nullptr;
    /// Set while a lesson or a challenge decides what the window has.
    std::optional<WindowParts> windowParts;

    const World& world() const { return session->world(); }
    bool shows(Control control) const { return !windowParts || windowParts->controls.contains(control); }

    /// Refreshes a card at each change. One that is scrolled out of sight skips those that another will follow.
    template <typename Card>
    void keepFresh(Card* card, void (Card::*refresh)()) const
    {
        const auto unlessOutOfSight = [run = session, card, refresh] {
            if (!run->player().isPlaying() || !card->isVisible() || !card->visibleRegion().isEmpty()) {
                (card->*refresh)();
            }
        };
        QObject::connect(session, &Session::changed, card, unlessOutOfSight);
        QObject::connect(&session->player(), &Player::playbackChanged, card, unlessOutOfSight, Qt::QueuedConnection);
    }

    /// Motion thins out with speed, and stops where it could no longer be followed.
    bool animates() const
    {
        return view->options().motion && (session->player().speed() <= 10 || !session->player().isPlaying());
    }
};

/// Takes a widget out of the window at once and deletes it later, so that it may be what asked for the change.
/// From here on it hears nothing from the context, its timers or the user. Its timers must be among its children.
void retire(QWidget* widget, const UiContext& context);

} // namespace offsetlab
