#include "ui/session/view_state.h"

#include "core/base/overloaded.h"
#include "core/views/directory.h"
#include "core/views/view_choice.h"

#include <utility>

namespace offsetlab {

namespace {

template <typename Id>
std::set<Id> allBut(const std::vector<Id>& all, Id one)
{
    std::set<Id> others(all.begin(), all.end());
    others.erase(one);
    return others;
}

} // namespace

void ViewState::select(Selection selection)
{
    m_selection = std::move(selection);
    if (const auto* record = selected<SelectedRecord>()) {
        m_focus.partition = record->partition;
    } else if (const auto* lag = selected<SelectedLag>()) {
        m_focus = {lag->group, lag->partition};
    } else if (const auto* group = selected<GroupId>()) {
        m_focus.group = *group;
    } else if (const auto* consumer = selected<ConsumerId>()) {
        m_focus.consumer = *consumer;
    }
    emit selectionChanged();
}

void ViewState::toggle(const Selection& selection)
{
    select(selection == m_selection ? Selection() : selection);
}

void ViewState::setFocus(const Focus& focus)
{
    if (std::exchange(m_focus, focus) != focus) {
        emit focusChanged();
    }
}

std::optional<GroupId> ViewState::selectedGroup(const World& world) const
{
    if (const auto* consumer = selected<ConsumerId>()) {
        return hasExisted(world, *consumer) ? std::optional(groupOf(world, *consumer)) : std::nullopt;
    }
    if (const auto* lag = selected<SelectedLag>()) {
        return lag->group;
    }
    const auto* group = selected<GroupId>();
    return group != nullptr ? std::optional(*group) : std::nullopt;
}

std::vector<GroupId> ViewState::shownGroups(const World& world) const
{
    std::vector<GroupId> groups = groupIds(world);
    std::erase_if(groups, [this](GroupId each) { return m_options.hiddenGroups.contains(each); });
    return groups;
}

std::vector<TopicId> ViewState::shownTopics(const World& world) const
{
    std::vector<TopicId> topics = topicIds(world);
    std::erase_if(topics, [this](TopicId each) { return m_options.hiddenTopics.contains(each); });
    return topics;
}

void ViewState::showOnly(const World& world, GroupId group)
{
    set(&ViewOptions::hiddenGroups, allBut(groupIds(world), group));
}

void ViewState::showOnly(const World& world, TopicId topic)
{
    set(&ViewOptions::hiddenTopics, allBut(topicIds(world), topic));
}

void ViewState::showEverything()
{
    m_options.hiddenGroups.clear();
    set(&ViewOptions::hiddenTopics, {});
}

void ViewState::showView(StageView view)
{
    std::erase_if(m_cameFrom, [view](StageView each) { return each <= view; });
    if (view < m_options.view) {
        m_cameFrom.push_back(m_options.view);
    }
    if (view == StageView::Map && m_hiddenOnTheMap) {
        m_options.hiddenGroups = *std::exchange(m_hiddenOnTheMap, std::nullopt);
    }
    set(&ViewOptions::view, view);
}

void ViewState::openLog(const World& world, const SelectedLag& cell)
{
    select(cell);
    if (viewFor(world, StageView::BySize) == StageView::Map) {
        m_hiddenOnTheMap = std::exchange(m_options.hiddenGroups, allBut(groupIds(world), cell.group));
    }
    showView(StageView::Logs);
}

bool ViewState::goBack()
{
    if (m_cameFrom.empty()) {
        return false;
    }
    showView(m_cameFrom.back());
    return true;
}

void ViewState::showTab(DetailTab tab)
{
    m_options.showsDetails = true;
    set(&ViewOptions::tab, tab);
}

void ViewState::forgetWorld()
{
    m_selection = {};
    m_focus = {};
    m_cameFrom.clear();
    m_hiddenOnTheMap.reset();
    m_options.hiddenGroups.clear();
    m_options.hiddenTopics.clear();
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
        [&](GroupId id) { return exists(world, id); },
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
    const auto isGone = [&world](auto id) { return !exists(world, id); };
    bool losesGroup = std::erase_if(m_options.hiddenGroups, isGone) + std::erase_if(m_options.hiddenTopics, isGone) > 0;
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
