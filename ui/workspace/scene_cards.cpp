#include "ui/workspace/scene_cards.h"

#include "core/views/track.h"
#include "ui/cards/group_card.h"
#include "ui/cards/producer_card.h"
#include "ui/kit/controls.h"
#include "ui/stage/topic_panel.h"

#include <cstdint>
#include <limits>
#include <string>
#include <utility>

namespace offsetlab {

namespace {

/// The id of the card that stands in where there is nothing to show.
constexpr std::size_t emptyCard = std::numeric_limits<std::size_t>::max();
/// Making the cards of more than this in one go would hold the window.
constexpr std::int64_t mostConsumersAtOnce = 20;

WidgetList::Keys orEmptyCard(const WidgetList::Keys& keys)
{
    return keys.empty() ? WidgetList::Keys{{emptyCard}} : keys;
}

// A panel has a lane for each partition, a track for each group that reads it, and tints for its producers' keys.
WidgetList::Keys topicKeys(const World& world)
{
    WidgetList::Keys keys = namedKeys(world, topicIds(world));
    for (auto& [id, basis] : keys) {
        const auto topic = idAt<TopicId>(id);
        basis.push_back(std::to_string(partitionsOf(world, topic).size()));
        for (const GroupId group : groupsReading(world, topic)) {
            basis.insert(basis.end(), {std::to_string(indexOf(group)), nameOf(world, group)});
        }
        for (const ProducerId producer : producerIds(world)) {
            if (topicOf(world, producer) == topic) {
                basis.push_back(nameOf(world, producer));
            }
        }
    }
    return orEmptyCard(keys);
}

// A card names its topic, and shows that only where there is a choice.
WidgetList::Keys producerKeys(const World& world)
{
    WidgetList::Keys keys = namedKeys(world, producerIds(world));
    for (auto& [id, basis] : keys) {
        basis.push_back(nameOf(world, topicOf(world, idAt<ProducerId>(id))));
        basis.emplace_back(topicIds(world).size() > 1 ? "shown" : "");
    }
    return keys;
}

WidgetList::Keys groupKeys(const World& world)
{
    return namedKeys(world, groupIds(world));
}

} // namespace

SceneCards::SceneCards(const UiContext& context, QWidget* workspace)
    : m_context(context)
    , m_workspace(workspace)
    , m_remainder(new QTimer(workspace))
{
    m_remainder->setSingleShot(true);
    m_remainder->callOnTimeout(workspace, [this] { fill(); });
}

void SceneCards::putTopicsIn(QBoxLayout* column, QScrollArea* stage)
{
    m_lists.try_emplace(Scope::Topic, m_context, column, topicKeys, [this, stage](std::size_t id) {
        if (id == emptyCard) {
            return makeEmptyCard(tr("A topic holds the records, in one log for each partition."), Scope::Topic);
        }
        auto* panel = new TopicPanel(m_context, idAt<TopicId>(id));
        LogView* log = m_logs[idAt<TopicId>(id)] = panel->logView();
        QObject::connect(log, &LogView::focusMoved, stage, [stage, log](const QRect& lane) {
            const QPoint centre = log->mapTo(stage->widget(), lane.center());
            stage->ensureVisible(centre.x(), centre.y(), 0, lane.height() / 2);
        });
        return WidgetList::Made{panel, log->sizeHint().height() + m_context.theme.px(40)};
    });
}

void SceneCards::putProducersIn(QBoxLayout* column)
{
    m_lists.try_emplace(Scope::Producer, m_context, column, producerKeys, [this](std::size_t id) {
        return WidgetList::Made{m_producers[idAt<ProducerId>(id)] = new ProducerCard(m_context, idAt<ProducerId>(id))};
    });
}

void SceneCards::putGroupsIn(QBoxLayout* column)
{
    m_lists.try_emplace(
        Scope::Group, m_context, column, [](const World& world) { return orEmptyCard(groupKeys(world)); },
        [this](std::size_t id) {
            return id == emptyCard ? makeEmptyCard(tr("No group reads these logs."), Scope::Group)
                                   : WidgetList::Made{new GroupCard(m_context, idAt<GroupId>(id))};
        });
}

void SceneCards::putGroupsSideBySide(QBoxLayout* row)
{
    m_lists.try_emplace(Scope::Group, m_context, row, groupKeys, [this](std::size_t id) {
        auto* card = new GroupCard(closeUp(), idAt<GroupId>(id));
        card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        card->setMaximumWidth(m_context.theme.px(520));
        return WidgetList::Made{card, 1};
    });
}

void SceneCards::fill()
{
    // A lesson may point at any card as soon as it has its window.
    const bool isCrowded = !m_context.windowParts && sizeOf(m_context.world()).consumers > mostConsumersAtOnce;
    for (auto& [scope, list] : m_lists) {
        if (!(isCrowded && scope == Scope::Group ? list.fill(1) : list.fill())) {
            m_remainder->start();
        }
    }
}

void SceneCards::drop(void (WidgetList::*which)())
{
    for (auto& [scope, list] : m_lists) {
        (list.*which)();
    }
    const auto isRetired = [this](const auto& entry) { return !m_workspace->isAncestorOf(entry.second); };
    std::erase_if(m_logs, isRetired);
    std::erase_if(m_producers, isRetired);
}

UiContext SceneCards::closeUp() const
{
    UiContext context = m_context;
    context.theme = context.theme.enlarged(1.3);
    return context;
}

QPushButton* SceneCards::makeAddButton(Scope scope) const
{
    const std::map<Scope, std::pair<QString, QString>> words{
        {Scope::Topic, {tr("+ Topic"), tr("Add a topic")}},
        {Scope::Producer, {tr("+ Producer"), tr("Add a producer")}},
        {Scope::Group, {tr("+ Group"), tr("Add a group")}}};
    QPushButton* button = makeQuietButton(words.at(scope).first, words.at(scope).second);
    QObject::connect(button, &QPushButton::clicked, button,
                     [builder = m_context.builder, scope] { builder->add(scope); });
    return button;
}

WidgetList::Made SceneCards::makeEmptyCard(const QString& text, Scope scope) const
{
    QFrame* card = makeCard();
    auto* layout = new QVBoxLayout(card);
    layout->addStretch();
    layout->addWidget(new TextLine(m_context.theme.font(15), m_context.theme.colours.muted, text), 0, Qt::AlignCenter);
    if (m_context.builder != nullptr) {
        QPushButton* add = makeAddButton(scope);
        add->setProperty("look", "primary");
        layout->addWidget(add, 0, Qt::AlignCenter);
    }
    layout->addStretch();
    return {card};
}

} // namespace offsetlab
