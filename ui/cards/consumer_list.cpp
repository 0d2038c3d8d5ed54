#include "ui/cards/consumer_list.h"

namespace offsetlab {

ConsumerList::ConsumerList(const UiContext& context, GroupId group, ConsumerCard::Form form, QWidget* parent)
    : QWidget(parent)
    , m_context(context)
    , m_cards(
          m_context,
          new QBoxLayout(form == ConsumerCard::Form::SideBySide ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom,
                         this),
          [group](const World& world) { return namedKeys(world, consumersOf(world, group)); },
          [this, form](std::size_t id) {
              return WidgetList::Made{new ConsumerCard(m_context, idAt<ConsumerId>(id), form)};
          })
{
    layout()->setContentsMargins({});
    layout()->setSpacing(context.theme.px(form == ConsumerCard::Form::Compact ? 2 : 5));
    // Connected before any card is, so that a card is gone before it can look for a consumer that is.
    connect(context.session, &Session::changed, this, [this] { m_cards.fill(); });
    connect(context.view, &ViewState::optionsChanged, this, [this] { m_cards.prune(); });
    m_cards.fill();
}

} // namespace offsetlab
