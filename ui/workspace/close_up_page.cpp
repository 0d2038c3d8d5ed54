#include "ui/workspace/close_up_page.h"

#include "core/views/status.h"
#include "ui/workspace/close_up.h"

namespace offsetlab {

CloseUpPage::CloseUpPage(const UiContext& context, QWidget* parent)
    : StagePage(context, parent)
    , m_content(
          this->context(), new QVBoxLayout(this), [this](const World& /*world*/) { return keys(); },
          [this](std::size_t /*id*/) { return makeContent(); })
{
    layout()->setContentsMargins({});
    const auto follow = [this] {
        // So that it stays on its subject once the selection is gone.
        if (const std::optional<SelectedLag> shown = subject()) {
            this->context().view->setFocus({shown->group, shown->partition, this->context().view->focus().consumer});
        }
        fill();
    };
    follow();
    connect(context.view, &ViewState::selectionChanged, this, follow);
    connect(context.view, &ViewState::focusChanged, this, &StagePage::fill);
}

int CloseUpPage::naturalHeight() const
{
    return context().theme.px(480);
}

std::optional<SelectedLag> CloseUpPage::subject() const
{
    const World& world = context().world();
    const ViewState& view = *context().view;
    const std::optional<GroupId> wanted = view.selectedGroup(world) ? view.selectedGroup(world) : view.focus().group;
    std::optional<TopicPartition> partition = view.focus().partition;
    if (const auto* consumer = view.selected<ConsumerId>(); consumer != nullptr && exists(world, *consumer)) {
        const std::vector<TopicPartition> owned = consumerStatus(world, *consumer).partitions;
        partition = owned.empty() || std::ranges::count(owned, partition) > 0 ? partition : owned.front();
    }

    std::vector<SelectedLag> candidates;
    for (const GroupId group : groupIds(world)) {
        const std::vector<TopicPartition> all = partitionsOf(world, group);
        if (const auto found = std::ranges::find(all, partition); !all.empty()) {
            candidates.push_back({group, found != all.end() ? *found : all.front()});
        }
    }
    const bool groupLeads = view.selectedGroup(world).has_value();
    const auto fitness = [&](const SelectedLag& each) {
        return std::tuple(groupLeads && each.group == wanted, each.partition == partition, each.group == wanted,
                          !view.options().hiddenGroups.contains(each.group));
    };
    return candidates.empty() ? std::nullopt : std::optional(*std::ranges::max_element(candidates, {}, fitness));
}

WidgetList::Keys CloseUpPage::keys() const
{
    const World& world = context().world();
    const std::optional<SelectedLag> shown = subject();
    if (!shown) {
        return {{emptyCard, {std::to_string(topicIds(world).size())}}};
    }
    const auto [topic, partition] = shown->partition;
    WidgetList::Key key{indexOf(shown->group),
                        {nameOf(world, shown->group), std::to_string(indexOf(topic)), nameOf(world, topic),
                         std::to_string(number(partition))}};
    for (const ProducerId producer : producerIds(world)) {
        if (topicOf(world, producer) == topic) {
            key.basis.insert(key.basis.end(), {std::to_string(indexOf(producer)), nameOf(world, producer)});
        }
    }
    return {key};
}

WidgetList::Made CloseUpPage::makeContent()
{
    if (const std::optional<SelectedLag> shown = subject()) {
        return {new CloseUp(context(), shown->group, shown->partition), 1};
    }
    return makeEmptyCard(topicIds(context().world()).empty() ? Scope::Topic : Scope::Group);
}

} // namespace offsetlab
