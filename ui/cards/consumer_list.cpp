#include "ui/cards/consumer_list.h"

#include "ui/cards/consumer_card.h"

namespace offsetlab {

ConsumerList::ConsumerList(const UiContext& context, GroupId group, QBoxLayout::Direction direction, QWidget* parent)
    : QWidget(parent)
    , m_context(context)
    , m_cards(
          m_context, new QBoxLayout(direction, this),
          [group](const World& world) { return namedKeys(world, consumersOf(world, group)); },
          [this, direction](std::size_t id) {
              const auto room =
                  direction == QBoxLayout::LeftToRight ? ConsumerCard::Width::Narrow : ConsumerCard::Width::Full;
              return WidgetList::Made{new ConsumerCard(m_context, idAt<ConsumerId>(id), room)};
          })
{
    layout()->setContentsMargins({});
    layout()->setSpacing(context.theme.px(4));
    // Connected before any card is, so that a card is gone before it can look for a consumer that is.
    connect(context.session, &Session::changed, this, [this] { m_cards.fill(); });
    m_cards.fill();
}

} // namespace offsetlab
