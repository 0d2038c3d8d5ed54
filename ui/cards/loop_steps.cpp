#include "ui/cards/loop_steps.h"

#include "core/views/directory.h"
#include "core/views/status.h"
#include "ui/kit/controls.h"
#include "ui/session/part_tag.h"

#include <QStyle>

namespace offsetlab {

LoopSteps::LoopSteps(const UiContext& context, std::function<std::optional<ConsumerId>()> consumer, Labels labels,
                     QWidget* owner)
    : QObject(owner)
    , m_context(context)
    , m_consumer(std::move(consumer))
{
    const auto add = [&](LoopStep step, QChar arrow, const QString& name, const QString& tip) {
        QPushButton* button = m_buttons[step] =
            makeButton(labels == Labels::Arrows ? arrow + (u' ' + name) : name, tip);
        button->setParent(owner);
        button->setAccessibleName(name);
        button->setProperty("look", "step");
        connect(button, &QPushButton::clicked, this, [this, step] {
            if (const std::optional<Action> action = actionOf(step)) {
                m_context.session->perform(*action);
            }
        });
    };
    add(LoopStep::Poll, u'↓', tr("Poll"), tr("Copy the next records into memory, and move the position past them"));
    add(LoopStep::Handle, u'↓', tr("Process"), tr("Do the work for one polled record"));
    add(LoopStep::Commit, u'↑', tr("Commit"), tr("Store the position as the group's bookmark"));
    connect(context.session, &Session::changed, this, &LoopSteps::refresh);
    refresh();
}

void LoopSteps::setVisible(bool visible) const
{
    for (const auto& [step, button] : m_buttons) {
        button->setVisible(visible);
    }
}

void LoopSteps::setTravelling(LoopStep step)
{
    if (std::exchange(m_travelling, step) != step) {
        refresh();
    }
}

std::optional<Action> LoopSteps::actionOf(LoopStep step) const
{
    const std::optional<ConsumerId> consumer = m_consumer();
    if (!consumer) {
        return std::nullopt;
    }
    const std::string& name = nameOf(m_context.world(), *consumer);
    if (step == LoopStep::Handle) {
        return action::Process{name};
    }
    return step == LoopStep::Poll ? Action(action::Poll{name}) : action::Commit{name};
}

void LoopSteps::refresh()
{
    const World& world = m_context.world();
    const std::optional<ConsumerId> consumer = m_consumer();
    const ConsumerMemory memory = consumer ? memoryOf(world, *consumer) : ConsumerMemory();
    const bool byHand = consumer && settingsOf(world, *consumer).commitPolicy().isByHand;
    LoopStep lit = m_travelling;
    if (lit == LoopStep::None && memory.isRunning && !byHand && !m_context.showsOnlyWhatKafkaKnows()) {
        const LoopStep otherwise = memory.isHandling() ? LoopStep::Handle : LoopStep::Poll;
        lit = latestStep(world, m_context.session->timeline().history(), *consumer) == LoopStep::Commit
                  ? LoopStep::Commit
                  : otherwise;
    }
    for (const auto& [step, button] : m_buttons) {
        button->setEnabled(byHand && memory.isRunning && m_context.shows(Control::ByHand)
                           && (step != LoopStep::Handle || consumerStatus(world, *consumer).held > 0));
        if (step == LoopStep::Commit && consumer) {
            const QString name = settingsOf(world, *consumer).isShare ? tr("Accept") : tr("Commit");
            button->setText(button->text().replace(button->accessibleName(), name));
            button->setAccessibleName(name);
        }
        const std::optional<Action> action = actionOf(step);
        setTag(button, action ? tagOf(*action) : QString());
        if (button->property("lit").toBool() != (step == lit)) {
            button->setProperty("lit", step == lit);
            button->style()->polish(button);
            button->update();
        }
    }
}

} // namespace offsetlab
