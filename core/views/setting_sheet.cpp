#include "core/views/setting_sheet.h"

#include "core/base/overloaded.h"
#include "core/scenario/editing.h"
#include "core/scenario/roster.h"
#include "core/views/real_clients.h"
#include "core/views/shares.h"
#include "core/world/world.h"

namespace offsetlab {
namespace {

template <typename Owner>
SettingSheet sheetOf(const SettingsTable<Owner>& table, const Owner& owner, SettingSheet sheet = {})
{
    const Owner defaults = defaultsFor(owner);
    for (const Setting<Owner>& setting : table) {
        sheet.push_back({&setting, setting.get(owner), setting.get(defaults)});
    }
    return sheet;
}

/// Without those that mean nothing to its kind of consumer.
SettingSheet sheetOf(const ConsumerSettings& settings)
{
    SettingSheet sheet = sheetOf(consumerSettings(), settings);
    std::erase_if(sheet, [&](const SettingRow& row) {
        constexpr std::array<std::string_view, 3> idle{"auto.commit.interval.ms", "transaction.timeout.ms",
                                                       "pause_above"};
        return settings.isShare ? std::ranges::count(settingsRejectedFor(settings), row.info->name)
                                          + std::ranges::count(idle, row.info->name)
                                      > 0
                                : row.info->name.starts_with("share.");
    });
    return sheet;
}

/// Its consumers' settings, and those that the broker keeps for a share group.
SettingSheet sheetOf(const World& world, GroupId group)
{
    SettingSheet sheet = sheetOf(world.group(group).settings);
    if (const GroupSettings* share = shareSettingsOf(world, group)) {
        const auto isForShares = [](const SettingRow& row) { return row.info->name.starts_with("share."); };
        std::ranges::copy_if(sheetOf(groupSettings(), *share), std::back_inserter(sheet), isForShares);
        std::ranges::stable_partition(sheet, isForShares);
    }
    return sheet;
}

} // namespace

SettingSheet declaredSettings(const Scenario& scenario, const Subject& subject)
{
    SettingSheet sheet;
    const auto offer = [&](const Subject& declared, SettingSheet rows) {
        if (declared == subject && sheet.empty()) {
            sheet = std::move(rows);
        }
    };
    offer({Scope::Run}, sheetOf(runSettings(), scenario.run));
    offer({Scope::Broker}, sheetOf(brokerSettings(), scenario.broker));
    forEachSpec(scenario,
                Overloaded{
                    [&](const TopicSpec& it) { offer({Scope::Topic, it.name}, sheetOf(topicSettings(), it.settings)); },
                    [&](const ProducerSpec& it) {
                        offer({Scope::Producer, it.name}, sheetOf(producerSettings(), it.settings));
                    },
                    [&](const GroupSpec& it) {
                        offer({Scope::Group, it.name},
                              sheetOf(consumerSettings(), it.consumer, sheetOf(groupSettings(), it.settings)));
                    },
                });
    return sheet;
}

SettingSheet presentSettings(const Scenario& scenario, const World& world, const Subject& subject)
{
    if (!world.has(subject)) {
        return {};
    }
    const std::string& name = subject.name;
    switch (subject.scope) {
    case Scope::Topic: return sheetOf(topicSettings(), world.broker().topic(*world.findTopic(name)).settings);
    case Scope::Producer: return sheetOf(producerSettings(), world.producer(*world.findProducer(name)).settings());
    case Scope::Group: return sheetOf(world, *world.findGroup(name));
    case Scope::Consumer: return sheetOf(world.consumer(*world.findConsumer(name)).settings);
    case Scope::Broker:
    case Scope::Run: break;
    }
    return declaredSettings(scenario, subject);
}

std::vector<Subject> subjectsOf(const Scenario& scenario)
{
    const Roster roster(scenario);
    std::vector<Subject> subjects{{Scope::Run}, {Scope::Broker}};
    for (const Scope scope : {Scope::Topic, Scope::Producer, Scope::Group}) {
        for (const std::string& name : roster.names(scope)) {
            subjects.push_back({scope, name});
        }
    }
    return subjects;
}

std::vector<Subject> subjectsOf(const World& world)
{
    std::vector<Subject> subjects{{Scope::Run}, {Scope::Broker}};
    for (const TopicId topic : world.topicIds()) {
        subjects.push_back({Scope::Topic, world.broker().topic(topic).name});
    }
    for (const ProducerId producer : world.producerIds()) {
        subjects.push_back({Scope::Producer, world.producer(producer).name()});
    }
    for (const GroupId group : world.groupIds()) {
        subjects.push_back({Scope::Group, world.group(group).name});
        for (const ConsumerId consumer : simulatedConsumersOf(world, group)) {
            subjects.push_back({Scope::Consumer, world.consumer(consumer).identity.name});
        }
    }
    return subjects;
}

} // namespace offsetlab
