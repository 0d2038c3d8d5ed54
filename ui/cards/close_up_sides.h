#pragma once

#include "ui/session/ui_context.h"

#include <QPushButton>

// What stands at the left of each row of the close-up: the place's name, what it is for, and its controls.

namespace offsetlab {

QWidget* makeKafkaSide(const UiContext& context, GroupId group, TopicPartition partition);
/// Without a consumer, it says that the group has none.
QWidget* makeConsumerSide(const UiContext& context, GroupId group, TopicId topic, std::optional<ConsumerId> consumer);
QWidget* makeWorldSide(const UiContext& context, GroupId group, TopicPartition partition);

/// A menu where the window has views to choose from, and otherwise just its name.
QWidget* makePartitionChoice(const UiContext& context, std::optional<GroupId> group, TopicPartition partition);
/// Goes between a partition's two close-ups: of its copies, and of its consumer.
QPushButton* makeCopiesSwitch(const UiContext& context);

} // namespace offsetlab
