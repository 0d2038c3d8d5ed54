#include "ui/session/view_state.h"

#include "core/base/overloaded.h"
#include "core/views/directory.h"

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
    m_selection = {};
    m_options.bookmarksOf = m_options.chartGroup = std::nullopt;
    m_options.tab = m_options.tab >= DetailTab::OffsetsTopic ? DetailTab::Events : m_options.tab;
    emit optionsChanged();
    emit selectionChanged();
}

void ViewState::keepWithin(const World& world)
{
    const Overloaded isThere{
        [](std::monostate) { return true; },
        [&](ConsumerId id) { return hasExisted(world, id); },
        [&](const SelectedLag& lag) { return exists(world, lag.group) && exists(world, lag.partition); },
        [&](const SelectedRecord& chosen) {
            if (!exists(world, chosen.partition)) {
                return false;
            }
            const std::optional<Record> stored = recordAt(world, chosen.partition, chosen.offset);
            return stored ? chosen.record == stored : chosen.offset < offsetsOf(world, chosen.partition).end;
        },
    };
    // All of it is dropped before anyone is told, since they will read all of it.
    const bool losesSelection = !std::visit(isThere, m_selection);
    if (losesSelection) {
        m_selection = {};
    }
    bool losesGroup = false;
    for (std::optional<GroupId>* group : {&m_options.bookmarksOf, &m_options.chartGroup}) {
        if (*group && !exists(world, **group)) {
            group->reset();
            losesGroup = true;
        }
    }
    if (losesGroup) {
        emit optionsChanged();
    }
    if (losesSelection) {
        emit selectionChanged();
    }
}

} // namespace offsetlab
