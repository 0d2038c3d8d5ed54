#include "ui/cards/consumer_list.h"

#include "ui/cards/consumer_card.h"
#include "core/views/directory.h"

namespace offsetlab {

ConsumerList::ConsumerList(const UiContext& context, GroupId group, QBoxLayout::Direction direction, QWidget* parent)
    : QWidget(parent)
    , m_context(context)
    , m_group(group)
{
    auto* cards = new QBoxLayout(direction, this);
    cards->setContentsMargins({});
    cards->setSpacing(context.theme.px(4));
    // Connected before any card is, so that a card is gone before it can look for a consumer that is.
    connect(context.session, &Session::changed, this, &ConsumerList::refresh);
    refresh();
}

void ConsumerList::refresh()
{
    const World& world = m_context.world();
    const std::vector<ConsumerId>& present = consumersOf(world, m_group);
    const auto [stale, missing] = std::ranges::mismatch(m_shown, present, [&world](const Shown& shown, ConsumerId id) {
        return shown.id == id && shown.name == nameOf(world, id);
    });
    std::ranges::for_each(stale, m_shown.end(), [](const Shown& shown) { delete shown.card; });
    m_shown.erase(stale, m_shown.end());
    for (auto id = missing; id != present.end(); ++id) {
        const bool inRow = static_cast<QBoxLayout*>(layout())->direction() == QBoxLayout::LeftToRight;
        auto* card = new ConsumerCard(m_context, *id, inRow ? ConsumerCard::Width::Narrow : ConsumerCard::Width::Full);
        layout()->addWidget(card);
        m_shown.push_back({*id, nameOf(world, *id), card});
    }
}

} // namespace offsetlab
