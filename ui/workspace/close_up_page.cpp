#include "ui/workspace/close_up_page.h"

#include "core/views/copies.h"
#include "core/views/status.h"
#include "core/views/track.h"
#include "ui/workspace/close_up.h"
#include "ui/workspace/copies_close_up.h"

#include <QScopedValueRollback>

namespace offsetlab {

CloseUpPage::CloseUpPage(const UiContext& context, QWidget* parent)
    : StagePage(context, parent)
    , m_content(
          this->context(), new QVBoxLayout(this), [this](const World& /*world*/) { return keys(); },
          [this](std::size_t /*id*/) { return makeContent(); })
{
    layout()->setContentsMargins({});
    followSelection();
    connect(context.view, &ViewState::selectionChanged, this, &CloseUpPage::followSelection);
    connect(context.view, &ViewState::focusChanged, this, &StagePage::fill);
}

// A close-up that is being made puts its consumer in focus, which would come back here for a second one.
void CloseUpPage::fill()
{
    if (!m_isFilling) {
        const QScopedValueRollback filling(m_isFilling, true);
        m_content.fill();
    }
}

// The focus keeps it on its subject once the selection is gone, or the consumer has lost the partition.
void CloseUpPage::followSelection()
{
    const World& world = context().world();
    ViewState& view = *context().view;
    if (const auto* consumer = view.selected<ConsumerId>(); consumer != nullptr && exists(world, *consumer)) {
        const std::vector<TopicPartition> owned = consumerStatus(world, *consumer).partitions;
        if (!owned.empty() && std::ranges::count(owned, view.focus().partition) == 0) {
            view.setFocus({view.focus().group, owned.front(), *consumer});
        }
    }
    if (const std::optional<SelectedLag> shown = subject();
        shown && replicatedSubject().value_or(shown->partition) == shown->partition) {
        view.setFocus({shown->group, shown->partition, view.focus().consumer});
    }
    fill();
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
    const std::optional<TopicPartition> partition = view.focus().partition;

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

std::optional<TopicPartition> CloseUpPage::replicatedSubject() const
{
    const World& world = context().world();
    const auto hasCopies = [&world](TopicId topic) { return settingsOf(world, topic).replicationFactor > 1; };
    const std::optional<TopicPartition> asked = context().view->focus().partition;
    if (asked && exists(world, *asked) && hasCopies(asked->topic) && groupsReading(world, asked->topic).empty()) {
        return asked;
    }
    if (const std::optional<SelectedLag> shown = subject()) {
        const bool isWanted = context().view->options().showsCopies || !context().hasViews;
        return isWanted && hasCopies(shown->partition.topic) ? std::optional(shown->partition) : std::nullopt;
    }
    const std::vector<TopicId> topics = topicIds(world);
    const auto first = std::ranges::find_if(topics, hasCopies);
    return first == topics.end() ? std::nullopt : std::optional(TopicPartition{*first});
}

WidgetList::Keys CloseUpPage::keys() const
{
    const World& world = context().world();
    const std::optional<SelectedLag> shown = subject();
    const std::optional<TopicPartition> replicated = replicatedSubject();
    if (!shown && !replicated) {
        return {{emptyCard, {std::to_string(topicIds(world).size())}}};
    }
    const auto [topic, partition] = replicated ? *replicated : shown->partition;
    WidgetList::Key key{shown ? indexOf(shown->group) : 0,
                        {shown ? nameOf(world, shown->group) : "", std::to_string(indexOf(topic)), nameOf(world, topic),
                         std::to_string(number(partition))}};
    for (const Copy& copy : replicated ? copiesOf(world, *replicated).copies : std::vector<Copy>()) {
        key.basis.push_back(std::to_string(number(copy.broker.id)));
    }
    for (const ConsumerId consumer :
         replicated&& shown ? consumersOf(world, shown->group) : std::vector<ConsumerId>()) {
        key.basis.insert(key.basis.end(), {std::to_string(indexOf(consumer)), nameOf(world, consumer)});
    }
    for (const ProducerId producer : producerIds(world)) {
        if (topicOf(world, producer) == topic) {
            key.basis.insert(key.basis.end(), {std::to_string(indexOf(producer)), nameOf(world, producer)});
        }
    }
    return {key};
}

WidgetList::Made CloseUpPage::makeContent()
{
    const std::optional<SelectedLag> shown = subject();
    if (const std::optional<TopicPartition> replicated = replicatedSubject()) {
        const bool isRead = shown && shown->partition == replicated;
        return {new CopiesCloseUp(context(), *replicated, isRead ? std::optional(shown->group) : std::nullopt), 1};
    }
    if (shown) {
        return {new CloseUp(context(), shown->group, shown->partition), 1};
    }
    return makeEmptyCard(topicIds(context().world()).empty() ? Scope::Topic : Scope::Group);
}

} // namespace offsetlab
