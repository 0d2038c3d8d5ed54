#include "ui/workspace/stage_page.h"

#include "ui/kit/controls.h"
#include "ui/workspace/close_up_page.h"
#include "ui/workspace/logs_page.h"
#include "ui/workspace/map_page.h"

#include <map>

namespace offsetlab {

StagePage* StagePage::make(StageView view, const UiContext& context, QWidget* parent)
{
    StagePage* page = nullptr;
    switch (view) {
    case StageView::CloseUp: page = new CloseUpPage(context, parent); break;
    case StageView::Map: page = new MapPage(context, parent); break;
    case StageView::Logs:
    case StageView::BySize: page = new LogsPage(context, parent); break;
    }
    page->fill();
    return page;
}

StagePage::StagePage(const UiContext& context, QWidget* parent)
    : QWidget(parent)
    , m_context(context)
{
    connect(context.view, &ViewState::optionsChanged, this, &StagePage::fill);
}

std::vector<GroupId> StagePage::readersOf(TopicId topic) const
{
    std::vector<GroupId> groups = m_context.view->shownGroups(m_context.world());
    std::erase_if(groups, [&](GroupId each) { return !follows(m_context.world(), each, topic); });
    return groups;
}

WidgetList::Keys StagePage::topicKeys() const
{
    const World& world = m_context.world();
    WidgetList::Keys keys = namedKeys(world, m_context.view->shownTopics(world));
    for (auto& [id, basis] : keys) {
        basis.push_back(std::to_string(partitionsOf(world, idAt<TopicId>(id)).size()));
        for (const GroupId group : readersOf(idAt<TopicId>(id))) {
            basis.insert(basis.end(), {std::to_string(indexOf(group)), nameOf(world, group)});
        }
    }
    return keys.empty() ? WidgetList::Keys{{emptyCard, {std::to_string(topicIds(world).size())}}} : keys;
}

WidgetList::Made StagePage::makeEmptyCard(Scope scope) const
{
    const World& world = m_context.world();
    const ViewOptions& options = m_context.view->options();
    const bool areHidden = scope == Scope::Topic
                               ? !options.hiddenTopics.empty()
                               : !options.hiddenGroups.empty() && m_context.view->shownGroups(world).empty();
    const QString missing = scope == Scope::Topic ? tr("A topic holds the records, in one log for each partition.")
                                                  : tr("No group reads these logs.");
    QFrame* card = makeCard();
    auto* layout = new QVBoxLayout(card);
    layout->addStretch();
    QLabel* words = makeLabel(areHidden ? tr("All of them are hidden.") : missing, "help");
    words->setAlignment(Qt::AlignCenter);
    layout->addWidget(words);
    if (m_context.builder != nullptr && !areHidden) {
        QPushButton* add = makeAddButton(scope);
        add->setProperty("look", "primary");
        layout->addWidget(add, 0, Qt::AlignCenter);
    }
    layout->addStretch();
    return {card, 1};
}

QPushButton* StagePage::makeAddButton(Scope scope) const
{
    const std::map<Scope, std::pair<QString, QString>> words{
        {Scope::Topic, {tr("+ Topic"), tr("Add a topic")}},
        {Scope::Producer, {tr("+ Producer"), tr("Add a producer")}},
        {Scope::Group, {tr("+ Group"), tr("Add a group")}}};
    QPushButton* button = makeQuietButton(words.at(scope).first, words.at(scope).second);
    connect(button, &QPushButton::clicked, button, [builder = m_context.builder, scope] { builder->add(scope); });
    return button;
}

} // namespace offsetlab
