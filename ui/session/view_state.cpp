#include "ui/session/view_state.h"

#include "core/base/overloaded.h"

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
    m_options.bookmarksOf.reset();
    m_options.tab = m_options.tab >= DetailTab::OffsetsTopic ? DetailTab::Events : m_options.tab;
    set(&ViewOptions::chartGroup, std::nullopt);
}

void ViewState::keepWithin(const World& world)
{
    const auto hasGroup = [&](GroupId id) { return indexOf(id) < world.groups().size() && !world.group(id).removed; };
    const auto hasLog = [&](TopicPartition place) {
        return indexOf(place.topic) < world.broker().topics().size()
               && indexOf(place.partition) < world.broker().topic(place.topic).partitions.size();
    };
    const Overloaded exists{
        [](std::monostate) { return true; },
        [&](ConsumerId id) { return indexOf(id) < world.consumers().size(); },
        [&](const SelectedLag& lag) { return hasGroup(lag.group) && hasLog(lag.partition); },
        [&](const SelectedRecord& chosen) {
            if (!hasLog(chosen.partition)) {
                return false;
            }
            const PartitionLog& log = world.broker().log(chosen.partition);
            const Record* stored = log.find(chosen.offset);
            return stored != nullptr ? chosen.record == *stored : chosen.offset < log.offsets().end;
        },
    };
    if (!std::visit(exists, m_selection)) {
        select({});
    }
    if (m_options.bookmarksOf && !hasGroup(*m_options.bookmarksOf)) {
        set(&ViewOptions::bookmarksOf, std::nullopt);
    }
    if (m_options.chartGroup && !hasGroup(*m_options.chartGroup)) {
        set(&ViewOptions::chartGroup, std::nullopt);
    }
}

} // namespace offsetlab
