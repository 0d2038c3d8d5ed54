#pragma once

#include "core/views/consumer_memory.h"
#include "ui/session/ui_context.h"

#include <QPushButton>

#include <functional>
#include <map>

namespace offsetlab {

/// The Poll, Process and Commit buttons, for their owner to place. For a consumer that runs by itself they cannot be
/// pressed, and light up instead as its loop goes round.
class LoopSteps : public QObject {
    Q_OBJECT

public:
    /// Between the rows of the close-up, arrows say which way each one carries.
    enum class Labels : std::uint8_t { Plain, Arrows };

    LoopSteps(const UiContext& context, std::function<std::optional<ConsumerId>()> consumer, Labels labels,
              QWidget* owner);

    QPushButton* button(LoopStep step) const { return m_buttons.at(step); }
    void setVisible(bool visible) const;
    /// While something is seen to travel, that step is the one to light.
    void setTravelling(LoopStep step);
    void refresh();

private:
    std::optional<Action> actionOf(LoopStep step) const;

    UiContext m_context;
    std::function<std::optional<ConsumerId>()> m_consumer;
    std::map<LoopStep, QPushButton*> m_buttons;
    LoopStep m_travelling = LoopStep::None;
};

} // namespace offsetlab
