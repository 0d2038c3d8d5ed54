#pragma once

#include "ui/kit/choice_button.h"
#include "ui/session/ui_context.h"

namespace offsetlab {

// Like the scene's other controls, for brokers and for how safely a producer writes.

/// Crash, which becomes Restart; Stop; and Slow, which becomes Resume.
QWidget* makeBrokerButtons(const UiContext& context, BrokerId broker);
/// Shows while an operator could elect another leader.
QPushButton* makeElectionButton(const UiContext& context, TopicPartition partition, ElectionType type);

ChoiceButton* makeAcksChoice(const UiContext& context, ProducerId producer);
ChoiceButton* makeIdempotenceChoice(const UiContext& context, ProducerId producer);
QPushButton* makeLoseAckButton(const UiContext& context, ProducerId producer);

} // namespace offsetlab
