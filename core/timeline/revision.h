#pragma once

#include "core/scenario/scenario.h"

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

/// A scenario and its clock, kept as the difference from a neighbouring one, since most edits add a single action.
class Revision {
public:
    Revision(Edit edit, Scenario scenario, Clock clock, const Scenario& neighbour)
        : m_edit(std::move(edit))
        , m_rest(std::move(scenario))
        , m_clock(clock)
    {
        std::vector<TimedAction>& actions = m_rest.actions;
        const auto firstOwn = std::ranges::mismatch(actions, neighbour.actions).in1;
        m_sharedActions = firstOwn - actions.begin();
        actions = std::vector(firstOwn, actions.end());
    }

    Scenario scenario(const Scenario& neighbour) const
    {
        Scenario whole = m_rest;
        whole.actions.insert(whole.actions.begin(), neighbour.actions.begin(),
                             neighbour.actions.begin() + m_sharedActions);
        return whole;
    }

    const Edit& edit() const { return m_edit; }
    Clock clock() const { return m_clock; }

private:
    Edit m_edit;
    Scenario m_rest;
    std::ptrdiff_t m_sharedActions = 0;
    Clock m_clock;
};

} // namespace offsetlab
