#pragma once

#include "core/teaching/control.h"
#include "ui/kit/theme.h"
#include "ui/session/help_links.h"
#include "ui/session/scene_commands.h"
#include "ui/session/session.h"
#include "ui/session/view_state.h"

#include <QWidget>

#include <functional>

namespace offsetlab {

/// What every panel is given.
struct UiContext {
    Session* session = nullptr;
    ViewState* view = nullptr;
    Theme theme;
    /// Null where the scene cannot be built on, as in a lesson.
    SceneCommands* builder = nullptr;
    /// Null in a window without a glossary.
    HelpLinks* help = nullptr;
    /// Set while a lesson or a challenge decides what the window has.
    std::optional<WindowParts> windowParts;
    /// False in a lesson, which chooses the view, and in a window that has only one.
    bool hasViews = false;
    /// The stage alone, as a picture for a slide.
    bool isSlide = false;

    const World& world() const { return session->world(); }
    bool shows(Control control) const { return !windowParts || windowParts->controls.contains(control); }
    /// A lesson or a challenge talks about single records, so nothing is left for a selection to bring out.
    bool isGuided() const { return windowParts && !isSlide; }
    /// For someone who knows none of Kafka's words yet.
    bool isPlain() const { return windowParts && windowParts->isPlain; }
    bool showsOnlyWhatKafkaKnows() const { return view->options().onlyWhatKafkaKnows; }
    /// Whether "Why?" is on offer. It travels in time, which a lesson or a challenge would not survive.
    bool explains() const { return hasViews && !windowParts && !showsOnlyWhatKafkaKnows(); }
    QColor tintOf(const Payload& key) const { return session->keyTints().of(key, theme.colours); }
    QColor colourOf(GroupId group) const { return theme.colours.group(world(), group); }

    /// Refreshes a card at each change. One that is scrolled out of sight skips those that another will follow.
    template <typename Card, typename Refresh>
    void keepFresh(Card* card, const Refresh& refresh) const
    {
        const auto unlessOutOfSight = [run = session, card, refresh] {
            if (!run->player().isPlaying() || !card->isVisible() || !card->visibleRegion().isEmpty()) {
                std::invoke(refresh, card);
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

/// Fades `widget` for as long as the window shows only what Kafka knows.
void greyOutWhatKafkaCannotSee(QWidget* widget, const UiContext& context);

/// Takes a widget out of the window at once and deletes it later, so that it may be what asked for the change.
/// From here on it hears nothing from the context, its timers or the user. Its timers must be among its children.
void retire(QWidget* widget, const UiContext& context);

} // namespace offsetlab
