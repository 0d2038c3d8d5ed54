#include "ui/cards/client_commands.h"

#include "core/views/directory.h"
#include "core/views/scene_plan.h"
#include "core/views/status.h"
#include "ui/kit/controls.h"
#include "ui/session/scene_commands.h"
#include "ui/text/words.h"

namespace offsetlab {

namespace {

struct ClientCommands {
    Q_DECLARE_TR_FUNCTIONS(ClientCommands)
};

/// A submenu that is filled as `menu` opens, and is grey if that leaves it empty.
void addLiveMenu(QMenu& menu, const QString& title, const std::function<void(QMenu&)>& fill)
{
    QMenu* inner = menu.addMenu(title);
    QObject::connect(&menu, &QMenu::aboutToShow, inner, [inner, fill] {
        inner->clear();
        fill(*inner);
        inner->setEnabled(!inner->isEmpty());
    });
}

void addSubscribing(QMenu& menu, const UiContext& context, const Subject& who)
{
    menu.addAction(ClientCommands::tr("Subscribe to…"), &menu,
                   [builder = context.builder, who] { builder->subscribe(who); });
}

void listPauses(QMenu& menu, Session& run, ConsumerId consumer)
{
    const World& world = run.world();
    const std::string& name = nameOf(world, consumer);
    for (const TopicPartition each :
         isRunning(world, consumer) ? consumerStatus(world, consumer).partitions : std::vector<TopicPartition>()) {
        const std::string& topic = nameOf(world, each.topic);
        const bool isOn = isPaused(world, consumer, each);
        const Action change =
            isOn ? Action(action::Resume{name, topic, each.partition}) : action::Pause{name, topic, each.partition};
        menu.addAction(plainLabel(phrase(isOn ? ClientCommands::tr("Resume %1") : ClientCommands::tr("Pause %1"),
                                         Words::partition(world, each))),
                       &run, [&run, change] { run.perform(change); });
    }
}

void listBookmarkedTopics(QMenu& menu, Session& run, GroupId group)
{
    const World& world = run.world();
    for (const TopicId topic : topicsOf(world, group)) {
        if (std::ranges::any_of(partitionsOf(world, topic),
                                [&](TopicPartition each) { return committedOffset(world, group, each).has_value(); })) {
            const action::DeleteOffsets deletion{nameOf(world, group), nameOf(world, topic)};
            menu.addAction(plainLabel(asText(deletion.topic)), &run, [&run, deletion] { run.perform(deletion); });
        }
    }
}

} // namespace

void addClientCommands(QMenu& menu, const UiContext& context, ConsumerId consumer)
{
    const std::string name = nameOf(context.world(), consumer);
    Session* run = context.session;
    menu.addSeparator();
    addSubscribing(menu, context, {Scope::Consumer, name});
    QAction* assigning =
        menu.addAction(ClientCommands::tr("Read outside the group, with assign()"), &menu, [=](bool on) {
            run->perform(action::Set{Scope::Consumer, name, {{"assign", std::string(on ? "all" : "no")}}});
        });
    assigning->setCheckable(true);
    QObject::connect(&menu, &QMenu::aboutToShow, assigning,
                     [=] { assigning->setChecked(settingsOf(run->world(), consumer).assignsItself()); });
    addLiveMenu(menu, ClientCommands::tr("Pause or resume"),
                [run, consumer](QMenu& inner) { listPauses(inner, *run, consumer); });
    menu.addAction(ClientCommands::tr("Lose the reply to its next commit"), &menu,
                   [=] { run->perform(action::LoseReply{name}); });
    menu.addAction(ClientCommands::tr("Delay that reply by 3 s"), &menu,
                   [=] { run->perform(action::DelayReply{name, std::chrono::seconds{3}}); });
    menu.addSeparator();
}

void addClientCommands(QMenu& menu, const UiContext& context, GroupId group)
{
    const std::string name = nameOf(context.world(), group);
    Session* run = context.session;
    addSubscribing(menu, context, {Scope::Group, name});
    addLiveMenu(menu, ClientCommands::tr("Delete its bookmarks on"),
                [run, group](QMenu& inner) { listBookmarkedTopics(inner, *run, group); });
    menu.addAction(ClientCommands::tr("Send failed records to new retry and dead-letter topics"), &menu,
                   [run, group] { run->performAll(retryTopicsFor(run->timeline().scenario(), run->world(), group)); });
}

} // namespace offsetlab
