#include "core/world/actions.h"
#include "core/world/processes.h"

#include <optional>
#include <string>

namespace offsetlab {

namespace {

Consumer& byHand(WorldEditor& editor, const std::string& name)
{
    Consumer& consumer = editor.running(name);
    require(consumer.settings.commitPolicy().isByHand, Refusal::Reason::NotByHand, name);
    require(!consumer.process->isFrozen(), Refusal::Reason::Frozen, name);
    return consumer;
}

void carryOut(WorldEditor& editor, const action::Crash& crash)
{
    crashProcess(editor, editor.running(crash.consumer));
}

void carryOut(WorldEditor& editor, const action::Stop& stop)
{
    closeProcess(editor, editor.running(stop.consumer), MembershipOperation::Default);
}

void carryOut(WorldEditor& editor, const action::Start& start)
{
    Consumer& consumer = editor.consumerNamed(start.consumer);
    require(!consumer.process, Refusal::Reason::AlreadyRunning, start.consumer);
    launch(editor, consumer);
}

void carryOut(WorldEditor& editor, const action::Poll& poll)
{
    Consumer& consumer = byHand(editor, poll.consumer);
    consumer.process->pollByHand(editor.as(consumer), editor.groupOf(consumer).pendingMoves);
}

void carryOut(WorldEditor& editor, const action::Freeze& freeze)
{
    Consumer& consumer = editor.running(freeze.consumer);
    consumer.process->freeze(editor.as(consumer), freeze.duration);
}

void carryOut(WorldEditor& editor, const action::Process& process)
{
    Consumer& consumer = byHand(editor, process.consumer);
    require(!consumer.process->waiting().empty(), Refusal::Reason::NothingHeld, process.consumer);
    consumer.process->processByHand(editor.as(consumer), process.count);
}

void carryOut(WorldEditor& editor, const action::Commit& commit)
{
    Consumer& consumer = byHand(editor, commit.consumer);
    consumer.process->commitByHand(editor.as(consumer));
}

} // namespace

void perform(WorldEditor& editor, const Action& action, ProcessActions /*family*/)
{
    ProcessActions::visit(action, [&editor](const auto& kind) { carryOut(editor, kind); });
}

} // namespace offsetlab
