#include "ui/session/view_state.h"

namespace offsetlab {

void ViewState::select(Selection selection)
{
    m_selection = std::move(selection);
    emit selectionChanged();
}

void ViewState::toggle(const Selection& selection)
{
    select(selection == m_selection ? Selection() : selection);
}

void ViewState::forgetWorld()
{
    select({});
    set(&ViewOptions::chartGroup, std::nullopt);
}

} // namespace offsetlab
