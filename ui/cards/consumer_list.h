#pragma once

#include "ui/cards/consumer_card.h"
#include "ui/session/widget_list.h"

namespace offsetlab {

/// A card for each consumer that a group has at the moment.
class ConsumerList : public QWidget {
    Q_OBJECT

public:
    ConsumerList(const UiContext& context, GroupId group, ConsumerCard::Form form, QWidget* parent = nullptr);

private:
    UiContext m_context;
    WidgetList m_cards;
};

} // namespace offsetlab
