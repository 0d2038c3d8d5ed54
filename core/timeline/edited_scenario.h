#pragma once

#include "core/scenario/scenario.h"

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace offsetlab {

/// What one step of undo or redo is about.
struct Edit {
    enum class Kind : std::uint8_t { Gesture, Rename, Setting, Restart, ForgetFuture };

    Kind kind{};
    /// The name of whatever was acted on, renamed or set.
    std::string subject;
    /// Of an action.
    std::string_view verb;
};

/// Whether anyone has set the clock going yet. A scene that starts by itself is past time 0 by then.
enum class Phase : std::uint8_t { Preparing, Playing };

/// A scenario with its undo and redo. It plays nothing: each edit is told the clock, and says where that goes next.
class EditedScenario {
public:
    EditedScenario() = default;
    explicit EditedScenario(Scenario scenario);

    /// Adds gestures, as one step of undo. In the past, they take the place of the later ones.
    Clock perform(const std::vector<Action>& actions, Phase phase, Clock clock);
    /// Adds a real client's call, which is no step of undo. It takes the place of any later ones.
    void record(Millis now, std::string_view call);
    Clock revise(Scenario scenario, Edit edit, Clock clock);
    /// Drops the gestures that lie ahead, and makes this moment the present.
    Clock forgetFuture(Clock clock);
    /// Back to time 0 without the gestures made since the scene was opened, except those that built it or set it up.
    Clock restart(Clock clock);
    Clock undo(Clock clock) { return swapWith(m_undo, m_redo, clock); }
    Clock redo(Clock clock) { return swapWith(m_redo, m_undo, clock); }

    /// With the gestures, and without a clock.
    const Scenario& scenario() const { return m_scenario; }
    const Edit* nextUndo() const { return m_undo.empty() ? nullptr : &m_undo.back().edit; }
    const Edit* nextRedo() const { return m_redo.empty() ? nullptr : &m_redo.back().edit; }

    /// Whether acting now would drop this action. What a file scripts stays, and so does what has never been played.
    static bool isLaterGesture(const TimedAction& timed, Clock clock)
    {
        return timed.after && timed.at > clock.now && timed.at <= clock.reached;
    }

private:
    /// A scenario and its clock. Most edits add one action, so it leaves out those that the next scenario shares.
    struct Revision {
        Edit edit;
        Scenario rest;
        std::ptrdiff_t sharedActions = 0;
        Clock clock;
    };

    Scenario withoutFuture(Clock clock) const;
    void change(Scenario next, Edit edit, Clock clock, std::vector<Revision>& stack);
    Clock swapWith(std::vector<Revision>& from, std::vector<Revision>& to, Clock clock);

    Scenario m_scenario;
    std::vector<Revision> m_undo;
    std::vector<Revision> m_redo;
    Journal m_openedWith;
};

/// One of those edits, so that it can be made to several runs.
using Editing = std::function<Clock(EditedScenario&, Clock)>;

} // namespace offsetlab
