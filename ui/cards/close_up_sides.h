#pragma once

#include "ui/session/ui_context.h"

// What stands at the left of each row of the close-up: the place's name, what it is for, and its controls.

namespace offsetlab {

QWidget* makeKafkaSide(const UiContext& context, GroupId group, TopicPartition partition);
/// Without a consumer, it says that the group has none.
QWidget* makeConsumerSide(const UiContext& context, GroupId group, TopicId topic, std::optional<ConsumerId> consumer);
QWidget* makeWorldSide(const UiContext& context, GroupId group, TopicPartition partition);

} // namespace offsetlab
