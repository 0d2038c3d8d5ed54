#pragma once

#include "ui/kit/choice_button.h"
#include "ui/session/ui_context.h"

#include <QMenu>

// The controls that several views have. Each keeps itself up to date, hides where a lesson leaves it out, and is tagged
// for a lesson to point at. It is made for one name, so its card must be retired if that changes.

namespace offsetlab {

QPushButton* makeSendButton(const UiContext& context, ProducerId producer);
ChoiceButton* makeRateChoice(const UiContext& context, ProducerId producer);

ChoiceButton* makeRetentionTimeChoice(const UiContext& context, TopicId topic);
ChoiceButton* makeRetentionSizeChoice(const UiContext& context, TopicId topic);
/// Shows while a transaction waits for someone to end it.
QWidget* makeTransactionButtons(const UiContext& context, TopicId topic);

ChoiceButton* makeCommitChoice(const UiContext& context, GroupId group);
ChoiceButton* makeProcessingChoice(const UiContext& context, GroupId group);
QPushButton* makeAddConsumerButton(const UiContext& context, GroupId group);
QPushButton* makeResetButton(const UiContext& context, GroupId group);

/// Crashes it, and then restarts it.
QPushButton* makePowerButton(const UiContext& context, ConsumerId consumer);
QPushButton* makeStopButton(const UiContext& context, ConsumerId consumer);
/// What that button would do and say now.
std::pair<Action, QString> powerActionOf(const World& world, ConsumerId consumer);

/// For a card's menu: to show its subject alone, or to hide it.
void addFocusCommands(QMenu& menu, const UiContext& context, GroupId group);
void addFocusCommands(QMenu& menu, const UiContext& context, TopicId topic);

} // namespace offsetlab
